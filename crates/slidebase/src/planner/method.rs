//! What the planner decides.

use crate::{Effort, tables::TableId};

/// How a question is answered.
#[derive(Clone)]
pub enum Method {
    /// A table has every board's distance.
    LookUp(CompleteTable),
    /// Tables give lower bounds to a search, which ends with a proof.
    Search(SearchPlan),
    /// Beams find a path, and a short search a lower bound. The two may not meet.
    Estimate(EstimatePlan),
}

impl Method {
    /// Where its lower bounds come from, the strongest last. A look-up needs none.
    pub fn sources(&self) -> Vec<BoundSource> {
        match self {
            Self::LookUp(_) => Vec::new(),
            Self::Search(plan) => plan.tiers.iter().map(|tier| tier.source).collect(),
            Self::Estimate(plan) => [plan.for_named_board().sources, plan.sources.clone()].concat(),
        }
    }

    /// The tables that it may come to need, the strongest last.
    pub fn tables(&self) -> Vec<TableId> {
        match self {
            Self::LookUp(table) => vec![table.id()],
            _ => self.sources().into_iter().filter_map(BoundSource::table).collect(),
        }
    }
}

/// A table that has an entry for every board.
#[derive(Clone, Copy)]
pub enum CompleteTable {
    /// Up to 12 cells, with tiles that all differ.
    Packed(TableId),
    /// Up to 16 cells, with tiles that are known by their class.
    Classes(TableId),
}

impl CompleteTable {
    pub fn id(self) -> TableId {
        match self {
            Self::Packed(id) | Self::Classes(id) => id,
        }
    }
}

/// Where lower bounds come from.
#[derive(Clone, Copy)]
pub enum BoundSource {
    /// The tiles' distances from their homes.
    Tableless,
    Patterns(TableId),
    Classes(TableId),
}

impl BoundSource {
    pub fn table(self) -> Option<TableId> {
        match self {
            Self::Tableless => None,
            Self::Patterns(id) | Self::Classes(id) => Some(id),
        }
    }
}

/// How an exact search goes. It starts with its cheapest tier, since most boards need no other.
#[derive(Clone)]
pub struct SearchPlan {
    /// There is at least one. A board that uses up the last is too hard.
    pub tiers: Vec<Tier>,
    pub ties: Ties,
    /// Whether it ends with the path that the default settings give. A beam's may depend on the first table.
    pub gives_usual_path: bool,
    pub beams: Beams,
    pub sampling: Sampling,
    /// Set if only a length is wanted, so that any shortest path will do. A checkpoint still needs the ties.
    pub early_beams: Option<EarlyBeams>,
}

impl SearchPlan {
    /// A share is part of a search that is known to be long, so it turns to the strongest table at once.
    pub fn tier_of_a_share(&self) -> usize {
        self.tiers.len() - 1
    }
}

/// When a search for a distance runs a beam, whose path spares it rounds.
#[derive(Clone, Copy)]
pub struct EarlyBeams {
    /// A beam is run once the last round had this many nodes for each board of its width.
    pub nodes_for_its_width: u64,
    /// The most rounds that are skipped on the way to the one below a beam's path. If that path is far from
    /// shortest, the longer round costs more than they would have.
    pub most_skipped: usize,
}

/// One source of lower bounds, and how long a search keeps to it.
#[derive(Clone, Copy)]
pub struct Tier {
    pub source: BoundSource,
    /// The nodes after which it is left.
    pub node_limit: u64,
    /// Whether the answer depends on where the limit falls. Such a tier runs on one thread, with a
    /// fixed automaton, so that it ends in the same place on every run.
    pub is_reproducible: bool,
}

/// Which of several shortest paths is the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ties {
    /// The one whose letters are first in the alphabet, so `dd` before `dl`.
    Alphabetical,
    /// The one that a look-up in multi-tile moves gives, so `dl` before `dd`.
    ShortestSlideFirst,
    /// A beam's path if it is a shortest one, which spares the last round.
    BeamFirst,
}

/// When a search looks for a quick path, between its rounds.
#[derive(Clone, Copy, Debug)]
pub enum Beams {
    /// Only once it has run long, to give its reports an upper bound.
    ForReports,
    /// Once, at a low effort, since it gives up within a second.
    Once,
    /// Before each deep round, at a rising effort.
    Rising,
}

/// How a scramble finds boards at an exact distance, by solving random ones.
#[derive(Clone, Copy)]
pub struct Sampling {
    /// The greatest distance that it may insist on.
    pub farthest: u32,
    /// Whether a shuffled board is solved soon enough. If not, it takes the end of a random walk.
    pub solves_shuffled_boards: bool,
    /// Whether the search may end with no proof.
    pub may_give_up: bool,
}

/// How bounds are found with no promise of a proof.
#[derive(Clone)]
pub struct EstimatePlan {
    pub effort: Effort,
    /// The tables to read beside the tiles' distances.
    pub sources: Vec<BoundSource>,
    /// For a goal such as `rows`: the pattern table of the board that it names, to which a path is sought too.
    pub table_of_named_board: Option<TableId>,
}

impl EstimatePlan {
    pub fn new(effort: Effort, sources: impl IntoIterator<Item = BoundSource>) -> Self {
        Self { effort, sources: Vec::from_iter(sources), table_of_named_board: None }
    }

    /// The plan for the board that the goal names.
    pub fn for_named_board(&self) -> Self {
        Self::new(self.effort, self.table_of_named_board.map(BoundSource::Patterns))
    }

    /// The table that the short search after each beam reads.
    pub fn source(&self) -> BoundSource {
        self.sources.first().copied().unwrap_or(BoundSource::Tableless)
    }
}
