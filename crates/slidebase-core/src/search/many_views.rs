//! The heuristic of many views of a pattern table.
//!
//! A view is *tight* for a board that has no slack left in it, and only a tight view can rule a child
//! out. Most children fail one of the first, so the tight views are read one at a time, and the others
//! only for the children that are left. Once some view is tight, those with much slack would hardly
//! ever rule out a board below it, and are read no more.

use super::heuristic::{BATCH, CHILDREN, Child, Heuristic, Node};
use crate::{
    Grid, Size, TableError,
    patterns::{Bounds, MAX_VIEWS, Position, Probe, TileMove, Tracker},
};

/// The most passes that read one tight view for each child. Further ones drop too few to pay.
const SINGLE_VIEW_PASSES: usize = 5;

/// Below a node with this many tight views, no other is worth its reads. With fewer, one is if its
/// slack is less than this.
const TIGHT_VIEWS_THAT_SUFFICE: u32 = 4;
const SLACK_NOT_WORTH_READING: u64 = 2;

/// Up to `VIEWS` views that have up to `PARTS` parts between them, on up to `CELLS` cells.
pub struct ManyViews<'a, const CELLS: usize, const PARTS: usize, const VIEWS: usize> {
    bounds: Bounds<'a>,
    tracker: Tracker<'a, CELLS, VIEWS>,
}

/// A bit for each view.
type ViewSet = u16;

/// A byte of slack for each view, so that eight are worked on at once.
#[derive(Clone, Copy, Debug)]
struct Slack([u64; 2]);

impl Slack {
    /// The top bit of each byte is kept free for carries, even after [`Slack::one_more`].
    const MOST: usize = 126;
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

    fn new(by_view: [usize; MAX_VIEWS]) -> Self {
        let bytes = u128::from_le_bytes(by_view.map(|slack| slack.min(Self::MOST) as u8));
        Self([bytes as u64, (bytes >> 64) as u64])
    }

    #[inline(always)]
    fn of(self, view: usize) -> usize {
        usize::from((self.0[view / 8 % 2] >> (view % 8 * 8)) as u8)
    }

    fn one_more(self) -> Self {
        Self(self.0.map(|bytes| bytes + Self::EACH_BYTE))
    }

    /// 1 in each byte that is at least `least`: adding the rest of 128 carries it into the byte's top bit.
    #[inline(always)]
    fn bytes_from(bytes: u64, least: u64) -> u64 {
        (bytes + (128 - least) * Self::EACH_BYTE) >> 7 & Self::EACH_BYTE
    }

