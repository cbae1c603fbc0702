//! The heuristic of many views of a pattern table.
//!
//! A view is *tight* for a board that has no slack left in it, and only a tight view can rule a child
//! out. Most children fail one of the first, so the tight views are read one at a time, and the others
//! only for the children that are left.

use super::heuristic::{BATCH, CHILDREN, Child, Heuristic, Node};
use crate::{
    Grid, Size, TableError,
    patterns::{Bounds, EntryKey, MAX_VIEWS, Position, TileMove},
};

/// The most passes that read one tight view for each child. Further ones drop too few to pay.
const SINGLE_VIEW_PASSES: usize = 5;

/// Up to `VIEWS` views that have up to `PARTS` parts between them, on up to `CELLS` cells.
pub struct ManyViews<'a, const CELLS: usize, const PARTS: usize, const VIEWS: usize> {
    bounds: Bounds<'a>,
}

/// A bit for each view.
type ViewSet = u16;

/// A byte of slack for each view, so that eight are worked on at once.
#[derive(Clone, Copy, Debug)]
struct Slack([u64; 2]);

impl Slack {
    /// The top bit of each byte is kept free for carries.
    const MOST: usize = 127;
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

    fn new(by_view: [usize; MAX_VIEWS]) -> Self {
        let bytes = u128::from_le_bytes(by_view.map(|slack| slack.min(Self::MOST) as u8));
        Self([bytes as u64, (bytes >> 64) as u64])
    }

    #[inline(always)]
    fn of_first_view(self) -> usize {
        usize::from(self.0[0] as u8)
    }

    /// 1 in each byte that is not 0: adding 127 carries it into the byte's top bit.
    #[inline(always)]
    fn nonzero_bytes(bytes: u64) -> u64 {
        (bytes + 127 * Self::EACH_BYTE) >> 7 & Self::EACH_BYTE
    }

