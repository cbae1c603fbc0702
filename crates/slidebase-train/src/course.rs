//! What each set of weights is trained on.

use std::{fmt, ops::RangeInclusive};

use slidebase_core::{Metric, Size};

use crate::puzzles::Random;

/// No board with a longer side is solved by one beam, unless it is nearly solved already.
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
    /// Sides of square boards, each with its share of a hundred puzzles.
    squares: &'static [(usize, usize)],
    /// The other puzzles have any shape of so many cells.
    other_cells: RangeInclusive<usize>,
}

impl Course {
    /// The course of each set of weights in a metric's file, in their order.
    pub fn all(metric: Metric) -> Vec<Self> {
        let course = |puzzles, squares, other_cells| Self {
            metric,
            puzzles,
            is_sequel: false,
            squares,
            other_cells,
        };
        if metric == Metric::Mtm {
            vec![
                course(24_000, &[(4, 12), (5, 70)], 13..=25),
                course(9_000, &[(6, 30), (7, 20), (8, 10), (10, 10)], 26..=100),
            ]
        } else {
            vec![
                course(40_000, &[(4, 8), (5, 78)], 13..=25),
                course(28_000, &[(6, 38), (7, 50)], 26..=49),
                Self {
                    is_sequel: true,
                    ..course(5_000, &[(8, 25), (9, 15), (10, 35), (11, 5), (12, 5)], 50..=144)
                },
            ]
        }
    }

    pub(crate) fn draw_size(&self, random: &mut Random) -> Size {
        let mut ticket = random.below(100);
        for &(side, percent) in self.squares {
            if ticket < percent {
                return Size::new(side, side).expect("each side is from 2 to 16");
            }
            ticket -= percent;
        }
        loop {
            let rows = random.between(2, LONGEST_SIDE);
            let columns = random.between(2, LONGEST_SIDE);
            if self.other_cells.contains(&(rows * columns)) {
                return Size::new(rows, columns).expect("each side is from 2 to 16");
            }
        }
    }
}

impl fmt::Display for Course {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}, {} to {} cells",
            self.metric,
            self.other_cells.start(),
            self.other_cells.end()
        )
    }
}
