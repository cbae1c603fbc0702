//! Any of the core's heuristics, chosen at run time.

use slidebase_core::{
    patterns::Bounds,
    search::{
        ClassBounds, LinearConflict, NearestHome, WithHeuristic, with_multi_tile_heuristic,
        with_pattern_heuristic,
    },
};

use crate::{Grid, Metric, TableError};

/// Where a round's lower bounds come from.
#[derive(Clone, Copy)]
#[expect(clippy::large_enum_variant, reason = "it is copied once a round")]
pub enum AnyHeuristic<'a> {
    LinearConflict(&'a LinearConflict),
    NearestHome(&'a NearestHome),
    Patterns(Bounds<'a>),
    Classes(ClassBounds<'a>),
}

impl AnyHeuristic<'_> {
    /// What its bounds count.
    pub fn metric(self) -> Metric {
        match self {
            Self::Classes(bounds) => bounds.lookup.puzzle.metric(),
            Self::LinearConflict(_) | Self::NearestHome(_) | Self::Patterns(_) => Metric::Stm,
        }
    }

    /// A lower bound for a solvable board.
    pub fn at_least(self, board: &Grid) -> Result<usize, TableError> {
        match self {
            Self::LinearConflict(heuristic) => Ok(heuristic.at_least(board)),
            Self::NearestHome(heuristic) => Ok(heuristic.at_least(board)),
            Self::Patterns(bounds) => bounds.at_least(board),
            Self::Classes(bounds) => bounds.at_least(board),
        }
    }

    /// Runs the copy of `work` that was compiled for this heuristic.
    pub fn run<W: WithHeuristic>(self, work: W) -> W::Output {
        match self {
            Self::LinearConflict(heuristic) => work.run(heuristic),
            Self::NearestHome(heuristic) => work.run(heuristic),
            Self::Patterns(bounds) => with_pattern_heuristic(bounds, work),
            Self::Classes(bounds) if self.metric() == Metric::Stm => work.run(&bounds),
            Self::Classes(bounds) => with_multi_tile_heuristic(bounds, work),
        }
    }
}
