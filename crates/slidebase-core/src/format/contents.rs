//! The public view of a header.

use core::fmt;

use super::header::{Header, Layout};
use crate::{Grid, Metric, Size};

/// What a table of any size is for, from its header.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Contents {
    header: Header,
}

impl Header {
    /// What users see of it.
    pub fn contents(&self) -> Contents {
        Contents { header: self.clone() }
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
        self.header.puzzle()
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
