//! The quick paths beside a search. They spare its last round, and are what it has to show if it gives up.

use slidebase_core::{
    limits::{MAX_PACKED_STEPS, MAX_PROVED_CELLS, MAX_SEARCHED_STEPS},
    search::Steps,
};

use super::TieredSearch;
use crate::{
    Effort, Error, Solution,
    search::{BestPath, Deadline},
    tables::TableId,
};

/// A round that is fewer moves than this above the first table's bound is over before a beam would be.
const LEAST_GAP_FOR_A_BEAM: usize = 8;
/// The effort of the beam at that gap. Each further round costs about seven times as much, and is
/// given one effort more.
const FIRST_BEAM_EFFORT: usize = 2;
/// The effort above this takes longer than the rounds that it would spare.
const LAST_BEAM_EFFORT: usize = 8;
/// Up to 16 cells a quick path only gives the reports their upper bound, so it waits for a long search.
const NODES_BEFORE_AN_UPPER_BOUND: u64 = 2_000_000;
/// Up to 16 cells, the effort of the path that shares try to beat. It is nearly always a shortest one.
const EFFORT_FOR_SHARES: u32 = 5;

impl TieredSearch<'_> {
    /// Notes that the start's search has come to this round, and looks for a quick path as hard as the
    /// round is worth.
    pub(super) fn prepare_round(&mut self, length: usize) -> Result<(), Error> {
        self.at_least = self.at_least.max(length);
        self.run_beams_for(length)
    }

    fn run_beams_for(&mut self, length: usize) -> Result<(), Error> {
        let Some(first_table) = self.first_table else { return Ok(()) };
        let Some(effort) = self.beam_effort(length.saturating_sub(first_table.start_bound)) else {
            return Ok(());
        };
        let time_left = self.deadline.suspend();
        if !self.beams_count_towards_timeout {
            self.deadline = Deadline::default();
        }
        let improved = self.improve_best_path(&first_table.id, effort);
        if !self.beams_count_towards_timeout {
            self.deadline = time_left.start();
        }
        improved.map_err(|error| self.explain_stop(error))
    }

    /// A quick path, and the longest round that the whole search may have to do, given that path. There
    /// is none if the path is too long for any search.
    pub(super) fn last_round_to_search(&mut self) -> Result<Option<(Steps, usize)>, Error> {
        if self.start.size().fits_board() {
            let stop = || self.tables.options.is_stopped();
            let mut best = self.first_quick_path()?;
            best.run_beam(Effort::new(EFFORT_FOR_SHARES)?, Some(best.len()), &stop)?;
            let fits_a_search = best.steps().count() <= MAX_PACKED_STEPS;
            return Ok(fits_a_search.then(|| (best.steps().collect(), best.len())));
        }
        // The whole search ends at the first round that its quick path is no longer than.
        let first_round = self.first_table.map_or(0, |table| table.start_bound);
        for length in (first_round..=MAX_SEARCHED_STEPS).step_by(2) {
            self.run_beams_for(length)?;
            if let Some(best) = self.best_path.as_ref().filter(|best| best.len() <= length) {
                return Ok(Some((best.steps().collect(), length - 2)));
            }
        }
        Ok(None)
    }

    /// The effort for a round that is `gap` moves above the first table's bound. Above 16 cells it
    /// depends on the board alone, so the same path is given whatever the threads and the stored tables.
    fn beam_effort(&self, gap: usize) -> Option<Effort> {
        let size = self.start.size();
        let later_rounds = gap.checked_sub(LEAST_GAP_FOR_A_BEAM)? / 2;
        let effort = if size.fits_board() {
            (self.stats.nodes() >= NODES_BEFORE_AN_UPPER_BOUND).then_some(FIRST_BEAM_EFFORT)?
        } else if size.cells() > MAX_PROVED_CELLS {
            // Such a search gives up within a second.
            FIRST_BEAM_EFFORT
        } else {
            (FIRST_BEAM_EFFORT + later_rounds).min(LAST_BEAM_EFFORT)
        };
        Effort::new(effort as u32).ok()
    }

    fn improve_best_path(&mut self, table: &TableId, effort: Effort) -> Result<(), Error> {
        let Self { tables, deadline, .. } = *self;
        let stop = || tables.options.is_stopped() || deadline.has_passed();
        let goal = self.plan.goal.example();
        let best = match &mut self.best_path {
            Some(best) => best,
            none => {
                none.insert(BestPath::new(&self.start, &self.plan.goal, self.plan.metric, &stop)?)
            }
        };
        while let Some(next) = best.next_effort(effort) {
            tables.with_patterns(table, &goal, |bounds| best.improve(next, Some(bounds), &stop))?;
        }
        Ok(())
    }

    /// The quick path, if it has this length and may be the answer. It spares the last round, which is
    /// the dearest. Up to 16 cells the answer must be the first in the alphabet, so it may not.
    pub(super) fn quick_path_of(&self, length: usize) -> Option<Steps> {
        let best = self.best_path.as_ref()?;
        let may_serve = !self.start.size().fits_board() && length <= MAX_SEARCHED_STEPS;
        (may_serve && best.len() == length).then(|| best.steps().collect())
    }

    /// Tells a stop at the deadline from one that the caller asked for.
    pub(super) fn explain_stop(&mut self, error: Error) -> Error {
        if !matches!(error, Error::Stopped) || self.tables.options.is_stopped() {
            return error;
        }
        if !self.deadline.has_passed() {
            return error;
        }
        match self.best_so_far() {
            Ok(path) => Error::TimedOut {
                at_least: self.at_least,
                at_most: Some(path.len()),
                path: Some(path),
            },
            Err(error) => error,
        }
    }

    /// The best path for a search that gives up.
    pub(super) fn best_so_far(&mut self) -> Result<Solution, Error> {
        let best = match self.best_path.take() {
            Some(best) => best,
            None => self.first_quick_path()?,
        };
        self.at_least = self.at_least.max(best.at_least());
        Ok(best.solution())
    }

    /// The path of the least effort. It takes milliseconds, so the deadline does not stop it.
    fn first_quick_path(&self) -> Result<BestPath, Error> {
        let stop = || self.tables.options.is_stopped();
        BestPath::new(&self.start, &self.plan.goal, self.plan.metric, &stop)
    }
}
