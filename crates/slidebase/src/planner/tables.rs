//! Choosing the table for a goal, and the calls that are about tables.

use std::{
    io::Write,
    path::{Path, PathBuf},
    sync::Arc,
};

use slidebase_core::patterns::Bounds;

use super::{
    shelf::{Open, Shelf, Which},
    tablebase::{Limit, Tablebase},
};
use crate::{
    Contents, Error, Grid, Layout, Size, Solver, TableFile,
    build::Build,
    catalog::{self, TableSpec},
    store::{Existing, fetch, is_stored},
};

/// Look-ups that are worth a thread's while.
const LOOK_UPS_AT_ONCE: usize = 4096;

impl Tablebase {
    /// Builds anew all that [`Tablebase::solve`] could need, and returns the files. A table that
    /// could only be kept in memory has none.
    pub fn rebuild(&self) -> Result<Vec<Option<PathBuf>>, Error> {
        let goal = self.goal()?;
        match self.target_at(goal.size())? {
            Some(_) => self.rebuild_all([self.spec(&goal)?]),
            None => self.rebuild_all(TableSpec::exact(&goal, &self.options)?),
        }
    }

    pub(super) fn rebuild_all(
        &self,
        specs: impl IntoIterator<Item = TableSpec>,
    ) -> Result<Vec<Option<PathBuf>>, Error> {
        let built =
            specs.into_iter().map(|spec| fetch(&spec.shared(), &self.options, Existing::Replace));
        built.map(|image| Ok(image?.path().map(Path::to_owned))).collect()
    }

    /// Builds the goal's strongest table, and writes its uncompressed file to `out`.
    pub fn build_into(&self, out: impl Write + Send) -> Result<(), Error> {
        Build::new(&self.options, self.spec(&self.goal()?)?).write_to(out)
    }

    /// Builds the goal's strongest table into a file, compressed if its name ends in `.xz`. An existing file is
    /// replaced only once the new one is whole.
    pub fn build_file(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        Build::new(&self.options, self.spec(&self.goal()?)?).write_file(path.as_ref())
    }

    /// Opens now the table that the goal's first answer would, and says what that holds. Above 16
    /// cells that depends on the board, so none is opened.
    #[doc(hidden)]
    pub fn prepare(&self) -> Result<Option<Contents>, Error> {
        let goal = self.goal()?;
        let open = || match self.target_at(goal.size())? {
            Some(target) => self.with_classes(&target, |_, open| Ok(open.image.contents())),
            None => self.with_solver(&goal, |solver| Ok(solver.image.contents())),
        };
        goal.size().fits_board().then(open).transpose()
    }

    /// A solver on the goal's table of every board, for [`Solver::hardest`] and the
    /// [exports](crate::export). All its checksums have passed. Up to 12 cells.
    pub fn complete(&self) -> Result<Solver, Error> {
        let goal = self.goal()?;
        catalog::check_complete(goal.size(), "a table of every board")?;
        self.goal.grid(goal.size())?;
        self.with_solver(&goal, |solver| {
            solver.image.entries().check_all().map_err(|fault| solver.image.blame(fault))?;
            Ok(solver.clone())
        })
    }

    /// How many boards of this size are worth one call: many if they are looked up, and one if searched.
    #[doc(hidden)]
    pub fn batch_len(&self, size: Size) -> usize {
        if self.is_looked_up(size) || self.walked(size).is_ok_and(|it| it.is_some()) {
            LOOK_UPS_AT_ONCE
        } else {
            1
        }
    }

    /// Whether a board of this size is answered at once: by a look-up, in a table that is open.
    #[doc(hidden)]
    pub fn is_instant(&self, size: Size) -> bool {
        let spec = || self.goal_at(size).and_then(|goal| self.spec(&goal));
        let is_open = || spec().is_ok_and(|spec| self.shelf.is_open(&spec));
        self.is_looked_up(size) && (self.shelf.given().is_some() || is_open())
    }

    pub(crate) fn is_looked_up(&self, size: Size) -> bool {
        let is_complete = || catalog::check_complete(size, "").is_ok();
        let has_every_board =
            |open: &Open| matches!(open.image.header().layout, Layout::Full | Layout::Compact);
        self.shelf.given().map_or_else(is_complete, has_every_board)
            && self.target_at(size).is_ok_and(|it| it.is_none())
    }

    fn spec(&self, goal: &Grid) -> Result<TableSpec, Error> {
        match self.target_at(goal.size())? {
            Some(target) => Ok(TableSpec::for_target(&target, &self.options)),
            None => TableSpec::best(goal, &self.options),
        }
    }

    /// Whether a table can be had without building it.
    pub(super) fn is_at_hand(&self, which: &Which) -> bool {
        match which {
            Which::Given => true,
            Which::Stored(spec) => {
                self.shelf.is_open(spec) || is_stored(&spec.shared(), &self.options)
            }
        }
    }

    /// Runs `work` with a solver for a goal of up to 16 cells.
    pub(crate) fn with_solver<T>(
        &self,
        goal: &Grid,
        work: impl Fn(&Solver) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let which = self
            .shelf
            .given()
            .map_or_else(|| self.spec(goal).map(Which::Stored), |_| Ok(Which::Given))?;
        self.shelf.with(&which, &self.options, |open| {
            work(&open.solver((*goal).try_into()?, self.options.clone())?)
        })
    }

    /// Runs `work` with a pattern table's bounds for a goal.
    pub(super) fn with_bounds<T>(
        &self,
        which: &Which,
        goal: &Grid,
        mut work: impl FnMut(Bounds<'_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.shelf.with(which, &self.options, |open| {
            work(Bounds::new(&*open.views(goal)?, open.image.entries())?)
        })
    }
}

impl From<&Solver> for Tablebase {
    /// A tablebase on the solver's table and goal.
    fn from(solver: &Solver) -> Self {
        let options = solver.options.clone().metric(solver.image.header().metric);
        let table = TableFile { image: solver.image.clone(), options: options.clone() };
        let (goal, size) = (solver.goal().into(), Some(solver.goal().size()));
        Self { shelf: Arc::new(Shelf::new(Some(table))), goal, size, options, limit: Limit::None }
    }
}
