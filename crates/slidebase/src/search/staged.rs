//! An exact search for one board. It starts with the cheapest bounds, and turns to stronger ones as
//! its nodes mount.

use std::sync::atomic::Ordering::Relaxed;

use portable_atomic::AtomicU64;
use slidebase_core::{
    limits::{MAX_PROVED_CELLS, MAX_SEARCHED_STEPS},
    patterns::Reading,
    search::{LinearConflict, Steps, best_moves},
};

use super::{
    best_path::BestPath,
    deadline::Deadline,
    explore::Paths,
    heuristic::AnyHeuristic,
    job::Refuted,
    pace::Pace,
    plan::{BoundSource, SearchPlan, Stage, Ties},
    proof::{Proof, Status},
    respell::{respell, with_longer_last_slides},
    scheduler::Scheduler,
    stats::SearchStats,
    symmetry::mirrored_stretches,
};
use crate::{
    Effort, Error, Event, Grid, Hint, Metric, Solution, TableError,
    goal::SizedGoal,
    tables::{TableId, Tables},
};

/// Nodes between two reports of progress.
const NODES_BETWEEN_REPORTS: u64 = 1 << 19;

/// A round that is fewer moves than this above the first table's bound is over before a beam would be.
const LEAST_GAP_FOR_A_BEAM: usize = 8;
/// The effort of the beam at that gap. Each further round costs about seven times as much, and is
/// given one effort more.
const FIRST_BEAM_EFFORT: usize = 2;
/// The effort above this takes longer than the rounds that it would spare.
const LAST_BEAM_EFFORT: usize = 8;
/// Up to 16 cells a quick path only gives the reports their upper bound, so it waits for a long search.
const NODES_BEFORE_AN_UPPER_BOUND: u64 = 2_000_000;

/// Asked often and from any thread; `true` ends a piece of work early, and loses none of it.
type WantsPause<'a> = &'a (dyn Fn() -> bool + Sync);

/// The search for one board, with all that it has learned of it.
pub struct StagedSearch<'a> {
    pub(super) tables: Tables<'a>,
    pub(super) plan: SearchPlan,
    pub(super) start: Grid,
    /// The stretches that the start's symmetry makes needless.
    pub(super) mirrored: Refuted,
    deadline: Deadline,
    pub(super) beams_count_towards_timeout: bool,
    scheduler: Scheduler,
    /// The stage under way, its nodes so far, and its table's values for the start.
    stage: usize,
    stage_nodes: u64,
    start_reading: Option<Reading>,
    /// The first pattern table that the search came to.
    first_table: Option<FirstTable>,
    best_path: Option<BestPath>,
    /// What is proved of the start.
    at_least: usize,
    stats: SearchStats,
}

/// It guides the beams, and its bound sets their effort. So neither depends on which tables are stored.
#[derive(Clone, Copy)]
struct FirstTable {
    id: TableId,
    start_bound: usize,
}

impl<'a> StagedSearch<'a> {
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
            stage: 0,
            stage_nodes: 0,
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
    pub(super) fn first_round(&mut self) -> Result<Proof, Error> {
        Ok(Proof::new(self.start, self.read_start_bound()?, Paths::First))
    }

