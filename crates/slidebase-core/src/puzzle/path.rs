use core::{fmt, ops::ControlFlow};

use super::moves::{Direction, Metric, Move, moves_of};
use crate::limits::MAX_STEPS;

/// A shortest path on up to 16 cells. It is a small value that needs no allocation.
///
/// It prints as the blank's directions, one letter a cell: `uldr`. [`Path::spell`] has the other
/// notations.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Path {
    /// Two bits a step, lowest first. Bits past the end are zero.
    packed: [u64; MAX_STEPS / 32],
    steps: u8,
    metric: Metric,
}

/// Receives paths in alphabetical order.
pub type Visit<'a> = &'a mut dyn FnMut(&Path) -> ControlFlow<()>;

/// The letters of each byte of `Path::packed`.
static LETTERS: [[u8; 4]; 256] = {
    let mut letters = [[0; 4]; 256];
    let mut at = 0;
    while at < 1024 {
        let (byte, step) = (at / 4, at % 4);
        letters[byte][step] = Direction::from_bits((byte >> (2 * step)) as u8).letter() as u8;
        at += 1;
    }
    letters
};

impl Path {
    #[inline]
    pub(crate) const fn new(metric: Metric) -> Self {
        Self { packed: [0; MAX_STEPS / 32], steps: 0, metric }
    }

    /// A path in single-tile moves, from its packed steps.
    #[inline]
    pub(crate) const fn from_packed(packed: [u64; MAX_STEPS / 32], steps: u8) -> Self {
        Self { packed, steps, metric: Metric::Stm }
    }

    /// Appends from 0 to 7 steps in one direction, without a branch. Callers stop at `MAX_STEPS`.
    #[inline]
    pub(crate) fn push_run(&mut self, direction: Direction, steps: u8) {
        let at = usize::from(self.steps);
        let run = u128::from((0x5555 >> (16 - 2 * steps)) * direction as u32) << (at % 32 * 2);
        self.packed[at / 32] |= run as u64;
        self.packed[(at / 32 + 1) % (MAX_STEPS / 32)] |= (run >> 64) as u64;
        self.steps += steps;
    }

    /// Appends a step. Callers stop at `MAX_STEPS`.
    #[inline]
    pub(crate) fn push(&mut self, direction: Direction) {
        self.push_if(true, direction);
    }

    /// Appends a step or nothing, without a branch.
    #[inline(always)]
    pub(crate) fn push_if(&mut self, is_wanted: bool, direction: Direction) {
        let at = usize::from(self.steps);
        self.packed[at / 32] |= (direction as u64 * u64::from(is_wanted)) << (at % 32 * 2);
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
        Direction::from_bits((self.packed[at / 32] >> (at % 32 * 2)) as u8)
    }

    /// The moves, in the metric that the path is shortest in.
    pub fn moves(&self) -> impl Iterator<Item = Move> + Clone + use<> {
        moves_of(self.steps(), self.metric)
    }

    /// The printed form as bytes.
    #[inline]
    pub(super) fn letters<'a>(&self, buffer: &'a mut [u8; MAX_STEPS]) -> &'a [u8] {
        let words = self.packed.iter().take(self.step_count().div_ceil(32));
        for (word, letters) in words.zip(buffer.as_chunks_mut::<32>().0) {
            letters.copy_from_slice(
                word.to_le_bytes().map(|b| LETTERS[usize::from(b)]).as_flattened(),
            );
        }
        &buffer[..self.step_count()]
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(str::from_utf8(self.letters(&mut [0; MAX_STEPS])).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Path({self})")
    }
}
