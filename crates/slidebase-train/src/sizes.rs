//! The sizes of a course's puzzles.

use std::{fmt, ops::RangeInclusive};

use slidebase_core::Size;

use crate::puzzles::Random;

#[derive(Clone, Debug)]
pub struct Sizes {
    /// Sides of square boards, each with its share of a hundred puzzles.
    pub squares: &'static [(usize, usize)],
    /// The other puzzles have any shape of so many cells, and no longer side than this.
    pub other_cells: RangeInclusive<usize>,
    pub longest_side: usize,
}

impl Sizes {
    pub fn draw(&self, random: &mut Random) -> Size {
        let mut ticket = random.below(100);
        for &(side, percent) in self.squares {
            if ticket < percent {
                return Size::new(side, side).expect("each side is from 2 to 16");
            }
            ticket -= percent;
        }
        loop {
            let rows = random.between(2, self.longest_side);
            let columns = random.between(2, self.longest_side);
            if self.other_cells.contains(&(rows * columns)) {
                return Size::new(rows, columns).expect("each side is from 2 to 16");
            }
        }
    }
}

impl fmt::Display for Sizes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} to {} cells", self.other_cells.start(), self.other_cells.end())
    }
}
