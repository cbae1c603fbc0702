//! An exact search for one board. It starts with the cheapest bounds, and turns to stronger ones as
//! its nodes mount.
//!
//! This file runs its rounds. `tiers` supplies their bounds, `quick_paths` runs beams between them, and
//! `resume` keeps their progress on disk.

mod quick_paths;
mod resume;
mod tiers;

use std::sync::atomic::Ordering::Relaxed;

use portable_atomic::AtomicU64;
use slidebase_core::{
    limits::MAX_SEARCHED_STEPS,
    patterns::Reading,
    search::{Steps, best_moves},
};

use super::{
    best_path::BestPath,
    deadline::Deadline,
    explore::Paths,
    heuristic::AnyHeuristic,
    job::Refuted,
    plan::{SearchPlan, Ties},
    proof::{Proof, Status},
    resources::Resources,
    respell::{respell, with_longer_last_slides},
    scheduler::Scheduler,
    stats::SearchStats,
    symmetry::mirrored_stretches,
};
use crate::{
    Error, Event, Grid, Hint, Metric, Solution, TableError,
    goal::SizedGoal,
    tables::{TableId, Tables},
};

/// Nodes between two reports of progress.
const NODES_BETWEEN_REPORTS: u64 = 1 << 19;

/// Asked often and from any thread; `true` ends a piece of work early, and loses none of it.
type WantsPause<'a> = &'a (dyn Fn() -> bool + Sync);

/// The search for one board, with all that it has learned of it.
pub struct TieredSearch<'a> {
    tables: Tables<'a>,
    plan: SearchPlan,
    start: Grid,
    /// The stretches that the start's symmetry makes needless.
    mirrored: Refuted,
    deadline: Deadline,
    beams_count_towards_timeout: bool,
    scheduler: Scheduler,
    /// The tier under way, its nodes so far, and its table's values for the start.
    tier: usize,
    tier_nodes: u64,
    start_reading: Option<Reading>,
    /// The first pattern table that the search came to.
    first_table: Option<FirstTable>,
    best_path: Option<BestPath>,
    /// What is proved of the start.
    at_least: usize,
    stats: SearchStats,
}

/// Its bound for the start sets the beams' effort, and the short proof after each beam reads it. So
/// neither depends on which tables are stored.
#[derive(Clone, Copy)]
struct FirstTable {
    id: TableId,
    start_bound: usize,
}

impl<'a> TieredSearch<'a> {
    /// The search for a solvable board.
    pub fn new(tables: Tables<'a>, plan: SearchPlan, start: Grid, deadline: Deadline) -> Self {
        let mirrored = match &plan.goal {
            SizedGoal::Board(goal) => mirrored_stretches(&start, goal),
            SizedGoal::Alike(_) => Refuted::default(),
        };
        Self {
            scheduler: Scheduler::new(tables.options),
            tables,
            plan,
            start,
            mirrored,
            beams_count_towards_timeout: true,
            deadline,
            tier: 0,
            tier_nodes: 0,
            start_reading: None,
            first_table: None,
            best_path: None,
            at_least: 0,
            stats: SearchStats::default(),
        }
    }

    /// A shortest path: up to 16 cells the first in the alphabet, and above that the same on every run.
    pub fn shortest_path(&mut self) -> Result<Steps, Error> {
        if self.plan.ties == Ties::ShortestSlideFirst {
            let paths = self.all_paths()?.into_iter();
            let first =
                paths.min_by(|one, other| one.moves(Metric::Mtm).cmp(other.moves(Metric::Mtm)));
            return Ok(first.ok_or(TableError::Entries)?);
        }
        let mut proof = self.first_round()?;
        loop {
            if let Some(path) = self.step_to_shortest_path(&mut proof, &|| false)? {
                return Ok(path);
            }
        }
    }

    /// The start of the search for a shortest path.
    fn first_round(&mut self) -> Result<Proof, Error> {
        Ok(Proof::new(self.start, self.read_start_bound()?, Paths::First))
    }

    /// Does a piece of that search, and gives its answer if that ends it.
    fn step_to_shortest_path(
        &mut self,
        proof: &mut Proof,
        wants_pause: WantsPause<'_>,
    ) -> Result<Option<Steps>, Error> {
        let length = proof.at_least();
        self.prepare_round(length)?;
        if let Some(path) = self.quick_path_of(length) {
            return Ok(Some(path));
        }
        proof.skip(&self.mirrored);
        if self.advance(proof, wants_pause)? != Status::Found {
            return Ok(None);
        }
        let path = proof.paths()[0];
        // Only wrong entries could have hidden a shorter path from the earlier rounds.
        if path.moves(self.plan.metric).count() < length {
            return Err(TableError::Entries.into());
        }
        Ok(Some(path))
    }

