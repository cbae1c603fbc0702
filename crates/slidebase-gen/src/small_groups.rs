//! The search for a group of up to six tiles, whose planes are one line each.
//!
//! Such a group has millions of planes on a large board, so there are no blocks and no hops: a *node*
//! is a region with both its planes, and every group of as many tiles shares one web of them.

use std::{
    array::from_fn,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use rayon::prelude::*;
use slidebase_core::{format::Pattern, index::order};

use crate::{
    Error, Kernel,
    encode::Sink,
    graph::{UNCHANGED, moved},
    kernel::{Job, Operations, Shuffle},
    lines::{LOW_TILES, shuffle_of},
    memory::{self, Zeroed},
    regions::Regions,
};

/// Nodes in one task.
const CHUNK: usize = 1024;

/// A bit for each even order, and for each odd one.
type Orders<const WORDS: usize> = [[u64; WORDS]; 2];

/// A move: the node that it leads to on the other side, and the tile's old and new places.
#[derive(Clone, Copy)]
struct Link(u32);

impl Link {
    fn new(node: u32, old: usize, new: usize) -> Self {
        Self(node << 6 | (old << 3 | new) as u32)
    }

    #[inline(always)]
    fn node(self) -> usize {
        (self.0 >> 6) as usize
    }

    /// An index into `Web::shuffles`.
    #[inline(always)]
    fn places(self) -> usize {
        (self.0 % 64) as usize
    }

    #[inline(always)]
    fn tiles_passed(self) -> usize {
        (self.places() / 8).abs_diff(self.places() % 8)
    }
}

/// The links of a chunk of nodes, and where each node's end.
struct Links {
    all: Vec<Link>,
    ends: Vec<u16>,
}

/// The regions of a group and the moves between them. A move always changes the colour of a set, so
/// a layer lies wholly on one side, and pulls from the other.
pub struct Web<'a> {
    regions: &'a Regions,
    /// Each region's colour, and its node on that side.
    nodes: Vec<(u8, u32)>,
    sides: [Vec<Links>; 2],
    shuffles: Vec<Shuffle>,
}

impl<'a> Web<'a> {
    /// About how much memory a web and a search on it take.
    pub fn bytes(regions: &Regions) -> u64 {
        let words = if regions.tiles < LOW_TILES { 1 } else { 6 };
        (regions.list.len() * (3 * 16 * words + 14 * regions.tiles + 32)) as u64
    }

    pub fn new(regions: &'a Regions) -> Result<Self, Error> {
        let (mut nodes, mut members) =
            (memory::filled(regions.list.len(), (0, 0))?, [vec![], vec![]]);
        for (number, node) in nodes.iter_mut().enumerate() {
            let colour = regions.list[number].set.colour(regions.size);
            *node = (colour, members[usize::from(colour)].len() as u32);
            members[usize::from(colour)].push(number);
        }
        let links = |numbers: &[usize]| {
            let mut links = Links { all: Vec::new(), ends: Vec::new() };
            links
                .all
                .try_reserve(4 * regions.tiles * numbers.len())
                .map_err(|_| Error::OutOfMemory)?;
            for &number in numbers {
                regions
                    .steps(number)
                    .for_each(|it| links.all.push(Link::new(nodes[it.region].1, it.old, it.new)));
                links.ends.push(links.all.len() as u16);
            }
            Ok::<_, Error>(links)
        };
        let [even, odd] =
            members.map(|side| side.par_chunks(CHUNK).map(links).collect::<Result<_, _>>());
        let last = regions.tiles - 1;
        let shuffle = |places: usize| {
            shuffle_of(regions.tiles, moved(UNCHANGED, last.min(places / 8), last.min(places % 8)))
        };
        Ok(Self { regions, sides: [even?, odd?], nodes, shuffles: (0..64).map(shuffle).collect() })
    }

    /// Writes bit 1 of each entry's value. `layer_done` hears each layer's size.
    pub fn write(
        &self,
        pattern: Pattern,
        kernel: Kernel,
        layer_done: &dyn Fn(u64) -> Result<(), Error>,
        sink: Sink<'_>,
    ) -> Result<(), Error> {
        match self.regions.tiles {
            LOW_TILES => self.encode(&self.search::<6>(pattern, kernel, layer_done)?, 6, sink),
            _ => self.encode(&self.search::<1>(pattern, kernel, layer_done)?, 1, sink),
        }
    }

    /// The marks of each side.
    fn search<const WORDS: usize>(
        &self,
        pattern: Pattern,
        kernel: Kernel,
        layer_done: &dyn Fn(u64) -> Result<(), Error>,
    ) -> Result<[Zeroed; 2], Error> {
        let [even, odd] = self.sides.each_ref().map(|links| Side::new(links.len() * CHUNK, WORDS));
        let (mut sides, (colour, home)) = ([even?, odd?], self.nodes[self.regions.home(pattern)]);
        sides[usize::from(colour)].is_due[home as usize] = true.into();
        let bits = order::count(self.regions.tiles) as usize;
        let used = from_fn(|word| ((1_u128 << bits.saturating_sub(64 * word).min(64)) - 1) as u64);
        for distance in 0.. {
            let (side, [even, odd]) = ((usize::from(colour) + distance) % 2, &mut sides);
            let (next, last) = if side == 0 { (even, &*odd) } else { (odd, &*even) };
            let chunks = (
                &self.sides[side],
                next.seen.items_mut().par_chunks_mut(CHUNK),
                next.marks.items_mut().par_chunks_mut(CHUNK),
                next.frontier.items_mut().par_chunks_mut(CHUNK),
                next.status.par_chunks_mut(CHUNK),
                next.is_due.par_chunks_mut(CHUNK),
            );
            let pull = |(links, seen, marks, frontier, status, is_due)| {
                let shuffles = &self.shuffles;
                kernel.run(Pull::<WORDS> {
                    distance,
                    used,
                    shuffles,
                    last,
                    links,
                    seen,
                    marks,
                    frontier,
                    status,
                    is_due,
                })
            };
            match chunks.into_par_iter().map(pull).sum() {
                0 => break,
                found => layer_done(found)?,
            }
        }
        Ok(sides.map(|side| side.marks))
    }

