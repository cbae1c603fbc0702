//! Fits each round to the size of the one before it.

use slidebase_core::{
    patterns::{Bounds, Reading},
    search::{LongTrail, Repeats, Rounds},
};
use slidebase_gen::Automaton;

use super::{
    automata::Grade,
    hunt::{Catch, Guidance, Hunt, Paths},
    respell::respell,
};
use crate::{Error, Grid, Options, TableError, threads::Workers};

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
        let automaton =
            Grade::best(Grade::worth_in_all(self.expected / GROWTH, self.expected, size), size);
        // Subtrees differ widely in size, and the last to end keeps the other threads waiting.
        let subtrees = threads * (self.expected / 100_000).clamp(32, 256) as usize;
        let sharing =
            (threads > 1 && self.expected >= WORTH_SHARING).then_some((&self.workers, subtrees));
        let repeats = automaton.as_deref().map_or(Repeats::SIX_STEPS, Automaton::repeats);
        let catch = Self::run_plain(Hunt { repeats, sharing, ..hunt }, guidance)?;
        // A round that found its path ended early.
        self.expected = if catch.paths.is_empty() { GROWTH * catch.nodes } else { self.expected };
        Ok(catch)
    }

    /// Runs a hunt as it is, and brings back the paths that its automaton refused.
    pub fn run_plain(hunt: Hunt<'_>, guidance: Guidance<'_>) -> Result<Catch, TableError> {
        let mut catch = hunt.with(guidance)?;
        if hunt.wanted == Paths::All && catch.paused.is_none() {
            let is_whole =
                respell(hunt.board, &mut catch.paths, hunt.repeats.longest(), &|| (hunt.pause)(0));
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
pub fn all_paths(searcher: &mut impl Searcher, board: &Grid) -> Result<Vec<LongTrail>, Error> {
    let mut length = searcher.at_least(board)?;
    loop {
        match searcher.paths_of(board, length, Paths::All)? {
            paths if paths.is_empty() => length += 2,
            paths => return Ok(paths),
        }
    }
}

/// A search that has just one table.
pub struct OneTable<'a> {
    bounds: Bounds<'a>,
    start: Option<Reading>,
    options: &'a Options,
    pacer: Pacer,
}

impl<'a> OneTable<'a> {
    pub fn new(bounds: Bounds<'a>, options: &'a Options) -> Self {
        Self { bounds, start: None, options, pacer: Pacer::new(options) }
    }
}

impl Rounds for OneTable<'_> {
    type Error = Error;

    fn at_least(&mut self, board: &Grid) -> Result<usize, Error> {
        self.start = Some(self.bounds.read(board)?);
        Ok(self.bounds.knowing(self.start.as_ref()).at_least(board)?)
    }

    fn path_of(&mut self, board: &Grid, length: usize) -> Result<Option<LongTrail>, Error> {
        Ok(self.paths_of(board, length, Paths::First)?.pop())
    }
}

impl Searcher for OneTable<'_> {
    fn paths_of(
        &mut self,
        board: &Grid,
        length: usize,
        wanted: Paths,
    ) -> Result<Vec<LongTrail>, Error> {
        let options = self.options;
        let pause = |_| options.is_stopped();
        let catch = self.pacer.run(
            Hunt { wanted, ..Hunt::new(board, length, &pause) },
            Guidance::Patterns(self.bounds.knowing(self.start.as_ref())),
        )?;
        if catch.paused.is_some() { Err(Error::Stopped) } else { Ok(catch.paths) }
    }
}
