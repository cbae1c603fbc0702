//! Which bounds a search reads, and how it turns to stronger ones.

use super::{Cut, FirstTable, TieredSearch};
use crate::{
    Error,
    answer::Limit,
    planner::{BoundSource, Tier},
    search::{Tableless, heuristic::AnyHeuristic},
};

impl TieredSearch<'_> {
    pub(super) fn current_tier(&self) -> &Tier {
        &self.plan.tiers[self.tier]
    }

    pub(super) fn next_tier(&mut self) -> Result<(), Cut> {
        if self.tier + 1 == self.plan.tiers.len() {
            return Err(Cut::Limit(Limit::Nodes));
        }
        self.tier += 1;
        self.tier_nodes = 0;
        self.start_reading = None;
        self.read_start_bound()?;
        Ok(())
    }

    /// The current tier's bound for the start.
    pub(super) fn read_start_bound(&mut self) -> Result<usize, Error> {
        let bound =
            self.with_heuristic(|search, heuristic| Ok(heuristic.at_least(&search.start)?))?;
        self.raise_bound(bound);
        if let (None, BoundSource::Patterns(id)) = (self.first_table, self.current_tier().source) {
            self.first_table = Some(FirstTable { id, start_bound: bound });
        }
        Ok(bound)
    }

    /// Notes that no path from the start has fewer moves.
    pub(super) fn raise_bound(&mut self, at_least: usize) {
        self.at_least = self.at_least.max(self.puzzle.round_up(&self.start, at_least));
    }

    /// Runs `work` with the current tier's bounds. The time that their table takes to open, or to
    /// build, does not count.
    pub(super) fn with_heuristic<T>(
        &mut self,
        mut work: impl FnMut(&mut Self, AnyHeuristic<'_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let tables = self.tables;
        let time_left = self.deadline.suspend(tables.options);
        let source = self.current_tier().source;
        if let Some(id) = source.table() {
            self.work.add_table(id);
        }
        match source {
            BoundSource::Tableless => work(self, Tableless::new(tables.puzzle).heuristic()),
            BoundSource::Classes(id) => tables.with_classes(id, |bounds, _| {
                self.deadline = time_left.start(tables.options);
                work(self, AnyHeuristic::Classes(bounds))
            }),
            BoundSource::Patterns(id) => tables.with_patterns(id, |bounds| {
                self.deadline = time_left.start(tables.options);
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
