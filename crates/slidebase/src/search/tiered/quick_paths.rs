//! The quick paths beside a search. They spare its last round, and are what it has to show if it gives up.

use slidebase_core::{
    limits::{MAX_PACKED_STEPS, MAX_SEARCHED_STEPS},
    puzzle::raw,
    search::Steps,
};

use super::{Cut, TieredSearch};
use crate::{
    Effort, Error,
    answer::{Answer, Limit},
    planner::{EFFORT_FOR_SHARES, EstimatePlan, Ties, after_giving_up, for_want_of_a_path},
    search::{BestPath, Estimate, deadline::Deadline},
};

impl TieredSearch<'_> {
    /// Notes that the start's search has come to this round, and looks for a quick path as hard as the
    /// round is worth.
    pub(super) fn prepare_round(&mut self, length: usize) -> Result<(), Cut> {
        self.raise_bound(length);
        self.run_beams_for(length)
    }

    fn run_beams_for(&mut self, length: usize) -> Result<(), Cut> {
        let Some(first_table) = self.first_table else { return Ok(()) };
        let gap = length.saturating_sub(first_table.start_bound);
        let Some(plan) = self.plan.beams.before_round(first_table.id, gap, self.work.nodes())
        else {
            return Ok(());
        };
        let time_left = self.deadline.suspend(self.tables.options);
        if !self.beams_count_towards_timeout {
            self.deadline = Deadline::default();
        }
        let improved = self.improve_best_path(&plan);
        if !self.beams_count_towards_timeout {
            self.deadline = time_left.start(self.tables.options);
        }
        improved.map_err(|error| self.cut_by(error))
    }

    /// A quick path, and the longest round that the whole search may have to do, given that path. There
    /// is none if the path is too long for any search.
    pub(super) fn last_round_to_search(&mut self) -> Result<Option<(Steps, usize)>, Cut> {
        if self.plan.ties != Ties::BeamFirst {
            let stop = || self.tables.options.is_stopped();
            let mut best = self.first_quick_path()?;
            best.run_beam(Effort::new(EFFORT_FOR_SHARES)?, Some(best.len()), &stop)?;
            let fits_a_search = best.steps().count() <= MAX_PACKED_STEPS;
            return Ok(fits_a_search.then(|| (best.steps().collect(), best.len())));
        }
        // The whole search ends at the first round that its quick path is no longer than.
        let first_round = self.first_table.map_or(0, |table| table.start_bound);
        let stride = self.puzzle.stride();
        for length in (first_round..=MAX_SEARCHED_STEPS).step_by(stride) {
            self.run_beams_for(length)?;
            if let Some(best) = self.best_path.as_ref().filter(|best| best.len() <= length) {
                return Ok(Some((best.steps().collect(), length - stride)));
            }
        }
        Ok(None)
    }

    fn improve_best_path(&mut self, plan: &EstimatePlan) -> Result<(), Error> {
        let tables = self.tables;
        let stop = self.stop();
        let best = match &mut self.best_path {
            Some(best) => best,
            none => none.insert(BestPath::new(self.puzzle, &self.start, &stop)?),
        };
        Estimate { tables, plan, stop: &stop }.improve(best)
    }

    /// The quick path, if it has this length and may be the answer. It spares the last round, which is
    /// the dearest.
    pub(super) fn quick_path_of(&self, length: usize) -> Option<Steps> {
        let best = self.best_path.as_ref()?;
        let may_serve = self.plan.ties == Ties::BeamFirst && length <= MAX_SEARCHED_STEPS;
        (may_serve && best.len() == length).then(|| best.steps().collect())
    }

    /// The best path and the highest bound, for a search that has reached a limit.
    pub(super) fn answer_so_far(mut self, limit: Limit) -> Result<Answer, Error> {
        let mut best = match self.best_path.take() {
            Some(best) => best,
            None => self.first_quick_path()?,
        };
        if limit == Limit::Nodes {
            let plan = &after_giving_up(self.first_table.map(|table| table.id));
            let stop = self.stop();
            match (Estimate { tables: self.tables, plan, stop: &stop }).improve(&mut best) {
                Err(Error::Stopped) if !self.tables.options.is_stopped() => {}
                outcome => outcome?,
            }
        }
        if let Some(path) = self.known_path {
            best.offer(path.iter());
        }
        self.raise_bound(best.at_least());
        self.check_against_bound(best.len())?;
        let best = raw::solution(best.steps().collect(), self.puzzle.metric(), self.at_least);
        Ok(Answer { best, limit, work: self.work })
    }

    /// The deadline does not stop this, since there must be a path to show.
    fn first_quick_path(&self) -> Result<BestPath, Error> {
        let plan = &for_want_of_a_path();
        let stop = || self.tables.options.is_stopped();
        Estimate { tables: self.tables, plan, stop: &stop }.path(&self.start)
    }
}
