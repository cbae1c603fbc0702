//! The guide of a table of classes, in either metric.
//!
//! A round still goes a cell at a time. In `mtm` a step that goes straight on is free, and a board in the
//! middle of a slide may be one move farther than those where the slide can end.

use super::round::{CHILDREN, Child, Guide, Node};
use crate::{
    Direction, Grid, Metric, Size, TableError,
    classes::{Lens, Sequence, Sight},
    format::Entries,
    index::Symmetry,
    puzzle::Classes,
};

/// Guides by one or two lenses on a table of classes.
#[derive(Clone, Copy)]
pub struct ByClasses<'a> {
    /// The table, as the target sees it.
    pub sight: &'a Sight,
    /// Its entries.
    pub entries: Entries<'a>,
}

/// A board, as each lens shows it and in the target's own classes.
#[derive(Clone, Copy, Debug)]
pub struct State {
    seen: [Sequence; 2],
    own: Sequence,
    /// The moves that may follow the one that is under way.
    left: u8,
    /// A bit for each direction that the next step may take, and for the one that is free.
    open: u8,
    free: u8,
    is_met: bool,
}

/// One child, as the lenses read so far show it.
#[derive(Clone, Copy, Default)]
struct Probe {
    seen: [Sequence; 2],
    entry: u32,
    left: u8,
    bound: u8,
}

pub struct Probes([Probe; CHILDREN]);

impl Default for Probes {
    fn default() -> Self {
        Self([Probe::default(); _])
    }
}

/// Room for any shortest path on 16 cells, in cells that the blank crosses.
const WORDS: usize = 12;

impl ByClasses<'_> {
    fn is_met(classes: &Classes, own: Sequence, blank: usize) -> bool {
        classes.cells()[blank] == classes.roaming()
            && own == Sequence::of(classes.cells().iter().copied(), blank)
    }
}

impl Guide<WORDS> for ByClasses<'_> {
    type State = State;
    type Scratch = Probes;

    fn size(&self) -> Size {
        self.sight.target.example.size()
    }

    fn is_goal(&self, state: &State) -> bool {
        state.is_met
    }

    #[inline(always)]
    fn is_end(state: &State, _: usize) -> bool {
        state.is_met
    }

    fn root(&self, board: &Grid, length: usize) -> Result<Option<State>, TableError> {
        let Sight { target, lenses, .. } = self.sight;
        let plain = Lens::new(&target.classes, &target.classes, Symmetry::ALL[0])
            .ok_or(TableError::Entries)?;
        let left = u8::try_from(length).map_err(|_| TableError::Entries)?;
        let seen = [0, lenses.len() - 1].map(|lens| lenses[lens].sequence(target, board));
        let open = if left > 0 { 0b1111 } else { 0 };
        let state = State {
            seen,
            own: plain.sequence(target, board),
            left,
            open,
            free: 0,
            is_met: target.is_met_by(board),
        };
        Ok((self.sight.at_least(self.entries, board)? <= length).then_some(state))
    }

    fn expand(
        &self,
        parents: &[Node<State, WORDS>],
        children: &mut [Child],
        out: &mut [Node<State, WORDS>],
        Probes(probes): &mut Probes,
    ) -> Result<usize, TableError> {
        let (Sight { target, index, lenses, metric }, mut count) = (self.sight, 0);
        let slides_on = u8::from(*metric == Metric::Mtm);
        for at in 0..children.len() {
            let (child, bit) = (children[at], 1 << children[at].direction);
            let parent = &parents[usize::from(child.parent)].state;
            let left = parent.left.wrapping_sub(u8::from(parent.free & bit == 0));
            (children[count], probes[count % CHILDREN]) =
                (child, Probe { seen: parent.seen, entry: 0, left, bound: 0 });
            count += usize::from(parent.open & bit != 0);
        }
        for (view, lens) in lenses.iter().enumerate() {
            for (probe, child) in probes.iter_mut().zip(&children[..count]) {
                probe.seen[view % 2] = lens.after(
                    probe.seen[view % 2],
                    child.to.into(),
                    Direction::from_bits(child.direction),
                );
                probe.entry =
                    index.entry(probe.seen[view % 2], lens.cell(child.from.into())) as u32;
                self.entries.prefetch(probe.entry as usize);
            }
            for at in 0..core::mem::take(&mut count) {
                let mut probe = probes[at % CHILDREN];
                probe.bound = probe.bound.max(self.entries.byte(probe.entry as usize)?);
                (children[count], probes[count % CHILDREN]) = (children[at], probe);
                count += usize::from(probe.bound <= probe.left.saturating_add(slides_on));
            }
        }
        for ((node, child), &Probe { seen, left, bound, .. }) in
            out.iter_mut().zip(&children[..count]).zip(&*probes)
        {
            let direction = Direction::from_bits(child.direction);
            let own = parents[usize::from(child.parent)].state.own.after(
                child.to.into(),
                direction,
                self.size().columns(),
            );
            let free = slides_on << child.direction;
            let open = if bound <= left && left > 0 { 0b1111 } else { free };
            let is_met = bound == 0 && Self::is_met(&target.classes, own, child.from.into());
            node.state = State { seen, own, left, open, free, is_met };
        }
        Ok(count)
    }
}
