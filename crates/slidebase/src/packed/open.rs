//! The ways to get a [`Solver`], or to build its table.

use std::{io::Write, path::Path, sync::Arc};

use super::solver::Solver;
use crate::{
    Board, Error, Options, TableInfo,
    tables::{
        OpenTable,
        build::Build,
        catalog::TableSpec,
        files::TableBytes,
        store::{Existing, fetch},
    },
};

impl Solver {
    /// A solver for `goal` in single-tile moves. Its table is mapped from the table directory, and built
    /// first if it is not there. [`Options`] has the other ways.
    ///
    /// To tell whether a board is solvable without any table, use [`Board::can_reach`].
    pub fn open(goal: Board) -> Result<Self, Error> {
        Options::new().open(goal)
    }
}

impl Options {
    /// A solver for `goal`. Its table is mapped, and built first if need be.
    pub fn open(&self, goal: Board) -> Result<Solver, Error> {
        self.open_stored(goal, Existing::Use)
    }

    /// As [`Options::open`], but builds the table anew. Solvers that have the old one keep working.
    pub fn rebuild(&self, goal: Board) -> Result<Solver, Error> {
        self.open_stored(goal, Existing::Replace)
    }

    /// A solver for the table in a file, plain or xz, which is never changed. The goal and the metric
    /// are the table's; [`Solver::for_goal`] gives its other goals.
    ///
    /// A plain file is mapped. If another program cuts it meanwhile, the system ends this process;
    /// replace a table by renaming.
    pub fn open_file(&self, path: impl AsRef<Path>) -> Result<Solver, Error> {
        self.solver_of(TableBytes::open(path.as_ref())?)
    }

    /// As [`Options::open_file`], for a file's bytes.
    pub fn open_bytes(&self, bytes: Vec<u8>) -> Result<Solver, Error> {
        self.solver_of(TableBytes::from_bytes(bytes)?)
    }

    /// Builds the table for `goal`, and writes its uncompressed file to `out`.
    pub fn build_into(&self, goal: Board, out: impl Write + Send) -> Result<(), Error> {
        Build::new(self, self.spec(goal)?).write_to(out)
    }

    /// Builds the table for `goal` into a file, compressed if its name ends in `.xz`.
    /// An existing file is replaced only once the new one is whole.
    pub fn build_file(&self, goal: Board, path: impl AsRef<Path>) -> Result<(), Error> {
        Build::new(self, self.spec(goal)?).write_file(path.as_ref())
    }

    /// Refuses a goal that these options cannot serve, without building anything.
    pub fn supports(&self, goal: Board) -> Result<(), Error> {
        self.spec(goal).map(drop)
    }

    fn spec(&self, goal: Board) -> Result<TableSpec, Error> {
        TableSpec::best(&goal.into(), self)
    }

    /// A solver for the goal that a table was built for.
    fn solver_of(&self, bytes: TableBytes) -> Result<Solver, Error> {
        let info =
            TableInfo::new(bytes.header().clone()).map_err(|fault| bytes.with_path(fault))?;
        self.solver_for(bytes, info.goal())
    }

    fn open_stored(&self, goal: Board, existing: Existing) -> Result<Solver, Error> {
        let bytes = fetch(&self.spec(goal)?.shared(), self, existing)?;
        self.solver_for(bytes, goal)
    }

    fn solver_for(&self, bytes: TableBytes, goal: Board) -> Result<Solver, Error> {
        Solver::new(Arc::new(OpenTable::new(Arc::new(bytes))), goal, self.clone())
    }
}
