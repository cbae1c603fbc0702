//! The guide of many views. A child is dropped as soon as one view rules it out.

use super::round::{CHILDREN, Child, Guide, Node, WIDTH};
use crate::{
    Grid, Size, TableError,
    patterns::{Bounds, MAX_VIEWS, Position, Spot},
};

/// The most turns that read one view for each child, before one reads all the rest.
const TIGHT_TURNS: usize = 5;

/// Guides by up to `VIEWS` views that have up to `PARTS` parts between them, on up to `CELLS` cells.
pub struct ByPatterns<'a, const CELLS: usize, const PARTS: usize, const VIEWS: usize>(Bounds<'a>);

impl<'a, const CELLS: usize, const PARTS: usize, const VIEWS: usize>
    ByPatterns<'a, CELLS, PARTS, VIEWS>
{
    pub(super) fn new(bounds: Bounds<'a>) -> Self {
        Self(bounds.within(PARTS).first_views(VIEWS))
    }
}

/// For each view, a byte: how many more moves may raise its bound. Each costs two of the length.
#[derive(Clone, Copy, Debug)]
struct Slack([u64; 2]);

impl Slack {
    const ONES: u64 = 0x0101_0101_0101_0101;

    /// A bit for each view that has none left.
    #[inline(always)]
    fn spent(self) -> u16 {
        // A byte of 1 to 127 carries into its top bit, and the product gathers those bits.
        let has_some = |bytes: u64| {
            ((bytes + 127 * Self::ONES) >> 7 & Self::ONES).wrapping_mul(0x0102_0408_1020_4080) >> 56
        };
        !u16::from_le_bytes(self.0.map(|bytes| has_some(bytes) as u8))
    }

    /// One less for each of these views, which all have some.
    #[inline(always)]
    fn less(self, views: u16) -> Self {
        let spread = |bits: u8| {
            ((u64::from(bits).wrapping_mul(Self::ONES) & 0x8040_2010_0804_0201) + 127 * Self::ONES)
                >> 7
                & Self::ONES
        };
        let [low, high] = views.to_le_bytes().map(spread);
        Self([self.0[0] - low, self.0[1] - high])
    }
}

/// A board, and how far its bounds may still grow.
#[derive(Clone, Copy, Debug)]
pub struct State<const CELLS: usize, const PARTS: usize> {
    position: Position<CELLS, PARTS>,
    slack: Slack,
    /// `slack.spent()`, among the views that are used.
    tight: u16,
}

/// One part of one child, on its way through memory.
#[derive(Clone, Copy, Default)]
struct Probe {
    spot: Spot,
    address: u64,
    /// The tile, the blank's cell and its direction.
    slide: (u8, u8, u8),
    parent: u8,
    child: u8,
    part: u8,
    /// Its parent's value, until its own is read.
    value: u8,
}

/// What is known of one child.
#[derive(Clone, Copy, Default)]
struct Progress {
    /// The views that have been read, and those of them whose bound grew.
    read: u16,
    raised: u16,
    /// Its place among the children that are kept.
    place: u8,
}

/// What is known of the children of one expansion.
pub struct Probes<const VIEWS: usize> {
    /// One for every view of every child that can follow a step, and some to spare.
    probes: [[Probe; 3 * WIDTH + 2]; VIEWS],
    progress: [Progress; CHILDREN],
    /// The children that no view has ruled out yet.
    alive: [u8; CHILDREN],
}

impl<const VIEWS: usize> Default for Probes<VIEWS> {
    fn default() -> Self {
        Self {
            probes: [[Probe::default(); _]; _],
            progress: [Progress::default(); _],
            alive: [0; _],
        }
    }
}

impl<const CELLS: usize, const PARTS: usize, const VIEWS: usize>
    ByPatterns<'_, CELLS, PARTS, VIEWS>
{
    /// Aims a probe at the part of the first of `views` that has the child's tile, and returns the views
    /// that have that part.
    #[inline(always)]
    fn aim(
        &self,
        parent: &Position<CELLS, PARTS>,
        (at, child): (u8, Child),
        views: u16,
        probe: &mut Probe,
    ) -> u16 {
        let tile = parent.tiles[usize::from(child.from)];
        let number = usize::from(
            self.0.views.part_of[usize::from(tile)][views.trailing_zeros() as usize % MAX_VIEWS],
        );
        (probe.slide, probe.parent, probe.child, probe.part) =
            ((tile, child.to, child.direction), child.parent, at, number as u8);
        self.0.parts[number].views
    }

    /// Reads the probes' entries, and notes the views whose bounds grew.
    #[inline(always)]
    fn read<const WORDS: usize>(
        &self,
        parents: &[Node<State<CELLS, PARTS>, WORDS>],
        probes: &mut [Probe],
        progress: &mut [Progress; CHILDREN],
    ) -> Result<(), TableError> {
        for probe in &mut *probes {
            let (parent, part) =
                (&parents[usize::from(probe.parent)].state.position, usize::from(probe.part));
            probe.spot = self.0.moved(
                &self.0.parts[part],
                parent.placings[part],
                &parent.tiles,
                probe.slide,
            );
            probe.value = parent.values[part];
        }
        for probe in &mut *probes {
            probe.spot = self.0.ranked::<CELLS>(&self.0.parts[usize::from(probe.part)], probe.spot);
        }
        for probe in &mut *probes {
            probe.address =
                self.0.address::<CELLS>(&self.0.parts[usize::from(probe.part)], probe.spot);
        }
        for probe in probes {
            let grew = !self.0.is_nearer(probe.address, probe.value)?;
            probe.value = probe.value.wrapping_sub(1).wrapping_add(2 * u8::from(grew));
            progress[usize::from(probe.child) % CHILDREN].raised |=
                self.0.parts[usize::from(probe.part)].views * u16::from(grew);
        }
        Ok(())
    }
}

