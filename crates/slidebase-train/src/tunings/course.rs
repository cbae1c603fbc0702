//! What each tuning is trained on.

use std::fmt;

use slidebase_core::{Metric, limits::MAX_SIDE, quick::training::Tunings};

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
    /// The width of its beams. A narrow one gives more trials, but teaches more fear of a stall than a wide one needs.
    pub(super) width: usize,
    /// The size of the knobs' first steps. The more rounds there are, the smaller it can be.
    pub(super) first_rate: f32,
    pub(super) sizes: Sizes,
}

impl Course {
    /// The course of each of a metric's tunings, in the order in which they are run.
    pub fn all(metric: Metric) -> Vec<Self> {
        let sizes =
            |squares, other_cells, longest_side| Sizes { squares, other_cells, longest_side };
        let subjects = [
            (1, None, sizes(&[(6, 38), (7, 52)], 26..=49, 10)),
            (2, Some(1), sizes(&[(8, 20), (9, 15), (10, 45), (11, 10)], 50..=121, 13)),
            (3, Some(2), sizes(&[(12, 20), (14, 15), (16, 50)], 122..=256, MAX_SIDE)),
            (
                Tunings::OF_A_LINE,
                Some(2),
                sizes(&[(5, 15), (6, 15), (7, 15), (10, 15), (16, 10)], 16..=144, MAX_SIDE),
            ),
        ];
        // The rounds, the width and the first rate of each.
        let efforts = if metric == Metric::Mtm {
            [(1_800, 64, 0.5), (1_100, 48, 0.7), (450, 32, 0.8), (800, 12, 0.6)]
        } else {
            [(5_000, 256, 0.4), (3_600, 96, 0.7), (1_400, 96, 1.0), (2_000, 24, 0.8)]
        };
        let course = |((place, follows, sizes), (rounds, width, first_rate))| Self {
            metric,
            rounds,
            place,
            follows,
            width,
            first_rate,
            sizes,
        };
        subjects.into_iter().zip(efforts).map(course).collect()
    }

    /// Whether its puzzles are solved line by line.
    pub(super) fn is_of_a_line(&self) -> bool {
        self.place == Tunings::OF_A_LINE
    }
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
