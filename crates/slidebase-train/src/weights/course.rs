//! What each set of weights is trained on.

use std::fmt;

use slidebase_core::Metric;

use crate::sizes::Sizes;

/// On a board with a longer side, a beam with no tuning nearly always stalls.
const LONGEST_SIDE: usize = 12;

/// The training of one set of weights.
#[derive(Clone, Debug)]
pub struct Course {
    /// What counts as a move.
    pub metric: Metric,
    /// How many puzzles are solved.
    pub puzzles: usize,
    /// Whether it starts from the weights of the course before it. Untrained beams stall on large boards too
    /// often to learn from, and trained ones still so often that such a course learns from those too.
    pub is_sequel: bool,
    pub(super) sizes: Sizes,
}

impl Course {
    /// The course of each set of weights in a metric's file, in their order.
    pub fn all(metric: Metric) -> Vec<Self> {
        let course = |puzzles, squares, other_cells| Self {
            metric,
            puzzles,
            is_sequel: false,
            sizes: Sizes { squares, other_cells, longest_side: LONGEST_SIDE },
        };
        if metric == Metric::Mtm {
            vec![
                course(24_000, &[(4, 12), (5, 70)], 13..=25),
                course(9_000, &[(6, 30), (7, 20), (8, 10), (10, 10)], 26..=100),
            ]
        } else {
            vec![
                course(40_000, &[(4, 8), (5, 78)], 13..=25),
                course(160_000, &[(6, 38), (7, 50)], 26..=49),
                Self {
                    is_sequel: true,
                    ..course(8_000, &[(8, 25), (9, 15), (10, 35), (11, 5), (12, 5)], 50..=144)
                },
            ]
        }
    }
}

impl fmt::Display for Course {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} weights for {}", self.metric, self.sizes)
    }
}
