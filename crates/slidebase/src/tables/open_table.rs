//! An open table, with what has been worked out from it for each goal.

use std::sync::{Arc, Mutex, PoisonError};

use slidebase_core::{
    classes::ClassLookup, engine::Engine, index::Shape, patterns::Views, puzzle::Target,
};

use crate::{Board, Error, Grid, refusal::Refusal, tables::files::TableBytes};

/// Goals whose look-ups or views are kept. A file of pairs may have a new one on every line.
const MOST_GOALS: usize = 16;

pub struct OpenTable {
    pub bytes: Arc<TableBytes>,
    engines: ByGoal<Board, Engine>,
    views: ByGoal<Grid, Views>,
    class_lookups: ByGoal<Target, ClassLookup>,
    /// Small tables of the same puzzle, whose parents suit another goal than this one's do.
    siblings: ByGoal<Board, Self>,
}

impl OpenTable {
    pub fn new(bytes: Arc<TableBytes>) -> Self {
        Self {
            bytes,
            engines: ByGoal::default(),
            views: ByGoal::default(),
            class_lookups: ByGoal::default(),
            siblings: ByGoal::default(),
        }
    }

    /// The look-up for a packed goal.
    pub fn engine(&self, goal: Board) -> Result<Arc<Engine>, Error> {
        self.engines.get_or_make(&goal, || {
            Engine::new(self.bytes.header(), goal).map_err(|error| self.bytes.with_path(error))
        })
    }

    /// A pattern table's views of a goal.
    pub fn views(&self, goal: &Grid) -> Result<Arc<Views>, Error> {
        let header = self.bytes.header();
        self.views.get_or_make(goal, || {
            if Shape::of(goal) == header.shape() {
                return Ok(Views::new(header, goal));
            }
            match (Board::try_from(header.goal), Board::try_from(*goal)) {
                (Ok(built_for), Ok(wanted)) => {
                    Err(Error::WrongGoal { path: None, built_for, wanted })
                }
                _ => Err(self.cannot_serve(goal.to_string())),
            }
        })
    }

    /// A table of classes, as a target sees it.
    pub fn class_lookup(&self, target: &Target) -> Result<Arc<ClassLookup>, Error> {
        let header = self.bytes.header();
        self.class_lookups.get_or_make(target, || {
            let stored = header.stored_classes();
            let lookup = stored.and_then(|stored| ClassLookup::new(*target, stored, header.metric));
            lookup.ok_or_else(|| self.cannot_serve(target.to_string()))
        })
    }

    /// The table that `build` makes for a goal, which is kept with this one.
    pub fn sibling(
        &self,
        goal: Board,
        build: impl FnOnce() -> Result<TableBytes, Error>,
    ) -> Result<Arc<Self>, Error> {
        self.siblings.get_or_make(&goal, || Ok(Self::new(Arc::new(build()?))))
    }

    fn cannot_serve(&self, asked: String) -> Error {
        Refusal::TableGoal { asked, table: self.bytes.contents().goal_text().to_string() }.into()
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