    /// The views that have less than this.
    #[inline(always)]
    fn below(self, least: u64) -> ViewSet {
        // The product gathers the lowest bit of each byte into the top byte.
        let gather = |ones: u64| (ones.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
        !ViewSet::from_le_bytes(self.0.map(|bytes| gather(Self::bytes_from(bytes, least))))
    }

    /// One less for each of these views, which all have some.
    #[inline(always)]
    fn less(self, views: ViewSet) -> Self {
        // The product copies the bits to every byte, and the mask leaves bit n in byte n.
        let scatter = |bits: u8| (u64::from(bits) * Self::EACH_BYTE) & 0x8040_2010_0804_0201;
        let [low, high] = views.to_le_bytes().map(|bits| Self::bytes_from(scatter(bits), 1));
        Self([self.0[0] - low, self.0[1] - high])
    }
}

/// A board, and its slack in each view.
#[derive(Clone, Copy, Debug)]
pub struct State<const CELLS: usize, const PARTS: usize> {
    position: Position<CELLS, PARTS>,
    slack: Slack,
    tight: ViewSet,
    /// The views that are still read. The parts of the others are out of date.
    followed: ViewSet,
}

impl<const CELLS: usize, const PARTS: usize> State<CELLS, PARTS> {
    #[inline(always)]
    fn set_slack(&mut self, slack: Slack, followed: ViewSet) {
        self.slack = slack;
        self.tight = slack.below(1) & followed;
        let has_few_tight = self.tight.count_ones() < TIGHT_VIEWS_THAT_SUFFICE;
        let nearly_tight =
            if has_few_tight { slack.below(SLACK_NOT_WORTH_READING) } else { self.tight };
        self.followed = if self.tight == 0 { followed } else { followed & nearly_tight };
    }
}

/// What is known of one child.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
struct Findings {
    /// The views that are still to be read.
    unread: ViewSet,
    /// Those whose bound grew.
    raised: ViewSet,
    /// Its parent's.
    tight: ViewSet,
    parent: u8,
    tile_move: TileMove,
    /// Its place among the children that are kept, or `DROPPED`.
    place: u8,
}

const DROPPED: u8 = u8::MAX;

/// The children that can follow a step in a whole batch, and some to spare.
const MOST_CHILDREN: usize = 3 * BATCH + 2;

/// A read that a pass is to make.
#[derive(Clone, Copy, Default)]
struct Wanted {
    child: u8,
    view: u8,
}

/// What is known of the children of one batch.
pub struct Reads<const VIEWS: usize> {
    probes: [[Probe; MOST_CHILDREN]; VIEWS],
    wanted: [[Wanted; MOST_CHILDREN]; VIEWS],
    /// By the child's first place.
    findings: [Findings; CHILDREN],
    /// The first places of the children that no view has ruled out yet.
    alive: [u8; CHILDREN],
}

impl<const VIEWS: usize> Default for Reads<VIEWS> {
    fn default() -> Self {
        Self {
            probes: [[Probe::default(); _]; _],
            wanted: [[Wanted::default(); _]; _],
            findings: [Findings::default(); _],
            alive: [0; _],
        }
    }
}

impl<'a, const CELLS: usize, const PARTS: usize, const VIEWS: usize>
    ManyViews<'a, CELLS, PARTS, VIEWS>
{
    pub(super) fn new(bounds: Bounds<'a>) -> Self {
        let bounds = bounds.with_at_most_parts(PARTS).first_views(VIEWS);
        Self { bounds, tracker: Tracker::new(&bounds) }
    }

    /// Picks the first of some views of a child, and marks as read all that share its part.
    #[inline(always)]
    fn take_first(&self, views: ViewSet, found: &mut Findings) -> Wanted {
        let view = views.trailing_zeros() as u8;
        let TileMove { tile, child, .. } = found.tile_move;
        found.unread &= !(self.tracker.views_like(tile, view.into()) * ViewSet::from(views != 0));
        Wanted { child, view }
    }

    /// Makes some reads, and notes the views whose bounds grew.
    #[inline(always)]
    fn read<const WORDS: usize>(
        &self,
        parents: &[Node<State<CELLS, PARTS>, WORDS>],
        wanted: &[Wanted],
        probes: &mut [Probe],
        findings: &mut [Findings; CHILDREN],
    ) -> Result<(), TableError> {
        for (probe, &Wanted { child, view }) in probes.iter_mut().zip(wanted) {
            let found = &findings[usize::from(child)];
            let position = &parents[usize::from(found.parent)].state.position;
            self.tracker.aim(probe, position, found.tile_move, view.into());
        }
        self.tracker.read(probes)?;
        for probe in probes {
            findings[usize::from(probe.child)].raised |= probe.views * ViewSet::from(probe.growth);
        }
        Ok(())
    }
}

impl<const CELLS: usize, const PARTS: usize, const VIEWS: usize, const WORDS: usize>
    Heuristic<WORDS> for ManyViews<'_, CELLS, PARTS, VIEWS>
{
    type State = State<CELLS, PARTS>;
    type Scratch = Reads<VIEWS>;

    const CAN_ADD_SLACK: bool = true;

    fn add_slack(state: &mut Self::State) {
        state.set_slack(state.slack.one_more(), state.followed);
    }

    fn has_slack(state: &Self::State) -> bool {
        state.tight == 0
    }

    fn size(&self) -> Size {
        self.bounds.goal().size()
    }

    #[inline(always)]
    fn is_bound_zero(state: &Self::State, steps_left: usize) -> bool {
        // Some view is always followed.
        steps_left <= 2 * state.slack.of(state.followed.trailing_zeros() as usize)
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
        let slack = Slack::new(sums.map(|sum| (length - sum) / 2));
        let mut state = State { position, slack, tight: 0, followed: 0 };
        state.set_slack(slack, self.bounds.used);
        Ok(Some(state))
    }

    fn expand(
        &self,
        parents: &[Node<Self::State, WORDS>],
        children: &mut [Child],
        out: &mut [Node<Self::State, WORDS>],
        Reads { probes, wanted, findings, alive }: &mut Reads<VIEWS>,
    ) -> Result<usize, TableError> {
        let parent_of = |child: Child| &parents[usize::from(child.parent)].state;
        let probes = probes.as_flattened_mut();
        let wanted = wanted.as_flattened_mut();
        for (at, (found, &child)) in findings.iter_mut().zip(&*children).enumerate() {
            alive[at] = at as u8;
            let State { position, tight, followed, .. } = parent_of(child);
            *found = Findings {
                unread: *followed,
                raised: 0,
                tight: *tight,
                parent: child.parent,
                tile_move: child.tile_move(&position.tiles, at as u8),
                place: DROPPED,
            };
        }
        let mut kept = children.len();
        let mut made = 0;
        let last_pass = SINGLE_VIEW_PASSES.min(VIEWS / 2);
        for pass in 0..=last_pass {
            let mut count = 0;
            for &at in &alive[..kept] {
                let found = &mut findings[usize::from(at)];
                if pass < last_pass {
                    // With no tight view left, the read is overwritten by the next.
                    let views = found.tight & found.unread;
                    wanted[count] = self.take_first(views, found);
                    count += usize::from(views != 0);
                    continue;
                }
                while found.unread != 0 {
                    wanted[count] = self.take_first(found.unread, found);
                    count += 1;
                }
            }
            self.read(parents, &wanted[..count], &mut probes[made..][..count], findings)?;
            made += count;
            for place in 0..core::mem::take(&mut kept) {
                let at = alive[place % CHILDREN];
                let found = &findings[usize::from(at)];
                alive[kept % CHILDREN] = at;
                kept += usize::from(found.raised & found.tight == 0);
            }
        }
        for (place, (node, &at)) in out[..kept].iter_mut().zip(&*alive).enumerate() {
            let child = children[usize::from(at)];
            children[place] = child;
            let found = &mut findings[usize::from(at)];
            found.place = place as u8;
            let parent = parent_of(child);
            node.state = *parent;
            node.state.position.slide(found.tile_move.tile, child.from, child.to);
            node.state
                .set_slack(parent.slack.less(found.raised & parent.followed), parent.followed);
        }
        for probe in &probes[..made] {
            // The probes of dropped children go to the spare node after the last.
            let place = usize::from(findings[usize::from(probe.child)].place).min(kept);
            out[place].state.position.update(probe);
        }
        Ok(kept)
    }
}
