//! How much work a search did.

/// The work of one call, from [`Tablebase::solve_with_stats`](crate::Tablebase::solve_with_stats).
///
/// A *node* is a board whose neighbours the exact search has looked at. Beams are not counted, nor is
/// work that a checkpoint already had, and a look-up has no nodes. With several threads the counts vary
/// a little from run to run.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SearchStats {
    /// The rounds that expanded any node, from the shortest.
    pub rounds: Vec<RoundStats>,
}

/// One round of a search, which looks for the paths of up to some length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RoundStats {
    /// That length, in moves.
    pub length: usize,
    /// The nodes that it expanded.
    pub nodes: u64,
}

impl SearchStats {
    /// The nodes of all the rounds.
    pub fn nodes(&self) -> u64 {
        self.rounds.iter().map(|round| round.nodes).sum()
    }

    pub(super) fn add(&mut self, length: usize, nodes: u64) {
        match self.rounds.binary_search_by_key(&length, |round| round.length) {
            Ok(place) => self.rounds[place].nodes += nodes,
            Err(_) if nodes == 0 => {}
            Err(place) => self.rounds.insert(place, RoundStats { length, nodes }),
        }
    }
}