    /// Writes the marks in the order of the regions, with no gaps.
    fn encode(&self, marks: &[Zeroed; 2], words: usize, sink: Sink<'_>) -> Result<(), Error> {
        let (bits, marks) =
            (order::count(self.regions.tiles) as usize, marks.each_ref().map(Zeroed::items::<u64>));
        let (mut bytes, mut pending, mut held) = (Vec::new(), 0_u128, 0);
        for nodes in self.nodes.chunks(CHUNK) {
            for &(colour, node) in nodes {
                let orders = &marks[usize::from(colour)][node as usize * 2 * words..][..2 * words];
                for (at, &word) in orders.chunks(words).flat_map(|plane| plane.iter().enumerate()) {
                    (pending, held) =
                        (pending | u128::from(word) << held, held + (bits - 64 * at).min(64));
                    if held >= 64 {
                        bytes.extend_from_slice(&(pending as u64).to_le_bytes());
                        (pending, held) = (pending >> 64, held - 64);
                    }
                }
            }
            sink(&bytes)?;
            bytes.clear();
        }
        sink(&pending.to_le_bytes()[..held.div_ceil(8)])
    }
}

#[derive(Clone, Copy, Default)]
struct Status {
    /// Its frontier has boards of its side's last layer; otherwise that holds stale bits.
    is_live: bool,
    is_finished: bool,
}

/// What is known of the nodes of one colour.
struct Side {
    seen: Zeroed,
    marks: Zeroed,
    frontier: Zeroed,
    status: Vec<Status>,
    /// A neighbour is live. Neighbours only ever set it, so their order does not matter.
    is_due: Vec<AtomicBool>,
}

impl Side {
    fn new(nodes: usize, words: usize) -> Result<Self, Error> {
        let orders = || Zeroed::new(nodes * 2 * words);
        let (status, is_due) =
            (vec![Status::default(); nodes], (0..nodes).map(|_| false.into()).collect());
        Ok(Self { seen: orders()?, marks: orders()?, frontier: orders()?, status, is_due })
    }
}

/// Finds one chunk's share of a layer.
struct Pull<'a, const WORDS: usize> {
    distance: usize,
    used: [u64; WORDS],
    shuffles: &'a [Shuffle],
    last: &'a Side,
    links: &'a Links,
    seen: &'a mut [Orders<WORDS>],
    marks: &'a mut [Orders<WORDS>],
    frontier: &'a mut [Orders<WORDS>],
    status: &'a mut [Status],
    is_due: &'a mut [AtomicBool],
}

impl<const WORDS: usize> Job for Pull<'_, WORDS> {
    type Output = u64;

    #[inline(always)]
    fn run(self, operations: impl Operations) -> u64 {
        let (sources, mut found, mut start) = (self.last.frontier.items::<Orders<WORDS>>(), 0, 0);
        for (node, &end) in self.links.ends.iter().enumerate() {
            let links = &self.links.all[std::mem::replace(&mut start, end.into())..end.into()];
            let status = &mut self.status[node];
            status.is_live = false;
            if !std::mem::take(self.is_due[node].get_mut()) || status.is_finished {
                continue;
            }
            let mut reached = [[0; WORDS]; 2];
            reached[0][0] = (self.distance == 0).into();
            // Gathering the live links first spares a branch that is a coin toss.
            let (mut live, mut count) = ([Link(0); 32], 0);
            for &link in links {
                live[count % 32] = link;
                count += usize::from(self.last.status[link.node()].is_live);
            }
            for link in &live[..count] {
                let (source, shuffle) = (&sources[link.node()], &self.shuffles[link.places()]);
                for (odd, reached) in reached.iter_mut().enumerate() {
                    let line = &source[(odd + link.tiles_passed()) % 2];
                    let line = if link.tiles_passed() == 0 {
                        *line
                    } else {
                        operations.shuffle(line, shuffle)
                    };
                    *reached = from_fn(|word| reached[word] | line[word]);
                }
            }
            let seen = &mut self.seen[node];
            let fresh: Orders<WORDS> =
                from_fn(|odd| from_fn(|word| reached[odd][word] & !seen[odd][word]));
            let count: u32 = fresh.as_flattened().iter().map(|word| word.count_ones()).sum();
            if count > 0 {
                let merge = |into: &mut Orders<WORDS>| {
                    *into = from_fn(|odd| from_fn(|word| into[odd][word] | fresh[odd][word]))
                };
                merge(seen);
                if self.distance & 2 != 0 {
                    merge(&mut self.marks[node]);
                }
                (self.frontier[node], *status) =
                    (fresh, Status { is_live: true, is_finished: *seen == [self.used; 2] });
                links.iter().for_each(|link| self.last.is_due[link.node()].store(true, Relaxed));
                found += u64::from(count);
            }
        }
        found
    }
}
