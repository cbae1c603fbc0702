//! The calls that are about tables, and not about a board.

use std::{
    io::Write,
    path::{Path, PathBuf},
    sync::Arc,
};

use slidebase_core::limits::MAX_COMPLETE_CELLS;

use super::Tablebase;
use crate::{
    Contents, Error, Size, Solver,
    method::{CompleteTable, Method},
    refusal::Refusal,
    tables::{
        TableId,
        build::Build,
        catalog::TableSpec,
        store::{Existing, fetch},
    },
};

/// Look-ups that are worth a thread's while.
const LOOK_UPS_AT_ONCE: usize = 4096;

impl Tablebase {
    /// Builds anew all that [`Tablebase::solve`] could need, and returns the files. A table that
    /// could only be kept in memory has none.
    pub fn rebuild(&self) -> Result<Vec<Option<PathBuf>>, Error> {
        self.rebuild_all(&self.tables_to_build()?)
    }

    /// Builds the goal's strongest table, and writes its uncompressed file to `out`.
    pub fn build_into(&self, out: impl Write + Send) -> Result<(), Error> {
        Build::new(&self.options, self.strongest_table()?).write_to(out)
    }

    /// Builds the goal's strongest table into a file, compressed if its name ends in `.xz`. An existing
    /// file is replaced only once the new one is whole.
    pub fn build_file(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        Build::new(&self.options, self.strongest_table()?).write_file(path.as_ref())
    }

    /// A solver on the goal's table of every board, for [`Solver::hardest`] and the
    /// [exports](crate::export). All its checksums have passed. Up to 12 cells.
    pub fn complete(&self) -> Result<Solver, Error> {
        let goal = self.own_goal()?;
        let size = goal.size();
        if size.cells() > MAX_COMPLETE_CELLS {
            return Err(Refusal::NeedsCompleteTable { work: "a table of every board", size }.into());
        }
        let board = self.goal.board(size)?;
        let tables = self.planner().exact(&goal)?.tables();
        let table = tables.last().ok_or(Refusal::NoTable(size))?;
        self.with_solver(table, board, |solver| {
            solver.bytes.entries().check_all()?;
            Ok(solver.clone())
        })
    }

    /// Opens now the table that the goal's first answer would, and says what that holds. Above 16
    /// cells that depends on the board, so none is opened.
    #[doc(hidden)]
    pub fn prepare(&self) -> Result<Option<Contents>, Error> {
        let goal = self.own_goal()?;
        if !goal.size().fits_board() {
            return Ok(None);
        }
        let Some(id) = self.planner().exact(&goal)?.tables().pop() else { return Ok(None) };
        // Working out the goal's look-up refuses a table that cannot serve it.
        let contents = match self.planner().class_table(&goal) {
            Some(table) => {
                self.tables().with_classes(&table, |_, header| Ok(header.clone().into()))
            }
            None => self
                .with_solver(&id, goal.example().try_into()?, |solver| Ok(solver.bytes.contents())),
        };
        contents.map(Some)
    }

    /// How many boards of this size are worth one call: many if they are looked up, and one if searched.
    #[doc(hidden)]
    pub fn batch_len(&self, size: Size) -> usize {
        match self.method_at(size) {
            Ok(Method::LookUp(_)) => LOOK_UPS_AT_ONCE,
            _ => 1,
        }
    }

    /// Whether a board of this size is answered at once: by a look-up, in a table that is open.
    #[doc(hidden)]
    pub fn is_instant(&self, size: Size) -> bool {
        match self.method_at(size) {
            Ok(Method::LookUp(CompleteTable::Packed { id, .. })) => self.tables().is_open(&id),
            _ => false,
        }
    }

    fn method_at(&self, size: Size) -> Result<Method, Error> {
        self.planner().exact(&self.sized_goal(size)?)
    }

    /// The same, but it plans as if the user had given no table.
    pub(super) fn without_given_table(&self) -> Self {
        match self.tables().given() {
            Some(_) => Self { cache: Arc::default(), ..self.clone() },
            None => self.clone(),
        }
    }

    fn tables_to_build(&self) -> Result<Vec<TableId>, Error> {
        Ok(self.without_given_table().planner().exact(&self.own_goal()?)?.tables())
    }

    fn strongest_table(&self) -> Result<TableSpec, Error> {
        match self.tables_to_build()?.last() {
            Some(TableId::Stored(spec)) => Ok(*spec),
            _ => Err(Refusal::NoTable(self.own_goal()?.size()).into()),
        }
    }

    pub(super) fn rebuild_all(&self, tables: &[TableId]) -> Result<Vec<Option<PathBuf>>, Error> {
        let mut files = Vec::new();
        for table in tables {
            if let TableId::Stored(spec) = table {
                let built = fetch(&spec.shared(), &self.options, Existing::Replace)?;
                files.push(built.path().map(Path::to_owned));
            }
        }
        Ok(files)
    }
}
