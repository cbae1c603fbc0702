//! Turns the flags into goals and solvers, and mends a damaged table once.

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, anyhow, bail};
use slidebase::{Board, Error, Goal, Metric, Options, Size, Solver, TableError};
use slidebase_core::{frame::Frame, limits::MAX_COMPLETE_CELLS};

use crate::{
    flags::{Puzzle, Source, Work},
    report,
};

pub struct Tables {
    pub options: Options,
    pub metric: Metric,
    /// The size of every board, if the flags show it.
    pub size: Option<Size>,
    goal: Goal,
    source: Source,
    /// The solver of `--table`.
    given: Option<Solver>,
    open: Vec<Solver>,
    /// The goals whose tables have been rebuilt.
    mended: Vec<Board>,
}

impl Tables {
    pub fn new(puzzle: Puzzle, source: &Source, work: Work) -> Result<Self> {
        let options = options(work)?.compact(source.kind.compact).build_missing(!source.no_build);
        let options = source.directory.tables.iter().fold(options, Options::directory);
        let given = source
            .table
            .as_ref()
            .map(|path| options.open_file(path).map_err(left_alone))
            .transpose()?;
        let (mut size, mut goal, mut metric) = (puzzle.size, puzzle.goal, source.kind.metric);
        if let Some(table) = given.as_ref().map(Solver::info) {
            let own_size = table.goal().size();
            match (*size.get_or_insert(own_size), *metric.get_or_insert(table.metric())) {
                (size, _) if size != own_size => {
                    bail!("the size is {size}, but the table is for {own_size}")
                }
                (_, metric) if metric != table.metric() => {
                    bail!("the metric is {metric}, but the table is for {}", table.metric())
                }
                _ => goal = goal.or(Some(table.goal().into())),
            }
        }
        let (goal, metric) = (goal.unwrap_or_default(), metric.unwrap_or_default());
        let (options, size) = (options.metric(metric), size.or(goal.size()));
        let tables = Self {
            options,
            metric,
            size,
            goal,
            source: source.clone(),
            given,
            open: Vec::new(),
            mended: Vec::new(),
        };
        // Flags that no board could suit are refused once, and not for each board.
        match size {
            Some(size) => tables.goal_for(size).map(drop)?,
            None => tables.options.supports(Goal::STANDARD.board(Size::new(2, 2)?)?)?,
        }
        Ok(tables)
    }

    /// The goal for boards of this size, if there can be a table for it.
    pub fn goal_for(&self, size: Size) -> Result<Board, Error> {
        let goal = self.goal.board(size)?;
        self.options.supports(goal)?;
        Ok(goal)
    }

    /// The goal of a command that reads no board.
    pub fn goal(&self) -> Result<Board, Error> {
        self.goal_for(self.goal.resolve(self.size)?.size())
    }

    /// As `goal`, for `work` that needs an entry for every board.
    pub fn complete_goal(&self, work: &str) -> Result<Board> {
        let goal = self.goal()?;
        let size = goal.size();
        if size.cells() > MAX_COMPLETE_CELLS {
            bail!(
                "{work} is limited to {MAX_COMPLETE_CELLS} cells, and {size} has {}",
                size.cells()
            );
        }
        Ok(goal)
    }

    /// The goal's solver, if it is open.
    pub fn opened(&self, goal: Board) -> Option<&Solver> {
        self.open.iter().find(|solver| solver.goal() == goal)
    }

    /// Opens the goal's solver, building or mending its table if need be.
    pub fn open(&mut self, goal: Board) -> Result<Solver> {
        if let Some(solver) = self.opened(goal) {
            return Ok(solver.clone());
        }
        match self
            .given
            .as_ref()
            .map_or_else(|| self.options.open(goal), |given| given.for_goal(goal))
        {
            Ok(solver) => self.open.push(solver),
            Err(error) => self.mend(goal, error)?,
        }
        self.open(goal)
    }

    /// Runs `work` with the goal's solver, and once more if its table had to be mended.
    pub fn with<T>(
        &mut self,
        goal: Board,
        mut work: impl FnMut(&Solver) -> Result<T, Error>,
    ) -> Result<T> {
        loop {
            match work(&self.open(goal)?) {
                Ok(done) => return Ok(done),
                Err(error) => self.mend(goal, error)?,
            }
        }
    }

    /// Rebuilds the goal's table if `error` is damage that this can mend, and explains the error if not.
    pub fn mend(&mut self, goal: Board, error: Error) -> Result<()> {
        let shares_table = |other: Board| Frame::new(other).shape() == Frame::new(goal).shape();
        match error {
            Error::Damaged { .. } if self.given.is_some() => return Err(left_alone(error)),
            Error::Damaged { .. } | Error::Missing { .. } if self.source.no_build => {
                bail!("{error}; build it with: {}", self.build_command(goal));
            }
            Error::Damaged { .. } if !self.mended.iter().copied().any(shares_table) => {}
            Error::Stopped => bail!(TIMED_OUT),
            error => return Err(error.into()),
        }
        report::note(format_args!("{error}; rebuilding it"));
        self.mended.push(goal);
        self.open.retain(|solver| !shares_table(solver.goal()));
        self.open.push(self.options.rebuild(goal)?);
        Ok(())
    }

    fn build_command(&self, goal: Board) -> String {
        let quoted = |text: String| format!("'{}'", text.replace('\'', r"'\''"));
        let directory =
            |path: &PathBuf| format!(" --tables {}", quoted(path.display().to_string()));
        let flags = [
            (Goal::STANDARD.board(goal.size()) != Ok(goal))
                .then(|| format!(" --goal {}", quoted(goal.to_string()))),
            (self.metric != Metric::Stm).then(|| format!(" --metric {}", self.metric)),
            self.source.kind.compact.then(|| " --compact".to_owned()),
            self.source.directory.tables.as_ref().map(directory),
        ];
        format!(
            "slidebase table build --size {}{}",
            goal.size(),
            flags.into_iter().flatten().collect::<String>()
        )
    }
}

pub const TIMED_OUT: &str = "timed out before a shortest path was proved";

/// The options for `--threads` and `--quiet`, which also apply to the rest of the process.
pub fn options(work: Work) -> Result<Options> {
    report::be_quiet(work.quiet);
    let threads = work.threads.map_or(0, |threads| threads.get());
    if threads > 0 {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build_global()
            .context("cannot start threads")?;
    }
    Ok(Options::new().threads(threads).on_event(report::event))
}

/// A solver whose searches stop once `timeout` has passed from now.
pub fn timed(solver: &Solver, timeout: Option<Duration>) -> Solver {
    match timeout.and_then(|timeout| Instant::now().checked_add(timeout)) {
        Some(deadline) => solver.stop_when(move || Instant::now() >= deadline),
        None => solver.clone(),
    }
}

/// Says what to do about a file of the user's, which is never changed.
pub fn left_alone(error: Error) -> anyhow::Error {
    match error {
        Error::Damaged { fault: TableError::Version { .. }, .. } => {
            anyhow!(
                "{error}; upgrade slidebase or, if the file is damaged, rebuild it with `slidebase table build -o FILE`"
            )
        }
        Error::Damaged { .. } => {
            anyhow!("{error}; restore it, or rebuild it with `slidebase table build -o FILE`")
        }
        error => error.into(),
    }
}
