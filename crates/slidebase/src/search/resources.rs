//! The threads and the automaton that a round runs with. Neither changes its answer.

use std::sync::Arc;

use slidebase_core::search::Repeats;
use slidebase_gen::Automaton;

use crate::{Metric, threads::Workers};

/// Threads, and how many tasks to cut for them.
#[derive(Clone, Copy)]
pub struct Parallelism<'a> {
    pub workers: &'a Workers,
    pub tasks: usize,
}

/// How to run a round. The default is one thread and no automaton to make, so its nodes never vary.
#[derive(Default)]
pub struct Resources<'a> {
    pub automaton: Option<Arc<Automaton>>,
    pub parallelism: Option<Parallelism<'a>>,
}

impl Resources<'_> {
    /// The pruning of repeats for a search in this metric.
    pub fn repeats(&self, metric: Metric) -> Repeats<'_> {
        match (&self.automaton, metric) {
            (Some(automaton), _) => automaton.repeats(),
            (None, Metric::Stm) => Repeats::SIX_STEPS,
            // An earlier spelling may have more turns, and so more multi-tile moves.
            (None, _) => Repeats::UNDOING,
        }
    }
}