    /// The work so far.
    pub fn stats(&self) -> &SearchStats {
        &self.stats
    }

    /// Every shortest path, in alphabetical order.
    pub fn all_paths(&mut self) -> Result<Vec<Steps>, Error> {
        let mut proof = Proof::new(self.start, self.read_start_bound()?, Paths::All);
        loop {
            self.prepare_round(proof.at_least())?;
            if self.advance(&mut proof, &|| false)? == Status::Found {
                break;
            }
        }
        if let (SizedGoal::Alike(goal), Metric::Mtm) = (&self.plan.goal, self.plan.metric) {
            return Ok(with_longer_last_slides(&self.start, proof.paths(), goal));
        }
        let stop = || self.tables.options.is_stopped() || self.deadline.has_passed();
        let paths = respell(&self.start, proof.paths(), proof.longest_refused(), &stop);
        paths.map_err(|error| self.explain_stop(error))
    }

    /// Every first move of a shortest path.
    pub fn hint(&mut self) -> Result<Hint, Error> {
        let start = self.start;
        let shortest = self.shortest_path()?;
        best_moves(&start, &shortest, self.plan.metric, |next, length| self.has_path(next, length))
    }

    /// A shortest path's steps, as an answer.
    pub fn solution(&self, path: &Steps) -> Solution {
        let metric = self.plan.metric;
        Solution::new(path.iter().collect(), metric, path.moves(metric).count())
    }

    /// Whether a board that has no shorter path has one of this length.
    fn has_path(&mut self, board: &Grid, length: usize) -> Result<bool, Error> {
        let mut proof = Proof::new(*board, length, Paths::First);
        loop {
            match self.advance(&mut proof, &|| false)? {
                Status::Found => return Ok(true),
                Status::Refuted => return Ok(false),
                Status::Unfinished => {}
            }
        }
    }

    /// Does a piece of a proof's round or, if the tier is used up, turns to the next tier.
    fn advance(&mut self, proof: &mut Proof, wants_pause: WantsPause<'_>) -> Result<Status, Error> {
        let nodes_left = self.current_tier().node_limit.saturating_sub(self.tier_nodes);
        if nodes_left == 0 || proof.at_least() > MAX_SEARCHED_STEPS {
            self.next_tier()?;
            return Ok(Status::Unfinished);
        }
        let status = self.with_heuristic(|search, heuristic| {
            search.advance_with(heuristic, proof, nodes_left, wants_pause)
        });
        status.map_err(|error| self.explain_stop(error))
    }

    fn advance_with(
        &mut self,
        heuristic: AnyHeuristic<'_>,
        proof: &mut Proof,
        nodes_left: u64,
        wants_pause: WantsPause<'_>,
    ) -> Result<Status, Error> {
        let size = self.start.size();
        let is_reproducible = self.current_tier().is_reproducible;
        let resources = if is_reproducible {
            Resources::default()
        } else {
            self.scheduler.resources(size, self.plan.metric)
        };
        let earlier_nodes = self.stats.nodes();
        let reports = AtomicU64::new(earlier_nodes / NODES_BETWEEN_REPORTS);
        let pause = |nodes: u64| {
            self.report_now_and_then(earlier_nodes + nodes, &reports);
            let is_early_pause =
                nodes >= self.scheduler.nodes_before_replanning() || (nodes > 0 && wants_pause());
            nodes >= nodes_left || (is_early_pause && !is_reproducible) || self.is_stopped()
        };
        let length = proof.at_least();
        let advance = proof.advance(heuristic, &resources, &pause)?;
        self.stats.add(length, advance.nodes);
        self.tier_nodes += advance.nodes;
        self.scheduler.record(size, &advance);
        if advance.status == Status::Unfinished && self.is_stopped() {
            return Err(Error::Stopped);
        }
        Ok(advance.status)
    }

    /// `reports` counts those that are made, so that only one thread makes each.
    fn report_now_and_then(&self, nodes: u64, reports: &AtomicU64) {
        let due = nodes / NODES_BETWEEN_REPORTS;
        if reports.load(Relaxed) < due && reports.fetch_max(due, Relaxed) < due {
            let at_most = self.best_path.as_ref().map(BestPath::len);
            self.tables.options.tell(Event::Searching { at_least: self.at_least, at_most, nodes });
        }
    }

    fn is_stopped(&self) -> bool {
        self.tables.options.is_stopped() || self.deadline.has_passed()
    }
}
