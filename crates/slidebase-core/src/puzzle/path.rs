//! A shortest path, packed into a few words.

#[cfg(feature = "alloc")]
use alloc::vec::Vec;
use core::{fmt, ops::ControlFlow};

use super::moves::{Direction, Metric, Move, moves_of};
use crate::limits::MAX_PACKED_STEPS;

/// A step takes two bits.
const STEPS_PER_WORD: usize = 32;
const WORDS: usize = MAX_PACKED_STEPS / STEPS_PER_WORD;

/// A shortest path on up to 16 cells. It is a small value that needs no allocation.
///
/// It prints as the blank's directions, one letter a cell: `uldr`. [`Path::spell`] has the other
/// notations.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Path {
    /// Two bits a step, lowest first. Bits past the end are zero.
    packed: [u64; WORDS],
    steps: u8,
    metric: Metric,
}

/// Receives paths in alphabetical order.
pub type Visit<'a> = &'a mut dyn FnMut(&Path) -> ControlFlow<()>;

/// The letters of each byte of `Path::packed`.
static LETTERS: [[u8; 4]; 256] = {
    let mut letters = [[0; 4]; 256];
    let mut byte = 0;
    while byte < 256 {
        let mut step = 0;
        while step < 4 {
            letters[byte][step] = Direction::from_bits((byte >> (2 * step)) as u8).letter() as u8;
            step += 1;
        }
        byte += 1;
    }
    letters
};

/// The word of `Path::packed` that holds a step, and its bit offset there.
#[inline(always)]
fn place_of(step: usize) -> (usize, usize) {
    (step / STEPS_PER_WORD, step % STEPS_PER_WORD * 2)
}

/// The letters of all the steps that a word has room for.
#[inline(always)]
fn letters_of(word: u64) -> [[u8; 4]; 8] {
    word.to_le_bytes().map(|byte| LETTERS[usize::from(byte)])
}

impl Path {
    #[inline]
    pub(crate) const fn new(metric: Metric) -> Self {
        Self { packed: [0; WORDS], steps: 0, metric }
    }

    /// A path in single-tile moves, from its packed steps.
    #[inline]
    pub(crate) const fn from_packed(packed: [u64; WORDS], steps: u8) -> Self {
        Self { packed, steps, metric: Metric::Stm }
    }

    /// The same path, copied a word at a time.
    ///
    /// The compiler otherwise moves a path into a `Solution` in overlapping pieces, through the stack,
    /// and the processor stalls on them. That makes converting a batch several times slower.
    #[cfg(feature = "alloc")]
    #[inline(always)]
    pub(super) fn copied_by_words(self) -> Self {
        let [first, second, third, fourth, fifth] = self.packed;
        Self {
            packed: [first, second, third, fourth, fifth],
            steps: self.steps,
            metric: self.metric,
        }
    }

    /// Appends from 0 to 7 steps in one direction, without a branch. Callers stop at `MAX_PACKED_STEPS`.
    #[inline]
    pub(crate) fn push_run(&mut self, direction: Direction, steps: u8) {
        let (word, shift) = place_of(self.step_count());
        let one_per_step = 0x5555 >> (16 - 2 * steps);
        // The run may spill into the next word.
        let run = u128::from(one_per_step * direction as u32) << shift;
        self.packed[word] |= run as u64;
        self.packed[(word + 1) % WORDS] |= (run >> 64) as u64;
        self.steps += steps;
    }

    /// Appends a step. Callers stop at `MAX_PACKED_STEPS`.
    #[inline]
    pub(crate) fn push(&mut self, direction: Direction) {
        self.push_if(true, direction);
    }

    /// Appends a step or nothing, without a branch.
    #[inline(always)]
    pub(crate) fn push_if(&mut self, is_wanted: bool, direction: Direction) {
        let (word, shift) = place_of(self.step_count());
        self.packed[word] |= (direction as u64 * u64::from(is_wanted)) << shift;
        self.steps += u8::from(is_wanted);
    }

    #[inline]
    pub(crate) fn step_count(&self) -> usize {
        self.steps.into()
    }

    pub(crate) fn metric(&self) -> Metric {
        self.metric
    }

    /// The number of moves, in the metric that the path is shortest in: the board's distance.
    #[inline]
    pub fn len(&self) -> usize {
        match self.metric {
            Metric::Stm => self.step_count(),
            Metric::Mtm => self.moves().count(),
        }
    }

    /// Whether the board was already solved.
    pub fn is_empty(&self) -> bool {
        self.steps == 0
    }

    /// The blank's directions, one for each cell that it crosses.
    pub fn steps(&self) -> impl ExactSizeIterator<Item = Direction> + Clone + use<> {
        let path = *self;
        (0..self.step_count()).map(move |at| path.step(at))
    }

    #[inline]
    pub(super) fn step(&self, at: usize) -> Direction {
        let (word, shift) = place_of(at);
        Direction::from_bits((self.packed[word] >> shift) as u8)
    }

    /// The moves, in the metric that the path is shortest in.
    pub fn moves(&self) -> impl Iterator<Item = Move> + Clone + use<> {
        moves_of(self.steps(), self.metric)
    }

    /// Appends the printed form.
    #[cfg(feature = "alloc")]
    #[inline(always)]
    pub(super) fn append_letters(&self, out: &mut Vec<u8>) {
        // Copying whole words and cutting the excess off is quicker than a copy of varying length.
        let end = out.len() + self.step_count();
        for &word in self.used_words() {
            out.extend_from_slice(letters_of(word).as_flattened());
        }
        out.truncate(end);
    }

    #[inline]
    fn used_words(&self) -> impl Iterator<Item = &u64> {
        self.packed.iter().take(self.step_count().div_ceil(STEPS_PER_WORD))
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut buffer = [[[0; 4]; 8]; WORDS];
        for (letters, &word) in buffer.iter_mut().zip(self.used_words()) {
            *letters = letters_of(word);
        }
        let letters = &buffer.as_flattened().as_flattened()[..self.step_count()];
        f.pad(str::from_utf8(letters).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Path({self})")
    }
}
