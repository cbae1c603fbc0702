//! Numbering the boards of some classes.
//!
//! A board is its blank's cell and the *sequence* of its tiles' classes in reading order. Sequences are
//! ranked as in a dictionary: of 112, 121 and 211, the second has rank 1. A board's entry is that rank
//! times the number of cells, plus the blank's cell. So a horizontal move stays within a few bytes, and
//! a vertical one rotates a row's length of the sequence.

use alloc::{vec, vec::Vec};

use crate::{
    Direction, Size,
    puzzle::{Classes, FACTORIALS},
};

/// A nibble for each tile's class, the first lowest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sequence(pub u64);

impl Sequence {
    /// The sequence of these cells, without the blank's.
    pub fn of(cells: impl DoubleEndedIterator<Item = u8>, blank: usize) -> Self {
        let (all, before) =
            (cells.rev().fold(0, |all, class| all << 4 | u64::from(class)), (1 << (4 * blank)) - 1);
        Self(all & before | all >> 4 & !before)
    }

    /// The class in a cell other than the blank's.
    pub fn class_in(self, cell: usize, blank: usize) -> u8 {
        (self.0 >> (4 * (cell - usize::from(cell > blank))) & 15) as u8
    }

    /// The sequence after the blank has gone from a cell to the next, in rows of `width`.
    #[inline(always)]
    #[must_use]
    pub fn after(self, blank: usize, direction: Direction, width: usize) -> Self {
        let (last, mask) = (4 * (width as u32 - 1), (1_u64 << (4 * width)) - 1);
        let shift =
            4 * if direction == Direction::Up { blank.wrapping_sub(width) } else { blank } as u32;
        let window = self.0.wrapping_shr(shift) & mask;
        let rotated = match direction {
            Direction::Down => window << 4 & mask | window >> last,
            Direction::Up => window >> 4 | (window & 15) << last,
            Direction::Left | Direction::Right => window,
        };
        Self(self.0 ^ (window ^ rotated).wrapping_shl(shift))
    }
}

/// Ranks sequences, two tiles at a time.
#[derive(Clone, Debug)]
pub struct ClassIndex {
    /// What it numbers.
    pub classes: Classes,
    /// By a byte of a sequence: its column in `before`, and what it takes from the row.
    pairs: [(u32, u32); 256],
    /// A row for each choice of tiles that can be left, the last for all of them. A column counts the
    /// sequences of those that start with an earlier pair.
    before: Vec<u32>,
    first_row: u32,
}

impl ClassIndex {
    /// The index of classes that have at most `MAX_CLASS_BOARDS` boards.
    pub fn new(classes: Classes) -> Self {
        let counts: Vec<_> = classes.counts().collect();
        let (kinds, columns) = (counts.len(), counts.len() * counts.len());
        // A row's number has a digit for each class: how many of its tiles are left.
        let weights: Vec<usize> = (0..=kinds)
            .map(|class| counts[..class].iter().map(|count| count + 1).product())
            .collect();
        let left = |row: usize, class: usize| row / weights[class] % (counts[class] + 1);
        let orders = |row: usize| {
            let tiles: usize = (0..kinds).map(|class| left(row, class)).sum();
            (0..kinds)
                .fold(FACTORIALS[tiles], |orders, class| orders / FACTORIALS[left(row, class)])
                as u32
        };
        let orders: Vec<_> = (0..weights[kinds]).map(orders).collect();
        let (mut pairs, mut before) = ([(0, 0); 256], vec![0; weights[kinds] * columns]);
        for (row, before) in before.chunks_mut(columns).enumerate() {
            let mut earlier = 0;
            for (column, before) in before.iter_mut().enumerate() {
                let (first, second) = (column / kinds, column % kinds);
                let taken = weights[first] + weights[second];
                pairs[first + 1 + 16 * (second + 1)] = (column as u32, (taken * columns) as u32);
                let can_start =
                    left(row, first) > 0 && left(row, second) > usize::from(first == second);
                (*before, earlier) =
                    (earlier, earlier + if can_start { orders[row - taken] } else { 0 });
            }
        }
        Self { classes, pairs, before, first_row: ((weights[kinds] - 1) * columns) as u32 }
    }

    /// The size.
    #[inline]
    pub fn size(&self) -> Size {
        self.classes.size()
    }

    /// The rank of one of its sequences.
    #[inline(always)]
    pub fn rank(&self, Sequence(nibbles): Sequence) -> usize {
        let (mut row, mut rank) = (self.first_row, 0);
        // Padding has the column 0 and takes nothing, and so has a last tile on its own.
        for &byte in &nibbles.to_le_bytes()[..7] {
            let (column, taken) = self.pairs[usize::from(byte)];
            rank += self.before[(row + column) as usize];
            row -= taken;
        }
        rank as usize
    }

    /// A board's entry.
    #[inline(always)]
    pub fn entry(&self, sequence: Sequence, blank: usize) -> usize {
        self.rank(sequence) * self.size().cells() + blank
    }

    /// The sequence that has this rank.
    pub fn unrank(&self, mut rank: u64) -> Sequence {
        let (mut left, mut sequences): (Vec<_>, _) =
            (self.classes.counts().collect(), self.classes.sequences());
        let tiles = self.size().cells() - 1;
        let mut next = |place: usize| {
            for (class, count) in (1..).zip(&mut left) {
                let starting = sequences * *count as u64 / (tiles - place) as u64;
                if rank < starting {
                    (sequences, *count) = (starting, *count - 1);
                    return class << (4 * place);
                }
                rank -= starting;
            }
            0_u64
        };
        Sequence((0..tiles).map(&mut next).sum())
    }

    /// The sequences from this rank on.
    pub fn sequences_from(&self, rank: u64) -> impl Iterator<Item = Sequence> + use<> {
        let tiles = self.size().cells() - 1;
        let next = move |&Sequence(nibbles): &Sequence| {
            let at = |place: usize| nibbles >> (4 * place) & 15;
            let pivot = (0..tiles - 1).rfind(|&place| at(place) < at(place + 1))?;
            let larger = (pivot..tiles).rfind(|&place| at(place) > at(pivot))?;
            let tail = (pivot + 1..tiles).map(|place| {
                at(if place == larger { pivot } else { place }) << (4 * (tiles + pivot - place))
            });
            Some(Sequence(
                nibbles % (1 << (4 * pivot)) + (at(larger) << (4 * pivot)) + tail.sum::<u64>(),
            ))
        };
        core::iter::successors(Some(self.unrank(rank)), next)
    }
}

#[cfg(test)]
#[test]
fn ranks_count_the_sequences_in_order() {
    for (size, text) in
        [("2x2", "112x"), ("3x3", "11212233x"), ("2x4", "12x3xx4x"), ("2x3", "12345x")]
    {
        let index = ClassIndex::new(Classes::parse(size.parse().unwrap(), text).unwrap());
        let all: Vec<_> = index.sequences_from(0).collect();
        assert_eq!(all.len() as u64, index.classes.sequences());
        assert!(
            (0..)
                .zip(all)
                .all(|(rank, it)| index.rank(it) == rank && index.unrank(rank as u64) == it)
        );
    }
}
