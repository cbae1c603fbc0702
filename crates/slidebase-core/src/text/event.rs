//! What the reader is told, and what it reports.

use super::label::Role;
use crate::{
    InputError, Size,
    puzzle::{TileSet, Tiles},
};

/// What is known of the boards before they are read.
#[derive(Clone, Copy, Debug, Default)]
pub struct Expected {
    /// Their size.
    pub size: Option<Size>,
    /// Their tiles.
    pub tile_set: TileSet,
}

/// What the reader finds. Lines count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the variants explain their fields")]
#[expect(clippy::large_enum_variant, reason = "there is no allocator to box one in")]
pub enum Event {
    /// A board, or something in a board's place. If it is no ordinary board, `alike` has its tiles
    /// where they make a goal with identical tiles or `?`.
    Board { line: u64, role: Role, tiles: Result<Tiles, InputError>, alike: Option<Tiles> },
    /// Several items in a list of boards, none of which is a board.
    BadItems { line: u64, count: usize, error: InputError },
    /// A line of words above the first board.
    Title { line: u64 },
    /// Something wrong with the text as a whole. Nothing after it counts.
    Fault { line: u64, error: InputError },
}
