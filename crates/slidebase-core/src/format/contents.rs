//! The public views of a header.

use core::fmt;

use super::{
    error::TableError,
    header::{Header, Layout},
};
use crate::{Board, Grid, Metric, Size, puzzle::Target};

/// What a table of any size is for, from its header.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Contents {
    header: Header,
}

#[doc(hidden)]
impl From<Header> for Contents {
    fn from(header: Header) -> Self {
        Self { header }
    }
}

impl Contents {
    /// The goal that the table was built for. It also serves every goal that is this one mirrored,
    /// turned or with its tiles renamed.
    ///
    /// For a goal with alike tiles it is one board that meets it.
    pub fn goal(&self) -> Grid {
        self.header.goal
    }

    /// That goal as text, such as `1 2/3 0` or `rows`.
    pub fn goal_text(&self) -> impl fmt::Display + use<> {
        match self.header.target() {
            Some(target) => GoalText::Classes(target),
            None => GoalText::Board(self.header.goal),
        }
    }

    /// The size of that goal.
    pub fn size(&self) -> Size {
        self.header.goal.size()
    }

    /// What counts as a move.
    pub fn metric(&self) -> Metric {
        self.header.metric
    }

    /// How the table stores what it knows.
    pub fn layout(&self) -> Layout {
        self.header.layout()
    }

    /// The version of the file format.
    pub fn version(&self) -> u32 {
        self.header.version as u32
    }

    /// The table's length, uncompressed.
    pub fn bytes(&self) -> u64 {
        self.header.file_bytes() as u64
    }

    /// The number of boards at each distance, from 0 to the greatest. Pattern tables have none.
    /// Boards that differ only in alike tiles count once.
    pub fn counts(&self) -> Option<&[u32]> {
        let counts = self.header.counts();
        let greatest = counts.iter().rposition(|&count| count > 0)?;
        Some(&counts[..=greatest])
    }

    /// The number of tiles in each group of a pattern table's first split. Other tables have none.
    pub fn groups(&self) -> impl Iterator<Item = usize> + use<> {
        let split = self.header.splits().first().copied();
        split
            .into_iter()
            .flat_map(|split| (0..split.groups()).map(move |group| split.members(group).count()))
    }

    /// The number of splits in a pattern table. Each gives a lower bound.
    pub fn splits(&self) -> usize {
        self.header.splits().len()
    }
}

enum GoalText {
    Board(Grid),
    Classes(Target),
}

impl fmt::Display for GoalText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Board(goal) => goal.fmt(f),
            Self::Classes(target) => target.fmt(f),
        }
    }
}

/// The [`Contents`] of a table of up to 16 cells, whose goal is a packed board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TableInfo {
    contents: Contents,
    goal: Board,
}

impl TableInfo {
    #[doc(hidden)]
    pub fn new(header: Header) -> Result<Self, TableError> {
        if header.layout() == Layout::Classes {
            return Err(TableError::Unpacked);
        }
        let goal = Board::try_from(header.goal).map_err(|_| TableError::Unpacked)?;
        Ok(Self { contents: header.into(), goal })
    }

    pub(crate) fn header(&self) -> &Header {
        &self.contents.header
    }

    /// See [`Contents::goal`].
    pub fn goal(&self) -> Board {
        self.goal
    }

    /// See [`Contents::metric`].
    pub fn metric(&self) -> Metric {
        self.contents.metric()
    }

    /// See [`Contents::layout`].
    pub fn layout(&self) -> Layout {
        self.contents.layout()
    }

    /// See [`Contents::version`].
    pub fn version(&self) -> u32 {
        self.contents.version()
    }

    /// See [`Contents::bytes`].
    pub fn bytes(&self) -> u64 {
        self.contents.bytes()
    }

    /// See [`Contents::counts`].
    pub fn counts(&self) -> Option<&[u32]> {
        self.contents.counts()
    }

    /// See [`Contents::groups`].
    pub fn groups(&self) -> impl Iterator<Item = usize> + use<> {
        self.contents.groups()
    }
}
