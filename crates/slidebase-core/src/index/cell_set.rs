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
    let (mut choose, mut at) = ([[0_u32; 65]; MAX_GROUP_TILES], 0);
    while at < 63 * MAX_GROUP_TILES {
        let (k, n) = (at / 63, at % 63 + 1);
        choose[k][n] =
            choose[k][n - 1].saturating_add(if k == 0 { 1 } else { choose[k - 1][n - 1] });
        at += 1;
    }
    choose
};

/// What some cells from `first` on add to a rank, after `before` members.
const fn share(first: usize, mut cells: usize, before: usize) -> u32 {
    let (mut place, mut added) = (before, 0);
    while cells != 0 && place < MAX_GROUP_TILES {
        added += CHOOSE[place][first + cells.trailing_zeros() as usize];
        (cells, place) = (cells & (cells - 1), place + 1);
    }
    added
}

/// `[k][cells]` is the share of the `LEN` patterns of cells from `first` on: after `k` members or, if
/// they `are_last`, in a set of `k`.
const fn shares<const LEN: usize>(
    first: usize,
    are_last: bool,
) -> [[u32; LEN]; MAX_GROUP_TILES + 1] {
    let (mut shares, mut at) = ([[0; LEN]; MAX_GROUP_TILES + 1], 0);
    while at < LEN * (MAX_GROUP_TILES + 1) {
        let (k, cells) = (at / LEN, at % LEN);
        shares[k][cells] = share(
            first,
            cells,
            if are_last { k.saturating_sub(cells.count_ones() as usize) } else { k },
        );
        at += 1;
    }
    shares
}

static FIRST_EIGHT: [u32; 256] = shares(0, false)[0];
static NEXT_EIGHT: [[u32; 256]; MAX_GROUP_TILES + 1] = shares(8, false);
static LAST_NINE: [[u32; 512]; MAX_GROUP_TILES + 1] = shares(16, true);
/// The default build has no instruction that counts bits.
static MEMBERS: [u8; 256] = {
    let (mut members, mut byte) = ([0; 256], 0);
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
        let term = |choose: &[u32; 65]| {
            let cell = rest.trailing_zeros() as usize;
            rest &= rest.wrapping_sub(1);
            choose[cell] as usize
        };
        CHOOSE.iter().take(most).map(term).sum()
    }

    /// `rank` for a set of `members` of the first `CELLS` cells, up to 25, with a read for every eight.
    #[inline(always)]
    pub(crate) fn small_rank<const CELLS: usize>(self, members: usize) -> usize {
        let [first, next, last] =
            [self.0 % 256, (self.0 >> 8) % 256, (self.0 >> 16) % 512].map(|cells| cells as usize);
        let last = if CELLS > 16 { LAST_NINE[members.min(MAX_GROUP_TILES)][last] } else { 0 };
        (FIRST_EIGHT[first]
            + NEXT_EIGHT[usize::from(MEMBERS[first]).min(MAX_GROUP_TILES)][next]
            + last) as usize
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

/// Which cells of a board of up to 63 are next to which.
#[derive(Clone, Copy, Debug)]
pub struct Floor {
    width: usize,
    all: u64,
    left_edge: u64,
}

impl Floor {
    /// The floor of a size.
    pub fn new(size: Size) -> Self {
        let CellSet(left_edge) = (0..size.cells()).step_by(size.columns()).collect();
        Self { width: size.columns(), all: (1 << size.cells()) - 1, left_edge }
    }

    /// The cells next to any of these.
    #[inline]
    pub fn around(self, CellSet(set): CellSet) -> CellSet {
        let sideways = (set & !self.left_edge) >> 1 | (set << 1 & !self.left_edge);
        CellSet((sideways | set << self.width | set >> self.width) & self.all)
    }

    /// The cells that the blank can reach without moving a tile in `occupied`.
    #[inline]
    pub fn region(self, occupied: CellSet, blank: usize) -> CellSet {
        let (mut region, mut grown) = (0, 1 << blank);
        while grown != region {
            (region, grown) = (grown, grown | self.around(CellSet(grown)).0 & !occupied.0);
        }
        CellSet(region)
    }

    /// The regions that `occupied` leaves, by their first cell.
    pub fn regions(self, occupied: CellSet) -> impl Iterator<Item = CellSet> {
        let mut free = self.all & !occupied.0;
        iter::from_fn(move || {
            let region = self.region(occupied, CellSet(free).cells().next()?);
            free ^= region.0;
            Some(region)
        })
    }

    /// Each move of a tile in `occupied` into a region, as its two cells.
    #[inline]
    pub fn moves(self, occupied: CellSet, region: CellSet) -> impl Iterator<Item = (usize, usize)> {
        occupied.cells().flat_map(move |from| {
            CellSet(self.around(CellSet(1 << from)).0 & region.0).cells().map(move |to| (from, to))
        })
    }
}

#[cfg(test)]
#[test]
fn ranks_count_the_sets_in_order() {
    assert_eq!(CellSet(0b10101).rank(3), 5);
    for (size, members) in [("4x4", 8), ("3x5", 5), ("5x5", 4), ("7x7", 3)] {
        let size: Size = size.parse().unwrap();
        for (rank, set) in CellSet::every(size, members).enumerate() {
            assert_eq!((set.members(), set.rank(8)), (members, rank));
            assert!(size.cells() > 25 || set.small_rank::<25>(members) == rank);
        }
    }
}
