//! The tables, as one puzzle sees them.

use std::sync::Arc;

use slidebase_core::{
    format::Header,
    index::Shape,
    patterns::Bounds,
    puzzle::{Classes, Puzzle},
    search::ClassBounds,
};
use slidebase_gen::Plan;

use super::{
    build::Build,
    cache::{TableCache, TableId},
    catalog::{Kind, TableSpec},
    files::TableBytes,
    open_table::OpenTable,
    store::is_stored,
};
use crate::{BuildRequest, Direction, Error, Goal, Metric, Options, TableError, options::Place};

/// The open tables, with the options under which others are opened and built.
#[derive(Clone, Copy)]
pub struct Tables<'a> {
    pub cache: &'a TableCache,
    pub options: &'a Options,
    pub puzzle: &'a Puzzle,
}

/// What is known without opening a table.
impl Tables<'_> {
    /// The header of the user's own table, if they gave one.
    pub fn given(&self) -> Option<&Header> {
        self.cache.given.as_ref().map(|table| table.bytes.header())
    }

    pub fn may_build(&self) -> bool {
        !self.options.no_build
    }

    /// Whether using a table would take no wait at all.
    pub fn is_open(&self, id: TableId) -> bool {
        id == TableId::Given || self.cache.slot(id).current().is_some()
    }

    /// Whether a table can be had in a moment.
    pub fn is_at_hand(&self, id: TableId) -> bool {
        match id {
            TableId::Stored(spec) => self.is_open(id) || is_stored(&spec, self.options),
            TableId::Given | TableId::InMemory(_) | TableId::ForBlank { .. } => true,
        }
    }

    /// The work so far at the puzzle's size and in its metric, which goes towards a large table.
    pub fn work_done(&self) -> u64 {
        self.cache.add_work(self.puzzle.size(), self.puzzle.metric(), 0)
    }

    pub fn add_work(&self, work: u64) {
        self.cache.add_work(self.puzzle.size(), self.puzzle.metric(), work);
    }

    /// The classes that a table of classes has entries for.
    pub fn stored_classes(&self, id: TableId) -> Option<Classes> {
        match id {
            TableId::Given => self.given()?.stored_classes(),
            TableId::Stored(spec) | TableId::InMemory(spec) => spec.classes(),
            TableId::ForBlank { .. } => None,
        }
    }

    /// The order in which a full table's parents were chosen among equally good moves.
    pub fn ties_of_parents(&self, id: TableId) -> Option<[Direction; 4]> {
        match id {
            TableId::Given => {
                let header = self.given()?;
                let serves_puzzle = header.shape() == Shape::of(self.puzzle.example());
                (serves_puzzle && header.layout() == crate::Layout::Full).then_some(header.ties)
            }
            TableId::Stored(spec) if spec.kind() == Some(Kind::Full) => {
                Some(Shape::ties(spec.usual_puzzle().example()))
            }
            _ => None,
        }
    }

    /// What users know a table by: its name in the table directory, or the path that they gave.
    pub fn name(&self, id: TableId) -> String {
        match id {
            TableId::Given => {
                let path = self.cache.given.as_ref().and_then(|table| table.bytes.path());
                path.map_or("the given table".to_owned(), |path| path.display().to_string())
            }
            TableId::Stored(spec) => spec.file_name(),
            TableId::InMemory(spec) => format!("{} (in memory)", spec.file_name()),
            TableId::ForBlank { size, blank } => {
                format!("{size}-blank{blank}-stm-full.slide (in memory)")
            }
        }
    }
}

/// Reading them.
impl Tables<'_> {
    /// Runs `work` on a table, and once more if it met damage that a rebuild has mended.
    pub fn with<T>(
        &self,
        id: TableId,
        mut work: impl FnMut(&Arc<OpenTable>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut work =
            |table: &Arc<OpenTable>| work(table).map_err(|error| table.bytes.with_path(error));
        let spec = match id {
            TableId::Stored(spec) => spec,
            TableId::Given => {
                let given = self.cache.given.as_ref();
                return work(given.ok_or_else(|| Error::unsupported("no table was given"))?);
            }
            TableId::InMemory(spec) => {
                return work(&self.in_memory(id, || spec.plan(&spec.usual_puzzle()))?);
            }
            TableId::ForBlank { size, blank } => {
                let plan = || Plan::full(Shape { size, blank }.goal(), Metric::Stm);
                return work(&self.in_memory(id, plan)?);
            }
        };
        let slot = self.cache.slot(id);
        let outcome = slot.open(&spec, self.options).and_then(|table| match work(&table) {
            Err(damage @ Error::Damaged { .. }) => {
                work(&slot.replace(&table, damage, &spec, self.options)?)
            }
            outcome => outcome,
        });
        outcome.map_err(|error| error.with_build_request(|| self.build_request(&spec)))
    }

    /// Runs `work` with a pattern table's bounds.
    pub fn with_patterns<T>(
        &self,
        id: TableId,
        mut work: impl FnMut(Bounds<'_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.with(id, |table| {
            let views = table.views(self.puzzle.example())?;
            work(Bounds::new(&views, table.bytes.entries())?)
        })
    }

    /// Runs `work` with a table of classes, and its header.
    pub fn with_classes<T>(
        &self,
        id: TableId,
        mut work: impl FnMut(ClassBounds<'_>, &Header) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.with(id, |open| {
            let lookup = open.class_lookup(self.puzzle)?;
            let bounds = ClassBounds { lookup: &lookup, entries: open.bytes.entries() };
            work(bounds, open.bytes.header())
        })
    }

    /// The error for a path that is shorter than a bound that was proved with these tables. It names
    /// the last, since no other can have given a higher bound.
    pub fn wrong_entries(&self, read: &[TableId]) -> Error {
        let error = Error::from(TableError::Entries);
        let Some(&id) = read.last() else { return error };
        let table = match id {
            TableId::Given => self.cache.given.clone(),
            _ => self.cache.slot(id).current(),
        };
        let Some(table) = table else { return error };
        let error = table.bytes.with_path(error);
        match id {
            TableId::Stored(spec) => error.with_build_request(|| self.build_request(&spec)),
            _ => error,
        }
    }

    fn in_memory(&self, id: TableId, plan: impl FnOnce() -> Plan) -> Result<Arc<OpenTable>, Error> {
        // It takes too little time to report, to stop or to share between threads.
        let make = || -> Result<TableBytes, Error> {
            Build::new(&Options::new().threads(1), plan()).in_memory()
        };
        self.cache.slot(id).make(self.options, make)
    }

    /// The settings under which a rebuild makes this table.
    fn build_request(&self, spec: &TableSpec) -> BuildRequest {
        let size = self.puzzle.size();
        let is_standard = self.puzzle.is_one_board()
            && Goal::STANDARD.grid(size).is_ok_and(|standard| standard == *self.puzzle.example());
        let compact = match spec.kind() {
            Some(kind) => matches!(kind, Kind::Compact | Kind::ThreeGroups | Kind::Small),
            None => self.options.compact,
        };
        let directory = match &self.options.place {
            Place::Directory(path) => Some(path.clone()),
            Place::Usual | Place::Memory => None,
        };
        let goal = (!is_standard).then(|| self.puzzle.to_string());
        BuildRequest { size, goal, metric: spec.metric(), compact, directory }
    }
}
