//! One round of IDA*: every path of a given length, in alphabetical order.
//!
//! A bound costs a read from main memory. To wait for many at once, a round expands the top few
//! nodes of its stack together. Children replace their parents in order, so the stack stays sorted,
//! and the result is that of a plain depth-first search.

use core::ops::ControlFlow;

use super::{
    repeats::Repeats,
    trail::{LongTrail, Trail},
};
use crate::{Direction, Grid, Size, TableError, limits::MAX_CELLS};

/// Nodes expanded together.
pub(super) const WIDTH: usize = 64;
/// Room for their children.
pub(super) const CHILDREN: usize = (3 * WIDTH + 2).next_power_of_two();
/// Expansions between looks at the caller's `stop`.
const PATIENCE: u32 = 16;

/// Asked now and then, with the nodes expanded so far; `true` pauses the round.
pub type Stop<'a> = &'a dyn Fn(u64) -> bool;

/// A board in the search: its guide's state, and the way there.
#[derive(Clone, Copy, Debug)]
pub struct Node<S, const WORDS: usize> {
    pub(super) state: S,
    trail: Trail<WORDS>,
    repeats: u32,
    blank: u8,
}

/// A step from one of the nodes being expanded: the tile in `from` slides into the blank at `to`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Child {
    pub(super) parent: u8,
    pub(super) from: u8,
    pub(super) to: u8,
    pub(super) direction: u8,
    repeats: u32,
}

/// A lower bound that follows a board's moves, for paths of up to `32 * WORDS`.
pub trait Guide<const WORDS: usize>: Sync {
    /// A board, and by how much its bound may still grow.
    type State: Copy + Send + Sync;
    /// Room to work in.
    type Scratch: Default;

    /// The size of the boards.
    fn size(&self) -> Size;

    /// Whether a state is the goal.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// Whether a path ends at a state, when the round's length is this many steps more.
    #[inline(always)]
    fn is_end(_: &Self::State, steps_left: usize) -> bool {
        steps_left == 0
    }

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

/// Room for a round and its guide to work in.
pub struct Scratch<S>([Child; CHILDREN], S);

impl<S: Default> Default for Scratch<S> {
    fn default() -> Self {
        Self([Child::default(); _], S::default())
    }
}

/// The most nodes that a round of this length needs beside those it starts with, if it expands one at a
/// time wherever its stack is crowded: two for each level, and those being expanded.
pub const fn least_stack(length: usize) -> usize {
    2 * length + 6 * WIDTH
}

/// The nodes that are waiting, the alphabetically first on top.
pub trait Stack<N> {
    /// The most nodes that it can hold.
    fn limit(&self) -> usize;

    /// Its nodes, with at least `len` of them within its limit.
    fn nodes(&mut self, len: usize) -> &mut [N];
}

impl<N, const LEN: usize> Stack<N> for [N; LEN] {
    fn limit(&self) -> usize {
        LEN
    }

    fn nodes(&mut self, _: usize) -> &mut [N] {
        self
    }
}

/// It is never crowded, which makes a round about twice as fast. It must not be empty.
#[cfg(feature = "alloc")]
impl<N: Copy> Stack<N> for alloc::vec::Vec<N> {
    fn limit(&self) -> usize {
        usize::MAX
    }

    #[inline]
    fn nodes(&mut self, len: usize) -> &mut [N] {
        if self.len() < len {
            self.resize(len, self[0]);
        }
        self
    }
}

/// How exploring ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// Every path was visited, or the visitor wanted no more.
    Done,
    /// `stop` said so. All that comes before this trail in the alphabet is done.
    Paused(LongTrail),
}

/// A search for the paths of exactly `length` moves, where there is none shorter.
pub struct Round<'a, G, const WORDS: usize> {
    guide: &'a G,
    repeats: Repeats<'a>,
    length: usize,
    /// By the blank's cell and the direction: the cell that it goes to, or its own at an edge.
    neighbours: [[u8; 4]; MAX_CELLS],
}

impl<'a, G: Guide<WORDS>, const WORDS: usize> Round<'a, G, WORDS> {
    /// Only wrong entries lead to a length that a trail cannot hold.
    pub fn new(guide: &'a G, repeats: Repeats<'a>, length: usize) -> Result<Self, TableError> {
        let (size, mut neighbours) = (guide.size(), [[0; 4]; MAX_CELLS]);
        for (cell, around) in neighbours.iter_mut().enumerate().take(size.cells()) {
            *around = Direction::ALL
                .map(|direction| size.neighbour(cell, direction).unwrap_or(cell) as u8);
        }
        (length <= 32 * WORDS)
            .then_some(Self { guide, repeats, length, neighbours })
            .ok_or(TableError::Entries)
    }

