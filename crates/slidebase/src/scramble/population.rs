//! How many different boards a source has.

use std::{
    collections::{HashMap, HashSet},
    fmt, iter,
    ops::RangeInclusive,
};

use slidebase_core::puzzle::{FACTORIALS, Puzzle};

use super::{Drawn, source::Source};
use crate::{Direction, Grid, Metric};

/// Of the arrangements that are shuffled, one in 16 qualifies if any does. Half of those are soon found.
const ARRANGEMENTS_FOR_EACH_SURE_BOARD: f64 = 32.0;
/// Even on the thinnest boards, each distance has this many times the boards of the one before.
const LEAST_GROWTH: f64 = 1.4;
/// A search from the goal lists no more boards than this, which takes some milliseconds.
const MOST_NEAR_BOARDS: usize = 1 << 15;

#[derive(Clone, Copy, Debug)]
pub struct Population {
    pub at_least: u64,
    pub at_most: u64,
}

impl Population {
    pub fn of(source: &Source, puzzle: &Puzzle) -> Self {
        let orders = FACTORIALS.get(puzzle.size().cells()).copied().unwrap_or(0);
        let is_counted = puzzle.is_one_board() && orders > 0;
        // With a goal such as `rows`, an entry of a table stands for many boards.
        let of_entries = |entries: usize| match puzzle.named_board() {
            Some(_) => Self::exactly(entries as u64 * (orders / puzzle.classes().boards())),
            None => Self::exactly(entries as u64),
        };
        let within_distance = |most: u32| {
            let boards = if puzzle.is_one_board() { LEAST_GROWTH.powf(most.into()) } else { 0.0 };
            Self { at_least: surely_found(boards), at_most: u64::MAX }
        };
        match source {
            // The goal itself is never given.
            Source::Half { solvable } if is_counted => {
                Self::exactly(orders / 2 - u64::from(*solvable))
            }
            Source::Mixed if is_counted => Self::exactly(orders - 1),
            Source::Half { .. } | Source::Mixed => Self::shuffling(puzzle.example(), |_| 0),
            Source::Keeping(kept) => Self::shuffling(kept.example(), |cell| kept.class_at(cell)),
            Source::Listed { entries, .. } => of_entries(entries.len()),
            Source::Drawn { count, .. } => of_entries(*count),
            Source::Near(boards) => Self::exactly(boards.len() as u64),
            Source::AlongPaths(paths) => within_distance(*paths.distances.end()),
            Source::Levels(levels) => within_distance(levels.most_moves()),
        }
    }

    fn exactly(boards: u64) -> Self {
        Self { at_least: boards, at_most: boards }
    }

    /// That of the boards that qualify, when a board's tiles are shuffled within the classes of their cells.
    fn shuffling(board: &Grid, class_at: impl Fn(usize) -> u8) -> Self {
        let mut cells_of_class = HashMap::new();
        let mut copies_of_tile = HashMap::new();
        let mut arrangements = 1.0_f64;
        for (cell, &tile) in board.tiles().iter().enumerate() {
            let cells = cells_of_class.entry(class_at(cell)).or_insert(0.0);
            let copies = copies_of_tile.entry(tile).or_insert(0.0);
            *cells += 1.0;
            *copies += 1.0;
            arrangements = arrangements * *cells / *copies;
        }
        Self { at_least: surely_found(arrangements), at_most: arrangements as u64 }
    }
}

fn surely_found(arrangements: f64) -> u64 {
    (arrangements / ARRANGEMENTS_FOR_EACH_SURE_BOARD) as u64
}

impl fmt::Display for Population {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = if self.at_least == self.at_most { "only" } else { "fewer than" };
        write!(f, "{words} {}", self.at_most)
    }
}

/// Every board at some distances from a goal of one board, if they are few.
pub fn boards_near_the_goal(
    puzzle: &Puzzle,
    distances: &RangeInclusive<u32>,
) -> Option<Vec<Drawn>> {
    if !puzzle.is_one_board() {
        return None;
    }
    let longest_slide = if puzzle.metric() == Metric::Stm { 1 } else { usize::MAX };
    let mut layer = vec![*puzzle.example()];
    let mut seen = HashSet::from([*puzzle.example()]);
    let mut boards = Vec::new();
    for distance in 1..=*distances.end() {
        for board in std::mem::take(&mut layer) {
            for step in Direction::ALL {
                let slid = iter::successors(board.slide(step), |board| board.slide(step));
                layer.extend(slid.take(longest_slide).filter(|&board| seen.insert(board)));
            }
            if seen.len() > MOST_NEAR_BOARDS {
                return None;
            }
        }
        if distances.contains(&distance) {
            boards.extend(layer.iter().map(|&board| (board, Some(distance))));
        }
    }
    Some(boards)
}
