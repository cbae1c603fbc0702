//! What every method comes to: a path, and a lower bound.

use crate::{Error, RoundStats, Solution, tables::TableId};

/// The best path that was found for a solvable board. It is exact if it meets its lower bound.
pub struct Answer {
    pub best: Solution,
    /// What ended the work, if they do not meet.
    pub limit: Limit,
    pub work: Work,
}

/// Why work ends before it has a proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// The user's timeout.
    Time,
    /// The nodes that the planner allowed.
    Nodes,
}

/// What was done for an answer.
#[derive(Clone, Default)]
pub struct Work {
    /// The rounds that expanded any node, from the shortest.
    pub rounds: Vec<RoundStats>,
    /// The tables that were read, in that order.
    pub tables: Vec<TableId>,
}

impl Answer {
    /// The shortest path. Bounds that meet are the answer, whatever limit was reached.
    pub fn proved(self) -> Result<Solution, Error> {
        if self.best.is_shortest() { Ok(self.best) } else { Err(self.into_error()) }
    }

    /// The error for a call that needed more than this.
    pub fn into_error(self) -> Error {
        let best = Box::new(self.best);
        match self.limit {
            Limit::Time => Error::TimedOut { best },
            Limit::Nodes => Error::TooHard { best },
        }
    }
}

impl Work {
    /// That of a look-up, or of a bound.
    pub fn reading(tables: Vec<TableId>) -> Self {
        Self { rounds: Vec::new(), tables }
    }

    pub fn nodes(&self) -> u64 {
        self.rounds.iter().map(|round| round.nodes).sum()
    }

    pub fn add_nodes(&mut self, length: usize, nodes: u64) {
        match self.rounds.binary_search_by_key(&length, |round| round.length) {
            Ok(place) => self.rounds[place].nodes += nodes,
            Err(_) if nodes == 0 => {}
            Err(place) => self.rounds.insert(place, RoundStats { length, nodes }),
        }
    }

    pub fn add_table(&mut self, id: TableId) {
        if !self.tables.contains(&id) {
            self.tables.push(id);
        }
    }
}
