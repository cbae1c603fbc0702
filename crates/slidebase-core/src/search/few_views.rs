//! The heuristic of one or two views of a pattern table.
//!
//! It reads one view for all the children, and the other for those that are left. With none of the
//! bookkeeping of `many_views`, it takes about two thirds of that one's time for a node.

use super::heuristic::{CHILDREN, Child, Heuristic, Node};
use crate::{
    Grid, Size, TableError,
    patterns::{Bounds, FEW_VIEWS as VIEWS, Position, Probe, Tracker},
};

/// The first two views, which have up to `PARTS` parts between them, on up to `CELLS` cells.
pub struct FewViews<'a, const CELLS: usize, const PARTS: usize> {
    bounds: Bounds<'a>,
    tracker: Tracker<'a, CELLS, VIEWS>,
}

/// A board, and its slack in each view.
#[derive(Clone, Copy, Debug)]
pub struct State<const CELLS: usize, const PARTS: usize> {
    position: Position<CELLS, PARTS>,
    slack: Slack,
}

/// The number of each view that is followed. A lone view stands in for the second too.
pub(super) fn view_numbers(bounds: &Bounds<'_>) -> [usize; VIEWS] {
    [0, usize::from(bounds.used > 1)]
}

/// A board's slack in each view.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slack(pub [u8; VIEWS]);

impl Slack {
    /// That of a board whose parts have these values, unless a view's bound is over `length`.
    pub fn new(bounds: &Bounds<'_>, values: &[u8], length: usize) -> Option<Self> {
        let sums = bounds.sums(values);
        let [first, second] = view_numbers(bounds).map(|view| length.checked_sub(sums[view]));
        Some(Self([first?, second?].map(|spare_steps| (spare_steps / 2) as u8)))
    }

    /// The view to read first. Only one that has no slack can rule a child out.
    #[inline(always)]
    pub fn tighter_view(self) -> usize {
        usize::from(self.0[1] < self.0[0])
    }

    #[inline(always)]
    pub fn leaves_no_bound(self, steps_left: usize) -> bool {
        steps_left <= 2 * usize::from(self.0[0])
    }

    pub fn add_one(&mut self) {
        self.0 = self.0.map(|slack| slack + 1);
    }

    pub fn is_in_both(self) -> bool {
        !self.0.contains(&0)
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

    fn add_slack(state: &mut Self::State) {
        state.slack.add_one();
    }

    fn has_slack(state: &Self::State) -> bool {
        state.slack.is_in_both()
    }

    fn size(&self) -> Size {
        self.bounds.goal().size()
    }

    #[inline(always)]
    fn is_bound_zero(state: &Self::State, steps_left: usize) -> bool {
        state.slack.leaves_no_bound(steps_left)
    }

    fn is_goal(&self, state: &Self::State) -> bool {
        state.position.tiles.starts_with(self.bounds.goal().tiles())
    }

    fn root(&self, board: &Grid, length: usize) -> Result<Option<Self::State>, TableError> {
        let position = self.bounds.position(board)?;
        let slack = Slack::new(&self.bounds, &position.values, length);
        Ok(slack.map(|slack| State { position, slack }))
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
            let view = parent.slack.tighter_view();
            let tile_move = child.tile_move(&parent.position.tiles, at as u8);
            self.tracker.aim(probe, &parent.position, tile_move, view);
            slacks[at] = parent.slack.0[view];
        }
        self.tracker.read(&mut first[..children.len()])?;
        let mut kept = list_alive(&first[..children.len()], slacks, alive);

        let has_second_view = self.bounds.used > 1;
        if has_second_view {
            for (place, (probe, &at)) in second[..kept].iter_mut().zip(&*alive).enumerate() {
                let child = children[usize::from(at)];
                let parent = parent_of(child);
                let view = 1 - parent.slack.tighter_view();
                let tile_move = child.tile_move(&parent.position.tiles, at);
                self.tracker.aim(probe, &parent.position, tile_move, view);
                slacks[place % CHILDREN] = parent.slack.0[view];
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
            let tighter = parent.slack.tighter_view();
            for (view, probe) in [(tighter, first), (1 - tighter, second)] {
                state.position.update(probe);
                state.slack.0[view] = parent.slack.0[view].wrapping_sub(probe.growth);
            }
        }
        Ok(kept)
    }
}
