//! What a table says of itself, whatever the version of its file.

use core::fmt;

use super::{
    groups::{Groups, Section, Version},
    split::Split,
};
use crate::{
    Direction, Grid, Metric,
    index::{Shape, order},
    puzzle::{Classes, Puzzle},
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

/// The number of boards at each distance.
type Counts = [u32; MAX_LAYERS];

/// What a table says of itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Header {
    /// The version of its file.
    pub version: Version,
    /// The goal that it was built for, as its user held it.
    pub goal: Grid,
    /// What counts as a move.
    pub metric: Metric,
    /// The stored directions, in the order in which a parent is chosen among equally good moves.
    pub ties: [Direction; 4],
    details: Details,
}

/// What each layout has to say.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(clippy::large_enum_variant, reason = "a header is read without an allocator")]
enum Details {
    Full {
        counts: Counts,
    },
    Compact {
        counts: Counts,
    },
    Patterns {
        groups: Groups,
    },
    /// Some of the goal's classes may be merged in the stored ones.
    Classes {
        of_goal: Classes,
        stored: Classes,
        counts: Counts,
    },
}

impl Header {
    /// The header of a full table, with nothing counted yet.
    pub fn full(goal: Grid, metric: Metric) -> Self {
        Self::new(Version::One, goal, metric, Details::Full { counts: [0; _] })
    }

    /// The header of a compact table, with nothing counted yet.
    pub fn compact(goal: Grid) -> Self {
        Self::new(Version::One, goal, Metric::Stm, Details::Compact { counts: [0; _] })
    }

    /// The header of a pattern table.
    pub fn of_patterns(version: Version, goal: Grid, groups: Groups) -> Self {
        Self::new(version, goal, Metric::Stm, Details::Patterns { groups })
    }

    /// The header of a table of classes, with nothing counted yet.
    pub fn of_classes(puzzle: &Puzzle, stored: Classes) -> Self {
        let details = Details::Classes { of_goal: puzzle.classes(), stored, counts: [0; _] };
        Self::new(Version::Two, *puzzle.example(), puzzle.metric(), details)
    }

    /// A header whose order of ties is alphabetical as the goal's user sees the directions.
    fn new(version: Version, goal: Grid, metric: Metric, details: Details) -> Self {
        Self { version, goal, metric, ties: Shape::ties(&goal), details }
    }

    /// The same header with these numbers of boards at each distance. A pattern table counts none.
    #[must_use]
    pub fn with_counts(mut self, counted: &[u32]) -> Self {
        match &mut self.details {
            Details::Full { counts }
            | Details::Compact { counts }
            | Details::Classes { counts, .. } => {
                *counts =
                    core::array::from_fn(|distance| counted.get(distance).copied().unwrap_or(0));
            }
            Details::Patterns { .. } => {}
        }
        self
    }

    /// How the table stores what it knows.
    #[inline]
    pub fn layout(&self) -> Layout {
        match self.details {
            Details::Full { .. } => Layout::Full,
            Details::Compact { .. } => Layout::Compact,
            Details::Patterns { .. } => Layout::Patterns,
            Details::Classes { .. } => Layout::Classes,
        }
    }

    /// The number of boards at each distance. A pattern table counts none.
    pub fn counts(&self) -> &Counts {
        match &self.details {
            Details::Full { counts }
            | Details::Compact { counts }
            | Details::Classes { counts, .. } => counts,
            Details::Patterns { .. } => &[0; MAX_LAYERS],
        }
    }

    /// The number of boards at all distances together.
    pub(super) fn counted_boards(&self) -> u64 {
        self.counts().iter().map(|&count| u64::from(count)).sum()
    }

    /// The groups of a pattern table.
    pub fn groups(&self) -> Option<&Groups> {
        match &self.details {
            Details::Patterns { groups } => Some(groups),
            _ => None,
        }
    }

    /// The splits of a pattern table. Other tables have none.
    pub fn splits(&self) -> &[Split] {
        self.groups().map_or(&[], |groups| &groups.splits)
    }

    /// The classes that a table of classes has entries for.
    pub fn stored_classes(&self) -> Option<Classes> {
        match self.details {
            Details::Classes { stored, .. } => Some(stored),
            _ => None,
        }
    }

    /// The puzzle that it was built for.
    pub fn puzzle(&self) -> Puzzle {
        match self.details {
            Details::Classes { of_goal, .. } => {
                Puzzle::with_keys(self.goal, self.metric, |cell| of_goal.cells()[cell])
            }
            _ => Puzzle::of_board(self.goal, self.metric),
        }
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
        match &self.details {
            Details::Full { .. } => self.boards(),
            Details::Compact { .. } => self.boards().div_ceil(8),
            Details::Patterns { .. } => self.sections().last().map_or(0, |last| last.bits.end),
            Details::Classes { stored, .. } => stored.boards() as usize,
        }
    }

    /// Where each pattern of a pattern table lies in the payload.
    pub fn sections(&self) -> impl Iterator<Item = Section> {
        let sections = self.groups().map(|groups| groups.sections(self.version, self.goal.size()));
        sections.unwrap_or_default().into_iter()
    }
}
