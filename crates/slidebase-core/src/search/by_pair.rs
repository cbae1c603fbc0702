//! The guide of one or two views. It reads a view for all the children and then the next, with none of
//! the bookkeeping of `by_patterns`, and so takes about two thirds of its time for a node.

use super::round::{CHILDREN, Child, Guide, Node};
use crate::{
    Grid, Size, TableError,
    patterns::{Bounds, Position, Spot},
};

/// Guides by the first two views, which have up to `PARTS` parts between them, on up to `CELLS` cells.
pub struct ByPair<'a, const CELLS: usize, const PARTS: usize>(Bounds<'a>);

/// A board, and for each view how many more moves may raise its bound. Each costs two of the length.
#[derive(Clone, Copy, Debug)]
pub struct State<const CELLS: usize, const PARTS: usize> {
    position: Position<CELLS, PARTS>,
    slack: [u8; 2],
}

/// What one view makes of one child.
#[derive(Clone, Copy, Default)]
struct Probe {
    spot: Spot,
    address: u64,
    part: u8,
    /// Its parent's value, until its own is read.
    value: u8,
    slack: u8,
}

/// By view, and by the child's place.
pub struct Probes([[Probe; CHILDREN]; 2]);

impl Default for Probes {
    fn default() -> Self {
        Self([[Probe::default(); _]; _])
    }
}

impl<'a, const CELLS: usize, const PARTS: usize> ByPair<'a, CELLS, PARTS> {
    pub(super) fn new(bounds: Bounds<'a>) -> Self {
        Self(bounds.within(PARTS).first_views(2))
    }

    /// Keeps the children that a view allows, and their probes, and counts them.
    #[inline(always)]
    fn filter<const VIEW: usize, const WORDS: usize>(
        &self,
        parents: &[Node<State<CELLS, PARTS>, WORDS>],
        children: &mut [Child],
        Probes(probes): &mut Probes,
    ) -> Result<usize, TableError> {
        let bounds = &self.0;
        for (probe, child) in probes[VIEW].iter_mut().zip(&*children) {
            let State { position, slack } = &parents[usize::from(child.parent)].state;
            let tile = position.tiles[usize::from(child.from)];
            let number = usize::from(bounds.views.part_of[usize::from(tile)][VIEW]);
            probe.spot = bounds.moved(
                &bounds.parts[number],
                position.placings[number],
                &position.tiles,
                (tile, child.to, child.direction),
            );
            (probe.part, probe.value, probe.slack) =
                (number as u8, position.values[number], slack[VIEW]);
        }
        for probe in &mut probes[VIEW][..children.len()] {
            let part = &bounds.parts[usize::from(probe.part)];
            probe.spot = bounds.ranked::<CELLS>(part, probe.spot);
            // A small board's directory stays in the cache, and needs no pass of its own.
            if CELLS <= 16 {
                probe.address = bounds.address::<CELLS>(part, probe.spot);
            }
        }
        for probe in probes[VIEW][..children.len()].iter_mut().filter(|_| CELLS > 16) {
            probe.address =
                bounds.address::<CELLS>(&bounds.parts[usize::from(probe.part)], probe.spot);
        }
        let mut kept = 0;
        for at in 0..children.len() {
            let mut probe = probes[VIEW][at % CHILDREN];
            let grew = u8::from(!bounds.is_nearer(probe.address, probe.value)?);
            let lives = probe.slack >= grew;
            (probe.value, probe.slack) = (
                probe.value.wrapping_sub(1).wrapping_add(2 * grew),
                probe.slack.wrapping_sub(grew),
            );
            // A child is dropped by overwriting it, since a branch here is a coin toss.
            (children[kept], probes[0][kept % CHILDREN]) = (children[at], probes[0][at % CHILDREN]);
            probes[VIEW][kept % CHILDREN] = probe;
            kept += usize::from(lives);
        }
        Ok(kept)
    }
}

impl<const CELLS: usize, const PARTS: usize, const WORDS: usize> Guide<WORDS>
    for ByPair<'_, CELLS, PARTS>
{
    type State = State<CELLS, PARTS>;
    type Scratch = Probes;

    fn size(&self) -> Size {
        self.0.goal().size()
    }

    fn is_goal(&self, state: &Self::State) -> bool {
        state.position.tiles.starts_with(self.0.goal().tiles())
    }

    fn root(&self, board: &Grid, length: usize) -> Result<Option<Self::State>, TableError> {
        let position = self.0.position(board)?;
        let sums = self.0.sums(&position.values);
        let slack = [0, 1].map(|view| (length.saturating_sub(sums[view]) / 2) as u8);
        Ok(sums.iter().all(|&sum| sum <= length).then_some(State { position, slack }))
    }

    fn expand(
        &self,
        parents: &[Node<Self::State, WORDS>],
        children: &mut [Child],
        out: &mut [Node<Self::State, WORDS>],
        probes: &mut Probes,
    ) -> Result<usize, TableError> {
        let (has_two, mut kept) =
            (self.0.used > 1, self.filter::<0, WORDS>(parents, children, probes)?);
        if has_two {
            kept = self.filter::<1, WORDS>(parents, &mut children[..kept], probes)?;
        }
        for (at, (Node { state, .. }, child)) in out[..kept].iter_mut().zip(&*children).enumerate()
        {
            *state = parents[usize::from(child.parent)].state;
            state.position.tiles.swap(child.from.into(), child.to.into());
            for view in 0..2 {
                let Probe { spot, part, value, slack, .. } =
                    probes.0[view * usize::from(has_two)][at % CHILDREN];
                (
                    state.position.placings[usize::from(part)],
                    state.position.values[usize::from(part)],
                ) = (spot.placing, value);
                state.slack[view] = slack;
            }
        }
        Ok(kept)
    }
}
