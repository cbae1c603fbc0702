use crate::{Direction, Path, limits::MAX_SEARCHED_STEPS};

/// The steps from the start of a search, two bits each, in `WORDS` words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trail<const WORDS: usize> {
    packed: [u64; WORDS],
    steps: u16,
}

/// A trail with room for any search.
pub type LongTrail = Trail<{ MAX_SEARCHED_STEPS / 32 }>;

impl<const WORDS: usize> Trail<WORDS> {
    /// No steps yet.
    pub const EMPTY: Self = Self { packed: [0; WORDS], steps: 0 };

    /// The number of steps.
    #[inline(always)]
    pub fn depth(&self) -> usize {
        self.steps.into()
    }

    /// Appends a step. Callers stop when it is full.
    #[inline(always)]
    pub fn push(&mut self, direction: Direction) {
        let at = self.depth();
        self.packed[(at / 32).min(WORDS - 1)] |= (direction as u64) << (at % 32 * 2);
        self.steps += 1;
    }

    /// The steps.
    pub fn steps(&self) -> impl Iterator<Item = Direction> + Clone {
        (0..self.depth())
            .map(|at| Direction::from_bits((self.packed[at / 32] >> (at % 32 * 2)) as u8))
    }

    /// The same steps with room for any search.
    pub fn widened(&self) -> LongTrail {
        Trail {
            packed: core::array::from_fn(|at| self.packed.get(at).copied().unwrap_or(0)),
            steps: self.steps,
        }
    }
}

impl FromIterator<Direction> for LongTrail {
    fn from_iter<I: IntoIterator<Item = Direction>>(steps: I) -> Self {
        let mut trail = Self::EMPTY;
        steps.into_iter().for_each(|step| trail.push(step));
        trail
    }
}

impl LongTrail {
    /// The steps of a search on up to 16 cells, which fit a path.
    pub fn path(&self) -> Path {
        Path::from_packed(core::array::from_fn(|at| self.packed[at]), self.steps as u8)
    }
}
