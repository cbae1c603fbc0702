//! The work that a search took, for `--stats`.

use std::{fmt::Display, time::Duration};

use serde_json::{Value, json};
use slidebase::SearchStats;

use crate::report;

pub struct Work {
    pub stats: SearchStats,
    pub time: Duration,
}

impl Work {
    pub fn rounds_as_json(&self) -> Vec<Value> {
        let rounds = self.stats.rounds.iter();
        rounds.map(|round| json!({ "length": round.length, "nodes": round.nodes })).collect()
    }

    /// Writes it to standard error. Boards finish in any order, so the line names its own.
    pub fn report(&self, board: &impl Display) {
        let nodes = self.stats.nodes();
        let mut line = format!("{board}: {nodes} nodes in {:.3} s", self.time.as_secs_f64());
        for round in &self.stats.rounds {
            line += &format!("; {} at length {}", round.nodes, round.length);
        }
        report::say(line);
    }
}
