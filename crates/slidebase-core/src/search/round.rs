//! One round of IDA*: every path of a given length, in alphabetical order.
//!
//! A bound costs a read from main memory. To wait for many at once, the search expands the top few
//! nodes of its stack together, in stages. Children replace their parents in order, so the stack
//! stays sorted, and the result is that of a plain depth-first search.

use core::ops::ControlFlow;

use super::{
    bound::{MAX_VIEWS, Node, Patterns, SUM, View},
    group::Placing,
};
use crate::{
    Direction, QueryError, TableError,
    format::{Entries, MAX_GROUPS},
    limits::MAX_STEPS,
    puzzle::Visit,
};

/// Asked now and then during a search; `true` ends it with [`QueryError::Stopped`].
pub type Stop<'a> = &'a (dyn Fn() -> bool + Sync);

/// Nodes expanded together.
const WIDTH: usize = 32;
const STACK: usize = 1024;
/// Above this height the search goes one node at a time, which adds at most two a level.
const CROWDED: usize = STACK - 2 * MAX_STEPS - 3 * WIDTH;
/// Expansions between looks at the caller's `stop`.
const PATIENCE: u32 = 128;

/// Which of the shortest paths a search must be able to find.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paths {
    /// Only the first, so a stretch that has an earlier spelling can be skipped.
    First,
    /// All of them.
    All,
}

/// For the last five steps, a bit for a sixth that would complete half a lap around four cells
/// (`ldruld`) when the other way round (`dlurdl`) is earlier in the alphabet.
static LATER_SPELLINGS: [u8; 1024] = {
    let (mut sixth, mut pair) = ([0; 1024], 0);
    while pair < 16 {
        let (a, b) = (pair / 4, pair % 4);
        if b < a && a + b != 3 {
            sixth[a << 8 | b << 6 | (3 - a) << 4 | (3 - b) << 2 | a] = 1 << b;
        }
        pair += 1;
    }
    sixth
};

/// A child whose bounds are being looked up.
#[derive(Clone, Copy, Default)]
struct Child {
    address: u64,
    placings: [Placing; MAX_VIEWS],
    /// Whether each view's bound falls.
    nearer: [bool; MAX_VIEWS],
    parent: u8,
    /// Its place in `View::steps`.
    step: u8,
    tile: u8,
}

/// A search for paths of at most `bound` moves.
#[derive(Clone, Copy)]
pub struct Search<'a> {
    patterns: &'a Patterns,
    entries: Entries<'a>,
    directories: [&'a [[u8; 8]]; MAX_GROUPS],
    bound: usize,
    wanted: Paths,
}

impl<'a> Search<'a> {
    /// A search for paths of at most `bound` moves. Only wrong entries lead past `MAX_STEPS`.
    pub fn new(
        patterns: &'a Patterns,
        entries: Entries<'a>,
        bound: usize,
        wanted: Paths,
    ) -> Result<Self, TableError> {
        if bound > MAX_STEPS {
            return Err(TableError::Entries);
        }
        let [a, b, c] = patterns.groups.each_ref().map(|group| group.directory(entries));
        Ok(Self { patterns, entries, directories: [a?, b?, c?], bound, wanted })
    }

    /// Visits the paths through `start` in alphabetical order, and returns the number of nodes expanded.
    pub fn explore(
        &self,
        start: Node,
        stop: Stop<'_>,
        visit: Visit<'_>,
    ) -> Result<u64, QueryError> {
        let (mut stack, mut height) = ([start; STACK], usize::from(start.estimate() <= self.bound));
        let (mut parents, mut children) = ([start; WIDTH], [Child::default(); 4 * WIDTH]);
        let (mut nodes, mut rounds) = (0, 0_u32);
        while height > 0 {
            if rounds.is_multiple_of(PATIENCE) && stop() {
                return Err(QueryError::Stopped);
            }
            rounds = rounds.wrapping_add(1);
            let width = if height > CROWDED { 1 } else { WIDTH };
            // A goal waits on the stack until everything before it is done.
            let count = stack[..height]
                .iter()
                .rev()
                .take(width)
                .take_while(|node| !self.is_goal(node))
                .count();
            if count == 0 {
                height -= 1;
                if visit(&stack[height].path) == ControlFlow::Break(()) {
                    break;
                }
                continue;
            }
            height -= count;
            nodes += count as u64;
            parents[..count].copy_from_slice(&stack[height..][..count]);
            height += self.expand(&parents, count, &mut children, &mut stack[height..])?;
        }
        Ok(nodes)
    }

    /// Passes on a node's children in alphabetical order or, if it is the goal, itself.
    pub fn branch(&self, node: Node, emit: impl FnMut(Node)) -> Result<(), TableError> {
        let mut out = [node; 4];
        let count = match self.is_goal(&node) {
            true => 1,
            false => {
                self.expand(&[node; WIDTH], 1, &mut [Child::default(); 4 * WIDTH], &mut out)?
            }
        };
        out[..count].iter().rev().copied().for_each(emit);
        Ok(())
    }

