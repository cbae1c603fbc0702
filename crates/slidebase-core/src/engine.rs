//! Every question about one goal, whatever kind of table answers it.

use core::ops::ControlFlow;

use crate::{
    Board, Direction, Hint, Layout, Path, QueryError,
    complete::Lookup,
    entries::Entries,
    format::Header,
    frame::Frame,
    pattern::{Node, Paths, Patterns, Search},
};

/// Asked now and then during a search; `true` ends it with [`QueryError::Stopped`].
pub type Stop<'a> = &'a (dyn Fn() -> bool + Sync);

/// Receives paths in alphabetical order.
pub type Visit<'a> = &'a mut dyn FnMut(&Path) -> ControlFlow<()>;

/// Runs one round of a search. Where there are threads, it may share the round among them.
pub trait Driver {
    /// The first path through `root`, if there is one. `effort` is the number of nodes that the last
    /// round expanded, to be replaced by this round's.
    fn first_path(
        &self,
        search: &Search<'_>,
        root: Node,
        effort: &mut u64,
    ) -> Result<Option<Path>, QueryError>;

    /// Whether the caller has given up.
    fn is_stopped(&self) -> bool;
}

/// Searches on the calling thread until `stop` says otherwise.
pub struct Serial<'a>(pub Stop<'a>);

impl Driver for Serial<'_> {
    fn first_path(
        &self,
        search: &Search<'_>,
        root: Node,
        effort: &mut u64,
    ) -> Result<Option<Path>, QueryError> {
        let mut first = None;
        *effort = search.explore(root, self.0, &mut |path| {
            first = Some(*path);
            ControlFlow::Break(())
        })?;
        Ok(first)
    }

    fn is_stopped(&self) -> bool {
        self.0()
    }
}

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
                Ok(self.search(patterns, entries, board, driver)?.map(|path| path.len() as u32))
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
            Method::Search(patterns) => self.search(patterns, entries, board, driver),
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
        let patterns = match &self.method {
            Method::Lookup(lookup) => return lookup.hint(entries, board),
            Method::Search(patterns) => patterns,
        };
        let (Some(path), mut effort) = self.deepen(patterns, entries, board, driver)? else {
            return Ok(None);
        };
        let mut hint = Hint::new(path.len() as u32);
        if let Some(first) = path.steps().next() {
            hint.add(first.into());
            let search = Search::new(patterns, entries, path.len() - 1, Paths::First)?;
            // The path is the first in the alphabet, so earlier directions have already failed.
            for direction in Direction::ALL.into_iter().filter(|&direction| direction > first) {
                if let Some(next) = board.slide(direction)
                    && driver
                        .first_path(&search, patterns.root(entries, next)?, &mut effort)?
                        .is_some()
                {
                    hint.add(direction.into());
                }
            }
        }
        Ok(Some(hint))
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
        let patterns = match &self.method {
            Method::Lookup(lookup) => return lookup.each_path(entries, board, visit),
            Method::Search(patterns) => patterns,
        };
        if let Some(first) = self.search(patterns, entries, board, driver)? {
            let search = Search::new(patterns, entries, first.len(), Paths::All)?;
            search.explore(patterns.root(entries, board)?, &|| driver.is_stopped(), visit)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn search(
        &self,
        patterns: &Patterns,
        entries: Entries<'_>,
        board: Board,
        driver: &dyn Driver,
    ) -> Result<Option<Path>, QueryError> {
        Ok(self.deepen(patterns, entries, board, driver)?.0)
    }

    /// IDA*: the first path at the least bound that has one, and the effort of that round.
    fn deepen(
        &self,
        patterns: &Patterns,
        entries: Entries<'_>,
        board: Board,
        driver: &dyn Driver,
    ) -> Result<(Option<Path>, u64), QueryError> {
        if !board.can_reach(self.goal) {
            return Ok((None, 0));
        }
        let root = patterns.root(entries, board)?;
        let (mut bound, mut effort) = (root.estimate(), 0);
        loop {
            let search = Search::new(patterns, entries, bound, Paths::First)?;
            if let Some(path) = driver.first_path(&search, root, &mut effort)? {
                return Ok((Some(path), effort));
            }
            // Every path from a board has the parity of its estimate.
            bound += 2;
        }
    }
}
