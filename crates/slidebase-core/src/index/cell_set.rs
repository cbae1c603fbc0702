//! Sets of cells, and their place among all sets of as many.
//!
//! Sets are numbered in ascending order of their bit masks. If the cells of one are `a < b < c`, then
//! C(a, 1) + C(b, 2) + C(c, 3) sets come before it. So `{0, 2, 4}` is number 0 + 1 + 4 = 5.

use core::iter;

use super::symmetry::Symmetry;
use crate::{Size, limits::MAX_GROUP_TILES};

/// Some cells of a board of up to 64, a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct CellSet(pub u64);

/// `[k - 1][n]` is C(n, k), or as much as fits. At 64, where an empty mask has its first bit, it is 0.
static CHOOSE: [[u32; 65]; MAX_GROUP_TILES] = {
    let mut choose = [[0_u32; 65]; MAX_GROUP_TILES];
    let mut row = 0;
    while row < MAX_GROUP_TILES {
        let mut n = 1;
        while n < 64 {
            // Pascal's rule: the last of `n` cells is either in the set or not.
            let with_last = if row == 0 { 1 } else { choose[row - 1][n - 1] };
            choose[row][n] = choose[row][n - 1].saturating_add(with_last);
            n += 1;
        }
        row += 1;
    }
    choose
};

/// What some members add to a set's rank. `mask` has a bit for each cell from `first_cell` on, and
/// `earlier` members lie before that cell.
const fn partial_rank(first_cell: usize, mut mask: usize, earlier: usize) -> u32 {
    let mut rank = 0;
    let mut place = earlier;
    while mask != 0 && place < MAX_GROUP_TILES {
        rank += CHOOSE[place][first_cell + mask.trailing_zeros() as usize];
        mask &= mask - 1;
        place += 1;
    }
    rank
}

/// Which members the row of a table of partial ranks counts.
#[derive(Clone, Copy)]
enum RowCounts {
    /// Those before the mask's cells.
    Earlier,
    /// All of the set's, when none lies after the mask's cells.
    All,
}

/// A row for each number of members, and some spare ones so that a mask can stand in for a check.
const ROWS: usize = (MAX_GROUP_TILES + 1).next_power_of_two();

/// `partial_rank` for each number of members, and for each of `MASKS` masks.
const fn partial_ranks<const MASKS: usize>(
    first_cell: usize,
    row_counts: RowCounts,
) -> [[u32; MASKS]; ROWS] {
    let mut ranks = [[0; MASKS]; ROWS];
    let mut members = 0;
    while members <= MAX_GROUP_TILES {
        let mut mask = 0;
        while mask < MASKS {
            let earlier = match row_counts {
                RowCounts::Earlier => members,
                RowCounts::All => members.saturating_sub(mask.count_ones() as usize),
            };
            ranks[members][mask] = partial_rank(first_cell, mask, earlier);
            mask += 1;
        }
        members += 1;
    }
    ranks
}

static FIRST_EIGHT: [u32; 256] = partial_ranks(0, RowCounts::Earlier)[0];
static NEXT_EIGHT: [[u32; 256]; ROWS] = partial_ranks(8, RowCounts::Earlier);
static LAST_NINE: [[u32; 512]; ROWS] = partial_ranks(16, RowCounts::All);

/// The number of set bits in each byte. The default build has no instruction that counts them.
static MEMBERS: [u8; 256] = {
    let mut members = [0; 256];
    let mut byte = 0;
    while byte < 256 {
        members[byte] = byte.count_ones() as u8;
        byte += 1;
    }
    members
};

impl CellSet {
    /// The number of sets of `members` cells, from 1 to 8, on a board of up to 63.
    pub fn count(size: Size, members: usize) -> usize {
        CHOOSE[members - 1][size.cells()] as usize
    }

