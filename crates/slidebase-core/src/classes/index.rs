//! Numbering the boards of some classes.
//!
//! A board is its blank's cell and the *sequence* of its tiles' classes in reading order. Sequences are
//! ranked as in a dictionary: of 112, 121 and 211, the second has rank 1. A board's entry is that rank
//! times the number of cells, plus the blank's cell. So a horizontal move stays within a few bytes.

use alloc::{vec, vec::Vec};
use core::iter;

use super::sequence::Sequence;
use crate::{
    Size,
    puzzle::{Classes, FACTORIALS},
};

/// The tiles in the first half of a sequence. Its key has two bits for each.
const HALF_TILES: usize = 8;
const HALF_KEYS: usize = 1 << (2 * HALF_TILES);
/// Two bits tell this many classes apart.
const MAX_CLASSES_FOR_HALVES: usize = 4;
/// With no more sequences than this, the tables of halves cost more than they save.
const FEW_SEQUENCES: u64 = 16 * HALF_KEYS as u64;

/// Numbers the *remainders*: the choices of tiles that can be left as a sequence is read. A remainder's
/// number has a digit for each class, from 0, which says how many of its tiles are left.
struct Remainders {
    /// The tiles of each class.
    counts: Vec<usize>,
    /// The weight of each class's digit, and then the number of remainders.
    weights: Vec<usize>,
}

impl Remainders {
    fn new(classes: &Classes) -> Self {
        let counts: Vec<_> = classes.counts().collect();
        let mut weights = vec![1];
        for (class, count) in counts.iter().enumerate() {
            weights.push(weights[class] * (count + 1));
        }
        Self { counts, weights }
    }

    fn classes(&self) -> usize {
        self.counts.len()
    }

    fn count(&self) -> usize {
        self.weights[self.classes()]
    }

    fn tiles_left(&self, remainder: usize, class: usize) -> usize {
        remainder / self.weights[class] % (self.counts[class] + 1)
    }

    /// The number of sequences that a remainder's tiles make.
    fn sequences(&self, remainder: usize) -> u32 {
        let counts = (0..self.classes()).map(|class| self.tiles_left(remainder, class));
        let mut sequences = FACTORIALS[counts.clone().sum::<usize>()];
        for alike in counts {
            sequences /= FACTORIALS[alike];
        }
        sequences as u32
    }
}

/// Two tiles in a row, which are one byte of a sequence.
#[derive(Clone, Copy, Debug, Default)]
struct Pair {
    /// Its column in `ClassIndex::earlier`.
    column: u32,
    /// How far back the row of the remainder without these two tiles starts.
    row_change: u32,
}

/// Ranks sequences, two tiles at a time.
#[derive(Clone, Debug)]
pub struct ClassIndex {
    /// What it numbers.
    pub classes: Classes,
    /// By a byte of a sequence. Padding has the column 0 and changes no row, and so has a last tile
    /// on its own.
    pairs: [Pair; 256],
    /// A row for each remainder, and a column for each pair: how many of the remainder's sequences
    /// start with an earlier pair.
    earlier: Vec<u32>,
    /// Where the row for all of the tiles starts.
    first_row: u32,
    /// What the first eight tiles add to a rank, by their key, and then the same for the other tiles.
    /// It is empty unless `for_many_ranks` has filled it.
    halves: Vec<u32>,
}

impl ClassIndex {
    /// The index of classes that have at most `MAX_CLASS_BOARDS` boards.
    pub fn new(classes: Classes) -> Self {
        let remainders = Remainders::new(&classes);
        let class_count = remainders.classes();
        let columns = class_count * class_count;
        let sequences: Vec<_> =
            (0..remainders.count()).map(|remainder| remainders.sequences(remainder)).collect();

        let mut pairs = [Pair::default(); 256];
        let mut earlier = vec![0; remainders.count() * columns];
        for (remainder, row) in earlier.chunks_mut(columns).enumerate() {
            let mut so_far = 0;
            for (column, count) in row.iter_mut().enumerate() {
                let first = column / class_count;
                let second = column % class_count;
                let taken = remainders.weights[first] + remainders.weights[second];
                let byte = (first + 1) + 16 * (second + 1);
                pairs[byte] = Pair { column: column as u32, row_change: (taken * columns) as u32 };

                *count = so_far;
                let has_pair = remainders.tiles_left(remainder, first) > 0
                    && remainders.tiles_left(remainder, second) > usize::from(first == second);
                if has_pair {
                    so_far += sequences[remainder - taken];
                }
            }
        }
        let first_row = ((remainders.count() - 1) * columns) as u32;
        Self { classes, pairs, earlier, first_row, halves: Vec::new() }
    }

