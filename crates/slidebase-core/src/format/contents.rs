//! The public views of a header.

use core::fmt;

use super::{
    error::TableError,
    header::{Header, Layout},
};
use crate::{Board, Grid, Metric, Size, puzzle::Target};

/// What a table of any size is for, from its header.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Contents(Header);

#[doc(hidden)]
impl From<Header> for Contents {
    fn from(header: Header) -> Self {
        Self(header)
    }
}

impl Contents {
    /// The goal that the table was built for. It also serves every goal that is this one mirrored,
    /// turned or with its tiles renamed.
    ///
    /// For a goal with alike tiles it is one board that meets it.
    pub fn goal(&self) -> Grid {
        self.0.goal
    }

    /// That goal as text, such as `1 2/3 0` or `rows`.
    pub fn goal_text(&self) -> impl fmt::Display + use<> {
        GoalText(self.0.target(), self.0.goal)
    }

    /// The size of that goal.
    pub fn size(&self) -> Size {
        self.0.goal.size()
    }

    /// What counts as a move.
    pub fn metric(&self) -> Metric {
        self.0.metric
    }

    /// How the table stores what it knows.
    pub fn layout(&self) -> Layout {
        self.0.layout
    }

    /// The version of the file format.
    pub fn version(&self) -> u32 {
        self.0.version as u32
    }

    /// The table's length, uncompressed.
    pub fn bytes(&self) -> u64 {
        self.0.file_bytes() as u64
    }

    /// The number of boards at each distance, from 0 to the greatest. Pattern tables have none.
    /// Boards that differ only in alike tiles count once.
    pub fn counts(&self) -> Option<&[u32]> {
        Some(&self.0.counts[..=self.0.counts.iter().rposition(|&count| count > 0)?])
    }

    /// The number of tiles in each group of a pattern table's first split. Other tables have none.
    pub fn groups(&self) -> impl Iterator<Item = usize> + use<> {
        let split = self.0.groups.splits.first().copied();
        split
            .into_iter()
            .flat_map(|split| (0..split.groups()).map(move |group| split.members(group).count()))
    }

    /// The number of splits in a pattern table. Each gives a lower bound.
    pub fn splits(&self) -> usize {
        self.0.groups.splits.len()
    }
}

struct GoalText(Option<Target>, Grid);

impl fmt::Display for GoalText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Some(target) => target.fmt(f),
            None => self.1.fmt(f),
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
        if header.layout == Layout::Classes {
            return Err(TableError::Unpacked);
        }
        Ok(Self {
            goal: header.goal.try_into().map_err(|_| TableError::Unpacked)?,
            contents: header.into(),
        })
    }

    pub(crate) fn header(&self) -> &Header {
        &self.contents.0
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