    /// Every set of `members` cells, in order.
    pub fn every(size: Size, members: usize) -> impl Iterator<Item = Self> {
        // Gosper's step: carry the lowest run of ones, and move the rest of it to the bottom.
        let next = |&Self(set): &Self| {
            let carried = set + (set & set.wrapping_neg());
            Some(Self(carried | (carried ^ set) >> 2 >> set.trailing_zeros()))
        };
        iter::successors(Some(Self((1 << members) - 1)), next).take(Self::count(size, members))
    }

    /// Its number among the sets of as many cells, if it has at most `most`.
    #[inline(always)]
    pub fn rank(self, most: usize) -> usize {
        let mut rest = self.0;
        let mut rank = 0;
        for choose in CHOOSE.iter().take(most) {
            rank += choose[rest.trailing_zeros() as usize] as usize;
            rest &= rest.wrapping_sub(1);
        }
        rank
    }

    /// `rank` for a set of the first 16 cells. It reads a table once for every eight cells, where `rank`
    /// reads one for every member.
    #[inline(always)]
    pub(crate) fn rank_in_sixteen(self) -> usize {
        let first_eight = (self.0 % 256) as usize;
        let next_eight = ((self.0 >> 8) % 256) as usize;
        let earlier = usize::from(MEMBERS[first_eight]) % ROWS;
        (FIRST_EIGHT[first_eight] + NEXT_EIGHT[earlier][next_eight]) as usize
    }

    /// The same for a set of `members` of the first `CELLS` cells, up to 25.
    #[inline(always)]
    pub(crate) fn small_rank<const CELLS: usize>(self, members: usize) -> usize {
        let mut rank = self.rank_in_sixteen();
        if CELLS > 16 {
            let last_nine = ((self.0 >> 16) % 512) as usize;
            rank += LAST_NINE[members % ROWS][last_nine] as usize;
        }
        rank
    }

    /// Its cells, in ascending order.
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = usize> + Clone {
        let rests = iter::successors(Some(self.0), |rest| Some(rest & rest.wrapping_sub(1)));
        rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
    }

    /// How many cells it has.
    #[inline]
    pub fn members(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether it has this cell.
    #[inline]
    pub fn has(self, cell: usize) -> bool {
        self.0 >> cell & 1 == 1
    }

    /// Its cells that are also in `other`.
    #[inline]
    #[must_use]
    pub fn within(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// Its cells that are not in `other`.
    #[inline]
    #[must_use]
    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// How many of its cells come before this one.
    #[inline]
    pub fn place(self, cell: usize) -> usize {
        Self(self.0 & ((1 << cell) - 1)).members()
    }

    /// The set after its tile in `from` has moved to `to`.
    #[inline(always)]
    #[must_use]
    pub fn moved(self, from: usize, to: usize) -> Self {
        Self(self.0 ^ 1_u64.wrapping_shl(from as u32) ^ 1_u64.wrapping_shl(to as u32))
    }

    /// The parity of the number of its cells that are black on a chessboard.
    pub fn colour(self, size: Size) -> u8 {
        self.cells().fold(0, |odd, cell| odd ^ size.colour(cell))
    }

    /// Where a symmetry takes it.
    #[must_use]
    pub fn image(self, size: Size, symmetry: Symmetry) -> Self {
        self.cells().map(|cell| symmetry.cell(size, cell)).collect()
    }
}

impl FromIterator<usize> for CellSet {
    fn from_iter<I: IntoIterator<Item = usize>>(cells: I) -> Self {
        Self(cells.into_iter().fold(0, |set, cell| set | 1 << cell))
    }
}

#[cfg(test)]
#[test]
fn ranks_count_the_sets_in_order() {
    assert_eq!(CellSet(0b10101).rank(3), 5);
    for (size, members) in [("4x4", 8), ("3x5", 5), ("5x5", 4), ("7x7", 3)] {
        let size: Size = size.parse().unwrap();
        for (rank, set) in CellSet::every(size, members).enumerate() {
            assert_eq!(set.members(), members);
            assert_eq!(set.rank(8), rank);
            if size.cells() <= 25 {
                assert_eq!(set.small_rank::<25>(members), rank);
            }
        }
    }
}
