//! `few_views` with AVX2, for a table of two groups. It keeps just the same children.

use super::{
    few_views::{Slack, view_numbers},
    heuristic::{BATCH, CHILDREN, Child, Heuristic, Node},
};
use crate::{
    Grid, Size, TableError,
    limits::MAX_PACKED_CELLS as CELLS,
    patterns::{
        Bounds, FEW_VIEWS as VIEWS,
        tracker_avx2::{LANES, LANES_OF_A_VIEW, Moved, PARTS, Position, Tracker},
    },
};

/// Exists only on a CPU with AVX2.
pub struct FewViewsAvx2<'a> {
    bounds: Bounds<'a>,
    tracker: Tracker<'a>,
}

/// A board, and its slack in each view.
#[derive(Clone, Copy, Debug)]
pub struct State {
    position: Position,
    slack: Slack,
}

/// What is known of one child. Four fit a cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
struct Findings {
    child: Child,
    /// Where the entry of the latest pass is, and its lane.
    address: u32,
    lane: u8,
    /// By the pass, of which the first reads the tighter view. Each turns the parent's slack into the child's.
    slacks: [u8; VIEWS],
}

impl Findings {
    #[inline(always)]
    fn lane(&self) -> usize {
        usize::from(self.lane) % LANES
    }

    #[inline(always)]
    fn lane_in_other_view(&self) -> usize {
        self.lane() ^ LANES_OF_A_VIEW
    }

    #[inline(always)]
    fn parent(&self) -> usize {
        usize::from(self.child.parent) % BATCH
    }
}

/// The reads for one batch.
pub struct Reads {
    /// By the parent's place.
    moved: [Moved; BATCH],
    /// By the child's first place.
    findings: [Findings; CHILDREN],
    /// The first places of the children that have not been ruled out.
    alive: [u8; CHILDREN],
}

impl Default for Reads {
    fn default() -> Self {
        Self { moved: [Moved::default(); _], findings: [Findings::default(); _], alive: [0; _] }
    }
}

impl<'a> FewViewsAvx2<'a> {
    /// The heuristic, if the table and the CPU allow it.
    pub(super) fn new(bounds: Bounds<'a>) -> Option<Self> {
        Some(Self { bounds, tracker: Tracker::new(&bounds, view_numbers(&bounds))? })
    }

    /// Reads what has been fetched for some children, keeps those that have slack for it, and counts them.
    #[inline(always)]
    fn sift(&self, reads: &mut Reads, count: usize, pass: usize) -> Result<usize, TableError> {
        let mut kept = 0;
        for place in 0..count.min(CHILDREN) {
            let at = reads.alive[place];
            let found = &mut reads.findings[usize::from(at)];
            let moved = &reads.moved[found.parent()];
            let growth = self.tracker.growth(moved, found.lane(), found.address)?;
            let slack = found.slacks[pass];
            found.slacks[pass] = slack.wrapping_sub(growth);
            // A place is dropped by overwriting it, since a branch here cannot be predicted.
            reads.alive[kept % CHILDREN] = at;
            kept += usize::from(growth <= slack);
        }
        Ok(kept)
    }

    #[target_feature(enable = "avx2")]
    fn expand_with_avx2<const WORDS: usize>(
        &self,
        parents: &[Node<State, WORDS>],
        children: &mut [Child],
        out: &mut [Node<State, WORDS>],
        reads: &mut Reads,
    ) -> Result<usize, TableError> {
        for (moved, parent) in reads.moved.iter_mut().zip(parents) {
            *moved = self.tracker.move_all(&parent.state.position, parent.blank);
        }
        for (at, (found, child)) in reads.findings.iter_mut().zip(&*children).enumerate() {
            let slack = &parents[usize::from(child.parent)].state.slack;
            let view = slack.tighter_view();
            found.child = *child;
            found.lane = (view * LANES_OF_A_VIEW) as u8 + child.direction;
            found.slacks = [slack.0[view], slack.0[1 - view]];
            found.address = self.tracker.fetch(&reads.moved[found.parent()], found.lane());
            reads.alive[at] = at as u8;
        }
        let left = self.sift(reads, children.len(), 0)?;
        for &at in &reads.alive[..left] {
            let found = &mut reads.findings[usize::from(at)];
            found.lane = found.lane_in_other_view() as u8;
            found.address = self.tracker.fetch(&reads.moved[found.parent()], found.lane());
        }
        let kept = self.sift(reads, left, 1)?;

        for ((node, child), &at) in out[..kept].iter_mut().zip(children).zip(&reads.alive) {
            let found = &reads.findings[usize::from(at)];
            *child = found.child;
            let parent = &parents[found.parent()].state;
            let from = usize::from(child.from) % CELLS;
            let tile = parent.position.tiles[from];
            node.state = *parent;
            let State { position, slack } = &mut node.state;
            position.tiles[usize::from(child.to) % CELLS] = tile;
            position.tiles[from] = 0;
            let lanes = [found.lane_in_other_view(), found.lane()];
            for (lane, left) in lanes.into_iter().zip(found.slacks) {
                let slack = &mut slack.0[lane / LANES_OF_A_VIEW];
                position.update(&reads.moved[found.parent()], lane, *slack - left);
                *slack = left;
            }
        }
        Ok(kept)
    }
}

impl<const WORDS: usize> Heuristic<WORDS> for FewViewsAvx2<'_> {
    type State = State;
    type Scratch = Reads;

    const CAN_ADD_SLACK: bool = true;

    fn add_slack(state: &mut State) {
        state.slack.add_one();
    }

    fn has_slack(state: &State) -> bool {
        state.slack.is_in_both()
    }

    fn size(&self) -> Size {
        self.bounds.goal().size()
    }

    #[inline(always)]
    fn is_bound_zero(state: &State, steps_left: usize) -> bool {
        state.slack.leaves_no_bound(steps_left)
    }

    fn is_goal(&self, state: &State) -> bool {
        state.position.tiles.starts_with(self.bounds.goal().tiles())
    }

    fn root(&self, board: &Grid, length: usize) -> Result<Option<State>, TableError> {
        let position = self.bounds.position::<CELLS, PARTS>(board)?;
        let slack = Slack::new(&self.bounds, &position.values, length);
        Ok(slack.map(|slack| State { position: position.into(), slack }))
    }

    fn expand(
        &self,
        parents: &[Node<State, WORDS>],
        children: &mut [Child],
        out: &mut [Node<State, WORDS>],
        reads: &mut Reads,
    ) -> Result<usize, TableError> {
        #[allow(unsafe_code)]
        // SAFETY: `self` shows that the CPU has AVX2.
        unsafe {
            self.expand_with_avx2(parents, children, out, reads)
        }
    }
}
