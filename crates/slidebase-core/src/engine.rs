//! Every question about one goal, whatever kind of table answers it.

use crate::{
    Board, Hint, Layout, Path, QueryError,
    complete::Lookup,
    format::{Entries, Header},
    index::Frame,
    puzzle::Visit,
    search::{Driver, Patterns},
};

/// The way that a table is read.
#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "there is no allocator to box one in")]
pub enum Method {
    /// It has an entry for every board.
    Lookup(Lookup),
    /// It guides a search.
    Search(Patterns),
}

/// What is worked out once for a goal and a table, so that each query has little to do.
#[derive(Clone, Debug)]
pub struct Engine {
    goal: Board,
    method: Method,
}

impl Engine {
    /// The engine for a goal that the table can serve.
    pub fn new(header: &Header, goal: Board) -> Result<Self, QueryError> {
        let frame = Frame::new(goal);
        if frame.shape() != header.shape() {
            return Err(QueryError::WrongGoal { built_for: header.goal, wanted: goal });
        }
        let method = match header.layout {
            Layout::Patterns => Method::Search(Patterns::new(header, frame)),
            Layout::Full | Layout::Compact => Method::Lookup(Lookup::new(header, frame)),
        };
        Ok(Self { goal, method })
    }

    /// The goal.
    #[inline]
    pub fn goal(&self) -> Board {
        self.goal
    }

    /// The way that the table is read.
    #[inline]
    pub fn method(&self) -> &Method {
        &self.method
    }

    /// Refuses a board whose size is not the goal's.
    #[inline]
    pub fn admit(&self, board: Board) -> Result<(), QueryError> {
        match (board.size(), self.goal.size()) {
            (board, goal) if board != goal => Err(QueryError::WrongSize { board, goal }),
            _ => Ok(()),
        }
    }

    /// `distance`, if it takes just one read. This is all that a caller's loop has to inline.
    #[inline(always)]
    pub fn peek<'a>(
        &self,
        entries: impl FnOnce() -> Entries<'a>,
        board: Board,
    ) -> Option<Option<u32>> {
        match &self.method {
            Method::Lookup(lookup) if board.size() == self.goal.size() => {
                lookup.peek(entries, board)
            }
            _ => None,
        }
    }

    /// The fewest moves.
    #[inline(never)]
    pub fn distance(
        &self,
        entries: Entries<'_>,
        board: Board,
        driver: &impl Driver,
    ) -> Result<Option<u32>, QueryError> {
        self.admit(board)?;
        match &self.method {
            Method::Lookup(lookup) => lookup.distance(entries, board),
            Method::Search(patterns) => {
                Ok(patterns.solve(entries, board, driver)?.map(|path| path.len() as u32))
            }
        }
    }

    /// The first shortest path.
    #[inline]
    pub fn solve(
        &self,
        entries: Entries<'_>,
        board: Board,
        driver: &impl Driver,
    ) -> Result<Option<Path>, QueryError> {
        self.admit(board)?;
        match &self.method {
            Method::Lookup(lookup) => lookup.solve(entries, board),
            Method::Search(patterns) => patterns.solve(entries, board, driver),
        }
    }

    /// The best moves.
    pub fn hint(
        &self,
        entries: Entries<'_>,
        board: Board,
        driver: &impl Driver,
    ) -> Result<Option<Hint>, QueryError> {
        self.admit(board)?;
        match &self.method {
            Method::Lookup(lookup) => lookup.hint(entries, board),
            Method::Search(patterns) => patterns.hint(entries, board, driver),
        }
    }

    /// Visits every shortest path in alphabetical order.
    pub fn each_path(
        &self,
        entries: Entries<'_>,
        board: Board,
        driver: &(impl Driver + Sync),
        visit: Visit<'_>,
    ) -> Result<(), QueryError> {
        self.admit(board)?;
        match &self.method {
            Method::Lookup(lookup) => lookup.each_path(entries, board, visit),
            Method::Search(patterns) => patterns.each_path(entries, board, driver, visit),
        }
    }
}
