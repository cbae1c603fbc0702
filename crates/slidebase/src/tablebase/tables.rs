//! The calls that are about tables, and not about a board.

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use slidebase_core::puzzle::Puzzle;

use super::Tablebase;
use crate::{
    Error, Size,
    planner::{MANY_BOARDS, Method, Question, plan},
    refusal::Refusal,
    tables::{
        TableCache, TableId, Tables,
        build::Build,
        catalog::TableSpec,
        store::{Existing, fetch},
    },
};

/// Look-ups that are worth a thread's while.
const LOOK_UPS_AT_ONCE: usize = 4096;

impl Tablebase {
    /// Builds anew all that a proof could need, and returns the files. A table that could only be kept
    /// in memory has none.
    pub fn rebuild(&self) -> Result<Vec<Option<PathBuf>>, Error> {
        self.rebuild_for(Question::Distance)
    }

    /// Builds the goal's strongest table, and writes its uncompressed file to `out`.
    pub fn build_into(&self, out: impl Write + Send) -> Result<(), Error> {
        self.strongest_table()?.write_to(out)
    }

    /// Builds the goal's strongest table into a file, compressed if its name ends in `.xz`. An existing
    /// file is replaced only once the new one is whole.
    pub fn build_file(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        self.strongest_table()?.write_file(path.as_ref())
    }

    /// How many boards of this size are worth one call, for a program that spreads its calls over
    /// [`Workers`](crate::Workers): many if they are looked up, and one if each takes a search.
    pub fn batch_len(&self, size: Size) -> usize {
        if self.is_looked_up(size, MANY_BOARDS, |_, _| true) { LOOK_UPS_AT_ONCE } else { 1 }
    }

    /// Whether a board of this size is answered in microseconds, from a table that is open.
    pub fn is_instant(&self, size: Size) -> bool {
        self.is_looked_up(size, 1, |tables, id| tables.is_open(id))
    }

    /// Whether so many distances are read from a table that passes a test.
    fn is_looked_up(
        &self,
        size: Size,
        boards: usize,
        test: impl Fn(Tables<'_>, TableId) -> bool,
    ) -> bool {
        let Ok(puzzle) = self.puzzle_at(size) else { return false };
        let tables = self.tables(&puzzle);
        let method = plan(tables, Question::Distance, boards);
        matches!(method, Ok(Method::LookUp(table)) if test(tables, table.id()))
    }

    pub(super) fn rebuild_for(&self, question: Question) -> Result<Vec<Option<PathBuf>>, Error> {
        let mut files = Vec::new();
        for spec in self.tables_to_build(&self.puzzle()?, question)? {
            let built = fetch(&spec, &self.options, Existing::Replace)?;
            files.push(built.path().map(Path::to_owned));
        }
        Ok(files)
    }

    fn strongest_table(&self) -> Result<Build<'_>, Error> {
        let puzzle = self.puzzle()?;
        let spec = self.tables_to_build(&puzzle, Question::WholeTable)?.pop();
        let spec = spec.ok_or(Refusal::NoTable(puzzle.size()))?;
        Ok(Build::new(&self.options, spec.plan(&puzzle)))
    }

    /// The tables of the table directory that a question could need, if the user had given none.
    fn tables_to_build(
        &self,
        puzzle: &Puzzle,
        question: Question,
    ) -> Result<Vec<TableSpec>, Error> {
        let tables = Tables { cache: &TableCache::default(), ..self.tables(puzzle) };
        let stored = |id| if let TableId::Stored(spec) = id { Some(spec) } else { None };
        Ok(plan(tables, question, MANY_BOARDS)?.tables().into_iter().filter_map(stored).collect())
    }
}