    /// Does a piece of that search, and gives its answer if that ends it.
    pub(super) fn step_to_shortest_path(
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

    /// Does a piece of a proof's round or, if the stage is used up, turns to the next stage.
    pub(super) fn advance(
        &mut self,
        proof: &mut Proof,
        wants_pause: WantsPause<'_>,
    ) -> Result<Status, Error> {
        let nodes_left = self.current_stage().node_limit.saturating_sub(self.stage_nodes);
        if nodes_left == 0 || proof.at_least() > MAX_SEARCHED_STEPS {
            self.next_stage()?;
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
        let is_exact = self.current_stage().must_repeat_exactly;
        let pace =
            if is_exact { Pace::default() } else { self.scheduler.pace(size, self.plan.metric) };
        let earlier_nodes = self.stats.nodes();
        let reports = AtomicU64::new(earlier_nodes / NODES_BETWEEN_REPORTS);
        let pause = |nodes: u64| {
            self.report_now_and_then(earlier_nodes + nodes, &reports);
            let is_early_pause = nodes >= self.scheduler.patience() || (nodes > 0 && wants_pause());
            nodes >= nodes_left || (is_early_pause && !is_exact) || self.is_stopped()
        };
        let length = proof.at_least();
        let advance = proof.advance(heuristic, &pace, &pause)?;
        self.stats.add(length, advance.nodes);
        self.stage_nodes += advance.nodes;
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

    pub(super) fn current_stage(&self) -> &Stage {
        &self.plan.stages[self.stage]
    }

    fn next_stage(&mut self) -> Result<(), Error> {
        if self.stage + 1 == self.plan.stages.len() {
            let path = self.best_so_far()?;
            return Err(Error::TooHard { at_least: self.at_least, at_most: path.len(), path });
        }
        self.enter_stage(self.stage + 1);
        match self.read_start_bound() {
            // A stronger table that may not be built is done without.
            Err(Error::Missing { .. }) if self.first_table.is_some() => {
                self.plan.stages.truncate(self.stage);
                self.enter_stage(self.stage - 1);
                self.plan.stages[self.stage].node_limit = u64::MAX;
                Ok(())
            }
            outcome => outcome.map(drop),
        }
    }

    /// Turns to the strongest table at once, for a search that is known to be long.
    pub(super) fn enter_last_stage(&mut self) -> Result<(), Error> {
        while self.stage + 1 < self.plan.stages.len() {
            self.next_stage()?;
        }
        Ok(())
    }

    fn enter_stage(&mut self, stage: usize) {
        self.stage = stage;
        self.stage_nodes = 0;
        self.start_reading = None;
    }

    /// The current stage's bound for the start.
    fn read_start_bound(&mut self) -> Result<usize, Error> {
        let bound =
            self.with_heuristic(|search, heuristic| Ok(heuristic.at_least(&search.start)?))?;
        self.at_least = self.at_least.max(bound);
        if let (None, &BoundSource::Patterns(id)) = (self.first_table, &self.current_stage().source)
        {
            self.first_table = Some(FirstTable { id, start_bound: bound });
        }
        Ok(bound)
    }

    /// Runs `work` with the current stage's bounds. The time that their table takes to open, or to
    /// build, does not count.
    pub(super) fn with_heuristic<T>(
        &mut self,
        mut work: impl FnMut(&mut Self, AnyHeuristic<'_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let tables = self.tables;
        let goal = self.plan.goal.example();
        let time_left = self.deadline.suspend();
        match self.current_stage().source.clone() {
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
                let outcome = work(self, AnyHeuristic::Patterns(bounds.with_reading(Some(&reading))))?;
                self.start_reading = Some(reading);
                Ok(outcome)
            }),
        }
    }

    /// Notes that the start's search has come to this round, and looks for a quick path as hard as the
    /// round is worth.
    fn prepare_round(&mut self, length: usize) -> Result<(), Error> {
        self.at_least = self.at_least.max(length);
        self.run_beams_for(length)
    }

    fn run_beams_for(&mut self, length: usize) -> Result<(), Error> {
        let Some(first_table) = self.first_table else { return Ok(()) };
        let Some(effort) = self.beam_effort(length.saturating_sub(first_table.start_bound)) else {
            return Ok(());
        };
        let time_left = self.deadline.suspend();
        if !self.beams_count_towards_timeout {
            self.deadline = Deadline::default();
        }
        let improved = self.improve_best_path(&first_table.id, effort);
        if !self.beams_count_towards_timeout {
            self.deadline = time_left.start();
        }
        improved.map_err(|error| self.explain_stop(error))
    }

    /// A quick path, and the longest round that the whole search may have to do, given that path.
    pub(super) fn last_round_to_search(&mut self) -> Result<Option<(Steps, usize)>, Error> {
        if self.start.size().fits_board() {
            let path: Steps = self.first_quick_path(Metric::Stm)?.steps().collect();
            return Ok(Some((path, path.moves(self.plan.metric).count())));
        }
        // The whole search ends at the first round that its quick path is no longer than.
        let first_round = self.first_table.map_or(0, |table| table.start_bound);
        for length in (first_round..=MAX_SEARCHED_STEPS).step_by(2) {
            self.run_beams_for(length)?;
            if let Some(best) = self.best_path.as_ref().filter(|best| best.len() <= length) {
                return Ok(Some((best.steps().collect(), length - 2)));
            }
        }
        Ok(None)
    }

    /// The effort for a round that is `gap` moves above the first table's bound. Above 16 cells it
    /// depends on the board alone, so the same path is given whatever the threads and the stored tables.
    fn beam_effort(&self, gap: usize) -> Option<Effort> {
        let size = self.start.size();
        let later_rounds = gap.checked_sub(LEAST_GAP_FOR_A_BEAM)? / 2;
        let effort = if size.fits_board() {
            (self.stats.nodes() >= NODES_BEFORE_AN_UPPER_BOUND).then_some(FIRST_BEAM_EFFORT)?
        } else if size.cells() > MAX_PROVED_CELLS {
            // Such a search gives up within a second.
            FIRST_BEAM_EFFORT
        } else {
            (FIRST_BEAM_EFFORT + later_rounds).min(LAST_BEAM_EFFORT)
        };
        Effort::new(effort as u32).ok()
    }

    fn improve_best_path(&mut self, table: &TableId, effort: Effort) -> Result<(), Error> {
        let Self { tables, deadline, .. } = *self;
        let stop = || tables.options.is_stopped() || deadline.has_passed();
        let goal = self.plan.goal.example();
        let best = match &mut self.best_path {
            Some(best) => best,
            none => {
                none.insert(BestPath::new(&self.start, &self.plan.goal, self.plan.metric, &stop)?)
            }
        };
        while let Some(next) = best.next_effort(effort) {
            tables.with_patterns(table, &goal, |bounds| best.improve(next, Some(bounds), &stop))?;
        }
        Ok(())
    }

    /// The quick path, if it has this length and may be the answer. It spares the last round, which is
    /// the dearest. Up to 16 cells the answer must be the first in the alphabet, so it may not.
    fn quick_path_of(&self, length: usize) -> Option<Steps> {
        let best = self.best_path.as_ref()?;
        let may_serve = !self.start.size().fits_board() && length <= MAX_SEARCHED_STEPS;
        (may_serve && best.len() == length).then(|| best.steps().collect())
    }

    /// Tells a stop at the deadline from one that the caller asked for.
    fn explain_stop(&mut self, error: Error) -> Error {
        if !matches!(error, Error::Stopped) || self.tables.options.is_stopped() {
            return error;
        }
        if !self.deadline.has_passed() {
            return error;
        }
        match self.best_so_far() {
            Ok(path) => Error::TimedOut {
                at_least: self.at_least,
                at_most: Some(path.len()),
                path: Some(path),
            },
            Err(error) => error,
        }
    }

    /// The best path for a search that gives up.
    fn best_so_far(&mut self) -> Result<Solution, Error> {
        let best = match self.best_path.take() {
            Some(best) => best,
            None => self.first_quick_path(self.plan.metric)?,
        };
        self.at_least = self.at_least.max(best.at_least());
        Ok(best.solution())
    }

    /// The path of the least effort. It takes milliseconds, so the deadline does not stop it.
    fn first_quick_path(&self, metric: Metric) -> Result<BestPath, Error> {
        let stop = || self.tables.options.is_stopped();
        BestPath::new(&self.start, &self.plan.goal, metric, &stop)
    }
}
