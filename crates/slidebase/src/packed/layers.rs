//! Finding the boards at given distances, in a table of every board.

use std::ops::RangeInclusive;

use slidebase_core::{complete::Lookup, index::order};
use slidebase_gen::Plan;

use super::solver::Solver;
use crate::{
    Board, Error, Layout, TableError,
    refusal::Refusal,
    tables::{build::generator_error, files::check_memory},
};

/// The entries that a scan tests together for one that is wanted.
const ENTRIES_AT_A_TIME: usize = 256;

impl Solver {
    /// The boards that are farthest from the goal, by [rank](Board::rank). Up to 12 cells.
    /// [`TableInfo::counts`](crate::TableInfo::counts) has the number at each distance.
    pub fn hardest(&self) -> Result<Vec<Board>, Error> {
        let index = self.lookup("listing the hardest boards")?.index();
        let radius = self.info().counts().map_or(0, |counts| counts.len() as u32 - 1);
        let entries = self.entries_at(&(radius..=radius))?;
        let mut boards: Vec<_> = entries.into_iter().map(|entry| index.board(entry)).collect();
        boards.sort_by_key(|board| board.rank());
        Ok(boards)
    }

    /// The look-up in a complete table, which `work` needs.
    pub(crate) fn lookup(&self, work: &'static str) -> Result<&Lookup, Error> {
        let size = self.goal().size();
        Ok(self.engine.lookup().ok_or(Refusal::NeedsCompleteTable { work, size })?)
    }

    /// The entries of the boards at these distances, in ascending order.
    pub(crate) fn entries_at(&self, distances: &RangeInclusive<u32>) -> Result<Vec<usize>, Error> {
        let header = self.bytes.header();
        let expected = count_at(header.counts(), distances);
        let found = if header.layout() == Layout::Full {
            self.scan(distances, expected).map_err(|error| self.bytes.with_path(error))?
        } else {
            self.search_again(distances)?
        };
        if found.len() == expected {
            Ok(found)
        } else {
            Err(self.bytes.with_path(TableError::Entries))
        }
    }

    /// A compact table would need a walk from every board. The generator's search is far quicker.
    fn search_again(&self, distances: &RangeInclusive<u32>) -> Result<Vec<usize>, Error> {
        let plan = Plan::compact(self.goal().into());
        check_memory(plan.memory())?;
        self.options.workers().run(|| {
            let entries = plan.entries_at(distances.clone(), &|_| !self.options.is_stopped());
            entries.map_err(|error| generator_error(error, plan.memory()))
        })
    }

    /// Reads a full table from end to end, or until it has found more than the header says there are.
    fn scan(&self, distances: &RangeInclusive<u32>, expected: usize) -> Result<Vec<usize>, Error> {
        let lookup = self.lookup("scanning")?;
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

/// How many boards a header's counts put at these distances.
pub fn count_at(counts: &[u32], distances: &RangeInclusive<u32>) -> usize {
    let wanted = (0..).zip(counts).filter(|(distance, _)| distances.contains(distance));
    wanted.map(|(_, &count)| count as usize).sum()
}
