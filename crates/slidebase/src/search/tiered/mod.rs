//! An exact search for one board. It starts with the cheapest bounds, and turns to stronger ones as
//! its nodes mount.
//!
//! This file runs its rounds. `tiers` supplies their bounds, `quick_paths` runs beams between them, and
//! `resume` keeps their progress on disk. `distance` spares rounds where any shortest path will do.

mod distance;
mod quick_paths;
mod resume;
mod tiers;

use std::{path::Path, sync::atomic::Ordering::Relaxed};

use portable_atomic::AtomicU64;
use slidebase_core::{
    limits::MAX_SEARCHED_STEPS,
    patterns::Reading,
    puzzle::{Puzzle, raw},
    quick::count_moves,
    search::{Steps, best_moves},
};

use super::{
    best_path::BestPath,
    deadline::{Deadline, TimeLimit},
    explore::Paths,
    heuristic::AnyHeuristic,
    job::Refuted,
    proof::{Proof, Status},
    resources::Resources,
    respell::{respell, with_longer_last_slides},
    scheduler::Scheduler,
    share::Share,
    symmetry::mirrored_stretches,
};
use crate::{
    Direction, Error, Event, Grid, Hint, Metric, Solution, TableError,
    answer::{Answer, Limit, Work},
    planner::{SearchPlan, Ties},
    tables::{TableId, Tables},
};

/// Nodes between two reports of progress.
const NODES_BETWEEN_REPORTS: u64 = 1 << 19;

/// Asked often and from any thread; `true` ends a piece of work early, and loses none of it.
type WantsPause<'a> = &'a (dyn Fn() -> bool + Sync);

/// Why a piece of the search has no result.
enum Cut {
    /// The bounds so far may still be the answer.
    Limit(Limit),
    Error(Error),
}

impl<E: Into<Error>> From<E> for Cut {
    fn from(error: E) -> Self {
        Self::Error(error.into())
    }
}

