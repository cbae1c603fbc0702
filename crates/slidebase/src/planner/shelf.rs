//! The tables that are open. Each is opened when it is first needed, and mended once.

use std::{
    sync::{Arc, Mutex, MutexGuard, PoisonError, TryLockError},
    thread,
    time::Duration,
};

use slidebase_core::{classes::ClassLookup, index::Shape, patterns::Views, puzzle::Target};

use crate::{
    Board, Error, Event, Grid, Options, Solver, TableFile,
    catalog::TableSpec,
    files::TableBytes,
    store::{Existing, fetch},
};

/// Goals whose solvers or views are kept. A file of pairs may have a new one on every line.
const MOST_GOALS: usize = 16;

/// A table on the shelf.
#[derive(Clone, Copy, PartialEq, Eq)]
#[expect(clippy::large_enum_variant, reason = "a search has at most two")]
pub enum Which {
    Given,
    Stored(TableSpec),
}

#[derive(Default)]
pub struct Shelf {
    /// The user's own table, which serves in place of any other and is never mended.
    given: Option<Arc<Open>>,
    slots: Mutex<Vec<(TableSpec, Arc<Slot>)>>,
}

#[derive(Default)]
struct Slot {
    open: Mutex<Option<Arc<Open>>>,
    /// Held while the table is opened or built. It says whether that has been done to mend it.
    was_mended: Mutex<bool>,
}

/// An open table, with what has been worked out from it.
pub struct Open {
    pub image: Arc<TableBytes>,
    solvers: Mutex<Vec<Arc<Solver>>>,
    views: Mutex<Vec<Arc<Views>>>,
    class_lookups: Mutex<Vec<Arc<ClassLookup>>>,
}

impl Open {
    fn new(image: Arc<TableBytes>) -> Arc<Self> {
        Arc::new(Self {
            image,
            solvers: Mutex::default(),
            views: Mutex::default(),
            class_lookups: Mutex::default(),
        })
    }

    pub fn solver(&self, goal: Board, options: Options) -> Result<Solver, Error> {
        let make = || Solver::new(self.image.clone(), goal, Options::new()).map(Arc::new);
        let known = remembered(&self.solvers, |solver| solver.goal() == goal, make)?;
        Ok(Solver { options, ..(*known).clone() })
    }

    /// A table of classes, as a target sees it.
    pub fn lookup(&self, target: &Target) -> Result<Arc<ClassLookup>, Error> {
        let header = self.image.header();
        let make = || {
            let lookup = header
                .classes
                .and_then(|[_, stored]| ClassLookup::new(*target, stored, header.metric));
            let unfit = || {
                format!(
                    "the table is for the goal {}, and cannot serve {target}",
                    self.image.contents().goal_text()
                )
            };
            lookup.map(Arc::new).ok_or_else(|| Error::unsupported(unfit()))
        };
        remembered(&self.class_lookups, |lookup| lookup.target == *target, make)
    }

    /// A pattern table's views of a goal.
    pub fn views(&self, goal: &Grid) -> Result<Arc<Views>, Error> {
        let header = self.image.header();
        let make = || match (Board::try_from(header.goal), Board::try_from(*goal)) {
            _ if Shape::of(goal) == header.shape() => Ok(Arc::new(Views::new(header, goal))),
            (Ok(built_for), Ok(wanted)) => Err(Error::WrongGoal { path: None, built_for, wanted }),
            _ => Err(Error::unsupported(format!(
                "the table is for the goal {}, which no mirroring or renaming of tiles turns into {goal}",
                header.goal
            ))),
        };
        remembered(&self.views, |views| views.goal() == goal, make)
    }
}

fn remembered<T>(
    kept: &Mutex<Vec<Arc<T>>>,
    suits: impl Fn(&T) -> bool,
    make: impl FnOnce() -> Result<Arc<T>, Error>,
) -> Result<Arc<T>, Error> {
    if let Some(known) = lock(kept).iter().find(|known| suits(known)) {
        return Ok(known.clone());
    }
    let (made, mut kept) = (make()?, lock(kept));
    kept.truncate(MOST_GOALS - 1);
    kept.insert(0, made.clone());
    Ok(made)
}

impl Shelf {
    pub fn new(given: Option<TableFile>) -> Self {
        Self { given: given.map(|table| Open::new(table.image)), slots: Mutex::default() }
    }

    pub fn given(&self) -> Option<&Open> {
        self.given.as_deref()
    }

    /// Whether using this table would take no wait.
    pub fn is_open(&self, spec: &TableSpec) -> bool {
        lock(&self.slot(&spec.shared()).open).is_some()
    }

    /// Runs `work` on a table, and once more if it met damage that a rebuild has mended.
    pub fn with<T>(
        &self,
        which: &Which,
        options: &Options,
        mut work: impl FnMut(&Open) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut work = |open: &Open| work(open).map_err(|error| open.image.blame(error));
        let spec = &match (which, &self.given) {
            (Which::Stored(spec), _) => spec.shared(),
            (Which::Given, Some(given)) => return work(given),
            (Which::Given, None) => return Err(Error::unsupported("no table was given")),
        };
        let slot = self.slot(spec);
        let known = lock(&slot.open).clone();
        let open = known.map_or_else(|| slot.load(spec, options, None), Ok)?;
        match work(&open) {
            Err(damage @ Error::Damaged { .. }) => {
                work(&*slot.load(spec, options, Some((&open, damage)))?)
            }
            outcome => outcome,
        }
    }

    fn slot(&self, spec: &TableSpec) -> Arc<Slot> {
        let mut slots = lock(&self.slots);
        let place = slots.iter().position(|(known, _)| known == spec).unwrap_or_else(|| {
            slots.push((*spec, Arc::default()));
            slots.len() - 1
        });
        slots[place].1.clone()
    }
}

impl Slot {
    /// The table, other than the `damaged` one. Another thread may have got there first.
    fn load(
        &self,
        spec: &TableSpec,
        options: &Options,
        damaged: Option<(&Arc<Open>, Error)>,
    ) -> Result<Arc<Open>, Error> {
        let mut was_mended = self.wait_for_turn(options)?;
        let is_sound =
            |open: &Arc<Open>| damaged.as_ref().is_none_or(|it| !Arc::ptr_eq(it.0, open));
        if let Some(open) = lock(&self.open).clone().filter(is_sound) {
            return Ok(open);
        }
        let image =
            match damaged.map_or_else(|| fetch(spec, options, Existing::Use), |it| Err(it.1)) {
                Err(cause @ Error::Damaged { .. }) if !options.no_build && !*was_mended => {
                    options.tell(Event::Mending { cause: &cause });
                    fetch(spec, options, Existing::Replace).inspect(|_| *was_mended = true)
                }
                opened => opened,
            };
        Ok(lock(&self.open).insert(Open::new(Arc::new(image?))).clone())
    }

    /// Polls, so that the caller can stop it.
    fn wait_for_turn(&self, options: &Options) -> Result<MutexGuard<'_, bool>, Error> {
        loop {
            match self.was_mended.try_lock() {
                Ok(turn) => return Ok(turn),
                Err(TryLockError::Poisoned(turn)) => return Ok(turn.into_inner()),
                Err(TryLockError::WouldBlock) if options.is_stopped() => {
                    return Err(Error::Stopped);
                }
                Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_micros(200)),
            }
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
