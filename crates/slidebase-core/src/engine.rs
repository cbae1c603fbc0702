//! What is worked out once for a goal and a table, so that each query has little to do.

use crate::{
    Board, Layout, QueryError, TableInfo,
    complete::Lookup,
    format::{Entries, Header},
    index::{Frame, Shape},
    patterns::Views,
};

/// A table's header, and its look-up for one packed goal.
#[derive(Clone, Debug)]
pub struct Engine {
    goal: Board,
    info: TableInfo,
    lookup: Option<Lookup>,
}

impl Engine {
    /// The engine for a goal that the table can serve.
    pub fn new(header: &Header, goal: Board) -> Result<Self, QueryError> {
        let info = TableInfo::new(header.clone())?;
        if Shape::of(&goal.into()) != header.shape() {
            return Err(QueryError::WrongGoal { built_for: info.goal(), wanted: goal });
        }
        let lookup = match header.layout() {
            Layout::Full | Layout::Compact => Some(Lookup::new(header, Frame::new(goal))),
            Layout::Patterns | Layout::Classes => None,
        };
        Ok(Self { goal, info, lookup })
    }

    /// The goal.
    #[inline]
    pub fn goal(&self) -> Board {
        self.goal
    }

    /// What the table's header says.
    pub fn info(&self) -> &TableInfo {
        &self.info
    }

    /// The look-up, unless the table guides a search.
    #[inline]
    pub fn lookup(&self) -> Option<&Lookup> {
        self.lookup.as_ref()
    }

    /// How a search reads a pattern table for this goal. It is made anew each time, since it is too
    /// large for a small device to keep.
    pub fn views(&self) -> Views {
        Views::new(self.info.header(), &self.goal.into())
    }

    /// [`Engine::lookup`], for a board of the goal's size.
    #[inline]
    pub fn admit(&self, board: Board) -> Result<Option<&Lookup>, QueryError> {
        if board.size() != self.goal.size() {
            return Err(QueryError::WrongSize { board: board.size(), goal: self.goal.size() });
        }
        Ok(self.lookup())
    }

    /// A board's distance, if it takes just one read. This is all that a caller's loop has to inline.
    ///
    /// `None` means that it takes more, and `Some(None)` that the board is unsolvable.
    #[inline(always)]
    pub fn peek<'a>(
        &self,
        entries: impl FnOnce() -> Entries<'a>,
        board: Board,
    ) -> Option<Option<u32>> {
        let lookup = self.lookup()?;
        if board.size() != self.goal.size() {
            return None;
        }
        lookup.peek(entries, board)
    }
}
