//! The depth-first search of one round, which meets paths in alphabetical order.
//!
//! A bound costs a read from main memory. To wait for many at once, a round expands the top few
//! nodes of its stack together. Children replace their parents in order, so the stack stays sorted,
//! and the result is that of a plain depth-first search.

use core::ops::ControlFlow;

use super::{
    heuristic::{BATCH, CHILDREN, Child, Heuristic, Node},
    repeats::Repeats,
    stack::Stack,
    steps::Steps,
};
use crate::{Direction, Grid, Size, TableError, limits::MAX_CELLS};

/// Batches between two looks at whether to pause. A look may read a clock.
const BATCHES_BETWEEN_LOOKS: u32 = 16;

/// A batch runs past the first path by its size at every step of that path. In a round of fewer nodes
/// than this, that would cost more than whole batches gain.
const NODES_IN_HALF_BATCHES: u64 = 12_000;

/// Follows a round as it explores.
pub trait Visitor<N> {
    /// Shown each batch of nodes as it is expanded.
    fn see(&mut self, _batch: &[N]) {}

    /// Asked now and then, with the nodes that have been expanded so far.
    fn wants_pause(&mut self, nodes: u64) -> bool;

    /// Takes a path to the goal, and says whether to go on.
    fn visit(&mut self, path: Steps) -> ControlFlow<()>;
}

/// How exploring ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    /// The nodes that were expanded.
    pub nodes: u64,
    /// Where the visitor ended it, if it did. All that comes before this in the alphabet is done.
    pub stopped_at: Option<Steps>,
}

/// Room for a round and its heuristic to work in.
pub struct Scratch<S> {
    children: [Child; CHILDREN],
    heuristic: S,
}

impl<S: Default> Default for Scratch<S> {
    fn default() -> Self {
        Self { children: [Child::default(); _], heuristic: S::default() }
    }
}

/// The nodes that a stack must hold for a round of this length: two for each level where it is too
/// full for whole batches, and two batches' children.
pub(super) const fn least_stack(length: usize) -> usize {
    2 * length + 6 * BATCH
}

/// A search for the paths of at most `length` moves. A path ends where it first meets the goal.
pub struct Round<'a, H, const WORDS: usize> {
    heuristic: &'a H,
    repeats: Repeats<'a>,
    length: usize,
    /// By the blank's cell and the direction: the child, but for its parent. At an edge its state is refused.
    templates: [[Child; 4]; MAX_CELLS],
}

impl<'a, H: Heuristic<WORDS>, const WORDS: usize> Round<'a, H, WORDS> {
    /// The round for paths of at most `length` moves. If all of a board's paths have one parity,
    /// `length` must have it too.
    pub fn new(heuristic: &'a H, repeats: Repeats<'a>, length: usize) -> Result<Self, TableError> {
        // Only wrong entries lead to a round that is longer than any shortest path.
        if length > Steps::<WORDS>::CAPACITY {
            return Err(TableError::Entries);
        }
        Ok(Self { heuristic, repeats, length, templates: templates(heuristic.size()) })
    }

    /// The same search, for paths of two more steps, unless those are too long.
    pub fn with_more_slack(&self) -> Option<Self> {
        Self::new(self.heuristic, self.repeats, self.length + 2).ok()
    }

    /// The most moves of its paths.
    pub fn length(&self) -> usize {
        self.length
    }

    /// The node of a board, unless it is too far for this round.
    pub fn root(&self, board: &Grid) -> Result<Option<Node<H::State, WORDS>>, TableError> {
        let state = self.heuristic.root(board, self.length)?;
        Ok(state.map(|state| Node {
            state,
            steps: Steps::EMPTY,
            automaton_state: self.repeats.start(board.blank()),
            blank: board.blank() as u8,
        }))
    }

