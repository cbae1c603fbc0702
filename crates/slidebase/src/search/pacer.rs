//! Fits each round to the size of the one before it.

use std::sync::atomic::Ordering::Relaxed;

use portable_atomic::AtomicU64;
use slidebase_core::search::{LongTrail, Repeats, Rounds};
use slidebase_gen::Automaton;

use super::{
    automata::Grade,
    hunt::{Catch, Guidance, Hunt, Paths},
    respell::respell,
};
use crate::{Error, Event, Grid, Metric, Options, TableError, threads::Workers};

/// About how many times the nodes of one round the next has.
const GROWTH: u64 = 7;
/// Fewer nodes than this are not worth threads.
const WORTH_SHARING: u64 = 30_000;

pub struct Pacer {
    workers: Workers,
    /// The nodes that the next round is expected to have.
    expected: u64,
}

impl Pacer {
    pub fn new(options: &Options) -> Self {
        Self { workers: options.workers(), expected: 0 }
    }

    /// Runs a hunt with the threads and the automaton that it is worth, in place of its own.
    pub fn run(&mut self, hunt: Hunt<'_>, guidance: Guidance<'_>) -> Result<Catch, TableError> {
        let (size, threads) = (hunt.board.size(), self.workers.count().min(256));
        // An earlier spelling may have more turns.
        let is_stm = guidance.metric() == Metric::Stm;
        let automaton = is_stm
            .then(|| {
                Grade::best(Grade::worth_in_all(self.expected / GROWTH, self.expected, size), size)
            })
            .flatten();
        // Subtrees differ widely in size, and the last to end keeps the other threads waiting.
        let subtrees = threads * (self.expected / 100_000).clamp(32, 256) as usize;
        let sharing =
            (threads > 1 && self.expected >= WORTH_SHARING).then_some((&self.workers, subtrees));
        let repeats = automaton
            .as_deref()
            .map_or(if is_stm { Repeats::SIX_STEPS } else { Repeats::UNDOING }, Automaton::repeats);
        let catch = Self::run_plain(Hunt { repeats, sharing, ..hunt }, guidance)?;
        // A round that found its path ended early.
        self.expected = if catch.paths.is_empty() { GROWTH * catch.nodes } else { self.expected };
        Ok(catch)
    }

    /// Runs a hunt as it is, and brings back the paths that its automaton refused.
    pub fn run_plain(hunt: Hunt<'_>, guidance: Guidance<'_>) -> Result<Catch, TableError> {
        let mut catch = hunt.with(guidance)?;
        if hunt.wanted == Paths::All && catch.paused.is_none() && hunt.repeats.longest() > 0 {
            let is_whole =
                respell(hunt.board, &mut catch.paths, hunt.repeats.longest(), &|| (hunt.pause)(0))?;
            catch.paused = (!is_whole).then_some(LongTrail::EMPTY);
        }
        Ok(catch)
    }
}

/// Rounds that can also give every path.
pub trait Searcher: Rounds<Error = Error> {
    /// The paths of `length` moves from a board that has none shorter, in alphabetical order.
    fn paths_of(
        &mut self,
        board: &Grid,
        length: usize,
        wanted: Paths,
    ) -> Result<Vec<LongTrail>, Error>;
}

/// Every shortest path from a solvable board.
pub fn all_paths(searcher: &mut dyn Searcher, board: &Grid) -> Result<Vec<LongTrail>, Error> {
    let mut length = searcher.at_least(board)?;
    loop {
        match searcher.paths_of(board, length, Paths::All)? {
            paths if paths.is_empty() => length += searcher.stride(),
            paths => return Ok(paths),
        }
    }
}

/// How far a search has got.
#[derive(Clone, Copy, Default)]
pub struct Progress {
    /// What is proved of its start.
    pub at_least: usize,
    /// In the rounds that are over.
    pub nodes: u64,
}

impl Progress {
    /// Nodes between reports.
    pub const INTERVAL: u64 = 1 << 19;

    /// For the next round's `pause`: it reports now and then, and says whether the caller has stopped.
    pub fn watcher(self, options: &Options, at_most: Option<usize>) -> impl Fn(u64) -> bool + Sync {
        let reported = AtomicU64::new(self.nodes / Self::INTERVAL);
        move |own| {
            let (Self { at_least, .. }, nodes) = (self, self.nodes + own);
            if reported.fetch_max(nodes / Self::INTERVAL, Relaxed) < nodes / Self::INTERVAL {
                options.tell(Event::Searching { at_least, at_most, nodes });
            }
            options.is_stopped()
        }
    }
}