    /// The same ranks in two reads and not seven, where the classes allow it. That takes a millisecond
    /// to prepare.
    #[must_use]
    pub fn for_many_ranks(self) -> Self {
        let remainders = Remainders::new(&self.classes);
        let class_count = remainders.classes();
        if class_count > MAX_CLASSES_FOR_HALVES || self.classes.sequences() <= FEW_SEQUENCES {
            return self;
        }
        let other_tiles = self.tiles() - HALF_TILES;
        let other_keys = 1 << (2 * other_tiles);
        let mut halves = Vec::with_capacity(HALF_KEYS + other_keys);
        for key in 0..HALF_KEYS {
            halves.push(self.count_earlier(&pairs_of_key(key, HALF_TILES), self.first_row));
        }
        for key in 0..other_keys {
            // These tiles end the sequence, so they are all of their remainder. No sequence has a key
            // with a class that does not exist, so any weight will do for that.
            let weight = |place| remainders.weights[class_in_key(key, place).min(class_count)];
            let remainder: usize = (0..other_tiles).map(weight).sum();
            let row = (remainder * class_count * class_count) as u32;
            halves.push(self.count_earlier(&pairs_of_key(key, other_tiles), row));
        }
        Self { halves, ..self }
    }

    /// The size.
    #[inline]
    pub fn size(&self) -> Size {
        self.classes.size()
    }

    fn tiles(&self) -> usize {
        self.size().cells() - 1
    }

    /// The rank of one of its sequences.
    #[inline(always)]
    pub fn rank(&self, Sequence(nibbles): Sequence) -> usize {
        if self.halves.is_empty() {
            // The eighth byte holds at most the last tile, which leaves no choice.
            return self.count_earlier(&nibbles.to_le_bytes()[..7], self.first_row) as usize;
        }
        // Squeeze the two low bits of each nibble together, in each half of the word.
        let mut keys = nibbles & 0x3333_3333_3333_3333;
        keys = (keys | keys >> 2) & 0x0f0f_0f0f_0f0f_0f0f;
        keys = (keys | keys >> 4) & 0x00ff_00ff_00ff_00ff;
        keys |= keys >> 8;
        let first_key = usize::from(keys as u16);
        let second_key = usize::from((keys >> 32) as u16);
        (self.halves[first_key] + self.halves[HALF_KEYS + second_key]) as usize
    }

    /// How many sequences of a row's remainder start earlier than with these pairs. Pairs that the
    /// remainder lacks give nonsense.
    #[inline(always)]
    fn count_earlier(&self, pairs: &[u8], mut row: u32) -> u32 {
        let mut count = 0_u32;
        for &byte in pairs {
            let Pair { column, row_change } = self.pairs[usize::from(byte)];
            let earlier = self.earlier.get(row.wrapping_add(column) as usize).unwrap_or(&0);
            count = count.wrapping_add(*earlier);
            row = row.wrapping_sub(row_change);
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
        let mut tiles_left: Vec<_> = self.classes.counts().collect();
        // How many sequences start with the tiles that have been chosen.
        let mut sequences = self.classes.sequences();
        let mut nibbles = 0;
        for place in 0..self.tiles() {
            let places_left = (self.tiles() - place) as u64;
            for (class, left) in (1_u64..).zip(&mut tiles_left) {
                let with_class = sequences * *left as u64 / places_left;
                if rank < with_class {
                    nibbles |= class << (4 * place);
                    sequences = with_class;
                    *left -= 1;
                    break;
                }
                rank -= with_class;
            }
        }
        Sequence(nibbles)
    }

    /// The sequences from this rank on.
    pub fn sequences_from(&self, rank: u64) -> impl Iterator<Item = Sequence> + use<> {
        let tiles = self.tiles();
        iter::successors(Some(self.unrank(rank)), move |sequence| sequence.successor(tiles))
    }
}

/// The class, counted from 0, of one tile of a key. A key has the two low bits of classes 1 to 4.
fn class_in_key(key: usize, place: usize) -> usize {
    (key >> (2 * place)).wrapping_sub(1) % 4
}

/// The bytes of the sequence of up to eight tiles that has this key.
#[inline]
fn pairs_of_key(key: usize, tiles: usize) -> [u8; 4] {
    let nibbles = (0..tiles).map(|place| (class_in_key(key, place) as u32 + 1) << (4 * place));
    nibbles.sum::<u32>().to_le_bytes()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn index_of(size: &str, classes: &str) -> ClassIndex {
        ClassIndex::new(Classes::parse(size.parse().unwrap(), classes).unwrap())
    }

    #[test]
    fn ranks_count_the_sequences_in_order() {
        for (size, classes) in
            [("2x2", "112x"), ("3x3", "11212233x"), ("2x4", "12x3xx4x"), ("2x3", "12345x")]
        {
            let index = index_of(size, classes);
            let all: Vec<_> = index.sequences_from(0).collect();
            assert_eq!(all.len() as u64, index.classes.sequences());
            for (rank, sequence) in all.into_iter().enumerate() {
                assert_eq!(index.rank(sequence), rank);
                assert_eq!(index.unrank(rank as u64), sequence);
            }
        }
    }

    #[test]
    fn halves_give_the_same_ranks() {
        for (size, classes) in
            [("4x4", "111122223333444x"), ("3x5", "11122233344444x"), ("2x7", "1112223334444x")]
        {
            let index = index_of(size, classes).for_many_ranks();
            assert!(!index.halves.is_empty());
            for rank in (0..index.classes.sequences()).rev().step_by(997) {
                assert_eq!(index.rank(index.unrank(rank)) as u64, rank);
            }
        }
    }
}
