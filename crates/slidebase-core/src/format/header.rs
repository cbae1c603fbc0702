//! What a table says of itself, whatever the version of its file.

use core::fmt;

use super::groups::{Groups, Section, Version};
use crate::{
    Direction, Grid, Metric,
    index::{Shape, order},
    puzzle::{Classes, Target},
};

/// How many distances a header has counts for.
pub const MAX_LAYERS: usize = 144;

/// The entry of a board that cannot reach the goal, in a table of classes.
pub const UNREACHED: u8 = u8::MAX;

/// How a table stores what it knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Layout {
    /// A byte a board, with its distance and its first move. Up to 12 cells.
    Full,
    /// A bit a board; a distance takes a walk to the goal. Up to 12 cells.
    Compact,
    /// Lower bounds for groups of tiles, which guide a search.
    Patterns,
    /// A byte a board, where tiles are known only by their class. It serves goals with alike tiles, and
    /// multi-tile moves from 13 to 16 cells.
    Classes,
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Full => "full",
            Self::Compact => "compact",
            Self::Patterns => "patterns",
            Self::Classes => "classes",
        })
    }
}

/// What a table says of itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Header {
    /// The version of its file.
    pub version: Version,
    /// The goal that it was built for, as its user held it.
    pub goal: Grid,
    /// What counts as a move.
    pub metric: Metric,
    /// What the payload holds.
    pub layout: Layout,
    /// The stored directions in the order that a parent is chosen among equals.
    pub ties: [Direction; 4],
    /// The groups of a pattern table.
    pub groups: Groups,
    /// In a table of classes: those of the goal, and those that are stored, in which some may be merged.
    pub classes: Option<[Classes; 2]>,
    /// The number of boards at each distance. All zero in a pattern table.
    pub counts: [u32; MAX_LAYERS],
}

impl Header {
    /// The header of a full table, with nothing counted yet.
    pub fn full(goal: Grid, metric: Metric) -> Self {
        Self::new(Version::One, goal, metric, Layout::Full)
    }

    /// The header of a compact table, with nothing counted yet.
    pub fn compact(goal: Grid) -> Self {
        Self::new(Version::One, goal, Metric::Stm, Layout::Compact)
    }

    /// The header of a pattern table.
    pub fn of_patterns(version: Version, goal: Grid, groups: Groups) -> Self {
        Self { groups, ..Self::new(version, goal, Metric::Stm, Layout::Patterns) }
    }

    /// The header of a table of classes, with nothing counted yet.
    pub fn of_classes(target: &Target, stored: Classes, metric: Metric) -> Self {
        Self {
            classes: Some([target.classes, stored]),
            ..Self::new(Version::Two, target.example, metric, Layout::Classes)
        }
    }

    /// A header whose order of ties is alphabetical as the goal's user sees the directions.
    fn new(version: Version, goal: Grid, metric: Metric, layout: Layout) -> Self {
        let symmetry = Shape::first_symmetry(&goal);
        let ties = Direction::ALL.map(|direction| symmetry.direction(direction));
        let groups = Groups::default();
        Self { version, goal, metric, layout, ties, groups, classes: None, counts: [0; _] }
    }

    /// The same header with these numbers of boards at each distance. A pattern table counts none.
    #[must_use]
    pub fn with_counts(mut self, counted: &[u32]) -> Self {
        for (count, &boards) in self.counts.iter_mut().zip(counted) {
            *count = boards;
        }
        self
    }

    /// The number of boards at all distances together.
    pub(super) fn counted_boards(&self) -> u64 {
        self.counts().iter().map(|&count| u64::from(count)).sum()
    }

    /// How the table stores what it knows.
    pub fn layout(&self) -> Layout {
        self.layout
    }

    /// The number of boards at each distance. A pattern table counts none.
    pub fn counts(&self) -> &[u32; MAX_LAYERS] {
        &self.counts
    }

    /// The groups of a pattern table.
    pub fn groups(&self) -> Option<&Groups> {
        (self.layout == Layout::Patterns).then_some(&self.groups)
    }

    /// The splits of a pattern table. Other tables have none.
    pub fn splits(&self) -> &[super::Split] {
        &self.groups.splits
    }

    /// The classes that a table of classes has entries for.
    pub fn stored_classes(&self) -> Option<Classes> {
        self.classes.map(|[_, stored]| stored)
    }

    /// The goal of a table of classes.
    pub fn target(&self) -> Option<Target> {
        self.classes.map(|[classes, _]| Target { example: self.goal, classes })
    }

    /// What is stored.
    pub fn shape(&self) -> Shape {
        Shape::of(&self.goal)
    }

    /// The number of solvable boards. Up to 12 cells.
    pub fn boards(&self) -> usize {
        order::count(self.goal.size().cells()) as usize
    }

    /// The length of the payload.
    pub fn payload_bytes(&self) -> usize {
        match self.layout {
            Layout::Full => self.boards(),
            Layout::Compact => self.boards().div_ceil(8),
            Layout::Classes => self.classes.map_or(0, |[_, stored]| stored.boards() as usize),
            Layout::Patterns => self.sections().last().map_or(0, |last| last.bits.end),
        }
    }

    /// Where each pattern of a pattern table lies in the payload.
    pub fn sections(&self) -> impl Iterator<Item = Section> {
        self.groups.sections(self.version, self.goal.size()).into_iter()
    }
}
