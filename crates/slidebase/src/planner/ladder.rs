//! An exact search that starts with the cheapest bounds, and climbs to stronger ones as its nodes mount.

use std::time::Instant;

use slidebase_core::{
    limits::{MAX_PROVED_CELLS, MAX_SEARCHED_STEPS},
    patterns::Reading,
    search::{LinearConflict, LongTrail, Rounds},
};

use super::{shelf::Which, tablebase::Tablebase};
use crate::{
    Effort, Error, Grid,
    catalog::TableSpec,
    search::{Draft, Guidance, Hunt, Pacer, Paths, Progress, Searcher},
};

/// One source of bounds.
#[derive(Clone, Copy)]
struct Rung {
    /// With none, the bound is Manhattan distance with linear conflicts.
    table: Option<Which>,
    /// The nodes after which it is left.
    nodes: u64,
}

pub struct Ladder<'a> {
    tablebase: &'a Tablebase,
    start: &'a Grid,
    lines: LinearConflict,
    /// The current one last.
    rungs: Vec<Rung>,
    /// The start, as the current rung has read it.
    reading: Option<Reading>,
    pacer: Pacer,
    /// On this rung.
    nodes: u64,
    progress: Progress,
    deadline: Option<Instant>,
    /// The first table that was reached, and its bound for the start.
    first: Option<(Which, usize)>,
    draft: Option<Draft>,
}

impl<'a> Ladder<'a> {
    pub fn new(tablebase: &'a Tablebase, start: &'a Grid, goal: &Grid) -> Result<Self, Error> {
        let tables: Vec<_> = match tablebase.shelf.given() {
            Some(_) => vec![Which::Given],
            None => TableSpec::exact(goal, &tablebase.options)?.map(Which::Stored).collect(),
        };
        let rung = |table: Option<&Which>, nodes| Rung { table: table.copied(), nodes };
        let mut rungs = match (goal.size().cells(), &tables[..]) {
            _ if goal.size().fits_board() => vec![rung(tables.first(), u64::MAX)],
            (..=MAX_PROVED_CELLS, [small, large]) => {
                // A table that has yet to be built must be worth the wait.
                let nodes = if tablebase.is_at_hand(large) { 200_000 } else { 40_000_000 };
                vec![rung(None, 200_000), rung(Some(small), nodes), rung(Some(large), u64::MAX)]
            }
            (..=MAX_PROVED_CELLS, _) => vec![rung(None, 200_000), rung(tables.first(), u64::MAX)],
            (_, []) => vec![rung(None, 12_000_000)],
            (_, _) => vec![rung(None, 3_000_000), rung(tables.first(), 5_000_000)],
        };
        rungs.reverse();
        let (lines, pacer, deadline) =
            (LinearConflict::new(goal), Pacer::new(&tablebase.options), tablebase.deadline());
        Ok(Self {
            tablebase,
            start,
            lines,
            rungs,
            reading: None,
            pacer,
            nodes: 0,
            progress: Progress::default(),
            deadline,

            first: None,
            draft: None,
        })
    }

