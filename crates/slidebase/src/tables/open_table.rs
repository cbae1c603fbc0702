//! An open table, with what has been worked out from it for each goal.

use std::sync::{Arc, Mutex, PoisonError};

use slidebase_core::{
    classes::ClassLookup,
    complete::Lookup,
    index::{Frame, Shape},
    patterns::Views,
    puzzle::Puzzle,
};

use super::{files::TableBytes, packed::PackedTable};
use crate::{Board, Error, Grid, refusal::Refusal};

/// Goals whose look-ups or views are kept. A file of pairs may have a new one on every line.
const MOST_GOALS: usize = 16;

pub struct OpenTable {
    pub bytes: Arc<TableBytes>,
    lookups: ByGoal<Board, Lookup>,
    views: ByGoal<Grid, Views>,
    class_lookups: ByGoal<Puzzle, ClassLookup>,
}

impl OpenTable {
    pub fn new(bytes: Arc<TableBytes>) -> Self {
        Self {
            bytes,
            lookups: ByGoal::default(),
            views: ByGoal::default(),
            class_lookups: ByGoal::default(),
        }
    }

    /// A full or compact table, as one goal reads it.
    pub fn packed(&self, goal: Board) -> Result<PackedTable, Error> {
        let lookup = self.lookups.get_or_make(&goal, || {
            self.check_shape(&goal.into())?;
            Ok(Lookup::new(self.bytes.header(), Frame::new(goal)))
        })?;
        Ok(PackedTable { bytes: self.bytes.clone(), lookup, goal })
    }

    /// A pattern table's views of a goal.
    pub fn views(&self, goal: &Grid) -> Result<Arc<Views>, Error> {
        self.views.get_or_make(goal, || {
            self.check_shape(goal)?;
            Ok(Views::new(self.bytes.header(), goal))
        })
    }

    /// A table of classes, as a puzzle sees it.
    pub fn class_lookup(&self, puzzle: &Puzzle) -> Result<Arc<ClassLookup>, Error> {
        self.class_lookups.get_or_make(puzzle, || {
            let stored = self.bytes.header().stored_classes();
            let lookup = stored.and_then(|stored| ClassLookup::new(puzzle, stored));
            lookup.ok_or_else(|| self.cannot_serve(puzzle.to_string()))
        })
    }

    fn check_shape(&self, goal: &Grid) -> Result<(), Error> {
        let header = self.bytes.header();
        if Shape::of(goal) == header.shape() {
            return Ok(());
        }
        match (Board::try_from(header.goal), Board::try_from(*goal)) {
            (Ok(built_for), Ok(wanted)) => Err(Error::WrongGoal { path: None, built_for, wanted }),
            _ => Err(self.cannot_serve(goal.to_string())),
        }
    }

    fn cannot_serve(&self, asked: String) -> Error {
        Refusal::TableGoal { asked, table: self.bytes.header().puzzle().to_string() }.into()
    }
}

/// Something that is worked out for each goal, kept for the latest goals.
struct ByGoal<G, T>(Mutex<Vec<(G, Arc<T>)>>);

impl<G, T> Default for ByGoal<G, T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<G: Copy + PartialEq, T> ByGoal<G, T> {
    fn get_or_make(
        &self,
        goal: &G,
        make: impl FnOnce() -> Result<T, Error>,
    ) -> Result<Arc<T>, Error> {
        let lock = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, known)) = lock().iter().find(|(known_goal, _)| known_goal == goal) {
            return Ok(known.clone());
        }
        let made = Arc::new(make()?);
        let mut kept = lock();
        kept.truncate(MOST_GOALS - 1);
        kept.insert(0, (*goal, made.clone()));
        Ok(made)
    }
}
