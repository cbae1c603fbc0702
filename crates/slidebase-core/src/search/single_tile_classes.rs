//! The heuristic of a table of classes, in single-tile moves.

use super::{
    heuristic::{CHILDREN, Child, Heuristic, Node},
    steps::FEW_WORDS,
};
use crate::{
    Direction, Grid, Size, TableError,
    classes::{ClassLookup, Sequence},
    format::Entries,
};

/// An open table of classes, as one puzzle sees it.
#[derive(Clone, Copy)]
pub struct ClassBounds<'a> {
    /// How a board leads to its entries.
    pub lookup: &'a ClassLookup,
    /// The table's entries.
    pub entries: Entries<'a>,
}

impl ClassBounds<'_> {
    /// A lower bound for a solvable board, which is its distance if the table is complete.
    pub fn at_least(&self, board: &Grid) -> Result<usize, TableError> {
        self.lookup.at_least(self.entries, board)
    }
}

/// A board's tiles, by their classes.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sequences {
    /// In the table's classes, by projection. A lone projection fills both.
    pub projected: [Sequence; 2],
    /// In the puzzle's own classes, which may be finer.
    pub own: Sequence,
}

impl Sequences {
    pub fn of(lookup: &ClassLookup, board: &Grid) -> Self {
        let ClassLookup { projections, own_projection, .. } = lookup;
        let first_and_last = [0, projections.len() - 1];
        Self {
            projected: first_and_last.map(|at| lookup.sequence(&projections[at], board)),
            own: lookup.sequence(own_projection, board),
        }
    }

    /// The same after a step.
    #[inline(always)]
    pub fn after(self, lookup: &ClassLookup, child: Child) -> Self {
        let ClassLookup { projections, own_projection, .. } = lookup;
        let blank = usize::from(child.to);
        let direction = Direction::from_bits(child.direction);
        Self {
            projected: [
                projections[0].after(self.projected[0], blank, direction),
                projections[projections.len() - 1].after(self.projected[1], blank, direction),
            ],
            own: own_projection.after(self.own, blank, direction),
        }
    }

    /// Whether they meet the goal, with the blank in this cell.
    fn meet(&self, lookup: &ClassLookup, blank: usize) -> bool {
        let classes = &lookup.classes;
        classes.cells()[blank] == classes.roaming()
            && self.own == Sequence::of(classes.cells().iter().copied(), blank)
    }
}

/// A board, and the steps that may follow it.
#[derive(Clone, Copy, Debug, Default)]
pub struct State {
    sequences: Sequences,
    steps_left: u8,
    is_goal: bool,
}

/// One child, on its way through the table.
#[derive(Clone, Copy, Default)]
struct Probe {
    state: State,
    entry: u32,
    /// What the last entry that was read says.
    bound: u8,
}

/// By the child's place.
pub struct Probes([Probe; CHILDREN]);

impl Default for Probes {
    fn default() -> Self {
        Self([Probe::default(); _])
    }
}

impl Heuristic<FEW_WORDS> for ClassBounds<'_> {
    type State = State;
    type Scratch = Probes;

    fn size(&self) -> Size {
        self.lookup.puzzle.size()
    }

    /// The table's bound is 0 for more boards than meet the goal, if it has merged some classes.
    #[inline(always)]
    fn is_bound_zero(state: &State, _: usize) -> bool {
        state.is_goal
    }

    fn is_goal(&self, state: &State) -> bool {
        state.is_goal
    }

    fn root(&self, board: &Grid, length: usize) -> Result<Option<State>, TableError> {
        let state = State {
            sequences: Sequences::of(self.lookup, board),
            steps_left: u8::try_from(length).map_err(|_| TableError::Entries)?,
            is_goal: self.lookup.puzzle.is_met_by(board),
        };
        Ok((self.at_least(board)? <= length).then_some(state))
    }

    fn expand(
        &self,
        parents: &[Node<State, FEW_WORDS>],
        children: &mut [Child],
        out: &mut [Node<State, FEW_WORDS>],
        Probes(probes): &mut Probes,
    ) -> Result<usize, TableError> {
        // Throughout, a child is dropped by overwriting it, since a branch cannot be predicted.
        let mut kept = 0;
        for at in 0..children.len() {
            let child = children[at];
            let parent = parents[usize::from(child.parent)].state;
            children[kept] = child;
            probes[kept % CHILDREN].state = State {
                sequences: parent.sequences.after(self.lookup, child),
                steps_left: parent.steps_left.wrapping_sub(1),
                is_goal: false,
            };
            kept += usize::from(parent.steps_left > 0);
        }
        for (view, projection) in self.lookup.projections.iter().enumerate() {
            for (probe, child) in probes.iter_mut().zip(&children[..kept]) {
                let sequence = probe.state.sequences.projected[view % 2];
                let entry = self.lookup.index.entry(sequence, projection.cell(child.from.into()));
                self.entries.prefetch(entry);
                probe.entry = entry as u32;
            }
            for at in 0..core::mem::take(&mut kept) {
                let mut probe = probes[at % CHILDREN];
                probe.bound = self.entries.byte(probe.entry as usize)?;
                children[kept] = children[at];
                probes[kept % CHILDREN] = probe;
                kept += usize::from(probe.bound <= probe.state.steps_left);
            }
        }
        for ((node, child), probe) in out.iter_mut().zip(&children[..kept]).zip(probes) {
            let sequences = &probe.state.sequences;
            let is_goal = probe.bound == 0 && sequences.meet(self.lookup, child.from.into());
            node.state = State { is_goal, ..probe.state };
        }
        Ok(kept)
    }
}
