use core::fmt;

use crate::{
    Board, Hint, Path, QueryError, TableError, TableInfo,
    engine::Engine,
    format::{Entries, Header},
    search::Serial,
};

const UNSTOPPED: Serial<'static> = Serial(&|| false);

/// A table in borrowed bytes. It needs no `std`, no allocator and no alignment.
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
    header: Header,
    entries: Entries<'a>,
    engine: Engine,
}

impl<'a> Table<'a> {
    /// Opens a table for the goal that it was built for, checking all of its checksums.
    pub fn from_bytes(bytes: &'a [u8]) -> Result<Self, TableError> {
        let header = Entries::header(bytes)?;
        let entries = Entries::new(bytes, header.payload_bytes(), &[]);
        entries.check_all()?;
        let engine = Engine::new(&header, header.goal).map_err(|_| TableError::Header)?;
        Ok(Self { header, entries, engine })
    }

    /// The same table for another goal: its own goal mirrored, turned or with the tiles renamed.
    pub fn for_goal(&self, goal: Board) -> Result<Self, QueryError> {
        Ok(Self {
            header: self.header.clone(),
            entries: self.entries,
            engine: Engine::new(&self.header, goal)?,
        })
    }

    /// The goal that answers lead to.
    pub fn goal(&self) -> Board {
        self.engine.goal()
    }

    /// What the table's header says.
    pub fn info(&self) -> TableInfo {
        TableInfo::new(self.header.clone())
    }

    /// The fewest moves from `board` to the goal, or `None` if it is unsolvable.
    #[inline]
    pub fn distance(&self, board: Board) -> Result<Option<u32>, QueryError> {
        self.engine
            .peek(|| self.entries, board)
            .map_or_else(|| self.engine.distance(self.entries, board, &UNSTOPPED), Ok)
    }

    /// A shortest path from `board` to the goal, or `None` if it is unsolvable.
    #[inline]
    pub fn solve(&self, board: Board) -> Result<Option<Path>, QueryError> {
        self.engine.solve(self.entries, board, &UNSTOPPED)
    }

    /// The best next moves from `board`, or `None` if it is unsolvable.
    pub fn hint(&self, board: Board) -> Result<Option<Hint>, QueryError> {
        self.engine.hint(self.entries, board, &UNSTOPPED)
    }
}

impl fmt::Debug for Table<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table")
            .field("goal", &self.goal())
            .field("layout", &self.header.layout)
            .finish_non_exhaustive()
    }
}