    /// Visits the paths through the first `height` nodes of a stack, from the last of those.
    pub fn explore(
        &self,
        waiting: &mut impl Stack<Node<H::State, WORDS>>,
        mut height: usize,
        scratch: &mut Scratch<H::Scratch>,
        visitor: &mut dyn Visitor<Node<H::State, WORDS>>,
    ) -> Result<Ending, TableError> {
        let mut parents = [waiting.nodes(1)[0]; BATCH];
        let limit = waiting.limit();
        let mut nodes = 0;
        let mut batches = 0_u32;
        while height > 0 {
            let stack = waiting.nodes(height + 2 * height.min(BATCH) + 2);
            let top = &stack[height - 1];
            if batches.is_multiple_of(BATCHES_BETWEEN_LOOKS) && visitor.wants_pause(nodes) {
                return Ok(Ending { nodes, stopped_at: Some(top.steps()) });
            }
            batches = batches.wrapping_add(1);
            if self.is_end(top) {
                let path = self.path_to(top)?;
                if visitor.visit(path).is_break() {
                    return Ok(Ending { nodes, stopped_at: Some(path) });
                }
                height -= 1;
                continue;
            }
            // Near the limit it goes one node at a time, which adds at most two a level.
            let is_nearly_full = height + 2 * self.length + 3 * BATCH > limit;
            let most = match nodes {
                _ if is_nearly_full => 1,
                ..NODES_IN_HALF_BATCHES => BATCH / 2,
                _ => BATCH,
            };
            // A goal waits on the stack until everything before it is done.
            let next = stack[..height].iter().rev().take(most);
            let count = next.take_while(|node| !self.is_end(node)).count();
            height -= count;
            nodes += count as u64;
            parents[..count].copy_from_slice(&stack[height..][..count]);
            visitor.see(&parents[..count]);
            height += self.expand(&parents[..count], &mut stack[height..], scratch)?;
        }
        Ok(Ending { nodes, stopped_at: None })
    }

    /// Whether a path ends at this node, which then has no children.
    #[inline(always)]
    pub fn is_end(&self, node: &Node<H::State, WORDS>) -> bool {
        H::is_bound_zero(&node.state, self.length.wrapping_sub(node.steps.len()))
    }

    /// The children of a node that is no end, in alphabetical order.
    pub fn children(
        &self,
        node: &Node<H::State, WORDS>,
        scratch: &mut Scratch<H::Scratch>,
    ) -> Result<impl Iterator<Item = Node<H::State, WORDS>> + use<H, WORDS>, TableError> {
        // A heuristic may write one node past those that it keeps.
        let mut out = [*node; Direction::ALL.len() + 1];
        let count = self.expand(core::slice::from_ref(node), &mut out, scratch)?;
        Ok(out.into_iter().take(count).rev())
    }

    /// The steps to an end, which only wrong entries put anywhere but at the goal.
    fn path_to(&self, end: &Node<H::State, WORDS>) -> Result<Steps, TableError> {
        if self.heuristic.is_goal(&end.state) && end.steps.len() <= Steps::<WORDS>::CAPACITY {
            Ok(end.steps())
        } else {
            Err(TableError::Entries)
        }
    }

    /// Writes the children within the length to `out`, the alphabetically last first, and counts them.
    /// It is called once a batch, so a second copy would only lengthen the build.
    #[inline(never)]
    pub(super) fn expand(
        &self,
        parents: &[Node<H::State, WORDS>],
        out: &mut [Node<H::State, WORDS>],
        Scratch { children, heuristic: scratch }: &mut Scratch<H::Scratch>,
    ) -> Result<usize, TableError> {
        let mut legal = 0;
        for (parent, node) in (0..).zip(parents) {
            let templates = &self.templates[usize::from(node.blank)];
            let next_states = self.repeats.after(node.automaton_state);
            for direction in (0..4).rev() {
                let template = &templates[direction];
                let automaton_state = template.automaton_state | next_states[direction];
                // A child is dropped by overwriting it, since a branch here cannot be predicted.
                let child = &mut children[legal % CHILDREN];
                *child = *template;
                child.parent = parent;
                child.automaton_state = automaton_state;
                legal += usize::from(automaton_state != Repeats::REFUSED);
            }
        }
        let kept = self.heuristic.expand(parents, &mut children[..legal], out, scratch)?;
        for (node, child) in out[..kept].iter_mut().zip(&*children) {
            node.steps = parents[usize::from(child.parent)].steps;
            node.steps.push(Direction::from_bits(child.direction));
            node.automaton_state = child.automaton_state;
            node.blank = child.from;
            self.repeats.prefetch(child.automaton_state);
        }
        Ok(kept)
    }
}

fn templates(size: Size) -> [[Child; 4]; MAX_CELLS] {
    let mut templates = [[Child::default(); 4]; MAX_CELLS];
    for (cell, around) in templates.iter_mut().enumerate().take(size.cells()) {
        for (child, step) in around.iter_mut().zip(Direction::ALL) {
            let next = size.neighbour(cell, step);
            child.from = next.unwrap_or(cell) as u8;
            child.to = cell as u8;
            child.direction = step as u8;
            child.automaton_state = if next.is_some() { 0 } else { Repeats::REFUSED };
        }
    }
    templates
}
