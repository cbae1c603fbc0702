//! The tables that are open. Each is opened when it is first needed, and mended at most once.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError, TryLockError},
    thread,
    time::Duration,
};

use super::{
    catalog::TableSpec,
    files::TableBytes,
    open_table::OpenTable,
    store::{Existing, fetch},
};
use crate::{Error, Event, Metric, Options, Size};

/// How long a thread sleeps between looks at a table that another thread is opening.
const POLL_INTERVAL: Duration = Duration::from_micros(200);

/// Names a table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TableId {
    /// The user's own, which is never mended.
    Given,
    /// One of the table directory's.
    Stored(TableSpec),
    /// One that is made in memory in a moment, even where building is forbidden.
    InMemory(TableSpec),
    /// Such a table of every board, whose parents suit the goals that have their blank in this cell.
    ForBlank { size: Size, blank: usize },
}

/// The open tables of a `Tablebase` and its clones.
#[derive(Default)]
pub struct TableCache {
    pub(super) given: Option<Arc<OpenTable>>,
    slots: Mutex<Vec<(TableId, Arc<Slot>)>>,
    /// The work that has been done at each size, in each metric.
    work: Mutex<HashMap<(Size, Metric), u64>>,
}

impl TableCache {
    /// A cache that answers from the user's table.
    pub fn with_given(table: Arc<OpenTable>) -> Self {
        Self { given: Some(table), ..Self::default() }
    }

    /// Counts some more work, and returns all that has been done.
    pub(super) fn add_work(&self, size: Size, metric: Metric, work: u64) -> u64 {
        let mut all = lock(&self.work);
        let done = all.entry((size, metric)).or_default();
        *done = done.saturating_add(work);
        *done
    }

    pub(super) fn slot(&self, id: TableId) -> Arc<Slot> {
        let mut slots = lock(&self.slots);
        if let Some((_, slot)) = slots.iter().find(|(known, _)| *known == id) {
            return slot.clone();
        }
        let slot = Arc::new(Slot::default());
        slots.push((id, slot.clone()));
        slot
    }
}

/// The place of one table.
#[derive(Default)]
pub(super) struct Slot {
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
    pub fn current(&self) -> Option<Arc<OpenTable>> {
        lock(&self.table).clone()
    }

    /// A stored table, which is opened, built or mended if it is not open yet.
    pub fn open(&self, spec: &TableSpec, options: &Options) -> Result<Arc<OpenTable>, Error> {
        self.load_once(options, |history| match fetch(spec, options, Existing::Use) {
            Err(damage @ Error::Damaged { .. }) => mend(damage, spec, options, history),
            outcome => outcome,
        })
    }

    /// A table that `make` builds in memory if it is not open yet.
    pub fn make(
        &self,
        options: &Options,
        make: impl FnOnce() -> Result<TableBytes, Error>,
    ) -> Result<Arc<OpenTable>, Error> {
        self.load_once(options, |_| make())
    }

    fn load_once(
        &self,
        options: &Options,
        load: impl FnOnce(&mut History) -> Result<TableBytes, Error>,
    ) -> Result<Arc<OpenTable>, Error> {
        if let Some(table) = self.current() {
            return Ok(table);
        }
        let mut history = self.wait_for_turn(options)?;
        // Another thread may have opened it meanwhile.
        match self.current() {
            Some(table) => Ok(table),
            None => Ok(self.keep(load(&mut history)?)),
        }
    }

    /// A table in place of one that has turned out damaged.
    pub fn replace(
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
            _ => Ok(self.keep(mend(damage, spec, options, &mut history)?)),
        }
    }

    fn keep(&self, bytes: TableBytes) -> Arc<OpenTable> {
        let table = Arc::new(OpenTable::new(Arc::new(bytes)));
        lock(&self.table).insert(table).clone()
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

/// Builds a damaged table anew, unless that is forbidden or has been tried.
fn mend(
    damage: Error,
    spec: &TableSpec,
    options: &Options,
    history: &mut History,
) -> Result<TableBytes, Error> {
    let may_build = !options.no_build || spec.bundled().is_some();
    if history.was_mended || !may_build {
        return Err(damage);
    }
    options.tell(Event::Mending { cause: &damage });
    let bytes = fetch(spec, options, Existing::Replace)?;
    history.was_mended = true;
    Ok(bytes)
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
