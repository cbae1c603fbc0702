//! What each tuning is trained on.

use std::{fmt, ops::RangeInclusive};

use slidebase_core::{
    Metric,
    limits::MAX_SIDE,
    quick::training::{TUNED_CELLS, Tunings},
};

use crate::sizes::Sizes;

/// The training of one tuning.
#[derive(Clone, Debug)]
pub struct Course {
    /// What counts as a move.
    pub metric: Metric,
    /// How many rounds of trials are run.
    pub rounds: usize,
    /// The tuning's place among a metric's.
    pub place: usize,
    /// The place of an earlier one, whose knobs it starts from.
    pub(super) follows: Option<usize>,
    /// The width of its beams. A narrow one gives more trials, but stalls more often than a user's does, so its
    /// knobs give up moves to avoid that.
    pub(super) width: usize,
    /// The size of the knobs' first steps. The more rounds there are, the smaller it can be.
    pub(super) first_rate: f32,
    pub(super) sizes: Sizes,
}

impl Course {
    /// The course of each of a metric's tunings, in the order in which they are run.
    pub fn all(metric: Metric) -> Vec<Self> {
        let [medium_cells, large_cells, huge_cells] = TUNED_CELLS;
        let medium = Self {
            metric,
            rounds: by_metric(metric, 5_000, 1_800),
            place: place_for(&medium_cells),
            follows: None,
            width: by_metric(metric, 256, 64),
            first_rate: by_metric(metric, 0.4, 0.5),
            sizes: Sizes {
                squares: &[(6, 38), (7, 52)],
                other_cells: medium_cells,
                longest_side: 10,
            },
        };
        let large = Self {
            metric,
            rounds: by_metric(metric, 3_600, 1_100),
            place: place_for(&large_cells),
            follows: Some(medium.place),
            width: by_metric(metric, 96, 48),
            first_rate: 0.7,
            sizes: Sizes {
                squares: &[(8, 20), (9, 15), (10, 45), (11, 10)],
                other_cells: large_cells,
                longest_side: 13,
            },
        };
        let huge = Self {
            metric,
            rounds: by_metric(metric, 1_400, 450),
            place: place_for(&huge_cells),
            follows: Some(large.place),
            width: by_metric(metric, 96, 32),
            first_rate: by_metric(metric, 1.0, 0.8),
            sizes: Sizes {
                squares: &[(12, 20), (14, 15), (16, 50)],
                other_cells: huge_cells,
                longest_side: MAX_SIDE,
            },
        };
        let line = Self {
            metric,
            rounds: by_metric(metric, 2_000, 800),
            place: Tunings::OF_A_LINE,
            follows: Some(large.place),
            width: by_metric(metric, 24, 12),
            first_rate: by_metric(metric, 0.8, 0.6),
            sizes: Sizes {
                squares: &[(5, 15), (6, 15), (7, 15), (10, 15), (16, 10)],
                other_cells: 16..=144,
                longest_side: MAX_SIDE,
            },
        };
        vec![medium, large, huge, line]
    }

    /// Whether its puzzles are solved line by line.
    pub(super) fn is_of_a_line(&self) -> bool {
        self.place == Tunings::OF_A_LINE
    }
}

fn by_metric<T>(metric: Metric, in_stm: T, in_mtm: T) -> T {
    if metric == Metric::Mtm { in_mtm } else { in_stm }
}

fn place_for(cells: &RangeInclusive<usize>) -> usize {
    Tunings::of_a_whole_board(*cells.start()).expect("each tuned range has a place")
}

impl fmt::Display for Course {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_of_a_line() {
            write!(f, "{} tuning for a line", self.metric)
        } else {
            write!(f, "{} tuning for {}", self.metric, self.sizes)
        }
    }
}