    /// Runs `work` with the current rung's bounds. The time that they take to open does not count.
    fn with_guidance<T>(
        &mut self,
        mut work: impl FnMut(&mut Self, Guidance<'_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let (tablebase, lines) = (self.tablebase, self.lines.clone());
        let Some(table) = self.rungs.last().and_then(|rung| rung.table) else {
            return work(self, Guidance::Lines(&lines));
        };
        let mut asked = self.deadline.map(|_| Instant::now());
        let outcome = tablebase.with_bounds(&table, lines.goal(), |bounds| {
            let waited = asked.take().map(|asked| asked.elapsed()).unwrap_or_default();
            self.deadline = self.deadline.map(|deadline| deadline + waited);
            let reading = self.reading.take().map_or_else(|| bounds.read(self.start), Ok)?;
            let outcome = work(self, Guidance::Patterns(bounds.knowing(Some(&reading))))?;
            self.reading = Some(reading);
            Ok(outcome)
        });
        match outcome {
            // The table below may be all that there is.
            Err(Error::Missing { .. }) if self.first.is_some_and(|first| first.0 != table) => {
                self.rungs = vec![Rung { table: self.first.map(|first| first.0), nodes: u64::MAX }];
                self.with_guidance(work)
            }
            outcome => outcome,
        }
    }

    /// Looks for a quick path from the start, as hard as the round of this length is worth. That depends
    /// on the board alone, so the same path is given whatever the threads and the tables on disk.
    fn improve_draft(&mut self, length: usize) -> Result<(), Error> {
        let Some((table, first_bound)) = self.first else { return Ok(()) };
        let size = self.start.size();
        let effort = match length.saturating_sub(first_bound) {
            ..8 => return Ok(()),
            // There it only gives the upper bound of a long search.
            _ if size.fits_board() && self.progress.nodes < Progress::INTERVAL / 4 => return Ok(()),
            _ if size.fits_board() || size.cells() > MAX_PROVED_CELLS => 2,
            gap => (gap as u32 / 2).saturating_sub(2).clamp(2, 8),
        };
        let (effort, goal, options) =
            (Effort::new(effort)?, self.lines.goal(), self.tablebase.until(self.deadline));
        let draft = self.draft.take().map_or_else(|| Draft::new(self.start, goal, &options), Ok)?;
        let draft = self.draft.insert(draft);
        while let Some(next) = draft.next_effort(effort) {
            self.tablebase.with_bounds(&table, goal, |bounds| {
                draft.improve(next, [Some(bounds); 2], &options)
            })?;
        }
        Ok(())
    }

    /// One round on the current rung. If it ends early, the answer says where.
    fn hunt(
        &mut self,
        board: &Grid,
        length: usize,
        wanted: Paths,
        resume: LongTrail,
    ) -> Result<Result<Vec<LongTrail>, LongTrail>, Error> {
        self.with_guidance(|ladder, guidance| {
            let (options, rung) =
                (ladder.tablebase.until(ladder.deadline), ladder.rungs[ladder.rungs.len() - 1]);
            let (left, watch) = (
                rung.nodes.saturating_sub(ladder.nodes),
                ladder.progress.watcher(&options, ladder.draft.as_ref().map(Draft::len)),
            );
            let pause = |own: u64| watch(own) || own >= left;
            let hunt = Hunt { wanted, resume, ..Hunt::new(board, length, &pause) };
            // Where running out of nodes changes the answer, their count must never vary.
            let may_vary = rung.table.is_some() && board.size().cells() <= MAX_PROVED_CELLS;
            let catch = if may_vary {
                ladder.pacer.run(hunt, guidance)
            } else {
                Pacer::run_plain(hunt, guidance)
            }?;
            ladder.nodes += catch.nodes;
            ladder.progress.nodes += catch.nodes;
            match catch.paused {
                Some(_) if options.is_stopped() => Err(Error::Stopped),
                Some(trail) => Ok(Err(trail)),
                None => Ok(Ok(catch.paths)),
            }
        })
    }

    fn climb(&mut self) -> Result<(), Error> {
        self.rungs.pop();
        (self.nodes, self.reading) = (0, None);
        if self.rungs.is_empty() {
            let (at_least, at_most) = self.bounds()?;
            return Err(Error::TooHard { at_least, at_most });
        }
        self.at_least(self.start).map(drop)
    }

    /// The bounds so far, for an error.
    fn bounds(&mut self) -> Result<(usize, usize), Error> {
        let draft = self.draft.take().map_or_else(
            || Draft::new(self.start, self.lines.goal(), &self.tablebase.options),
            Ok,
        )?;
        Ok((self.progress.at_least.max(draft.at_least), draft.len()))
    }

    fn round(
        &mut self,
        board: &Grid,
        length: usize,
        wanted: Paths,
    ) -> Result<Vec<LongTrail>, Error> {
        let mut resume = LongTrail::EMPTY;
        loop {
            if board == self.start {
                self.progress.at_least = self.progress.at_least.max(length);
                self.improve_draft(length)?;
            }
            // Above 16 cells any path will do, and this one spares the last and dearest round.
            let may_serve =
                board == self.start && wanted == Paths::First && !board.size().fits_board();
            if let Some(draft) = self.draft.as_ref().filter(|it| may_serve && it.len() == length) {
                return Ok(vec![draft.steps().collect()]);
            }
            if length <= MAX_SEARCHED_STEPS {
                match self.hunt(board, length, wanted, resume)? {
                    Ok(paths) => return Ok(paths),
                    Err(trail) if wanted == Paths::First => resume = trail,
                    Err(_) => {}
                }
            }
            self.climb()?;
        }
    }
}

impl Rounds for Ladder<'_> {
    type Error = Error;

    fn at_least(&mut self, board: &Grid) -> Result<usize, Error> {
        let bound = self.with_guidance(|_, guidance| Ok(guidance.at_least(board)?))?;
        self.first = self.first.or(self.rungs.last().and_then(|rung| Some((rung.table?, bound))));
        self.progress.at_least = self.progress.at_least.max(bound);
        Ok(bound)
    }

    fn path_of(&mut self, board: &Grid, length: usize) -> Result<Option<LongTrail>, Error> {
        Ok(self.paths_of(board, length, Paths::First)?.pop())
    }
}

impl Searcher for Ladder<'_> {
    fn paths_of(
        &mut self,
        board: &Grid,
        length: usize,
        wanted: Paths,
    ) -> Result<Vec<LongTrail>, Error> {
        match self.round(board, length, wanted) {
            Err(Error::Stopped)
                if !self.tablebase.options.is_stopped() && self.deadline.is_some() =>
            {
                let (at_least, at_most) = self.bounds()?;
                Err(Error::TimedOut { at_least, at_most: Some(at_most) })
            }
            outcome => outcome,
        }
    }
}
