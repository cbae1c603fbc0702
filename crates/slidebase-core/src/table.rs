use core::fmt;

use crate::{
    Board, Contents, Grid, Hint, Layout, Metric, Path, QueryError, TableError,
    complete::Lookup,
    format::{Entries, Header},
    index::{Frame, Shape},
    patterns::{Bounds, Views},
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
    header: Header,
    goal: Board,
    /// A pattern table has none, and guides a search.
    lookup: Option<Lookup>,
}

impl<'a> Table<'a> {
    /// Opens a table for the goal that it was built for, checking all of its checksums.
    pub fn from_bytes(bytes: &'a [u8]) -> Result<Self, TableError> {
        let header = Entries::header(bytes)?;
        let entries = Entries::new(bytes, header.payload(), &[]);
        entries.check_all()?;
        if header.layout() == Layout::Classes {
            return Err(TableError::Unpacked);
        }
        let goal = header.goal.try_into().map_err(|_| TableError::Unpacked)?;
        Ok(Self::new(entries, header, goal))
    }

    fn new(entries: Entries<'a>, header: Header, goal: Board) -> Self {
        let has_every_board = header.layout() != Layout::Patterns;
        let lookup = has_every_board.then(|| Lookup::new(&header, Frame::new(goal)));
        Self { entries, header, goal, lookup }
    }

    /// The same table for another goal: its own goal mirrored, turned or with the tiles renamed.
    pub fn for_goal(&self, goal: Board) -> Result<Self, QueryError> {
        if Shape::of(&goal.into()) != self.header.shape() {
            let built_for = self.header.goal.try_into().map_err(|_| TableError::Unpacked)?;
            return Err(QueryError::WrongGoal { built_for, wanted: goal });
        }
        Ok(Self::new(self.entries, self.header.clone(), goal))
    }

    /// The goal that answers lead to.
    pub fn goal(&self) -> Board {
        self.goal
    }

    /// What the table's header says.
    pub fn contents(&self) -> Contents {
        self.header.contents()
    }

    /// The fewest moves from `board` to the goal, or `None` if it is unsolvable.
    #[inline]
    pub fn distance(&self, board: Board) -> Result<Option<u32>, QueryError> {
        match self.lookup_for(board)? {
            Some(lookup) => Ok(lookup.distance(self.entries, board)?),
            None => Ok(self.solve(board)?.map(|path| path.len() as u32)),
        }
    }

    /// A shortest path from `board` to the goal, or `None` if it is unsolvable.
    #[inline]
    pub fn solve(&self, board: Board) -> Result<Option<Path>, QueryError> {
        match self.lookup_for(board)? {
            Some(lookup) => Ok(lookup.solve(self.entries, board)?),
            None => self.search(board, |bounds, board| Ok(shortest_path(bounds, board)?.path())),
        }
    }

    /// The best next moves from `board`, or `None` if it is unsolvable.
    pub fn hint(&self, board: Board) -> Result<Option<Hint>, QueryError> {
        match self.lookup_for(board)? {
            Some(lookup) => Ok(lookup.hint(self.entries, board)?),
            None => self.search(board, search_best_moves),
        }
    }

    /// The look-up, if the table has one. A board of another size is an error.
    #[inline]
    fn lookup_for(&self, board: Board) -> Result<Option<&Lookup>, QueryError> {
        if board.size() != self.goal.size() {
            return Err(QueryError::WrongSize { board: board.size(), goal: self.goal.size() });
        }
        Ok(self.lookup.as_ref())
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
        // The views are made anew each time, since they are too large for a small device to keep.
        let views = Views::new(&self.header, &self.goal.into());
        let bounds = Bounds::new(&views, self.entries)?;
        Ok(Some(question(bounds, &board.into())?))
    }
}

fn search_best_moves(bounds: Bounds<'_>, board: &Grid) -> Result<Hint, TableError> {
    let shortest = shortest_path(bounds, board)?;
    let has_path = |next: &Grid, length| Ok(path_within(bounds, next, length)?.is_some());
    best_moves(board, &shortest, true, Metric::Stm, has_path)
}

impl fmt::Debug for Table<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table")
            .field("goal", &self.goal())
            .field("layout", &self.header.layout())
            .finish_non_exhaustive()
    }
}