    /// The node of a board, unless it is too far for this round.
    pub fn root(&self, board: &Grid) -> Result<Option<Node<G::State, WORDS>>, TableError> {
        let (repeats, blank) = (self.repeats.start(board.blank()), board.blank() as u8);
        Ok(self.guide.root(board, self.length)?.map(|state| Node {
            state,
            trail: Trail::EMPTY,
            repeats,
            blank,
        }))
    }

    /// Visits the paths through the first `height` nodes of `stack`, the last first. It adds the number
    /// of nodes that it expands to `nodes`.
    pub fn explore(
        &self,
        (waiting, mut height): (&mut impl Stack<Node<G::State, WORDS>>, usize),
        nodes: &mut u64,
        stop: Stop<'_>,
        visit: &mut dyn FnMut(&LongTrail) -> ControlFlow<()>,
    ) -> Result<Ending, TableError> {
        let (mut parents, mut scratch) = ([waiting.nodes(1)[0]; WIDTH], Scratch::default());

        let (mut turns, limit) = (0_u32, waiting.limit());
        while height > 0 {
            let stack = waiting.nodes(height + 2 * height.min(WIDTH) + 2);
            let top = &stack[height - 1];
            if turns.is_multiple_of(PATIENCE) && stop(*nodes) {
                return Ok(Ending::Paused(top.trail.widened()));
            }
            turns = turns.wrapping_add(1);
            if self.is_end(top) {
                if visit(&self.arrival(top)?).is_break() {
                    break;
                }
                height -= 1;
                continue;
            }
            // Near the limit it goes one node at a time, which adds at most two a level.
            let is_crowded = height + 2 * self.length + 3 * WIDTH > limit;
            // A goal waits on the stack until everything before it is done.
            let next = stack[..height].iter().rev().take(if is_crowded { 1 } else { WIDTH });
            let count = next.take_while(|node| !self.is_end(node)).count();
            (height, *nodes) = (height - count, *nodes + count as u64);
            parents[..count].copy_from_slice(&stack[height..][..count]);
            height += self.expand(&parents[..count], &mut stack[height..], &mut scratch)?;
        }
        Ok(Ending::Done)
    }

    #[inline(always)]
    fn is_end(&self, node: &Node<G::State, WORDS>) -> bool {
        G::is_end(&node.state, self.length.wrapping_sub(node.trail.depth()))
    }

    /// The trail of a node whose bound is 0, which only wrong entries give to any board but the goal.
    fn arrival(&self, node: &Node<G::State, WORDS>) -> Result<LongTrail, TableError> {
        let is_goal = self.guide.is_goal(&node.state) && node.trail.depth() <= 32 * WORDS;
        is_goal.then(|| node.trail.widened()).ok_or(TableError::Entries)
    }

    /// Passes on a node's children with their last steps, in alphabetical order. A goal has none, and
    /// gives `false`.
    pub fn branch(
        &self,
        node: &Node<G::State, WORDS>,
        scratch: &mut Scratch<G::Scratch>,
        mut emit: impl FnMut(Direction, Node<G::State, WORDS>),
    ) -> Result<bool, TableError> {
        if self.is_end(node) {
            return Ok(false);
        }
        let mut out = [*node; 5];
        let count = self.expand(core::slice::from_ref(node), &mut out, scratch)?;
        for child in out[..count].iter().rev() {
            child.trail.steps().last().into_iter().for_each(|step| emit(step, *child));
        }
        Ok(true)
    }

    /// Writes the children within the length to `out`, the alphabetically last first, and counts them.
    #[inline]
    fn expand(
        &self,
        parents: &[Node<G::State, WORDS>],
        out: &mut [Node<G::State, WORDS>],
        Scratch(children, scratch): &mut Scratch<G::Scratch>,
    ) -> Result<usize, TableError> {
        let mut legal = 0;
        for (parent, node) in (0..).zip(parents) {
            let (around, next) =
                (self.neighbours[usize::from(node.blank)], self.repeats.after(node.repeats));
            for direction in (0..4).rev() {
                let (from, repeats) =
                    (around[usize::from(direction)], next[usize::from(direction)]);
                // A child is dropped by overwriting it, since a branch here is a coin toss.
                children[legal % CHILDREN] =
                    Child { parent, from, to: node.blank, direction, repeats };
                legal += usize::from((from != node.blank) & (repeats != Repeats::REFUSED));
            }
        }
        let kept = self.guide.expand(parents, &mut children[..legal], out, scratch)?;
        for (node, child) in out[..kept].iter_mut().zip(&*children) {
            node.trail = parents[usize::from(child.parent)].trail;
            node.trail.push(Direction::from_bits(child.direction));
            (node.repeats, node.blank) = (child.repeats, child.from);
            self.repeats.prefetch(child.repeats);
        }
        Ok(kept)
    }
}
