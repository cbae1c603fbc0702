//! Picks the threads and the automaton that a round is worth.

use super::{
    automata,
    proof::{Advance, Status},
    resources::{Parallelism, Resources},
};
use crate::{Metric, Options, Size, threads::Workers};

/// About how many times the nodes of one round the next has.
const GROWTH: u64 = 7;
/// Starting threads and cutting up a round takes as long as about this many nodes.
const LEAST_NODES_TO_SHARE: u64 = 30_000;
/// Subtrees differ widely in size, so each thread needs many for its share to come out even.
const LEAST_TASKS_A_THREAD: u64 = 32;
/// A large round gets more, so that little is searched past the path that ends it.
const MOST_TASKS_A_THREAD: u64 = 256;
const NODES_FOR_EACH_TASK_A_THREAD: u64 = 100_000;
/// More threads than this get no more tasks, whose roots would take too much memory.
const MOST_THREADS_COUNTED: usize = 256;

/// Guesses the size of a search's next piece of work from what it has done.
pub struct Scheduler {
    workers: Workers,
    /// The nodes of the round under way, so far.
    round_nodes: u64,
    /// The nodes that it is expected to have in all.
    expected: u64,
}

impl Scheduler {
    pub fn new(options: &Options) -> Self {
        Self { workers: options.workers(), round_nodes: 0, expected: 0 }
    }

    /// The resources for the work that is expected.
    pub fn resources(&self, size: Size, metric: Metric) -> Resources<'_> {
        let automaton = match metric {
            Metric::Stm => automata::best_for(size, self.expected, &self.workers),
            // An automaton for multi-tile moves saves only a tenth of the nodes, and takes longer to make.
            _ => None,
        };
        let threads = self.workers.count().min(MOST_THREADS_COUNTED);
        let tasks_a_thread = (self.expected / NODES_FOR_EACH_TASK_A_THREAD)
            .clamp(LEAST_TASKS_A_THREAD, MOST_TASKS_A_THREAD);
        let parallelism =
            Parallelism { workers: &self.workers, tasks: threads * tasks_a_thread as usize };
        let is_worth_threads = threads > 1 && self.expected >= LEAST_NODES_TO_SHARE;
        Resources { automaton, parallelism: is_worth_threads.then_some(parallelism) }
    }

    /// The nodes after which the guess was so far off that the resources should be picked again.
    pub fn nodes_before_replanning(&self) -> u64 {
        GROWTH * self.expected.max(LEAST_NODES_TO_SHARE)
    }

    /// Learns from a piece of work on a board of this size.
    pub fn record(&mut self, size: Size, advance: &Advance) {
        automata::record_nodes(size, advance.nodes);
        self.round_nodes += advance.nodes;
        self.expected = match advance.status {
            Status::Refuted => GROWTH * self.round_nodes,
            Status::Unfinished | Status::Found => self.expected.max(self.round_nodes),
        };
        if advance.status != Status::Unfinished {
            self.round_nodes = 0;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A scheduler that has seen these pieces of work on a board of this size.
    fn after(size: Size, threads: usize, pieces: &[(Status, u64)]) -> Scheduler {
        let mut scheduler = Scheduler::new(&Options::new().threads(threads));
        for &(status, nodes) in pieces {
            scheduler.record(size, &Advance { status, nodes, longer_path: None });
        }
        scheduler
    }

    #[test]
    fn a_round_is_expected_to_grow_from_all_the_pieces_of_the_last() {
        let pieces = [(Status::Refuted, 900), (Status::Unfinished, 4000), (Status::Refuted, 6000)];
        let scheduler = after("9x9".parse().unwrap(), 1, &pieces);
        assert_eq!(scheduler.expected, GROWTH * 10_000);
        assert_eq!(scheduler.nodes_before_replanning(), GROWTH * GROWTH * 10_000);
    }

    #[test]
    fn only_a_large_round_gets_threads_and_a_larger_one_more_tasks() {
        // No automaton is made for so large a board.
        let size = "9x9".parse().unwrap();
        let tasks = |threads, nodes| {
            let scheduler = after(size, threads, &[(Status::Unfinished, nodes)]);
            scheduler.resources(size, Metric::Stm).parallelism.map(|parallelism| parallelism.tasks)
        };
        assert_eq!(tasks(3, 1000), None);
        assert_eq!(tasks(1, 10_000_000), None);
        assert_eq!(tasks(3, 100_000), Some(3 * 32));
        assert_eq!(tasks(3, 10_000_000), Some(3 * 100));
        assert_eq!(tasks(3, 1_000_000_000), Some(3 * 256));
    }

    #[test]
    fn only_single_steps_get_an_automaton() {
        let size = "2x9".parse().unwrap();
        // It is made first, since the scheduler would not wait while another test makes one.
        automata::reproducible_for(size, 50_000).unwrap();
        let scheduler = after(size, 1, &[(Status::Unfinished, 20_000)]);
        assert!(scheduler.resources(size, Metric::Stm).automaton.is_some());
        assert!(scheduler.resources(size, Metric::Mtm).automaton.is_none());
    }
}
