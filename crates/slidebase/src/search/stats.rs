//! How much work a call did.

use serde::Serialize;

/// The work of one call, from [`Tablebase::solve_with_stats`](crate::Tablebase::solve_with_stats).
///
/// A *node* is a board whose neighbours the exact search has looked at. Beams are not counted, nor is
/// work that a checkpoint already had, and a look-up has no nodes. With several threads the counts vary
/// a little from run to run.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SearchStats {
    /// The nodes of all the rounds.
    pub nodes: u64,
    /// The time of the call, with any table that had to be built.
    pub seconds: f64,
    /// The rounds that expanded any node, from the shortest.
    pub rounds: Vec<RoundStats>,
    /// The names of the tables that were read.
    pub tables: Vec<String>,
}

/// One round of a search, which looks for the paths of up to some length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct RoundStats {
    /// That length, in moves.
    pub length: usize,
    /// The nodes that it expanded.
    pub nodes: u64,
}
