//! The work of a search.

use std::{collections::BTreeMap, time::Duration};

use pyo3::prelude::*;

/// The work of one call. A look-up has no nodes, and neither has work that a checkpoint already had.
#[pyclass(frozen, eq, get_all, module = "slidebase")]
#[derive(PartialEq)]
pub struct SearchStats {
    /// The boards whose neighbours the search looked at.
    nodes: u64,
    /// The time of the call, with any table that had to be built.
    seconds: f64,
    /// The nodes of each round, by the length of the paths that it looked for.
    rounds: BTreeMap<usize, u64>,
}

impl SearchStats {
    pub fn from_library(stats: &slidebase::SearchStats, time: Duration) -> Self {
        let rounds = stats.rounds.iter().map(|round| (round.length, round.nodes)).collect();
        Self { nodes: stats.nodes(), seconds: time.as_secs_f64(), rounds }
    }
}

#[pymethods]
impl SearchStats {
    #[new]
    fn new(nodes: u64, seconds: f64, rounds: BTreeMap<usize, u64>) -> Self {
        Self { nodes, seconds, rounds }
    }

    fn __getnewargs__(&self) -> (u64, f64, BTreeMap<usize, u64>) {
        (self.nodes, self.seconds, self.rounds.clone())
    }

    fn __repr__(&self) -> String {
        let Self { nodes, seconds, rounds } = self;
        format!("SearchStats(nodes={nodes}, seconds={seconds:.6}, rounds={rounds:?})")
    }
}
