//! The public views of a header.

use super::header::{Header, Layout};
use crate::{Board, Grid, Metric, Size};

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
    pub fn goal(&self) -> Grid {
        self.0.goal.into()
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
        1
    }

    /// The table's length, uncompressed.
    pub fn bytes(&self) -> u64 {
        self.0.file_bytes() as u64
    }

    /// The number of boards at each distance, from 0 to the greatest. Pattern tables have none.
    pub fn counts(&self) -> Option<&[u32]> {
        Some(&self.0.counts[..=self.0.counts.iter().rposition(|&count| count > 0)?])
    }

    /// The number of tiles in each group of a pattern table's first split. Other tables have none.
    pub fn groups(&self) -> impl Iterator<Item = usize> + use<> {
        let split = self.0.split;
        (0..split.groups()).map(move |group| split.members(group).count())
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
    pub fn new(header: Header) -> Self {
        Self { goal: header.goal, contents: header.into() }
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
