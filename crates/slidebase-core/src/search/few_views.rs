//! The heuristic of one or two views of a pattern table.
//!
//! It reads one view for all the children, and the other for those that are left. With none of the
//! bookkeeping of `many_views`, it takes about two thirds of that one's time for a node.

use super::heuristic::{CHILDREN, Child, Heuristic, Node};
use crate::{
    Grid, Size, TableError,
    patterns::{Bounds, Position, Probe, Tracker},
};

const VIEWS: usize = 2;

/// The first two views, which have up to `PARTS` parts between them, on up to `CELLS` cells.
pub struct FewViews<'a, const CELLS: usize, const PARTS: usize> {
    bounds: Bounds<'a>,
    tracker: Tracker<'a, CELLS, VIEWS>,
}

/// A board, and its slack in each view.
#[derive(Clone, Copy, Debug)]
pub struct State<const CELLS: usize, const PARTS: usize> {
    position: Position<CELLS, PARTS>,
    slack: [u8; VIEWS],
}

impl<const CELLS: usize, const PARTS: usize> State<CELLS, PARTS> {
    /// The view to read first. Only one that has no slack can rule a child out.
    #[inline(always)]
    fn tighter_view(&self) -> usize {
        usize::from(self.slack[1] < self.slack[0])
    }
}

/// The reads for one batch.
pub struct Reads {
    /// In the tighter view, by the child's place.
    first: [Probe; CHILDREN],
    /// In the other, for the children that are left.
    second: [Probe; CHILDREN],
    /// The places of the probes whose children have not been ruled out.
    alive: [u8; CHILDREN],
    /// By the place of a probe that is being read: the slack of its view.
    slacks: [u8; CHILDREN],
}

impl Default for Reads {
    fn default() -> Self {
        Self {
            first: [Probe::default(); _],
            second: [Probe::default(); _],
            alive: [0; _],
            slacks: [0; _],
        }
    }
}

impl<'a, const CELLS: usize, const PARTS: usize> FewViews<'a, CELLS, PARTS> {
    pub(super) fn new(bounds: Bounds<'a>) -> Self {
        let bounds = bounds.with_at_most_parts(PARTS).first_views(VIEWS);
        Self { bounds, tracker: Tracker::new(&bounds) }
    }
}

/// Lists the places of the probes that their views have slack for, and counts them.
#[inline(always)]
fn list_alive(probes: &[Probe], slacks: &[u8; CHILDREN], alive: &mut [u8; CHILDREN]) -> usize {
    let mut kept = 0;
    for (place, (probe, &slack)) in probes.iter().zip(slacks).enumerate() {
        // A place is dropped by overwriting it, since a branch here cannot be predicted.
        alive[kept % CHILDREN] = place as u8;
        kept += usize::from(probe.growth <= slack);
    }
    kept
}

impl<const CELLS: usize, const PARTS: usize, const WORDS: usize> Heuristic<WORDS>
    for FewViews<'_, CELLS, PARTS>
{
    type State = State<CELLS, PARTS>;
    type Scratch = Reads;

    const CAN_ADD_SLACK: bool = true;

    #[inline(always)]
    fn add_slack(state: &mut Self::State, more: u8) {
        for slack in &mut state.slack {
            *slack += more;
        }
    }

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
        // A lone view stands in for the second too.
        let last_view = usize::from(self.bounds.used > 1);
        let slack = [0, last_view].map(|view| ((length - sums[view]) / 2) as u8);
        Ok(Some(State { position, slack }))
    }

    fn expand(
        &self,
        parents: &[Node<Self::State, WORDS>],
        children: &mut [Child],
        out: &mut [Node<Self::State, WORDS>],
        Reads { first, second, alive, slacks }: &mut Reads,
    ) -> Result<usize, TableError> {
        let parent_of = |child: Child| &parents[usize::from(child.parent)].state;
        for (at, (probe, &child)) in first.iter_mut().zip(&*children).enumerate() {
            let parent = parent_of(child);
            let view = parent.tighter_view();
            let tile_move = child.tile_move(&parent.position.tiles, at as u8);
            self.tracker.aim(probe, &parent.position, tile_move, view);
            slacks[at] = parent.slack[view];
        }
        self.tracker.read(&mut first[..children.len()])?;
        let mut kept = list_alive(&first[..children.len()], slacks, alive);

        let has_second_view = self.bounds.used > 1;
        if has_second_view {
            for (place, (probe, &at)) in second[..kept].iter_mut().zip(&*alive).enumerate() {
                let child = children[usize::from(at)];
                let parent = parent_of(child);
                let view = 1 - parent.tighter_view();
                let tile_move = child.tile_move(&parent.position.tiles, at);
                self.tracker.aim(probe, &parent.position, tile_move, view);
                slacks[place % CHILDREN] = parent.slack[view];
            }
            self.tracker.read(&mut second[..kept])?;
            kept = list_alive(&second[..kept], slacks, alive);
        }

        let second = if has_second_view { &*second } else { &*first };
        for (place, (node, &at)) in out[..kept].iter_mut().zip(&*alive).enumerate() {
            let second = &second[usize::from(at)];
            let first = &first[usize::from(second.child)];
            let child = children[usize::from(second.child)];
            children[place] = child;
            let parent = parent_of(child);
            let state = &mut node.state;
            *state = *parent;
            let tile = child.tile_move(&parent.position.tiles, at).tile;
            state.position.slide(tile, child.from, child.to);
            let tighter = parent.tighter_view();
            for (view, probe) in [(tighter, first), (1 - tighter, second)] {
                state.position.update(probe);
                state.slack[view] = parent.slack[view].wrapping_sub(probe.growth);
            }
        }
        Ok(kept)
    }
}
