//! The heuristic of one or two views of a pattern table.
//!
//! It reads one view for all the children and then the other. With none of the bookkeeping of
//! `many_views`, it takes about two thirds of that one's time for a node.

use super::heuristic::{CHILDREN, Child, Heuristic, Node};
use crate::{
    Grid, Size, TableError,
    limits::MAX_PACKED_CELLS,
    patterns::{Bounds, EntryKey, Position, TileMove},
};

const VIEWS: usize = 2;

/// The first two views, which have up to `PARTS` parts between them, on up to `CELLS` cells.
pub struct FewViews<'a, const CELLS: usize, const PARTS: usize> {
    bounds: Bounds<'a>,
}

/// A board, and its slack in each view.
#[derive(Clone, Copy, Debug)]
pub struct State<const CELLS: usize, const PARTS: usize> {
    position: Position<CELLS, PARTS>,
    slack: [u8; VIEWS],
}

/// One view's read for one child: that of the part whose tile has moved.
#[derive(Clone, Copy, Default)]
struct Probe {
    key: EntryKey,
    address: u64,
    part: u8,
    /// The parent's, until the entry has been read. So is the slack.
    value: u8,
    slack: u8,
}

/// By view, and by the child's place.
pub struct Probes([[Probe; CHILDREN]; VIEWS]);

impl Default for Probes {
    fn default() -> Self {
        Self([[Probe::default(); _]; _])
    }
}

impl<'a, const CELLS: usize, const PARTS: usize> FewViews<'a, CELLS, PARTS> {
    pub(super) fn new(bounds: Bounds<'a>) -> Self {
        Self { bounds: bounds.with_at_most_parts(PARTS).first_views(VIEWS) }
    }

    /// Finds each child's entry in one view, and starts to read it.
    #[inline(always)]
    fn locate<const WORDS: usize>(
        &self,
        view: usize,
        parents: &[Node<State<CELLS, PARTS>, WORDS>],
        children: &[Child],
        probes: &mut [Probe],
    ) {
        let bounds = &self.bounds;
        for (probe, child) in probes.iter_mut().zip(children) {
            let State { position, slack } = &parents[usize::from(child.parent)].state;
            let tile = position.tiles[usize::from(child.from)];
            let part = usize::from(bounds.views.part_of[usize::from(tile)][view]);
            probe.key = bounds.moved(
                &bounds.parts[part],
                position.placings[part],
                &position.tiles,
                TileMove { tile, blank: child.to, direction: child.direction },
            );
            probe.part = part as u8;
            probe.value = position.values[part];
            probe.slack = slack[view];
        }
        // A small board's directory stays in the cache. A large one's is given a pass to arrive in.
        let is_small = CELLS <= MAX_PACKED_CELLS;
        for probe in &mut *probes {
            let part = &bounds.parts[usize::from(probe.part)];
            probe.key = bounds.ranked::<CELLS>(part, probe.key);
            if is_small {
                probe.address = bounds.address::<CELLS>(part, probe.key);
            }
        }
        if !is_small {
            for probe in probes {
                let part = &bounds.parts[usize::from(probe.part)];
                probe.address = bounds.address::<CELLS>(part, probe.key);
            }
        }
    }

    /// Keeps the children that a view allows, with their probes, and counts them.
    #[inline(always)]
    fn filter<const VIEW: usize, const WORDS: usize>(
        &self,
        parents: &[Node<State<CELLS, PARTS>, WORDS>],
        children: &mut [Child],
        Probes(probes): &mut Probes,
    ) -> Result<usize, TableError> {
        self.locate(VIEW, parents, children, &mut probes[VIEW][..children.len()]);
        let mut kept = 0;
        for at in 0..children.len() {
            let mut probe = probes[VIEW][at % CHILDREN];
            let grew = u8::from(!self.bounds.is_nearer(probe.address, probe.value)?);
            let is_kept = probe.slack >= grew;
            probe.value = probe.value.wrapping_sub(1).wrapping_add(2 * grew);
            probe.slack = probe.slack.wrapping_sub(grew);
            // A child is dropped by overwriting it, since a branch here cannot be predicted.
            children[kept] = children[at];
            probes[0][kept % CHILDREN] = probes[0][at % CHILDREN];
            probes[VIEW][kept % CHILDREN] = probe;
            kept += usize::from(is_kept);
        }
        Ok(kept)
    }
}

impl<const CELLS: usize, const PARTS: usize, const WORDS: usize> Heuristic<WORDS>
    for FewViews<'_, CELLS, PARTS>
{
    type State = State<CELLS, PARTS>;
    type Scratch = Probes;

    fn size(&self) -> Size {
        self.bounds.goal().size()
    }

    #[inline(always)]
    fn is_bound_zero(state: &Self::State, steps_left: usize) -> bool {
        steps_left <= 2 * usize::from(state.slack[0])
    }

    fn is_goal(&self, state: &Self::State) -> bool {
        state.position.tiles.starts_with(self.bounds.goal().tiles())
    }

    fn root(&self, board: &Grid, length: usize) -> Result<Option<Self::State>, TableError> {
        let position = self.bounds.position(board)?;
        let sums = self.bounds.sums(&position.values);
        if sums.iter().any(|&sum| sum > length) {
            return Ok(None);
        }
        let slack = [0, 1].map(|view| ((length - sums[view]) / 2) as u8);
        Ok(Some(State { position, slack }))
    }

    fn expand(
        &self,
        parents: &[Node<Self::State, WORDS>],
        children: &mut [Child],
        out: &mut [Node<Self::State, WORDS>],
        probes: &mut Probes,
    ) -> Result<usize, TableError> {
        let has_second_view = self.bounds.used > 1;
        let mut kept = self.filter::<0, WORDS>(parents, children, probes)?;
        if has_second_view {
            kept = self.filter::<1, WORDS>(parents, &mut children[..kept], probes)?;
        }
        for (at, (node, child)) in out[..kept].iter_mut().zip(&*children).enumerate() {
            let state = &mut node.state;
            *state = parents[usize::from(child.parent)].state;
            state.position.tiles.swap(child.from.into(), child.to.into());
            for view in 0..VIEWS {
                // A lone view stands in for the second too, which spares a branch.
                let probe = probes.0[view * usize::from(has_second_view)][at % CHILDREN];
                state.position.placings[usize::from(probe.part)] = probe.key.placing;
                state.position.values[usize::from(probe.part)] = probe.value;
                state.slack[view] = probe.slack;
            }
        }
        Ok(kept)
    }
}
