//! A breadth-first search that keeps only the best boards of each layer, and drops those that it has seen.

use alloc::{vec, vec::Vec};

use crate::{Direction, Grid, TableError};

/// Children whose reads from memory are started together.
const BATCH: usize = 192;
/// Steps in a node's `recent`.
const RECENT: usize = 32;

/// Why there is no path.
#[derive(Clone, Copy, Debug)]
pub enum Halt {
    /// The caller said so.
    Stopped,
    /// The system refused this many bytes.
    OutOfMemory(u64),
    /// The table is not sound.
    Table(TableError),
}

impl From<TableError> for Halt {
    fn from(fault: TableError) -> Self {
        Self::Table(fault)
    }
}

/// The tile in `from` slides into the blank at `to`.
#[derive(Clone, Copy, Default)]
pub(super) struct Slide {
    pub tile: u8,
    pub from: u8,
    pub to: u8,
    /// The blank's.
    pub direction: u8,
}

/// What a board is thought of.
#[derive(Clone, Copy, Default)]
pub(super) struct Rating {
    /// The lower the better.
    pub score: u32,
    /// The fewest steps left, which is 0 only where the beam ends.
    pub at_least: u16,
}

/// Rates boards as their tiles move.
pub(super) trait Judge {
    /// A board, and what is kept beside it.
    type State: Copy;
    /// What one slide changes.
    type Change: Copy + Default;

    fn tile(state: &Self::State, cell: u8) -> u8;

    /// What a slide does to a board's hash. Boards with one hash count as the same.
    #[inline(always)]
    fn rehash(&self, slide: Slide) -> u64 {
        key(slide.tile, slide.from) ^ key(slide.tile, slide.to)
    }

    /// The first stage of rating a slide. Each stage runs over a batch before the next.
    fn begin(&self, state: &Self::State, slide: Slide) -> Self::Change;

    fn go_on(&self, _: &mut [Child<Self::Change>]) {}

    fn rate(
        &self,
        state: &Self::State,
        slide: Slide,
        change: &mut Self::Change,
    ) -> Result<Rating, TableError>;

    fn apply(&self, state: &mut Self::State, slide: Slide, change: &Self::Change);
}

/// The way to a node: an earlier way, and then some steps at two bits each, the last lowest.
#[derive(Clone, Copy, Default)]
struct Way {
    recent: u64,
    earlier: u32,
}

#[derive(Clone, Copy)]
struct Node<S> {
    state: S,
    hash: u64,
    way: Way,
    blank: u8,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Child<C> {
    pub change: C,
    hash: u64,
    parent: u32,
    score: u32,
    pub slide: Slide,
}

pub(super) struct Beam<'a> {
    pub width: usize,
    /// Layers without a better board before it gives up.
    pub patience: usize,
    /// Only ways of fewer steps than this are wanted.
    pub shorter_than: usize,
    pub stop: &'a dyn Fn() -> bool,
}

impl Beam<'_> {
    /// The steps from a board that is not the end to one that is or, if it stalls, to the best that it met.
    pub fn run<J: Judge>(
        &self,
        judge: &J,
        board: &Grid,
        state: J::State,
    ) -> Result<Vec<Direction>, Halt> {
        let around =
            |cell| Direction::ALL.map(|it| board.size().neighbour(cell, it).unwrap_or(cell) as u8);
        let neighbours: Vec<_> = (0..board.size().cells()).map(around).collect();
        let (mut layer, mut next) = (with_room(self.width)?, with_room(self.width)?);
        let (mut children, mut seen) = (with_room(3 * self.width + BATCH)?, Seen::new(self.width)?);
        let (mut order, mut ways, mut best) =
            (with_room(3 * self.width + BATCH)?, Vec::new(), (u32::MAX, Way::default(), 0));
        layer.push(Node { state, hash: 0, way: Way::default(), blank: board.blank() as u8 });
        for depth in 1.. {
            if (self.stop)() {
                return Err(Halt::Stopped);
            }
            children.clear();
            let ending = self.expand(judge, (&layer, depth), &neighbours, &seen, &mut children)?;
            let way_to = |child: &Child<_>| {
                let Way { recent, earlier } = layer[child.parent as usize].way;
                Way { recent: recent << 2 | u64::from(child.slide.direction), earlier }
            };
            if let Some(child) = ending {
                return Ok(spell(&ways, way_to(&child), depth));
            }
            match children.iter().min_by_key(|child| child.score) {
                Some(child) if child.score < best.0 => best = (child.score, way_to(child), depth),
                Some(_) if depth - best.2 < self.patience => {}
                _ => break,
            }
            sort_by_score(&children, &mut order);
            next.clear();
            let ranked = order.iter().map(|&at| &children[at as usize]);
            for (at, child) in
                ranked.enumerate().filter(|(_, child)| seen.insert(child.hash)).take(self.width)
            {
                // Both are scattered, and each is read in turn.
                order
                    .get(at + 16)
                    .inspect(|&&later| crate::prefetch(&raw const children[later as usize]));
                order.get(at + 8).inspect(|&&later| {
                    prefetch_all(&layer[children[later as usize].parent as usize])
                });
                next.push(layer[child.parent as usize]);
                let Some(node) = next.last_mut() else { break };
                judge.apply(&mut node.state, child.slide, &child.change);
                (node.hash, node.way, node.blank) = (child.hash, way_to(child), child.slide.from);
            }
            if depth % RECENT == 0 {
                ways.try_reserve(next.len())
                    .map_err(|_| Halt::OutOfMemory(2 * size_of_val(&*ways) as u64))?;
                for node in &mut next {
                    ways.push(node.way);
                    node.way.earlier = ways.len() as u32 - 1;
                }
            }
            core::mem::swap(&mut layer, &mut next);
        }
        Ok(spell(&ways, best.1, best.2))
    }

    /// Lists the children that are new and can still be short enough, and returns the best that ends.
    fn expand<J: Judge>(
        &self,
        judge: &J,
        (layer, depth): (&[Node<J::State>], usize),
        neighbours: &[[u8; 4]],
        seen: &Seen,
        children: &mut Vec<Child<J::Change>>,
    ) -> Result<Option<Child<J::Change>>, TableError> {
        let (mut batch, mut ending) = ([Child::default(); BATCH + 1], None::<Child<_>>);
        for (first, parents) in (0..).step_by(BATCH / 4).zip(layer.chunks(BATCH / 4)) {
            let mut count = 0;
            for (parent, node) in (first..).zip(parents) {
                for (direction, from) in (0..).zip(neighbours[usize::from(node.blank)]) {
                    // A child is dropped by overwriting it, since a branch here is a coin toss.
                    (batch[count].parent, batch[count].slide.direction, batch[count].slide.from) =
                        (parent, direction, from);
                    let undoes = (depth > 1) & (node.way.recent % 4 == u64::from(3 - direction));
                    count += usize::from((from != node.blank) & !undoes);
                }
            }
            for child in &mut batch[..count] {
                let (node, from) = (&layer[child.parent as usize], child.slide.from);
                child.slide =
                    Slide { tile: J::tile(&node.state, from), to: node.blank, ..child.slide };
                child.hash = node.hash ^ judge.rehash(child.slide);
                seen.prefetch(child.hash);
            }
            for child in &mut batch[..count] {
                child.change = judge.begin(&layer[child.parent as usize].state, child.slide);
            }
            judge.go_on(&mut batch[..count]);
            for child in &mut batch[..count] {
                let rating = judge.rate(
                    &layer[child.parent as usize].state,
                    child.slide,
                    &mut child.change,
                )?;
                child.score = rating.score;
                if depth + usize::from(rating.at_least) >= self.shorter_than {
                    continue;
                }
                if rating.at_least == 0 && ending.is_none_or(|it| child.score < it.score) {
                    ending = Some(*child);
                }
                if !seen.contains(child.hash) {
                    children.push(*child);
                }
            }
        }
        Ok(ending)
    }
}

