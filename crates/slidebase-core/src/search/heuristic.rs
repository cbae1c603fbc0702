//! What a round asks of its source of lower bounds.

use super::steps::Steps;
use crate::{Grid, Size, TableError, patterns::TileMove};

/// The nodes that are expanded together, so that their reads from memory overlap.
pub(super) const BATCH: usize = 64;

/// Room for a batch's children. It is a power of two, so that a place can be masked and need not be
/// checked.
pub(super) const CHILDREN: usize = (3 * BATCH + 2).next_power_of_two();

/// A board in the search: its heuristic's state, and the way there.
#[derive(Clone, Copy, Debug)]
pub struct Node<S, const WORDS: usize> {
    pub(super) state: S,
    pub(super) steps: Steps<WORDS>,
    /// The state of the automaton that refuses repeats.
    pub(super) automaton_state: u32,
    pub(super) blank: u8,
}

impl<S, const WORDS: usize> Node<S, WORDS> {
    /// The way there.
    pub fn steps(&self) -> Steps {
        self.steps.widened()
    }
}

/// A step from one of the nodes being expanded: the tile in `from` slides into the blank at `to`.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(8))]
pub struct Child {
    /// The node's place in its batch.
    pub(super) parent: u8,
    pub(super) from: u8,
    pub(super) to: u8,
    /// Where the blank goes.
    pub(super) direction: u8,
    pub(super) automaton_state: u32,
}

impl Child {
    /// The move that it makes from a board with these tiles. `place` is its own in its batch.
    #[inline(always)]
    pub(super) fn tile_move<const CELLS: usize>(self, tiles: &[u8; CELLS], place: u8) -> TileMove {
        let tile = tiles[usize::from(self.from) % CELLS];
        TileMove { tile, step: self.to.wrapping_mul(4) | self.direction, child: place }
    }
}

/// A lower bound that follows a board's moves, on paths whose steps fit `WORDS` words.
///
/// Most keep a board's *slack*: how many more of its moves may raise the bound before it can no longer
/// reach the goal in time. Such a move costs two of the round's length, one away and one back.
pub trait Heuristic<const WORDS: usize>: Sync {
    /// A board, and what is known of its bound.
    type State: Copy + Send + Sync;
    /// Room to work in.
    type Scratch: Default;

    /// Whether it has the next two functions, which following near misses takes.
    const CAN_ADD_SLACK: bool = false;

    /// Lets one more of a state's moves raise its bound, as the next round does.
    fn add_slack(_: &mut Self::State) {}

    /// Whether a state would be in time even in the round before.
    fn has_slack(_: &Self::State) -> bool {
        false
    }

    /// The size of the boards.
    fn size(&self) -> Size;

    /// Whether a state's bound is 0, when the round allows this many more steps.
    fn is_bound_zero(state: &Self::State, steps_left: usize) -> bool;

    /// Whether a state is the goal. Unless a table is wrong, it is one whenever its bound is 0.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// The state of a board, unless its bound is over `length`.
    fn root(&self, board: &Grid, length: usize) -> Result<Option<Self::State>, TableError>;

    /// Moves the children that can still arrive in time to the front, writes their states to the
    /// same places in `out`, and counts them.
    fn expand(
        &self,
        parents: &[Node<Self::State, WORDS>],
        children: &mut [Child],
        out: &mut [Node<Self::State, WORDS>],
        scratch: &mut Self::Scratch,
    ) -> Result<usize, TableError>;
}

/// Work that is compiled once for each heuristic. A closure cannot be generic.
pub trait WithHeuristic {
    /// What it gives.
    type Output;

    /// Does the work.
    fn run<H: Heuristic<WORDS>, const WORDS: usize>(self, heuristic: &H) -> Self::Output;
}
