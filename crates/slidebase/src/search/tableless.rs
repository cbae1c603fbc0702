//! The lower bounds that need no table, for a goal of either kind.

use slidebase_core::{
    puzzle::Puzzle,
    search::{LinearConflict, NearestHome},
};

use super::heuristic::AnyHeuristic;
use crate::{Grid, Metric};

/// The heuristic for a puzzle that needs no table.
#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "one is made for a whole search")]
pub enum Tableless {
    Board(LinearConflict),
    Alike(NearestHome),
}

impl Tableless {
    pub fn new(puzzle: &Puzzle) -> Self {
        if puzzle.is_one_board() {
            Self::Board(LinearConflict::new(puzzle.example()))
        } else {
            Self::Alike(NearestHome::new(puzzle))
        }
    }

    /// A lower bound in single steps.
    pub fn at_least(&self, board: &Grid) -> usize {
        match self {
            Self::Board(heuristic) => heuristic.at_least(board),
            Self::Alike(heuristic) => heuristic.at_least(board),
        }
    }

    /// A lower bound that may be weaker, but is quick enough to ask at each step of a long walk.
    pub fn rough_bound(&self, board: &Grid) -> usize {
        match self {
            Self::Board(heuristic) => heuristic.at_least(board),
            Self::Alike(heuristic) => heuristic.sum(board),
        }
    }

    /// A lower bound in a metric, for a board that needs at least this many single steps.
    pub fn in_metric(&self, board: &Grid, steps: usize, metric: Metric) -> usize {
        match self {
            Self::Board(heuristic) => heuristic.in_metric(board, steps, metric),
            Self::Alike(heuristic) => heuristic.in_metric(steps, metric),
        }
    }

    /// A lower bound in a metric.
    pub fn in_moves(&self, board: &Grid, metric: Metric) -> usize {
        self.in_metric(board, self.at_least(board), metric)
    }

    pub(super) fn heuristic(&self) -> AnyHeuristic<'_> {
        match self {
            Self::Board(heuristic) => AnyHeuristic::LinearConflict(heuristic),
            Self::Alike(heuristic) => AnyHeuristic::NearestHome(heuristic),
        }
    }
}

#[cfg(test)]
#[test]
fn the_bound_is_the_distance_where_each_move_brings_a_tile_home() {
    let board: Grid = "1 2 3/0 5 6/4 7 8".parse().unwrap();
    let goal: Grid = "123456780".parse().unwrap();
    let by_column = Puzzle::with_keys(goal, Metric::Stm, |cell| (cell % 3) as u8);
    for puzzle in [Puzzle::of_board(goal, Metric::Stm), by_column] {
        assert_eq!(Tableless::new(&puzzle).at_least(&board), 3, "{puzzle}");
    }
}
