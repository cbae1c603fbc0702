use core::fmt;

use crate::{
    Board, Grid, Hint, Metric, Path, QueryError, TableError, TableInfo,
    engine::Engine,
    format::Entries,
    patterns::Bounds,
    search::{
        best_moves,
        without_allocator::{path_within, shortest_path},
    },
};

/// A table of up to 16 cells in borrowed bytes. It needs no `std`, no allocator and no alignment.
///
/// The bytes are those of an uncompressed table file, usually from `include_bytes!`.
///
/// ```
/// # use slidebase_core as slidebase;
/// # let bytes = include_bytes!("../../slidebase/tests/golden/v1-compact.slide");
/// let table = slidebase::Table::from_bytes(bytes)?;
/// assert_eq!(table.goal().to_string(), "3 0 7 1/5 2 6 4");
/// assert_eq!(table.distance("0 3 7 1/5 2 6 4".parse()?)?, Some(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Table<'a> {
    entries: Entries<'a>,
    engine: Engine,
}

impl<'a> Table<'a> {
    /// Opens a table for the goal that it was built for, checking all of its checksums.
    pub fn from_bytes(bytes: &'a [u8]) -> Result<Self, TableError> {
        let header = Entries::header(bytes)?;
        let entries = Entries::new(bytes, header.payload(), &[]);
        entries.check_all()?;
        let info = TableInfo::new(header)?;
        let engine = Engine::new(info.header(), info.goal()).map_err(|_| TableError::Header)?;
        Ok(Self { entries, engine })
    }

    /// The same table for another goal: its own goal mirrored, turned or with the tiles renamed.
    pub fn for_goal(&self, goal: Board) -> Result<Self, QueryError> {
        Ok(Self { entries: self.entries, engine: Engine::new(self.engine.info().header(), goal)? })
    }

    /// The goal that answers lead to.
    pub fn goal(&self) -> Board {
        self.engine.goal()
    }

    /// What the table's header says.
    pub fn info(&self) -> TableInfo {
        self.engine.info().clone()
    }

    /// The fewest moves from `board` to the goal, or `None` if it is unsolvable.
    #[inline]
    pub fn distance(&self, board: Board) -> Result<Option<u32>, QueryError> {
        match self.engine.peek(|| self.entries, board) {
            Some(distance) => Ok(distance),
            None => self.work_out_distance(board),
        }
    }

    /// A shortest path from `board` to the goal, or `None` if it is unsolvable.
    #[inline]
    pub fn solve(&self, board: Board) -> Result<Option<Path>, QueryError> {
        match self.engine.admit(board)? {
            Some(lookup) => lookup.solve(self.entries, board),
            None => self.search(board, |bounds, board| Ok(shortest_path(bounds, board)?.path())),
        }
    }

    /// The best next moves from `board`, or `None` if it is unsolvable.
    pub fn hint(&self, board: Board) -> Result<Option<Hint>, QueryError> {
        match self.engine.admit(board)? {
            Some(lookup) => lookup.hint(self.entries, board),
            None => self.search(board, search_best_moves),
        }
    }

    #[inline(never)]
    fn work_out_distance(&self, board: Board) -> Result<Option<u32>, QueryError> {
        match self.engine.admit(board)? {
            Some(lookup) => lookup.distance(self.entries, board),
            None => Ok(self.solve(board)?.map(|path| path.len() as u32)),
        }
    }

    #[inline(never)]
    fn search<T>(
        &self,
        board: Board,
        question: fn(Bounds<'_>, &Grid) -> Result<T, TableError>,
    ) -> Result<Option<T>, QueryError> {
        if !board.can_reach(self.goal()) {
            return Ok(None);
        }
        let views = self.engine.views();
        let bounds = Bounds::new(&views, self.entries)?;
        Ok(Some(question(bounds, &board.into())?))
    }
}

fn search_best_moves(bounds: Bounds<'_>, board: &Grid) -> Result<Hint, TableError> {
    let shortest = shortest_path(bounds, board)?;
    let has_path = |next: &Grid, length| Ok(path_within(bounds, next, length)?.is_some());
    best_moves(board, &shortest, Metric::Stm, has_path)
}

impl fmt::Debug for Table<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table")
            .field("goal", &self.goal())
            .field("layout", &self.engine.info().layout())
            .finish_non_exhaustive()
    }
}
