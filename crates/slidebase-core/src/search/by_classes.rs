//! The guide of a table of classes in `stm`.

use super::round::{CHILDREN, Child, Guide, Node};
use crate::{
    Direction, Grid, Size, TableError,
    classes::{ClassLookup, Projection, Sequence},
    format::Entries,
};

/// Guides by one or two projections on a table of classes.
#[derive(Clone, Copy)]
pub struct ByClasses<'a> {
    /// The table, as the target sees it.
    pub lookup: &'a ClassLookup,
    /// Its entries.
    pub entries: Entries<'a>,
}

/// A board, as each projection shows it and in the target's own classes.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Seen {
    pub by_projection: [Sequence; 2],
    own: Sequence,
}

impl Seen {
    pub fn of(ClassLookup { target, projections, plain, .. }: &ClassLookup, board: &Grid) -> Self {
        Self {
            by_projection: [0, projections.len() - 1]
                .map(|projection| projections[projection].sequence(target, board)),
            own: plain.sequence(target, board),
        }
    }

    /// The same after a step.
    #[inline(always)]
    pub fn after(self, ClassLookup { projections, plain, .. }: &ClassLookup, child: Child) -> Self {
        let (blank, direction) = (child.to.into(), Direction::from_bits(child.direction));
        let ([first, last], after) = (self.by_projection, |projection: &Projection, it| {
            projection.after(it, blank, direction)
        });
        Self {
            by_projection: [
                after(&projections[0], first),
                after(&projections[projections.len() - 1], last),
            ],
            own: after(plain, self.own),
        }
    }

    /// Whether it meets the target, after that step.
    pub fn meets(&self, lookup: &ClassLookup, child: Child) -> bool {
        let (classes, blank) = (&lookup.target.classes, usize::from(child.from));
        classes.cells()[blank] == classes.roaming()
            && self.own == Sequence::of(classes.cells().iter().copied(), blank)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct State {
    seen: Seen,
    /// The steps that may follow.
    left: u8,
    is_met: bool,
}

/// Each child, with the entry that it waits for.
pub struct Probes([(State, u32); CHILDREN]);

impl Default for Probes {
    fn default() -> Self {
        Self([Default::default(); _])
    }
}

/// Room for any shortest path on 16 cells, in cells that the blank crosses.
pub(super) const WORDS: usize = 12;

impl Guide<WORDS> for ByClasses<'_> {
    type State = State;
    type Scratch = Probes;

    fn size(&self) -> Size {
        self.lookup.target.example.size()
    }

    fn is_goal(&self, state: &State) -> bool {
        state.is_met
    }

    #[inline(always)]
    fn is_end(state: &State, _: usize) -> bool {
        state.is_met
    }

    fn root(&self, board: &Grid, length: usize) -> Result<Option<State>, TableError> {
        let state = State {
            seen: Seen::of(self.lookup, board),
            left: u8::try_from(length).map_err(|_| TableError::Entries)?,
            is_met: self.lookup.target.is_met_by(board),
        };
        Ok((self.lookup.at_least(self.entries, board)? <= length).then_some(state))
    }

    fn expand(
        &self,
        parents: &[Node<State, WORDS>],
        children: &mut [Child],
        out: &mut [Node<State, WORDS>],
        Probes(probes): &mut Probes,
    ) -> Result<usize, TableError> {
        let (ClassLookup { index, projections, .. }, mut count) = (self.lookup, 0);
        for at in 0..children.len() {
            let child = children[at];
            let parent = parents[usize::from(child.parent)].state;
            let (seen, left) = (parent.seen.after(self.lookup, child), parent.left.wrapping_sub(1));
            let state = State { seen, left, is_met: false };
            (children[count], probes[count % CHILDREN].0) = (child, state);
            count += usize::from(parent.left > 0);
        }
        for (view, projection) in projections.iter().enumerate() {
            for ((state, entry), child) in probes.iter_mut().zip(&children[..count]) {
                *entry = index
                    .entry(state.seen.by_projection[view % 2], projection.cell(child.from.into()))
                    as u32;
                self.entries.prefetch(*entry as usize);
            }
            for at in 0..core::mem::take(&mut count) {
                let (state, entry) = probes[at % CHILDREN];
                (children[count], probes[count % CHILDREN].0) = (children[at], state);
                count += usize::from(self.entries.byte(entry as usize)? <= state.left);
            }
        }
        for ((node, &child), (state, _)) in out.iter_mut().zip(&children[..count]).zip(probes) {
            let is_met = state.left == 0 && state.seen.meets(self.lookup, child);
            node.state = State { is_met, ..*state };
        }
        Ok(count)
    }
}
