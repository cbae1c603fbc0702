//! Finds every shortest path, from those that a round has met.
//!
//! A path that an automaton refused has a stretch with an earlier spelling, which makes an earlier path.
//! Going on so ends at one that it allowed. So spelling each stretch of those in every way, and then of
//! the new ones, finds them all, for far less than a search that refuses nothing.

use std::collections::{BTreeSet, HashMap};

use slidebase_core::{puzzle::Puzzle, search::Steps};

use crate::{Direction, Error, Grid, Size, TableError};

type Spelling = Vec<Direction>;

/// Some shortest paths and all that differ from them in stretches of up to `longest` steps, in
/// alphabetical order.
pub fn respell(
    start: &Grid,
    paths: &[Steps],
    longest: usize,
    stop: &dyn Fn() -> bool,
) -> Result<Vec<Steps>, Error> {
    let size = start.size();
    let mut waiting: Vec<Spelling> = paths.iter().map(|path| path.iter().collect()).collect();
    let mut found = BTreeSet::from_iter(waiting.clone());
    // A stretch's spellings depend on where the blank starts, and not on the tiles.
    let mut spellings_by_stretch = HashMap::new();
    while let Some(path) = waiting.pop() {
        if stop() {
            return Err(Error::Stopped);
        }
        let stretch_len = longest.min(path.len()).max(1);
        let mut blank = start.blank();
        for (at, stretch) in path.windows(stretch_len).enumerate() {
            let spellings = spellings_by_stretch
                .entry((blank, stretch.to_vec()))
                .or_insert_with(|| spellings(size, blank, stretch));
            for other in spellings.as_ref().map_err(|&fault| fault)? {
                if other == stretch {
                    continue;
                }
                let respelt = [&path[..at], other, &path[at + stretch_len..]].concat();
                if found.insert(respelt.clone()) {
                    waiting.push(respelt);
                }
            }
            blank = size.neighbour(blank, stretch[0]).unwrap_or(blank);
        }
    }
    Ok(found.into_iter().map(Steps::from_iter).collect())
}

/// Some paths in multi-tile moves, each followed by those whose last slide goes farther and meets the
/// goal too. A round meets only the first of them.
pub fn with_longer_last_slides(start: &Grid, paths: &[Steps], goal: &Puzzle) -> Vec<Steps> {
    let mut all = Vec::new();
    for &(mut path) in paths {
        all.push(path);
        let Some(last) = path.iter().last() else { continue };
        let mut end = path.iter().try_fold(*start, Grid::slide);
        while let Some(farther) = end.and_then(|board| board.slide(last)) {
            path.push(last);
            if goal.is_met_by(&farther) {
                all.push(path);
            }
            end = Some(farther);
        }
    }
    all
}

/// Every way of as many steps to the board that a stretch of a shortest path leads to.
fn spellings(size: Size, start: usize, stretch: &[Direction]) -> Result<Vec<Spelling>, TableError> {
    // Tiles are known by the cells that they start in, since their names may repeat.
    let mut origins = Vec::from_iter(0..size.cells());
    let mut blank = start;
    for &step in stretch {
        let from = size.neighbour(blank, step).unwrap_or(blank);
        origins.swap(blank, from);
        blank = from;
    }
    let mut targets = vec![0; size.cells()];
    for (cell, &origin) in origins.iter().enumerate() {
        targets[origin] = cell;
    }
    let mut search = SpellingSearch { size, targets, steps: Vec::new(), found: Vec::new() };
    let tiles = (0..size.cells()).filter(|&cell| cell != start);
    let manhattan = tiles.map(|cell| search.distance(cell, search.targets[cell])).sum();
    search.extend(start, manhattan, stretch.len())?;
    Ok(search.found)
}

/// A depth-first search for every path of a given length, which Manhattan distance prunes.
struct SpellingSearch {
    size: Size,
    /// By cell: where its tile must end.
    targets: Vec<usize>,
    steps: Spelling,
    found: Vec<Spelling>,
}

impl SpellingSearch {
    fn distance(&self, one: usize, other: usize) -> usize {
        let width = self.size.columns();
        (one / width).abs_diff(other / width) + (one % width).abs_diff(other % width)
    }

    fn extend(&mut self, blank: usize, manhattan: usize, left: usize) -> Result<(), TableError> {
        if manhattan > left {
            return Ok(());
        }
        if manhattan == 0 {
            // A shortest path has no stretch with a shorter spelling, unless wrong entries hid that.
            if left > 0 {
                return Err(TableError::Entries);
            }
            self.found.push(self.steps.clone());
            return Ok(());
        }
        let undoing = self.steps.last().map(|last| last.opposite());
        for direction in Direction::ALL.into_iter().filter(|&step| Some(step) != undoing) {
            let Some(from) = self.size.neighbour(blank, direction) else { continue };
            let target = self.targets[from];
            let after = manhattan + self.distance(blank, target) - self.distance(from, target);
            self.targets.swap(blank, from);
            self.steps.push(direction);
            self.extend(from, after, left - 1)?;
            self.steps.pop();
            self.targets.swap(blank, from);
        }
        Ok(())
    }
}

#[cfg(test)]
#[test]
fn a_stretch_with_a_shorter_spelling_blames_the_table() {
    use Direction::{Down, Left, Right, Up};
    let size = "2x2".parse().unwrap();
    // Twelve steps round four cells change nothing, so six are the same either way, and seven are five.
    let round = |steps| [Down, Right, Up, Left].into_iter().cycle().take(steps).collect::<Vec<_>>();
    assert_eq!(
        spellings(size, 0, &round(6)),
        Ok(vec![round(6), vec![Right, Down, Left, Up, Right, Down]])
    );
    assert_eq!(spellings(size, 0, &round(7)), Err(TableError::Entries));
}