    #[inline(always)]
    fn is_goal(&self, node: &Node) -> bool {
        node.cells == self.patterns.goal.cells
    }

    /// Writes the children within the bound to `out`, the alphabetically last first, and counts them.
    #[inline(always)]
    fn expand(
        &self,
        parents: &[Node; WIDTH],
        count: usize,
        children: &mut [Child; 4 * WIDTH],
        out: &mut [Node],
    ) -> Result<usize, TableError> {
        // Each stage drops a child by overwriting it, since a branch here is a coin toss.
        let mut alive = 0;
        for (index, parent) in parents[..count].iter().enumerate() {
            let open = self.directions(parent);
            for direction in (0..4).rev() {
                let child = &mut children[alive % (4 * WIDTH)];
                (child.parent, child.step) = (index as u8, 4 * parent.blank + direction);
                alive += usize::from(open >> direction & 1);
            }
        }
        alive = self.filter::<0>(&self.patterns.first, parents, &mut children[..alive])?;
        if let Some(second) = &self.patterns.second {
            alive = self.filter::<1>(second, parents, &mut children[..alive])?;
        }
        let mut underflow = false;
        for (node, child) in out[..alive].iter_mut().zip(&*children) {
            *node = parents[usize::from(child.parent) % WIDTH];
            underflow |= self.advance(node, child);
        }
        if underflow { Err(TableError::Entries) } else { Ok(alive) }
    }

    /// A bit for each direction worth trying.
    #[inline(always)]
    fn directions(&self, node: &Node) -> u8 {
        let depth = node.path.step_count();
        let undoing = u8::from(depth > 0) << (3 - node.recent % 4);
        let respelt = LATER_SPELLINGS[usize::from(node.recent % 1024)]
            * u8::from(depth >= 5 && self.wanted == Paths::First);
        self.patterns.legal[usize::from(node.blank % 16)] & !undoing & !respelt
    }

    /// Looks up each child's bound in one view, and moves those within the limit to the front.
    #[inline(always)]
    fn filter<const VIEW: usize>(
        &self,
        view: &View,
        parents: &[Node; WIDTH],
        children: &mut [Child],
    ) -> Result<usize, TableError> {
        for child in children.iter_mut() {
            let (parent, step) = (
                &parents[usize::from(child.parent) % WIDTH],
                &view.steps[usize::from(child.step % 64)],
            );
            let tile = parent.cells.wrapping_shr(4 * u32::from(step.to)) & 15;
            let group = group_of(view, tile as u8);
            let placing = parent.placings[VIEW][group]
                .moved(step.cells, view.passes.change(parent.cells, tile, &step.crossing));
            child.address = self.patterns.groups[group].address(
                self.directories[group],
                placing,
                step.stored_to,
            );
            self.entries.prefetch((child.address / 8) as usize);
            (child.placings[VIEW], child.tile) = (placing, tile as u8);
        }
        let mut kept = 0;
        for index in 0..children.len() {
            let mut child = children[index];
            let parent = &parents[usize::from(child.parent) % WIDTH];
            let values = &parent.values[VIEW];
            let nearer = self.entries.bit(child.address)?
                == values[group_of(view, child.tile)].wrapping_sub(1) >> 1 & 1;
            child.nearer[VIEW] = nearer;
            children[kept] = child;
            kept += usize::from(
                nearer | (parent.path.step_count() + usize::from(values[SUM]) + 2 <= self.bound),
            );
        }
        Ok(kept)
    }

    /// Turns a copy of the parent into the child, and says whether a value fell below zero.
    #[inline(always)]
    fn advance(&self, node: &mut Node, child: &Child) -> bool {
        let to = self.patterns.first.steps[usize::from(child.step % 64)].to;
        let tile = u64::from(child.tile);
        node.cells ^=
            tile.wrapping_shl(4 * u32::from(to)) ^ tile.wrapping_shl(4 * u32::from(node.blank));
        node.blank = to;
        node.recent = node.recent << 2 | u16::from(child.step % 4);
        let mut underflow = false;
        for (index, view) in
            [&self.patterns.first].into_iter().chain(&self.patterns.second).enumerate()
        {
            let (group, values) = (group_of(view, child.tile), &mut node.values[index]);
            let change = 1 - 2 * i8::from(child.nearer[index]);
            underflow |= (values[group] == 0) & child.nearer[index];
            values[group] = values[group].wrapping_add_signed(change);
            values[SUM] = values[SUM].wrapping_add_signed(change);
            node.placings[index][group] = child.placings[index];
        }
        // Without an underflow the bound holds, so the path has room.
        if !underflow {
            node.path.push(Direction::from_bits(child.step));
        }
        underflow
    }
}

#[inline(always)]
fn group_of(view: &View, tile: u8) -> usize {
    usize::from(view.groups[usize::from(tile % 16)]).min(MAX_GROUPS - 1)
}
