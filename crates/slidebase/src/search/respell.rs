//! Finds every shortest path from those that an automaton allowed.
//!
//! A path that it refused has a stretch with an earlier spelling, which makes an earlier path. Going on
//! so ends at one that it allowed. So spelling each stretch of those in every way, and then of the new
//! ones, finds them all, for far less than a search that refuses nothing.

use std::collections::{BTreeSet, HashMap};

use slidebase_core::search::LongTrail;

use crate::{Direction, Grid, TableError};

type Steps = Vec<Direction>;

/// Adds to some shortest paths all that differ in stretches of up to `longest` steps, and sorts them.
/// Returns `false` if it was stopped.
pub fn respell(
    start: &Grid,
    paths: &mut Vec<LongTrail>,
    longest: usize,
    stop: &dyn Fn() -> bool,
) -> Result<bool, TableError> {
    let mut waiting: Vec<Steps> = paths.iter().map(|path| path.steps().collect()).collect();
    let (mut found, mut known) = (BTreeSet::from_iter(waiting.clone()), HashMap::new());
    while let Some(path) = waiting.pop() {
        if stop() {
            return Ok(false);
        }
        let (stretch, mut board) = (longest.min(path.len()), *start);
        for at in 0..=path.len() - stretch {
            // The tiles' names make no difference to a stretch's spellings.
            let key = (board.blank(), path[at..at + stretch].to_vec());
            let others = known.entry(key).or_insert_with_key(|(_, steps)| spellings(&board, steps));
            // Only wrong entries hide a shorter path, and a long one has countless spellings.
            for other in others.as_ref().ok_or(TableError::Entries)? {
                if other[..] != path[at..at + stretch] {
                    let respelt = [&path[..at], other, &path[at + stretch..]].concat();
                    waiting.extend(found.insert(respelt.clone()).then_some(respelt));
                }
            }
            board = path.get(at).and_then(|&step| board.slide(step)).unwrap_or(board);
        }
    }
    *paths = found.into_iter().map(LongTrail::from_iter).collect();
    Ok(true)
}

/// Every way of as many steps to the board that these lead to, or `None` if there is a shorter way.
fn spellings(board: &Grid, steps: &[Direction]) -> Option<Vec<Steps>> {
    // Tiles are followed by the cells that they start in, since their names may repeat.
    let (mut origins, mut blank) = (Vec::from_iter(0..board.size().cells()), board.blank());
    for &step in steps {
        let from = board.size().neighbour(blank, step).unwrap_or(blank);
        origins.swap(blank, from);
        blank = from;
    }
    let mut targets = vec![0; origins.len()];
    origins.iter().enumerate().for_each(|(cell, &origin)| targets[origin] = cell);
    let mut speller = Speller { board, targets, steps: Vec::new(), found: Vec::new() };
    let cells = (0..origins.len()).filter(|&cell| cell != board.blank());
    let away = cells.map(|cell| speller.apart(cell, speller.targets[cell])).sum();
    speller.extend(board.blank(), away, steps.len())?;
    Some(speller.found)
}

struct Speller<'a> {
    board: &'a Grid,
    /// By cell: where its tile must end.
    targets: Vec<usize>,
    steps: Steps,
    found: Vec<Steps>,
}

impl Speller<'_> {
    fn apart(&self, a: usize, b: usize) -> usize {
        let width = self.board.size().columns();
        (a / width).abs_diff(b / width) + (a % width).abs_diff(b % width)
    }

    /// `away` is the Manhattan distance from the end.
    fn extend(&mut self, blank: usize, away: usize, left: usize) -> Option<()> {
        if away > left {
            return Some(());
        }
        if away == 0 {
            return (left == 0).then(|| self.found.push(self.steps.clone()));
        }
        let undoing = self.steps.last().map(|last| last.opposite());
        for direction in Direction::ALL.into_iter().filter(|&it| Some(it) != undoing) {
            let Some(from) = self.board.size().neighbour(blank, direction) else { continue };
            let away =
                away + self.apart(blank, self.targets[from]) - self.apart(from, self.targets[from]);
            self.targets.swap(blank, from);
            self.steps.push(direction);
            self.extend(from, away, left - 1)?;
            self.steps.pop();
            self.targets.swap(blank, from);
        }
        Some(())
    }
}
