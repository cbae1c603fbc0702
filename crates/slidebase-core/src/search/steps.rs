//! The way from the start of a search to one of its nodes.

use core::{cmp::Ordering, fmt};

use crate::{
    Direction, Metric, Move, Path,
    limits::{MAX_PACKED_STEPS, MAX_SEARCHED_STEPS},
    puzzle::moves_of,
};

/// A step takes two bits.
const STEPS_PER_WORD: usize = 32;

/// The words that hold the steps of any search.
pub(super) const MOST_WORDS: usize = MAX_SEARCHED_STEPS / STEPS_PER_WORD;

/// The words that hold a shortest path on up to 16 cells, in single-tile moves.
pub(super) const FEW_WORDS: usize = MAX_PACKED_STEPS / STEPS_PER_WORD;

/// Steps of the blank, in `WORDS` words. They sort as their letters do, so a prefix comes before
/// all that extends it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Steps<const WORDS: usize = MOST_WORDS> {
    packed: [u64; WORDS],
    len: u16,
}

impl<const WORDS: usize> Steps<WORDS> {
    /// No steps yet.
    pub const EMPTY: Self = Self { packed: [0; WORDS], len: 0 };

    /// The most steps that fit.
    pub const CAPACITY: usize = WORDS * STEPS_PER_WORD;

    /// The number of steps.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len.into()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Appends a step. Past the capacity the steps become nonsense, and only their count is right.
    #[inline(always)]
    pub fn push(&mut self, direction: Direction) {
        let word = (self.len() / STEPS_PER_WORD).min(WORDS - 1);
        self.packed[word] |= (direction as u64) << (self.len() % STEPS_PER_WORD * 2);
        self.len += 1;
    }

    /// The steps, from the first.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Direction> + Clone {
        (0..self.len().min(Self::CAPACITY)).map(|at| self.step(at))
    }

    /// The moves that they make in a metric.
    pub fn moves(&self, metric: Metric) -> impl Iterator<Item = Move> + Clone {
        moves_of(self.iter(), metric)
    }

    fn step(&self, at: usize) -> Direction {
        let bits = self.packed[at / STEPS_PER_WORD] >> (at % STEPS_PER_WORD * 2);
        Direction::from_bits(bits as u8)
    }

    /// Whether these begin with all of `prefix`.
    pub fn starts_with(&self, prefix: &Self) -> bool {
        prefix.len <= self.len && self.first_difference(prefix).is_none()
    }

    /// The first place where both have a step, and those differ.
    fn first_difference(&self, other: &Self) -> Option<usize> {
        let word = (0..WORDS).find(|&word| self.packed[word] != other.packed[word])?;
        let bit = (self.packed[word] ^ other.packed[word]).trailing_zeros() as usize;
        let at = word * STEPS_PER_WORD + bit / 2;
        (at < self.len().min(other.len())).then_some(at)
    }

    /// The same steps with room for any search.
    pub(super) fn widened(&self) -> Steps {
        let mut packed = [0; MOST_WORDS];
        packed[..WORDS].copy_from_slice(&self.packed);
        Steps { packed, len: self.len }
    }
}

impl Steps {
    /// The steps of a search on up to 16 cells, which fit a path.
    pub fn path(&self) -> Path {
        Path::from_packed(core::array::from_fn(|word| self.packed[word]), self.len as u8)
    }
}

impl Ord for Steps {
    fn cmp(&self, other: &Self) -> Ordering {
        match self.first_difference(other) {
            Some(at) => self.step(at).cmp(&other.step(at)),
            None => self.len.cmp(&other.len),
        }
    }
}

impl PartialOrd for Steps {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl FromIterator<Direction> for Steps {
    fn from_iter<I: IntoIterator<Item = Direction>>(directions: I) -> Self {
        let mut steps = Self::EMPTY;
        for direction in directions {
            steps.push(direction);
        }
        steps
    }
}

impl<const WORDS: usize> fmt::Display for Steps<WORDS> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|step| fmt::Write::write_char(f, step.letter()))
    }
}

impl<const WORDS: usize> fmt::Debug for Steps<WORDS> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Steps({self})")
    }
}
