//! The tables that are open. Each is opened when it is first needed, and mended at most once.

use std::{
    sync::{Arc, Mutex, MutexGuard, PoisonError, TryLockError},
    thread,
    time::Duration,
};

use slidebase_core::{format::Header, patterns::Bounds, puzzle::Target, search::ClassBounds};

use super::open_table::OpenTable;
use crate::{
    Error, Event, Grid, Options,
    refusal::Advice,
    tables::{
        catalog::TableSpec,
        store::{Existing, fetch, is_stored},
    },
};

/// How long a thread sleeps between looks at a table that another thread is opening.
const POLL_INTERVAL: Duration = Duration::from_micros(200);

/// Names a table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TableId {
    /// The user's own, which serves in place of any other and is never mended.
    Given,
    /// One of the table directory's.
    Stored(TableSpec),
    /// One that is made in memory in a moment, even where building is forbidden.
    Scratch(TableSpec),
}

/// A table of classes, and the target that it is read for.
#[derive(Clone, Copy)]
pub struct ClassTable {
    pub id: TableId,
    pub target: Target,
}

/// The open tables of a `Tablebase` and its clones.
#[derive(Default)]
pub struct TableCache {
    given: Option<Arc<OpenTable>>,
    slots: Mutex<Vec<(TableSpec, Arc<Slot>)>>,
}

impl TableCache {
    /// A cache that answers from the user's table.
    pub fn with_given(table: Arc<OpenTable>) -> Self {
        Self { given: Some(table), slots: Mutex::default() }
    }

    fn slot(&self, shared: &TableSpec) -> Arc<Slot> {
        let mut slots = lock(&self.slots);
        if let Some((_, slot)) = slots.iter().find(|(spec, _)| spec == shared) {
            return slot.clone();
        }
        let slot = Arc::new(Slot::default());
        slots.push((*shared, slot.clone()));
        slot
    }
}

/// A cache, with the options under which it opens and builds what it lacks.
#[derive(Clone, Copy)]
pub struct Tables<'a> {
    pub cache: &'a TableCache,
    pub options: &'a Options,
}

impl Tables<'_> {
    /// The header of the user's own table, if they gave one.
    pub fn given(&self) -> Option<&Header> {
        self.cache.given.as_ref().map(|table| table.bytes.header())
    }

    /// Whether using a table would take no wait at all.
    pub fn is_open(&self, id: &TableId) -> bool {
        match id {
            TableId::Given => true,
            TableId::Stored(spec) | TableId::Scratch(spec) => {
                self.cache.slot(&spec.shared()).current().is_some()
            }
        }
    }

    /// Whether a table can be had without building it.
    pub fn is_at_hand(&self, id: &TableId) -> bool {
        match id {
            TableId::Given | TableId::Scratch(_) => true,
            TableId::Stored(spec) => self.is_open(id) || is_stored(&spec.shared(), self.options),
        }
    }

    /// Runs `work` on a table, and once more if it met damage that a rebuild has mended.
    pub fn with<T>(
        &self,
        id: &TableId,
        mut work: impl FnMut(&Arc<OpenTable>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut work =
            |table: &Arc<OpenTable>| work(table).map_err(|error| table.bytes.with_path(error));
        let spec = match (id, &self.cache.given) {
            (TableId::Stored(spec), _) => spec,
            (TableId::Scratch(spec), _) => {
                let shared = spec.shared();
                let options = Options::new().in_memory().threads(1);
                return work(&self.cache.slot(&shared).open(&shared, &options)?);
            }
            (TableId::Given, Some(given)) => return work(given),
            (TableId::Given, None) => return Err(Error::unsupported("no table was given")),
        };
        let shared = spec.shared();
        let slot = self.cache.slot(&shared);
        let outcome = slot.open(&shared, self.options).and_then(|table| match work(&table) {
            Err(damage @ Error::Damaged { .. }) => {
                work(&slot.replace(&table, damage, &shared, self.options)?)
            }
            outcome => outcome,
        });
        let advice = || Advice::Build(Box::new(spec.build_request(self.options)));
        outcome.map_err(|error| error.with_table_advice(advice))
    }

    /// Runs `work` with a pattern table's bounds for a goal.
    pub fn with_patterns<T>(
        &self,
        id: &TableId,
        goal: &Grid,
        mut work: impl FnMut(Bounds<'_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.with(id, |table| {
            let views = table.views(goal)?;
            work(Bounds::new(&views, table.bytes.entries())?)
        })
    }

    /// Runs `work` with a table of classes, and its header.
    pub fn with_classes<T>(
        &self,
        table: &ClassTable,
        mut work: impl FnMut(ClassBounds<'_>, &Header) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.with(&table.id, |open| {
            let lookup = open.class_lookup(&table.target)?;
            let bounds = ClassBounds { lookup: &lookup, entries: open.bytes.entries() };
            work(bounds, open.bytes.header())
        })
    }
}

