//! A path on a board of any size, which need not be a shortest one.

use alloc::vec::Vec;
use core::fmt::{self, Write};

use super::{
    moves::{Direction, Metric, Move, moves_of},
    path::Path,
};

/// A path to the goal on a board of any size, with what is proved about it.
///
/// Unlike a [`Path`] it may be longer than the shortest: [`Solution::is_shortest`] says. It prints
/// as the blank's directions, one letter a cell: `uldr`.
#[derive(Clone)]
pub struct Solution {
    form: Form,
}

#[derive(Clone)]
enum Form {
    /// A look-up's answer, which is too quick to be worth an allocation.
    Packed(Path),
    /// A search's answer, of any length.
    Listed { steps: Vec<Direction>, metric: Metric, at_least: u32 },
}

impl Solution {
    /// The path with these steps, where none has fewer than `at_least` moves.
    pub(crate) fn new(steps: Vec<Direction>, metric: Metric, at_least: usize) -> Self {
        Self { form: Form::Listed { steps, metric, at_least: at_least as u32 } }
    }

    /// The number of moves, in the metric that it was asked for in.
    #[inline]
    pub fn len(&self) -> usize {
        match &self.form {
            Form::Packed(path) => path.len(),
            Form::Listed { steps, metric: Metric::Stm, .. } => steps.len(),
            Form::Listed { .. } => self.moves().count(),
        }
    }

    /// Whether the board was already solved.
    pub fn is_empty(&self) -> bool {
        self.steps().len() == 0
    }

    /// A lower bound: no path has fewer moves.
    pub fn at_least(&self) -> usize {
        match &self.form {
            Form::Packed(path) => path.len(),
            Form::Listed { at_least, .. } => *at_least as usize,
        }
    }

    /// Whether it is proved that no path is shorter.
    pub fn is_shortest(&self) -> bool {
        self.at_least() == self.len()
    }

    /// The blank's directions, one for each cell that it crosses.
    pub fn steps(&self) -> impl ExactSizeIterator<Item = Direction> + Clone {
        let count = match &self.form {
            Form::Packed(path) => path.step_count(),
            Form::Listed { steps, .. } => steps.len(),
        };
        (0..count).map(|at| match &self.form {
            Form::Packed(path) => path.step(at),
            Form::Listed { steps, .. } => steps[at],
        })
    }

    /// The moves, in the metric that it was asked for in.
    pub fn moves(&self) -> impl Iterator<Item = Move> + Clone {
        moves_of(self.steps(), self.metric())
    }

    /// What counts as a move in it.
    pub fn metric(&self) -> Metric {
        match &self.form {
            Form::Packed(path) => path.metric(),
            Form::Listed { metric, .. } => *metric,
        }
    }

    /// Appends the printed form. For millions of paths this is several times as fast as `write!`.
    #[inline(always)]
    pub fn append_letters(&self, out: &mut Vec<u8>) {
        match &self.form {
            Form::Packed(path) => path.append_letters(out),
            Form::Listed { steps, .. } => out.extend(steps.iter().map(|step| step.letter() as u8)),
        }
    }
}

impl From<Path> for Solution {
    #[inline]
    fn from(path: Path) -> Self {
        Self { form: Form::Packed(path.copied_by_words()) }
    }
}

impl PartialEq for Solution {
    fn eq(&self, other: &Self) -> bool {
        self.metric() == other.metric()
            && self.at_least() == other.at_least()
            && self.steps().eq(other.steps())
    }
}

impl Eq for Solution {}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.steps().try_for_each(|step| f.write_char(step.letter()))
    }
}

impl fmt::Debug for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Solution({self}, at least {})", self.at_least())
    }
}
