//! Reading a full or compact table, for packed boards.

use std::{
    ops::{ControlFlow, RangeInclusive},
    sync::Arc,
};

use slidebase_core::{complete::Lookup, format::Entries, index::order};
use slidebase_gen::Plan;

use super::{
    build::generator_error,
    complete::count_at,
    files::{TableBytes, check_memory},
};
use crate::{Board, Error, Hint, Layout, Options, Path, TableError};

/// So few boards and their answers stay in the cache between the passes over them.
const BOARDS_AT_A_TIME: usize = 256;
/// The entries that a scan tests together for one that is wanted.
const ENTRIES_AT_A_TIME: usize = 256;

type BatchLookUp<T> =
    fn(&Lookup, Entries<'_>, &[Board], &mut [Option<T>]) -> Result<(), TableError>;

/// A table of every board of up to 12 cells, as one goal reads it.
#[derive(Clone)]
pub struct PackedTable {
    pub bytes: Arc<TableBytes>,
    pub lookup: Arc<Lookup>,
    pub goal: Board,
}

impl PackedTable {
    /// A board's distance, if it takes just one read. This is all that a caller's loop has to inline.
    ///
    /// `None` means that it takes more, and `Some(None)` that the board is unsolvable.
    #[inline(always)]
    pub fn peek(&self, board: Board) -> Option<Option<u32>> {
        if board.size() != self.goal.size() {
            return None;
        }
        self.lookup.peek(|| self.bytes.entries(), board)
    }

    pub fn distance(&self, board: Board) -> Result<Option<u32>, Error> {
        self.admit(board)?;
        self.named(self.lookup.distance(self.bytes.entries(), board))
    }

    #[inline]
    pub fn path(&self, board: Board) -> Result<Option<Path>, Error> {
        self.admit(board)?;
        self.named(self.lookup.solve(self.bytes.entries(), board))
    }

    #[inline]
    pub fn hint(&self, board: Board) -> Result<Option<Hint>, Error> {
        self.admit(board)?;
        self.named(self.lookup.hint(self.bytes.entries(), board))
    }

    /// Visits every shortest path, in alphabetical order.
    pub fn each_path(&self, board: Board, mut visit: impl FnMut(Path)) -> Result<(), Error> {
        self.admit(board)?;
        let visit = &mut |path: &Path| {
            visit(*path);
            ControlFlow::Continue(())
        };
        self.named(self.lookup.each_path(self.bytes.entries(), board, visit))
    }

    pub fn distances(&self, boards: &[Board]) -> Result<Vec<Option<u32>>, Error> {
        self.batch(boards, Lookup::distances)
    }

    pub fn paths<T: From<Path>>(&self, boards: &[Board]) -> Result<Vec<Option<T>>, Error> {
        self.batch(boards, Lookup::paths)
    }

    /// Converts each few answers while they are still in the cache.
    fn batch<A: Copy, T: From<A>>(
        &self,
        boards: &[Board],
        look_up: BatchLookUp<A>,
    ) -> Result<Vec<Option<T>>, Error> {
        let mut answers = Vec::with_capacity(boards.len());
        let mut found = vec![None; boards.len().min(BOARDS_AT_A_TIME)];
        for boards in boards.chunks(BOARDS_AT_A_TIME) {
            for &board in boards {
                self.admit(board)?;
            }
            let found = &mut found[..boards.len()];
            self.named(look_up(&self.lookup, self.bytes.entries(), boards, found))?;
            answers.extend(found.iter().map(|answer| answer.map(T::from)));
        }
        Ok(answers)
    }

    #[inline]
    fn admit(&self, board: Board) -> Result<(), Error> {
        if board.size() != self.goal.size() {
            return Err(Error::WrongSize { board: board.size(), goal: self.goal.size() });
        }
        Ok(())
    }

    /// Names this table in an error.
    #[inline]
    fn named<T>(&self, outcome: Result<T, TableError>) -> Result<T, Error> {
        outcome.map_err(|fault| self.bytes.with_path(fault))
    }

    /// The entries of the boards at these distances, in ascending order.
    pub fn entries_at(
        &self,
        distances: &RangeInclusive<u32>,
        options: &Options,
    ) -> Result<Vec<usize>, Error> {
        if self.bytes.header().layout() == Layout::Full {
            return self.named(self.scan(distances));
        }
        // A compact table would need a walk from every board. The generator's search is far quicker.
        let plan = Plan::compact(self.goal.into());
        check_memory(plan.memory())?;
        options.workers().run(|| {
            let entries = plan.entries_at(distances.clone(), &|_| !options.is_stopped());
            entries.map_err(|error| generator_error(error, plan.memory()))
        })
    }

    /// Reads a full table from end to end, or until it has found more than the header says there are.
    fn scan(&self, distances: &RangeInclusive<u32>) -> Result<Vec<usize>, TableError> {
        let lookup = &self.lookup;
        let expected = count_at(self.bytes.header().counts(), distances);
        let shape = self.bytes.header().shape();
        let orders = order::count(shape.tiles()) as usize;
        let mut found = Vec::new();
        // The boards with the blank in one cell lie together, and code their distances alike.
        for first in (0..shape.size.cells()).map(|cell| cell * orders) {
            let (position, _) = lookup.index().locate(lookup.index().board(first));
            let has_distance = |&byte: &u8| distances.contains(&lookup.distance_in(byte, position));
            let mut wanted_bytes = (0..=u8::MAX).filter(has_distance);
            let Some(low) = wanted_bytes.next() else { continue };
            let high = wanted_bytes.next_back().unwrap_or(low);
            let is_wanted = |byte: u8| byte.wrapping_sub(low) <= high - low;
            let bytes = self.bytes.entries().bytes(first..first + orders)?;
            let starts = (first..).step_by(ENTRIES_AT_A_TIME);
            for (start, run) in starts.zip(bytes.chunks(ENTRIES_AT_A_TIME)) {
                // Most runs have none, and a test without an early exit is vectorised.
                let has_any = run.iter().fold(false, |any, &byte| any | is_wanted(byte));
                if has_any && found.len() <= expected {
                    let entries = start..start + run.len();
                    found.extend(entries.filter(|entry| is_wanted(run[entry - start])));
                }
            }
        }
        Ok(found)
    }
}