impl<const CELLS: usize, const PARTS: usize, const VIEWS: usize, const WORDS: usize> Guide<WORDS>
    for ByPatterns<'_, CELLS, PARTS, VIEWS>
{
    type State = State<CELLS, PARTS>;
    type Scratch = Probes<VIEWS>;

    fn size(&self) -> Size {
        self.0.goal().size()
    }

    fn is_goal(&self, state: &Self::State) -> bool {
        state.position.tiles.starts_with(self.0.goal().tiles())
    }

    fn root(&self, board: &Grid, length: usize) -> Result<Option<Self::State>, TableError> {
        let position = self.0.position(board)?;
        let sums = self.0.sums(&position.values);
        let slack =
            u128::from_le_bytes(sums.map(|sum| (length.saturating_sub(sum) / 2).min(127) as u8));
        let slack = Slack([slack as u64, (slack >> 64) as u64]);
        Ok(sums.iter().all(|&sum| sum <= length).then(|| State {
            position,
            slack,
            tight: slack.spent() & self.0.used,
        }))
    }

    fn expand(
        &self,
        parents: &[Node<Self::State, WORDS>],
        children: &mut [Child],
        out: &mut [Node<Self::State, WORDS>],
        Probes { probes, progress, alive }: &mut Probes<VIEWS>,
    ) -> Result<usize, TableError> {
        let parent_of = |child: Child| &parents[usize::from(child.parent)].state;
        let probes = probes.as_flattened_mut();
        progress[..children.len()].fill(Progress::default());
        (0..).zip(&mut alive[..children.len()]).for_each(|(at, slot)| *slot = at);
        let (mut count, mut done) = (children.len(), 0);
        // Most children fail one of the first views that have no slack, so those are read one at a time.
        for turn in (0..=TIGHT_TURNS.min(VIEWS / 2)).rev() {
            let first = done;
            for &at in &alive[..count] {
                let (child, known) =
                    (children[usize::from(at)], &mut progress[usize::from(at) % CHILDREN]);
                let parent = parent_of(child);
                if turn > 0 {
                    // With no such view left, the probe is overwritten.
                    let unread = parent.tight & !known.read;
                    known.read |=
                        self.aim(&parent.position, (at, child), unread, &mut probes[done])
                            * u16::from(unread != 0);
                    done += usize::from(unread != 0);
                    continue;
                }
                let mut unread = self.0.used & !known.read;
                while unread != 0 {
                    known.read |=
                        self.aim(&parent.position, (at, child), unread, &mut probes[done]);
                    (unread, done) = (unread & !known.read, done + 1);
                }
            }
            self.read(parents, &mut probes[first..done], progress)?;
            for place in 0..core::mem::take(&mut count) {
                let (at, known) =
                    (alive[place], &mut progress[usize::from(alive[place]) % CHILDREN]);
                let lives = known.raised & parent_of(children[usize::from(at)]).tight == 0;
                (alive[count % CHILDREN], known.place) =
                    (at, if lives { count as u8 } else { u8::MAX });
                count += usize::from(lives);
            }
        }
        for (place, &at) in alive[..count].iter().enumerate() {
            let (child, state) = (children[usize::from(at)], &mut out[place].state);
            (children[place], *state) = (child, *parent_of(child));
            state.position.tiles.swap(child.from.into(), child.to.into());
            state.slack =
                state.slack.less(progress[usize::from(at) % CHILDREN].raised & self.0.used);
            state.tight = state.slack.spent() & self.0.used;
        }
        for probe in &probes[..done] {
            // The probes of dropped children go to the spare node after the last.
            let place = usize::from(progress[usize::from(probe.child) % CHILDREN].place).min(count);
            let (position, part) = (&mut out[place].state.position, usize::from(probe.part));
            (position.placings[part], position.values[part]) = (probe.spot.placing, probe.value);
        }
        Ok(count)
    }
}
