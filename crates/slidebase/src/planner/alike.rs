//! The questions that a table of classes answers: those of a goal with alike tiles, and those in
//! multi-tile moves from 13 to 16 cells.

use std::ops::RangeInclusive;

use slidebase_core::{
    classes::ClassLookup, limits::MAX_COMPLETE_CELLS, puzzle::Target, search::ByClasses,
};

use super::{
    shelf::{Open, Which},
    tablebase::Tablebase,
};
use crate::{
    AnyBoard, Effort, Error, Grid, Layout, Metric, Size, Solution, TableError,
    catalog::TableSpec,
    search::{Guidance, OneTable},
};

impl Tablebase {
    /// The target for boards of this size, if a table of classes answers them.
    pub(crate) fn target_at(&self, size: Size) -> Result<Option<Target>, Error> {
        let needs_classes = match self.shelf.given() {
            Some(given) => given.image.header().layout == Layout::Classes,
            None => {
                self.metric() == Metric::Mtm
                    && size.cells() > MAX_COMPLETE_CELLS
                    && size.fits_board()
            }
        };
        match self.goal.target(size)?.filter(|target| !target.is_one_board()) {
            None if needs_classes => Ok(Some(Target::reading(self.goal_at(size)?))),
            target => Ok(target),
        }
    }

    fn table_for(&self, target: &Target) -> Which {
        self.shelf.given().map_or_else(
            || Which::Stored(TableSpec::for_target(target, &self.options)),
            |_| Which::Given,
        )
    }

    /// Whether the target's table has every board's distance.
    pub(crate) fn is_complete_for(&self, target: &Target) -> bool {
        let stored = match self.table_for(target) {
            Which::Stored(spec) => spec.classes(),
            Which::Given => {
                self.shelf.given().and_then(|given| Some(given.image.header().classes?[1]))
            }
        };
        stored.is_some_and(|stored| ClassLookup::is_whole(&target.classes, &stored))
    }

    /// Runs `work` with a target's table.
    pub(crate) fn with_classes<T>(
        &self,
        target: &Target,
        mut work: impl FnMut(ByClasses<'_>, &Open) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.shelf.with(&self.table_for(target), &self.options, |open| {
            work(ByClasses { lookup: &*open.lookup(target)?, entries: open.image.entries() }, open)
        })
    }

    /// Asks a search about a solvable board.
    pub(super) fn search_classes<T>(
        &self,
        target: &Target,
        board: &Grid,
        question: impl Fn(&mut OneTable<'_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.with_classes(target, |guide, _| {
            let deadline = self.deadline();
            let options = self.until(deadline);
            let mut search = OneTable::new(Guidance::Classes(guide), &options);
            match question(&mut search) {
                Err(Error::Stopped) if deadline.is_some() && !self.options.is_stopped() => {
                    let quick = target
                        .is_one_board()
                        .then(|| self.quick(Effort::LEAST).solve(*board))
                        .transpose()?;
                    Err(Error::TimedOut {
                        at_least: search.progress.at_least,
                        at_most: quick.flatten().map(|path| path.len()),
                    })
                }
                outcome => outcome,
            }
        })
    }

    /// Asks a complete table about those that are solvable, of some boards of the target's size.
    pub(super) fn ask_classes<B: AnyBoard, T>(
        &self,
        target: &Target,
        boards: &[B],
        ask: impl Fn(ByClasses<'_>, &[Grid]) -> Result<Vec<T>, TableError>,
    ) -> Result<Vec<Option<T>>, Error> {
        let mut solvable: Vec<Grid> = Vec::with_capacity(boards.len());
        let admit = |&board: &B| {
            let board = board.into();
            target.admit(&board)?;
            let is_solvable = target.is_reached_from(&board);
            solvable.extend(is_solvable.then_some(board));
            Ok(is_solvable)
        };
        let flags = boards.iter().map(admit).collect::<Result<Vec<_>, Error>>()?;
        let answers = if solvable.is_empty() {
            Vec::new()
        } else {
            self.with_classes(target, |guide, _| Ok(ask(guide, &solvable)?))?
        };
        let mut answers = answers.into_iter();
        Ok(flags
            .into_iter()
            .map(|is_solvable| is_solvable.then(|| answers.next()).flatten())
            .collect())
    }

    /// The entries of a complete table at these distances, unless they are more than `most`.
    pub(crate) fn class_entries(
        &self,
        target: &Target,
        distances: &RangeInclusive<u32>,
        most: usize,
    ) -> Result<Result<Vec<usize>, usize>, Error> {
        self.with_classes(target, |guide, open| {
            let (header, is_wanted) =
                (open.image.header(), |distance: u32| distances.contains(&distance));
            let count =
                (0..).zip(header.counts).filter(|it| is_wanted(it.0)).map(|it| it.1 as usize).sum();
            if count > most {
                return Ok(Err(count));
            }
            let entries = guide.entries.bytes(0..header.payload_bytes())?.iter().enumerate();
            let found: Vec<_> = entries
                .filter(|&(_, &entry)| entry != u8::MAX && is_wanted(entry.into()))
                .map(|it| it.0)
                .take(count + 1)
                .collect();
            if found.len() == count { Ok(Ok(found)) } else { Err(TableError::Entries.into()) }
        })
    }
}

pub(super) fn distances(guide: ByClasses<'_>, boards: &[Grid]) -> Result<Vec<u32>, TableError> {
    boards.iter().map(|board| Ok(guide.lookup.at_least(guide.entries, board)? as u32)).collect()
}

pub(super) fn paths(guide: ByClasses<'_>, boards: &[Grid]) -> Result<Vec<Solution>, TableError> {
    guide.lookup.paths(guide.entries, boards)
}
