//! What is known of a board's search, in a form that merges.

use slidebase_core::search::Steps;

use crate::{Metric, search::job::Refuted};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Progress {
    pub refuted: Refuted,
    /// The shortest path that has been met, and of those the first in the alphabet.
    pub best_path: Option<Steps>,
    /// The path that the finished search gave.
    pub answer: Option<Steps>,
}

impl Progress {
    pub fn merge(&mut self, other: &Self, metric: Metric) {
        self.refuted.merge(&other.refuted);
        if let Some(path) = other.best_path {
            self.offer_path(path, metric);
        }
        self.answer = self.answer.or(other.answer);
    }

    /// Keeps a path if it is better than the best so far.
    pub fn offer_path(&mut self, path: Steps, metric: Metric) {
        let rank = |path: Steps| (path.moves(metric).count(), path);
        if self.best_path.is_none_or(|best| rank(path) < rank(best)) {
            self.best_path = Some(path);
        }
    }
}