    /// The views that have none left.
    #[inline(always)]
    fn spent(self) -> ViewSet {
        // The product gathers the lowest bit of each byte into the top byte.
        let gather = |ones: u64| (ones.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
        !ViewSet::from_le_bytes(self.0.map(|bytes| gather(Self::nonzero_bytes(bytes))))
    }

    /// One less for each of these views, which all have some.
    #[inline(always)]
    fn less(self, views: ViewSet) -> Self {
        // The product copies the bits to every byte, and the mask leaves bit n in byte n.
        let scatter = |bits: u8| (u64::from(bits) * Self::EACH_BYTE) & 0x8040_2010_0804_0201;
        let [low, high] = views.to_le_bytes().map(|bits| Self::nonzero_bytes(scatter(bits)));
        Self([self.0[0] - low, self.0[1] - high])
    }
}

/// A board, and its slack in each view.
#[derive(Clone, Copy, Debug)]
pub struct State<const CELLS: usize, const PARTS: usize> {
    position: Position<CELLS, PARTS>,
    slack: Slack,
    tight: ViewSet,
}

/// The read of one part of one child.
#[derive(Clone, Copy, Default)]
struct Probe {
    key: EntryKey,
    address: u64,
    /// The tile, the blank's cell and its direction.
    slide: TileMove,
    parent: u8,
    child: u8,
    part: u8,
    /// The parent's, until the entry has been read.
    value: u8,
}

/// What is known of one child.
#[derive(Clone, Copy, Default)]
struct Findings {
    /// The views that have been read.
    read: ViewSet,
    /// Those of them whose bound grew.
    raised: ViewSet,
    /// Its place among the children that are kept, or `DROPPED`.
    place: u8,
}

const DROPPED: u8 = u8::MAX;

/// What is known of the children of one batch.
pub struct Probes<const VIEWS: usize> {
    /// One for every view of every child that can follow a step, and some to spare.
    probes: [[Probe; 3 * BATCH + 2]; VIEWS],
    /// By the child's first place.
    findings: [Findings; CHILDREN],
    /// The first places of the children that no view has ruled out yet.
    alive: [u8; CHILDREN],
}

impl<const VIEWS: usize> Default for Probes<VIEWS> {
    fn default() -> Self {
        Self {
            probes: [[Probe::default(); _]; _],
            findings: [Findings::default(); _],
            alive: [0; _],
        }
    }
}

impl<'a, const CELLS: usize, const PARTS: usize, const VIEWS: usize>
    ManyViews<'a, CELLS, PARTS, VIEWS>
{
    pub(super) fn new(bounds: Bounds<'a>) -> Self {
        Self { bounds: bounds.with_at_most_parts(PARTS).first_views(VIEWS) }
    }

    /// Aims a probe at the part that has the moved tile in the first of `views`, and returns all the
    /// views that have that part.
    #[inline(always)]
    fn aim(
        &self,
        probe: &mut Probe,
        parent: &Position<CELLS, PARTS>,
        child: Child,
        child_place: u8,
        views: ViewSet,
    ) -> ViewSet {
        let tile = parent.tiles[usize::from(child.from)];
        let view = views.trailing_zeros() as usize % MAX_VIEWS;
        probe.part = self.bounds.views.part_of[usize::from(tile)][view];
        probe.slide = TileMove { tile, blank: child.to, direction: child.direction };
        probe.parent = child.parent;
        probe.child = child_place;
        self.bounds.parts[usize::from(probe.part)].views
    }

    /// Reads the probes' entries, and notes the views whose bounds grew.
    #[inline(always)]
    fn read<const WORDS: usize>(
        &self,
        parents: &[Node<State<CELLS, PARTS>, WORDS>],
        probes: &mut [Probe],
        findings: &mut [Findings; CHILDREN],
    ) -> Result<(), TableError> {
        let bounds = &self.bounds;
        let part_of = |probe: &Probe| &bounds.parts[usize::from(probe.part)];
        for probe in &mut *probes {
            let parent = &parents[usize::from(probe.parent)].state.position;
            let placing = parent.placings[usize::from(probe.part)];
            probe.key = bounds.moved(part_of(probe), placing, &parent.tiles, probe.slide);
            probe.value = parent.values[usize::from(probe.part)];
        }
        for probe in &mut *probes {
            probe.key = bounds.ranked::<CELLS>(part_of(probe), probe.key);
        }
        for probe in &mut *probes {
            probe.address = bounds.address::<CELLS>(part_of(probe), probe.key);
        }
        for probe in probes {
            let grew = !bounds.is_nearer(probe.address, probe.value)?;
            probe.value = probe.value.wrapping_sub(1).wrapping_add(2 * u8::from(grew));
            findings[usize::from(probe.child) % CHILDREN].raised |=
                part_of(probe).views * ViewSet::from(grew);
        }
        Ok(())
    }
}

impl<const CELLS: usize, const PARTS: usize, const VIEWS: usize, const WORDS: usize>
    Heuristic<WORDS> for ManyViews<'_, CELLS, PARTS, VIEWS>
{
    type State = State<CELLS, PARTS>;
    type Scratch = Probes<VIEWS>;

    fn size(&self) -> Size {
        self.bounds.goal().size()
    }

    #[inline(always)]
    fn is_bound_zero(state: &Self::State, steps_left: usize) -> bool {
        steps_left <= 2 * state.slack.of_first_view()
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
        Ok(Some(State { position, slack, tight: slack.spent() & self.bounds.used }))
    }

    fn expand(
        &self,
        parents: &[Node<Self::State, WORDS>],
        children: &mut [Child],
        out: &mut [Node<Self::State, WORDS>],
        Probes { probes, findings, alive }: &mut Probes<VIEWS>,
    ) -> Result<usize, TableError> {
        let parent_of = |child: Child| &parents[usize::from(child.parent)].state;
        let probes = probes.as_flattened_mut();
        let used = self.bounds.used;
        findings[..children.len()].fill(Findings::default());
        for (at, slot) in (0..).zip(&mut alive[..children.len()]) {
            *slot = at;
        }
        let mut kept = children.len();
        let mut aimed = 0;
        let last_pass = SINGLE_VIEW_PASSES.min(VIEWS / 2);
        for pass in 0..=last_pass {
            let first_probe = aimed;
            for &at in &alive[..kept] {
                let child = children[usize::from(at)];
                let parent = parent_of(child);
                let read = &mut findings[usize::from(at) % CHILDREN].read;
                if pass < last_pass {
                    // With no tight view left, the probe is overwritten by the next.
                    let unread = parent.tight & !*read;
                    let views = self.aim(&mut probes[aimed], &parent.position, child, at, unread);
                    *read |= views * ViewSet::from(unread != 0);
                    aimed += usize::from(unread != 0);
                    continue;
                }
                while used & !*read != 0 {
                    let unread = used & !*read;
                    *read |= self.aim(&mut probes[aimed], &parent.position, child, at, unread);
                    aimed += 1;
                }
            }
            self.read(parents, &mut probes[first_probe..aimed], findings)?;
            for place in 0..core::mem::take(&mut kept) {
                let at = alive[place];
                let found = &mut findings[usize::from(at) % CHILDREN];
                let is_kept = found.raised & parent_of(children[usize::from(at)]).tight == 0;
                found.place = if is_kept { kept as u8 } else { DROPPED };
                alive[kept % CHILDREN] = at;
                kept += usize::from(is_kept);
            }
        }
        for (place, &at) in alive[..kept].iter().enumerate() {
            let child = children[usize::from(at)];
            children[place] = child;
            let state = &mut out[place].state;
            *state = *parent_of(child);
            state.position.tiles.swap(child.from.into(), child.to.into());
            state.slack = state.slack.less(findings[usize::from(at) % CHILDREN].raised & used);
            state.tight = state.slack.spent() & used;
        }
        for probe in &probes[..aimed] {
            // The probes of dropped children go to the spare node after the last.
            let place = usize::from(findings[usize::from(probe.child) % CHILDREN].place).min(kept);
            let position = &mut out[place].state.position;
            position.placings[usize::from(probe.part)] = probe.key.placing;
            position.values[usize::from(probe.part)] = probe.value;
        }
        Ok(kept)
    }
}
