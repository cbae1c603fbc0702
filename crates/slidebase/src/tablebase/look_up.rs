//! Answers from a table of every board, whichever kind it is.

use std::ops::RangeInclusive;

use slidebase_core::{format::UNREACHED, search::ClassBounds};

use super::Tablebase;
use crate::{
    AnyBoard, Board, Error, Grid, Solution, Solver, TableError,
    goal::SizedGoal,
    method::CompleteTable,
    packed::count_at,
    tables::{ClassTable, TableId},
};

impl Tablebase {
    /// The distance of each of some boards of the table's size.
    pub(crate) fn look_up_distances<B: AnyBoard>(
        &self,
        table: &CompleteTable,
        boards: &[B],
    ) -> Result<Vec<Option<u32>>, Error> {
        match table {
            CompleteTable::Packed { id, goal } => {
                self.ask_packed(id, *goal, boards, Solver::distances)
            }
            CompleteTable::Classes(table) => self.class_bounds(table, boards),
        }
    }

    /// A shortest path for each of some boards of the table's size.
    pub(crate) fn look_up_solutions<B: AnyBoard>(
        &self,
        table: &CompleteTable,
        boards: &[B],
    ) -> Result<Vec<Option<Solution>>, Error> {
        match table {
            CompleteTable::Packed { id, goal } => {
                let paths = self.ask_packed(id, *goal, boards, Solver::solutions)?;
                Ok(paths.into_iter().map(|path| path.map(Solution::from)).collect())
            }
            CompleteTable::Classes(table) => self.ask_classes(table, boards, |bounds, boards| {
                bounds.lookup.paths(bounds.entries, boards)
            }),
        }
    }

    pub(crate) fn look_up_distance(
        &self,
        table: &CompleteTable,
        board: Grid,
    ) -> Result<Option<u32>, Error> {
        Ok(self.look_up_distances(table, &[board])?.pop().flatten())
    }

    pub(crate) fn look_up_solution(
        &self,
        table: &CompleteTable,
        board: Grid,
    ) -> Result<Option<Solution>, Error> {
        Ok(self.look_up_solutions(table, &[board])?.pop().flatten())
    }

    /// What a table of classes has for each board: a lower bound, or if it is complete the distance.
    pub(super) fn class_bounds<B: AnyBoard>(
        &self,
        table: &ClassTable,
        boards: &[B],
    ) -> Result<Vec<Option<u32>>, Error> {
        self.ask_classes(table, boards, |bounds, boards| {
            boards.iter().map(|board| Ok(bounds.at_least(board)? as u32)).collect()
        })
    }

    /// Runs `work` with a solver on a table of distinct tiles.
    pub(super) fn with_solver<T>(
        &self,
        id: &TableId,
        goal: Board,
        work: impl Fn(&Solver) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.tables()
            .with(id, |table| work(&Solver::new(table.clone(), goal, self.options.clone())?))
    }

    /// Asks a solver about some boards. If none is solvable, no table is opened.
    pub(super) fn ask_packed<B: AnyBoard, T: Clone>(
        &self,
        id: &TableId,
        goal: Board,
        boards: &[B],
        ask: impl Fn(&Solver, &[Board]) -> Result<Vec<Option<T>>, Error>,
    ) -> Result<Vec<Option<T>>, Error> {
        let boards = B::pack(boards)?;
        if !boards.iter().any(|board| board.can_reach(goal)) {
            return Ok(vec![None; boards.len()]);
        }
        self.with_solver(id, goal, |solver| ask(solver, &boards))
    }

    /// Asks a table of classes about those boards that are solvable. If none is, it is not opened.
    fn ask_classes<B: AnyBoard, T>(
        &self,
        table: &ClassTable,
        boards: &[B],
        ask: impl Fn(ClassBounds<'_>, &[Grid]) -> Result<Vec<T>, TableError>,
    ) -> Result<Vec<Option<T>>, Error> {
        let goal = SizedGoal::Alike(table.target.into());
        let mut solvable = Vec::with_capacity(boards.len());
        let mut places = Vec::with_capacity(boards.len());
        for (place, &board) in boards.iter().enumerate() {
            let board = board.into();
            if goal.is_reached_from(&board)? {
                solvable.push(board);
                places.push(place);
            }
        }
        let mut answers: Vec<_> = boards.iter().map(|_| None).collect();
        if solvable.is_empty() {
            return Ok(answers);
        }
        let found = self.tables().with_classes(table, |bounds, _| Ok(ask(bounds, &solvable)?))?;
        for (place, answer) in places.into_iter().zip(found) {
            answers[place] = Some(answer);
        }
        Ok(answers)
    }
}

/// A complete table's boards, by their distance. Boards that differ only in alike tiles share an entry.
pub struct Layers<'a> {
    pub tablebase: &'a Tablebase,
    pub table: &'a CompleteTable,
}

impl Layers<'_> {
    /// The number of entries at each distance, from 0 to the greatest.
    pub fn counts(&self) -> Result<Vec<u32>, Error> {
        self.tablebase.tables().with(&self.table.id(), |open| {
            match self.table {
                CompleteTable::Packed { goal, .. } => drop(open.engine(*goal)?),
                CompleteTable::Classes(table) => drop(open.class_lookup(&table.target)?),
            }
            Ok(open.bytes.contents().counts().ok_or(TableError::Entries)?.to_vec())
        })
    }

    /// The entries at these distances, in ascending order.
    pub fn entries_at(&self, distances: &RangeInclusive<u32>) -> Result<Vec<usize>, Error> {
        let table = match self.table {
            CompleteTable::Packed { id, goal } => {
                return self
                    .tablebase
                    .with_solver(id, *goal, |solver| solver.entries_at(distances));
            }
            CompleteTable::Classes(table) => table,
        };
        self.tablebase.tables().with_classes(table, |bounds, header| {
            let expected = count_at(header.counts(), distances);
            let bytes = bounds.entries.bytes(0..header.payload_bytes())?;
            let is_wanted = |&entry: &usize| {
                bytes[entry] != UNREACHED && distances.contains(&bytes[entry].into())
            };
            let found: Vec<_> = (0..bytes.len()).filter(is_wanted).take(expected + 1).collect();
            if found.len() == expected { Ok(found) } else { Err(TableError::Entries.into()) }
        })
    }

    /// A board of an entry. `choose(n)` picks among `n` tiles that are alike.
    pub fn board(
        &self,
        entry: usize,
        mut choose: impl FnMut(usize) -> usize,
    ) -> Result<Grid, Error> {
        match self.table {
            CompleteTable::Packed { id, goal } => self.tablebase.with_solver(id, *goal, |solver| {
                Ok(solver.lookup("listing boards")?.index().board(entry).into())
            }),
            CompleteTable::Classes(table) => self
                .tablebase
                .tables()
                .with_classes(table, |bounds, _| Ok(bounds.lookup.board(entry, &mut choose))),
        }
    }
}
