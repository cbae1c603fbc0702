//! Finding the boards at given distances.

use std::ops::RangeInclusive;

use slidebase_core::{complete::Lookup, index::order, limits::MAX_COMPLETE_CELLS};
use slidebase_gen::Plan;

use super::one_goal::Solver;
use crate::{Board, Error, Layout, TableError, build::explain};

impl Solver {
    /// The boards that are farthest from the goal, by [rank](Board::rank). Up to 12 cells.
    /// [`TableInfo::counts`](crate::TableInfo::counts) has the number at each distance.
    pub fn hardest(&self) -> Result<Vec<Board>, Error> {
        let index = self.lookup("listing the hardest boards")?.index();
        let radius = self.radius();
        let mut boards: Vec<_> =
            self.entries_at(radius..=radius)?.into_iter().map(|entry| index.board(entry)).collect();
        boards.sort_by_key(|board| board.rank());
        Ok(boards)
    }

    /// The greatest distance in a complete table.
    pub(crate) fn radius(&self) -> u32 {
        self.info().counts().map_or(0, |counts| counts.len() as u32 - 1)
    }

    /// The look-up in a complete table, which `work` needs.
    pub(crate) fn lookup(&self, work: &str) -> Result<&Lookup, Error> {
        match self.engine.lookup() {
            Some(lookup) => Ok(lookup),
            None => Err(Error::unsupported(format!(
                "{work} needs a complete table, which is limited to {MAX_COMPLETE_CELLS} cells"
            ))),
        }
    }

    /// How many boards the header puts at these distances.
    pub(crate) fn count_at(&self, distances: &RangeInclusive<u32>) -> usize {
        let counts = (0..).zip(self.image.header().counts);
        counts
            .filter(|(distance, _)| distances.contains(distance))
            .map(|(_, count)| count as usize)
            .sum()
    }

    /// The entries of the boards at these distances, in ascending order.
    pub(crate) fn entries_at(&self, distances: RangeInclusive<u32>) -> Result<Vec<usize>, Error> {
        let expected = self.count_at(&distances);
        let found = if self.image.header().layout == Layout::Full {
            self.scan(&distances, expected).map_err(|error| self.image.blame(error))?
        } else {
            // A compact table would need a walk from every board. Searching again is far quicker.
            let plan = Plan::compact(self.goal().into());
            let search = || plan.entries_at(distances, &|_| !self.options.is_stopped());
            self.options
                .workers()
                .run(|| search().map_err(|error| explain(error, plan.memory())))?
        };
        if found.len() == expected { Ok(found) } else { Err(self.image.blame(TableError::Entries)) }
    }

    fn scan(&self, distances: &RangeInclusive<u32>, expected: usize) -> Result<Vec<usize>, Error> {
        const STRIDE: usize = 256;
        let (lookup, shape) = (self.lookup("scanning")?, self.image.header().shape());
        let (orders, mut found) = (order::count(shape.tiles()) as usize, Vec::new());
        for first in (0..shape.size.cells()).map(|plane| plane * orders) {
            let at = lookup.index().locate(lookup.index().board(first)).0;
            let mut wanted =
                (0..=u8::MAX).filter(|&entry| distances.contains(&lookup.distance_in(entry, at)));
            let Some((low, high)) = wanted.next().zip(wanted.next_back()) else { continue };
            let is_wanted = |entry: u8| entry.wrapping_sub(low) <= high - low;
            let plane = self.image.entries().bytes(first..first + orders)?;
            for (start, run) in (first..).step_by(STRIDE).zip(plane.chunks(STRIDE)) {
                // Most runs have none, and a test without an early exit is vectorised.
                if run.iter().fold(false, |any, &entry| any | is_wanted(entry))
                    && found.len() <= expected
                {
                    found.extend(
                        (start..)
                            .zip(run)
                            .filter(|&(_, &entry)| is_wanted(entry))
                            .map(|(at, _)| at),
                    );
                }
            }
        }
        Ok(found)
    }
}
