//! Answers from a table of every board, whichever kind it is.

use std::ops::RangeInclusive;

use slidebase_core::{format::UNREACHED, search::ClassBounds};

use super::{access::Tables, cache::TableId, catalog::Kind, packed::PackedTable};
use crate::{
    AnyBoard, Board, Error, Grid, Solution, TableError,
    planner::{CompleteTable, WORK_OF_A_COMPACT_LOOK_UP},
};

/// A complete table, for boards of its puzzle's size. Boards that differ only in alike tiles share an entry.
#[derive(Clone, Copy)]
pub struct LookUp<'a> {
    pub tables: Tables<'a>,
    pub table: CompleteTable,
}

impl LookUp<'_> {
    /// The distance of each board.
    pub fn distances<B: AnyBoard>(&self, boards: &[B]) -> Result<Vec<Option<u32>>, Error> {
        match self.table {
            CompleteTable::Packed(_) => self.ask_packed(boards, PackedTable::distances),
            CompleteTable::Classes(_) => self.ask_classes(boards, |bounds, boards| {
                boards.iter().map(|board| Ok(bounds.at_least(board)? as u32)).collect()
            }),
        }
    }

    /// A shortest path for each board.
    pub fn solutions<B: AnyBoard>(&self, boards: &[B]) -> Result<Vec<Option<Solution>>, Error> {
        match self.table {
            CompleteTable::Packed(_) => self.ask_packed(boards, PackedTable::paths),
            CompleteTable::Classes(_) => self
                .ask_classes(boards, |bounds, boards| bounds.lookup.paths(bounds.entries, boards)),
        }
    }

    /// The distance of a solvable board.
    pub fn distance(&self, board: Grid) -> Result<u32, Error> {
        Ok(self.distances(&[board])?.pop().flatten().ok_or(TableError::Entries)?)
    }

    /// A shortest path for a solvable board.
    pub fn solution(&self, board: Grid) -> Result<Solution, Error> {
        Ok(self.solutions(&[board])?.pop().flatten().ok_or(TableError::Entries)?)
    }

    /// The number of entries at each distance, from 0 to the greatest.
    pub fn counts(&self) -> Result<Vec<u32>, Error> {
        let contents = match self.table {
            CompleteTable::Packed(_) => self.with_packed(|table| Ok(table.bytes.contents()))?,
            CompleteTable::Classes(id) => {
                self.tables.with_classes(id, |_, header| Ok(header.contents()))?
            }
        };
        Ok(contents.counts().ok_or(TableError::Entries)?.to_vec())
    }

    /// The entries at these distances, in ascending order.
    pub fn entries_at(&self, distances: &RangeInclusive<u32>) -> Result<Vec<usize>, Error> {
        let as_counted = |found: Vec<usize>, counts: &[u32]| {
            let is_as_counted = found.len() == count_at(counts, distances);
            if is_as_counted { Ok(found) } else { Err(TableError::Entries.into()) }
        };
        match self.table {
            CompleteTable::Packed(_) => self.with_packed(|table| {
                let found = table.entries_at(distances, self.tables.options)?;
                as_counted(found, table.bytes.header().counts())
            }),
            CompleteTable::Classes(id) => self.tables.with_classes(id, |bounds, header| {
                let bytes = bounds.entries.bytes(0..header.payload_bytes())?;
                let is_wanted = |&entry: &usize| {
                    bytes[entry] != UNREACHED && distances.contains(&bytes[entry].into())
                };
                let most = count_at(header.counts(), distances) + 1;
                as_counted((0..bytes.len()).filter(is_wanted).take(most).collect(), header.counts())
            }),
        }
    }

    /// A board of an entry. `choose(n)` picks among `n` tiles that are alike.
    pub fn board(
        &self,
        entry: usize,
        mut choose: impl FnMut(usize) -> usize,
    ) -> Result<Grid, Error> {
        match self.table {
            CompleteTable::Packed(_) => {
                self.with_packed(|table| Ok(table.lookup.index().board(entry).into()))
            }
            CompleteTable::Classes(id) => self
                .tables
                .with_classes(id, |bounds, _| Ok(bounds.lookup.board(entry, &mut choose))),
        }
    }

    /// Runs `work` on a table of tiles that all differ.
    pub fn with_packed<T>(
        &self,
        mut work: impl FnMut(PackedTable) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let goal = self.packed_goal()?;
        self.count_look_ups(1);
        self.tables.with(self.table.id(), |table| work(table.packed(goal)?))
    }

    /// Asks such a table about some boards. If none is solvable, it is not opened.
    pub fn ask_packed<B: AnyBoard, T: Clone>(
        &self,
        boards: &[B],
        ask: impl Fn(&PackedTable, &[Board]) -> Result<Vec<Option<T>>, Error>,
    ) -> Result<Vec<Option<T>>, Error> {
        let boards = B::pack(boards)?;
        let goal = self.packed_goal()?;
        if !boards.iter().any(|board| board.can_reach(goal)) {
            return Ok(vec![None; boards.len()]);
        }
        self.count_look_ups(boards.len());
        self.with_packed(|table| ask(&table, &boards))
    }

    /// Look-ups in a compact table go towards the full one.
    fn count_look_ups(&self, count: usize) {
        if matches!(self.table.id(), TableId::Stored(spec) if spec.kind() == Some(Kind::Compact)) {
            self.tables.add_work(WORK_OF_A_COMPACT_LOOK_UP * count as u64);
        }
    }

    fn packed_goal(&self) -> Result<Board, Error> {
        Ok(Board::try_from(*self.tables.puzzle.example())?)
    }

    /// Asks a table of classes about those boards that are solvable. If none is, it is not opened.
    fn ask_classes<B: AnyBoard, T>(
        &self,
        boards: &[B],
        ask: impl Fn(ClassBounds<'_>, &[Grid]) -> Result<Vec<T>, TableError>,
    ) -> Result<Vec<Option<T>>, Error> {
        let mut solvable = Vec::with_capacity(boards.len());
        let mut places = Vec::with_capacity(boards.len());
        for (place, &board) in boards.iter().enumerate() {
            let board = board.into();
            if self.tables.puzzle.is_solvable(&board)? {
                solvable.push(board);
                places.push(place);
            }
        }
        let mut answers: Vec<_> = boards.iter().map(|_| None).collect();
        if solvable.is_empty() {
            return Ok(answers);
        }
        let found =
            self.tables.with_classes(self.table.id(), |bounds, _| Ok(ask(bounds, &solvable)?))?;
        for (place, answer) in places.into_iter().zip(found) {
            answers[place] = Some(answer);
        }
        Ok(answers)
    }
}

/// How many boards a header's counts put at these distances.
pub fn count_at(counts: &[u32], distances: &RangeInclusive<u32>) -> usize {
    let wanted = (0..).zip(counts).filter(|(distance, _)| distances.contains(distance));
    wanted.map(|(_, &count)| count as usize).sum()
}