/// Lists the children's places from the lowest score, and equals in their order.
fn sort_by_score<C>(children: &[Child<C>], order: &mut Vec<u32>) {
    const GRADES: u32 = 1024;
    let (least, most) = children
        .iter()
        .fold((u32::MAX, 0), |(least, most), it| (it.score.min(least), it.score.max(most)));
    let grade = |score: u32| (score - least).min(GRADES) as usize;
    let mut starts = vec![0_u32; grade(most) + 1];
    children.iter().for_each(|child| starts[grade(child.score)] += 1);
    starts.iter_mut().fold(0, |before, count| before + core::mem::replace(count, before));
    order.resize(children.len(), 0);
    for (at, child) in (0..).zip(children) {
        order[starts[grade(child.score)] as usize] = at;
        starts[grade(child.score)] += 1;
    }
}

#[inline(always)]
fn prefetch_all<T>(item: &T) {
    let start = core::ptr::from_ref(item).cast::<u8>();
    (0..size_of::<T>()).step_by(64).for_each(|offset| crate::prefetch(start.wrapping_add(offset)));
}

fn spell(ways: &[Way], mut way: Way, depth: usize) -> Vec<Direction> {
    let mut steps = Vec::with_capacity(depth);
    for at in (0..depth).rev() {
        steps.push(Direction::from_bits(way.recent as u8));
        way.recent >>= 2;
        if at % RECENT == 0 && at > 0 {
            way = ways[way.earlier as usize];
        }
    }
    steps.reverse();
    steps
}

/// What a tile in a cell adds to a board's hash.
#[inline(always)]
pub(super) fn key(tile: u8, cell: u8) -> u64 {
    let mixed = (u64::from(tile) << 8 | u64::from(cell)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9)
}

/// The boards of about the last dozen layers. A newer one simply takes an older one's slot.
struct Seen(Vec<u16>);

impl Seen {
    fn new(width: usize) -> Result<Self, Halt> {
        let slots = (12 * width).max(4096);
        let mut marks = with_room(slots)?;
        marks.resize(slots, 0);
        Ok(Self(marks))
    }

    #[inline(always)]
    fn slot(&self, hash: u64) -> (usize, u16) {
        ((((hash >> 32) * self.0.len() as u64) >> 32) as usize, (hash >> 16) as u16 | 1)
    }

    #[inline(always)]
    fn prefetch(&self, hash: u64) {
        crate::prefetch(self.0.as_ptr().wrapping_add(self.slot(hash).0));
    }

    #[inline(always)]
    fn contains(&self, hash: u64) -> bool {
        let (slot, mark) = self.slot(hash);
        self.0[slot] == mark
    }

    /// Whether it was new.
    #[inline(always)]
    fn insert(&mut self, hash: u64) -> bool {
        let (slot, mark) = self.slot(hash);
        core::mem::replace(&mut self.0[slot], mark) != mark
    }
}

fn with_room<T>(len: usize) -> Result<Vec<T>, Halt> {
    let mut vector = Vec::new();
    vector
        .try_reserve_exact(len)
        .map_err(|_| Halt::OutOfMemory(3 * (len * size_of::<T>()) as u64))?;
    Ok(vector)
}
