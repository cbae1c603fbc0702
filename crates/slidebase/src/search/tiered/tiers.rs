//! Which bounds a search reads, and how it turns to stronger ones.

use slidebase_core::search::LinearConflict;

use super::{FirstTable, TieredSearch};
use crate::{
    Error,
    search::{BoundSource, Tier, heuristic::AnyHeuristic},
};

impl TieredSearch<'_> {
    pub(super) fn current_tier(&self) -> &Tier {
        &self.plan.tiers[self.tier]
    }

    pub(super) fn next_tier(&mut self) -> Result<(), Error> {
        if self.tier + 1 == self.plan.tiers.len() {
            let path = self.best_so_far()?;
            return Err(Error::TooHard { at_least: self.at_least, at_most: path.len(), path });
        }
        self.enter_tier(self.tier + 1);
        match self.read_start_bound() {
            // A stronger table that may not be built is done without.
            Err(Error::Missing { .. }) if self.first_table.is_some() => {
                self.plan.tiers.truncate(self.tier);
                self.enter_tier(self.tier - 1);
                self.plan.tiers[self.tier].node_limit = u64::MAX;
                Ok(())
            }
            outcome => outcome.map(drop),
        }
    }

    /// Turns to the strongest table at once, for a search that is known to be long.
    pub(super) fn enter_last_tier(&mut self) -> Result<(), Error> {
        while self.tier + 1 < self.plan.tiers.len() {
            self.next_tier()?;
        }
        Ok(())
    }

    fn enter_tier(&mut self, tier: usize) {
        self.tier = tier;
        self.tier_nodes = 0;
        self.start_reading = None;
    }

    /// The current tier's bound for the start.
    pub(super) fn read_start_bound(&mut self) -> Result<usize, Error> {
        let bound =
            self.with_heuristic(|search, heuristic| Ok(heuristic.at_least(&search.start)?))?;
        self.at_least = self.at_least.max(bound);
        if let (None, &BoundSource::Patterns(id)) = (self.first_table, &self.current_tier().source)
        {
            self.first_table = Some(FirstTable { id, start_bound: bound });
        }
        Ok(bound)
    }

    /// Runs `work` with the current tier's bounds. The time that their table takes to open, or to
    /// build, does not count.
    pub(super) fn with_heuristic<T>(
        &mut self,
        mut work: impl FnMut(&mut Self, AnyHeuristic<'_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let tables = self.tables;
        let goal = self.plan.goal.example();
        let time_left = self.deadline.suspend();
        match self.current_tier().source.clone() {
            BoundSource::LinearConflict => {
                work(self, AnyHeuristic::LinearConflict(&LinearConflict::new(&goal)))
            }
            BoundSource::Classes(table) => tables.with_classes(&table, |bounds, _| {
                self.deadline = time_left.start();
                work(self, AnyHeuristic::Classes(bounds))
            }),
            BoundSource::Patterns(id) => tables.with_patterns(&id, &goal, |bounds| {
                self.deadline = time_left.start();
                // If the table turns out damaged, its reading is lost with it, as it must be.
                let reading = match self.start_reading.take() {
                    Some(reading) => reading,
                    None => bounds.read(&self.start)?,
                };
                let outcome =
                    work(self, AnyHeuristic::Patterns(bounds.with_reading(Some(&reading))))?;
                self.start_reading = Some(reading);
                Ok(outcome)
            }),
        }
    }
}