/// The place of one stored table.
#[derive(Default)]
struct Slot {
    table: Mutex<Option<Arc<OpenTable>>>,
    /// Held while the table is opened or built, so that only one thread does so.
    loading: Mutex<History>,
}

#[derive(Default)]
struct History {
    /// A table that is damaged again after a rebuild would be rebuilt for ever.
    was_mended: bool,
}

impl Slot {
    fn current(&self) -> Option<Arc<OpenTable>> {
        lock(&self.table).clone()
    }

    /// The table, which is opened, built or mended if it is not open yet.
    fn open(&self, spec: &TableSpec, options: &Options) -> Result<Arc<OpenTable>, Error> {
        if let Some(table) = self.current() {
            return Ok(table);
        }
        let mut history = self.wait_for_turn(options)?;
        // Another thread may have opened it meanwhile.
        if let Some(table) = self.current() {
            return Ok(table);
        }
        match fetch(spec, options, Existing::Use) {
            Ok(bytes) => Ok(self.keep(OpenTable::new(Arc::new(bytes)))),
            Err(damage @ Error::Damaged { .. }) => self.mend(damage, spec, options, &mut history),
            Err(error) => Err(error),
        }
    }

    /// A table in place of one that has turned out damaged.
    fn replace(
        &self,
        damaged: &Arc<OpenTable>,
        damage: Error,
        spec: &TableSpec,
        options: &Options,
    ) -> Result<Arc<OpenTable>, Error> {
        let mut history = self.wait_for_turn(options)?;
        match self.current() {
            // Another thread has mended it meanwhile.
            Some(table) if !Arc::ptr_eq(&table, damaged) => Ok(table),
            _ => self.mend(damage, spec, options, &mut history),
        }
    }

    fn mend(
        &self,
        damage: Error,
        spec: &TableSpec,
        options: &Options,
        history: &mut History,
    ) -> Result<Arc<OpenTable>, Error> {
        let may_build = !options.no_build || spec.bundled().is_some();
        if history.was_mended || !may_build {
            return Err(damage);
        }
        options.tell(Event::Mending { cause: &damage });
        let bytes = fetch(spec, options, Existing::Replace)?;
        history.was_mended = true;
        Ok(self.keep(OpenTable::new(Arc::new(bytes))))
    }

    fn keep(&self, table: OpenTable) -> Arc<OpenTable> {
        lock(&self.table).insert(Arc::new(table)).clone()
    }

    /// Takes the lock on loading. It polls, so that the caller can stop the wait.
    fn wait_for_turn(&self, options: &Options) -> Result<MutexGuard<'_, History>, Error> {
        loop {
            match self.loading.try_lock() {
                Ok(history) => return Ok(history),
                Err(TryLockError::Poisoned(poisoned)) => return Ok(poisoned.into_inner()),
                Err(TryLockError::WouldBlock) if options.is_stopped() => {
                    return Err(Error::Stopped);
                }
                Err(TryLockError::WouldBlock) => thread::sleep(POLL_INTERVAL),
            }
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
