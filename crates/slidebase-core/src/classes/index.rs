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

    /// The sequence after a step.
    #[inline(always)]
    #[must_use]
    pub fn after(self, Rotation { window, left, right }: Rotation) -> Self {
        let old = self.0 & window;
        Self(self.0 ^ old ^ (old << left | old >> right) & window)
    }
}

/// What a step of the blank does to a sequence: the bits that it rotates, and by how many each way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rotation {
    window: u64,
    left: u32,
    right: u32,
}

impl Rotation {
    /// That of a step from a cell. A horizontal one, or one off the board, does nothing.
    pub fn new(size: Size, blank: usize, direction: Direction) -> Self {
        let bits = 4 * size.columns() as u32;
        let (first, left) = match (direction, size.neighbour(blank, direction)) {
            (Direction::Down, Some(_)) => (blank, 4),
            (Direction::Up, Some(above)) => (above, bits - 4),
            _ => return Self::default(),
        };
        Self { window: ((1 << bits) - 1) << (4 * first), left, right: bits - left }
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
    /// For a large table of up to four classes: what the first eight tiles add to a rank, and then what
    /// the rest add, by two bits of each tile. Otherwise it is empty.
    halves: Vec<u32>,
}

/// Entries for the first of the `halves`.
const HALF: usize = 1 << 16;

/// A row's number has a digit for each class: how many of its tiles are left. These are their weights.
fn weights(counts: &[usize]) -> Vec<usize> {
    (0..=counts.len())
        .map(|class| counts[..class].iter().map(|count| count + 1).product())
        .collect()
}

impl ClassIndex {
    /// The index of classes that have at most `MAX_CLASS_BOARDS` boards.
    pub fn new(classes: Classes) -> Self {
        let counts: Vec<_> = classes.counts().collect();
        let (kinds, columns) = (counts.len(), counts.len() * counts.len());
        let weights = weights(&counts);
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
        let first_row = ((weights[kinds] - 1) * columns) as u32;
        Self { classes, pairs, before, first_row, halves: Vec::new() }
    }

    /// The same ranks, for work that repays a millisecond spent on `halves`.
    #[must_use]
    pub fn for_many_ranks(self) -> Self {
        let counts: Vec<_> = self.classes.counts().collect();
        let kinds = counts.len();
        if kinds > 4 || self.classes.sequences() <= 16 * HALF as u64 {
            return self;
        }
        let (weights, rest) = (weights(&counts), self.size().cells() - 9);
        let half = |tiles: usize, key: usize| {
            let class = |place: usize| (key >> (2 * place)).wrapping_sub(1) % 4;
            let nibbles = (0..tiles).map(|it| (class(it) as u32 + 1) << (4 * it)).sum::<u32>();
            let own_row = (0..tiles).map(|it| weights[class(it).min(kinds)] * kinds * kinds);
            let row = if tiles == rest { own_row.sum::<usize>() as u32 } else { self.first_row };
            self.count_before(&nibbles.to_le_bytes(), row)
        };
        let (first, second) = (0..HALF, 0..1 << (2 * rest));
        let halves = first.map(|it| half(8, it)).chain(second.map(|it| half(rest, it))).collect();
        Self { halves, ..self }
    }

    /// The size.
    #[inline]
    pub fn size(&self) -> Size {
        self.classes.size()
    }

    /// The rank of one of its sequences.
    #[inline(always)]
    pub fn rank(&self, Sequence(nibbles): Sequence) -> usize {
        if self.halves.is_empty() {
            return self.count_before(&nibbles.to_le_bytes()[..7], self.first_row) as usize;
        }
        let mut keys = nibbles & 0x3333_3333_3333_3333;
        keys = (keys | keys >> 2) & 0x0f0f_0f0f_0f0f_0f0f;
        keys = (keys | keys >> 4) & 0x00ff_00ff_00ff_00ff;
        keys |= keys >> 8;
        let [first, second] = [keys as u16, (keys >> 32) as u16].map(usize::from);
        (self.halves[first] + self.halves[HALF + second]) as usize
    }

    /// How many sequences of a row's tiles start earlier than with these pairs. Pairs that the row
    /// lacks give nonsense.
    #[inline(always)]
    fn count_before(&self, pairs: &[u8], mut row: u32) -> u32 {
        let mut count = 0_u32;
        // Padding has the column 0 and takes nothing, and so has a last tile on its own.
        for &byte in pairs {
            let (column, taken) = self.pairs[usize::from(byte)];
            let before = self.before.get(row.wrapping_add(column) as usize);
            (count, row) = (count.wrapping_add(*before.unwrap_or(&0)), row.wrapping_sub(taken));
        }
        count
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

#[cfg(test)]
#[test]
fn halves_give_the_same_ranks() {
    for (size, text) in
        [("4x4", "111122223333444x"), ("3x5", "11122233344444x"), ("2x7", "1112223334444x")]
    {
        let index = ClassIndex::new(Classes::parse(size.parse().unwrap(), text).unwrap());
        let index = index.for_many_ranks();
        assert!(!index.halves.is_empty());
        for rank in (0..index.classes.sequences()).rev().step_by(997) {
            assert_eq!(index.rank(index.unrank(rank)) as u64, rank);
        }
    }
}
