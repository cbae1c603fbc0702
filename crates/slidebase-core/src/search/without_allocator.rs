//! Shortest paths on up to 16 cells, for a `Table`.
//!
//! The `slidebase` crate's driver of rounds needs threads and a heap. This one is there because it
//! needs neither: its stack is an array, and it cannot be paused.

use core::ops::ControlFlow;

use super::{
    few_views::FewViews,
    heuristic::BATCH,
    repeats::Repeats,
    round::{Round, Scratch, Visitor, least_stack},
    steps::{FEW_WORDS, Steps},
};
use crate::{
    Grid, TableError,
    limits::{MAX_PACKED_CELLS, MAX_PACKED_STEPS},
    patterns::Bounds,
};

/// The groups of tiles that a node follows: few enough for the stack of 256 KB that the manual promises.
const PARTS: usize = 8;
/// Some room beyond the least lets most nodes be expanded in whole batches.
const STACK_NODES: usize = least_stack(MAX_PACKED_STEPS) + 2 * BATCH;

/// The alphabetically first shortest path from a solvable board.
pub fn shortest_path(bounds: Bounds<'_>, board: &Grid) -> Result<Steps, TableError> {
    let mut length = bounds.at_least(board)?;
    loop {
        if let Some(path) = path_within(bounds, board, length)? {
            return Ok(path);
        }
        // Every step changes the colour of the blank's cell, so all paths have one parity.
        length += 2;
    }
}

/// The alphabetically first path of at most this length.
pub fn path_within(
    bounds: Bounds<'_>,
    board: &Grid,
    length: usize,
) -> Result<Option<Steps>, TableError> {
    let heuristic = FewViews::<MAX_PACKED_CELLS, PARTS>::new(bounds);
    let round = Round::<_, FEW_WORDS>::new(&heuristic, Repeats::SIX_STEPS, length)?;
    let Some(root) = round.root(board)? else { return Ok(None) };
    let stack = &mut [root; STACK_NODES];
    let ending = round.explore(stack, 1, &mut Scratch::default(), &mut StopAtFirstPath)?;
    Ok(ending.stopped_at)
}

struct StopAtFirstPath;

impl<N> Visitor<N> for StopAtFirstPath {
    fn wants_pause(&mut self, _: u64) -> bool {
        false
    }

    fn visit(&mut self, _: Steps) -> ControlFlow<()> {
        ControlFlow::Break(())
    }
}