/// The search for one board, with all that it has learned of it.
pub struct TieredSearch<'a> {
    tables: Tables<'a>,
    puzzle: &'a Puzzle,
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
    /// A path that a round has met, or that a checkpoint has.
    known_path: Option<Steps>,
    /// What is proved of the start.
    at_least: usize,
    work: Work,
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
    pub fn new(tables: Tables<'a>, plan: SearchPlan, start: Grid, time_limit: TimeLimit) -> Self {
        let puzzle = tables.puzzle;
        let mirrored = if puzzle.is_one_board() {
            mirrored_stretches(&start, puzzle.example())
        } else {
            Refuted::default()
        };
        Self {
            scheduler: Scheduler::new(tables.options),
            tables,
            puzzle,
            plan,
            start,
            mirrored,
            beams_count_towards_timeout: true,
            deadline: time_limit.start(tables.options),
            tier: 0,
            tier_nodes: 0,
            start_reading: None,
            first_table: None,
            best_path: None,
            known_path: None,
            at_least: 0,
            work: Work::default(),
        }
    }

    /// The shortest path that the plan's ties choose or, once a limit is reached, the best so far. It takes
    /// less work if a checkpoint directory has some of it.
    pub fn answer(mut self, checkpoint: Option<&Path>) -> Result<Answer, Error> {
        match self.shortest_solution(checkpoint) {
            Ok(best) => Ok(Answer { best, limit: Limit::Nodes, work: self.work }),
            Err(Cut::Limit(limit)) => self.answer_so_far(limit),
            Err(Cut::Error(error)) => Err(error),
        }
    }

    fn shortest_solution(&mut self, checkpoint: Option<&Path>) -> Result<Solution, Cut> {
        let checkpoint = checkpoint.filter(|_| self.can_keep_progress());
        let path = match (checkpoint, self.plan.early_beams) {
            (Some(directory), _) => self.shortest_path_with_checkpoint(directory)?,
            (None, Some(beams)) => return self.any_shortest_path(beams),
            (None, None) => self.shortest_path()?,
        };
        Ok(self.solution(path.iter())?)
    }

    /// Every shortest path, in alphabetical order.
    pub fn all_solutions(mut self) -> Result<Vec<Solution>, Error> {
        match self.all_paths() {
            Ok(paths) => paths.iter().map(|path| self.solution(path.iter())).collect(),
            Err(cut) => Err(self.into_error(cut)),
        }
    }

    /// Every first move of a shortest path.
    pub fn hint(mut self) -> Result<Hint, Error> {
        self.best_moves().map_err(|cut| self.into_error(cut))
    }

    /// Does what no run has done yet of one share, and leaves that in a directory.
    pub fn do_share(mut self, directory: &Path, share: Share) -> Result<Work, Error> {
        if self.can_keep_progress()
            && let Err(cut) = self.share_with_checkpoint(directory, share)
        {
            return Err(self.into_error(cut));
        }
        Ok(self.work)
    }

    /// A checkpoint's facts are about the path that is first in the alphabet.
    fn can_keep_progress(&self) -> bool {
        self.plan.ties != Ties::ShortestSlideFirst
    }

    fn into_error(self, cut: Cut) -> Error {
        match cut {
            Cut::Limit(limit) => {
                self.answer_so_far(limit).map_or_else(|error| error, Answer::into_error)
            }
            Cut::Error(error) => error,
        }
    }

    /// The answer, for a path that no other can beat.
    fn solution(&self, steps: impl IntoIterator<Item = Direction>) -> Result<Solution, Error> {
        let steps = Vec::from_iter(steps);
        let metric = self.puzzle.metric();
        let moves = count_moves(&steps, metric);
        self.check_against_bound(moves)?;
        Ok(raw::solution(steps, metric, moves))
    }

    fn shortest_path(&mut self) -> Result<Steps, Cut> {
        if self.plan.ties == Ties::ShortestSlideFirst {
            let paths = self.all_paths()?.into_iter();
            let first =
                paths.min_by(|one, other| one.moves(Metric::Mtm).cmp(other.moves(Metric::Mtm)));
            return Ok(first.ok_or(TableError::Entries)?);
        }
        let mut proof = self.first_round(Paths::First)?;
        loop {
            if let Some(path) = self.step_to_shortest_path(&mut proof, &|| false)? {
                return Ok(path);
            }
        }
    }

    fn first_round(&mut self, wanted: Paths) -> Result<Proof, Error> {
        let mut proof = Proof::new(self.puzzle, self.start, self.read_start_bound()?, wanted);
        if wanted != Paths::All {
            proof.skip(self.mirrored.clone());
        }
        Ok(proof)
    }

    /// Does a piece of the search for a shortest path, and gives its answer if that ends it.
    fn step_to_shortest_path(
        &mut self,
        proof: &mut Proof,
        wants_pause: WantsPause<'_>,
    ) -> Result<Option<Steps>, Cut> {
        let length = proof.at_least();
        self.prepare_round(length)?;
        if let Some(path) = self.quick_path_of(length) {
            return Ok(Some(path));
        }
        if self.advance(proof, wants_pause)? != Status::Found {
            return Ok(None);
        }
        let path = proof.paths()[0];
        self.check_against_bound(path.moves(self.puzzle.metric()).count())?;
        Ok(Some(path))
    }

    /// Only wrong entries can have given a bound above a path's length.
    fn check_against_bound(&self, path_length: usize) -> Result<(), Error> {
        if path_length < self.at_least {
            return Err(self.tables.wrong_entries(&self.work.tables));
        }
        Ok(())
    }

    fn all_paths(&mut self) -> Result<Vec<Steps>, Cut> {
        let mut proof = self.first_round(Paths::All)?;
        loop {
            self.prepare_round(proof.at_least())?;
            if self.advance(&mut proof, &|| false)? == Status::Found {
                break;
            }
        }
        for path in proof.paths() {
            self.check_against_bound(path.moves(self.puzzle.metric()).count())?;
        }
        if self.puzzle.metric() == Metric::Mtm {
            return Ok(with_longer_last_slides(&self.start, proof.paths(), self.puzzle));
        }
        self.known_path = proof.paths().first().copied();
        let paths =
            respell(&self.start, proof.paths(), proof.longest_refused(), &|| self.is_stopped());
        paths.map_err(|error| self.cut_by(error))
    }

    fn best_moves(&mut self) -> Result<Hint, Cut> {
        let start = self.start;
        let shortest = self.shortest_path()?;
        self.known_path = Some(shortest);
        let is_first = self.plan.ties != Ties::BeamFirst;
        let metric = self.puzzle.metric();
        best_moves(&start, &shortest, is_first, metric, |next, length| {
            let mut proof = Proof::new(self.puzzle, *next, length, Paths::First);
            Ok(self.finish_round(&mut proof)?.is_some())
        })
    }

    /// The first path of a proof's round, if it has any.
    fn finish_round(&mut self, proof: &mut Proof) -> Result<Option<Steps>, Cut> {
        loop {
            match self.advance(proof, &|| false)? {
                Status::Unfinished => {}
                Status::Refuted => return Ok(None),
                Status::Found => return Ok(Some(proof.paths()[0])),
            }
        }
    }

    /// Does a piece of a proof's round or, if the tier is used up, turns to the next tier.
    fn advance(&mut self, proof: &mut Proof, wants_pause: WantsPause<'_>) -> Result<Status, Cut> {
        let nodes_left = self.current_tier().node_limit.saturating_sub(self.tier_nodes);
        if nodes_left == 0 || proof.at_least() > MAX_SEARCHED_STEPS {
            self.next_tier()?;
            return Ok(Status::Unfinished);
        }
        let status = self.with_heuristic(|search, heuristic| {
            search.advance_with(heuristic, proof, nodes_left, wants_pause)
        });
        status.map_err(|error| self.cut_by(error))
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
            self.scheduler.resources(size, self.puzzle.metric())
        };
        let earlier_nodes = self.work.nodes();
        let reports = AtomicU64::new(earlier_nodes / NODES_BETWEEN_REPORTS);
        let pause = |nodes: u64| {
            self.report_now_and_then(earlier_nodes + nodes, &reports);
            let is_early_pause =
                nodes >= self.scheduler.nodes_before_replanning() || (nodes > 0 && wants_pause());
            nodes >= nodes_left || (is_early_pause && !is_reproducible) || self.is_stopped()
        };
        let length = proof.at_least();
        let advance = proof.advance(heuristic, &resources, &pause)?;
        self.work.add_nodes(length, advance.nodes);
        self.tier_nodes += advance.nodes;
        self.tables.add_work(advance.nodes * self.current_tier().source.work_of_a_node());
        self.scheduler.record(size, &advance);
        if let Some(path) = advance.longer_path {
            self.known_path = Some(path);
            proof.want_only_first();
        }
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
        self.stop()()
    }

    /// What ends a piece of work: the caller, or the deadline as it is now.
    fn stop(&self) -> impl Fn() -> bool + Sync + use<'a> {
        let Self { tables, deadline, .. } = *self;
        move || tables.options.is_stopped() || deadline.has_passed(tables.options)
    }

    /// Tells a stop at the deadline from one that the caller asked for, and from any other error.
    fn cut_by(&self, error: Error) -> Cut {
        let options = self.tables.options;
        let is_timeout = matches!(error, Error::Stopped)
            && !options.is_stopped()
            && self.deadline.has_passed(options);
        if is_timeout { Cut::Limit(Limit::Time) } else { Cut::Error(error) }
    }
}
