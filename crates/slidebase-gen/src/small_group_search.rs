//! The breadth-first search for a group of up to six tiles, whose planes are one line each.
//!
//! It is `plane_search` without blocks, and it visits only the nodes next to the last layer. As there,
//! a layer lies wholly on one side of the graph, and each node writes only its own boards.

use std::{
    array::from_fn,
    mem,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use rayon::prelude::*;
use slidebase_core::{format::Pattern, index::order, prefetch};

use crate::{
    error::Error,
    kernel::{Job, Kernel, Operations, Shuffle},
    line::{self, LINE_WORDS, LOW_TILES},
    memory::Zeroed,
    progress::Progress,
    region_graph::{CHUNK_NODES, ChunkLinks, Link, RegionGraph},
    regions::Regions,
    writer::Sink,
};

/// A node's boards: a line for the even orders, and one for the odd.
type Orders<const WORDS: usize> = [[u64; WORDS]; 2];

/// The words in a line. The 60 orders of five tiles fit one.
fn line_words(tiles: usize) -> usize {
    if tiles < LOW_TILES { 1 } else { LINE_WORDS }
}

/// About how much memory a graph and a search on it take.
pub fn bytes(regions: &Regions) -> u64 {
    /// An allowance for the links of each tile of a node.
    const LINK_BYTES_PER_TILE: usize = 14;
    /// An allowance for a node's region, number and flags.
    const OTHER_BYTES: usize = 32;
    // A `Side` has three bitsets, each with two lines for a node.
    let bitset_bytes = 3 * 2 * size_of::<u64>() * line_words(regions.tiles);
    let node_bytes = bitset_bytes + LINK_BYTES_PER_TILE * regions.tiles + OTHER_BYTES;
    (regions.list.len() * node_bytes) as u64
}

/// Searches from a pattern's home, and writes bit 1 of the value of each of its entries.
pub fn write_bits(
    graph: &RegionGraph<'_>,
    pattern: Pattern,
    kernel: Kernel,
    progress: &Progress<'_>,
    sink: Sink<'_>,
) -> Result<(), Error> {
    let words = line_words(graph.regions.tiles);
    let mut sides = [
        Side::new(graph.sides[0].len() * CHUNK_NODES, words)?,
        Side::new(graph.sides[1].len() * CHUNK_NODES, words)?,
    ];
    let home = graph.nodes[graph.regions.home(pattern)];
    sides[usize::from(home.side)].is_due[home.number as usize] = AtomicBool::new(true);

    for distance in 0.. {
        let side = (usize::from(home.side) + distance) % 2;
        let [even, odd] = &mut sides;
        let (next, last) = if side == 0 { (even, &*odd) } else { (odd, &*even) };
        let last = LastLayer { side: last, shuffles: &graph.shuffles };
        let chunks = next.chunks(&graph.sides[side], words);
        let found = find_layer(chunks, &last, distance, graph.regions.tiles, kernel);
        if found == 0 {
            break;
        }
        progress.add(found)?;
    }
    encode(graph, &sides.map(|side| side.marks), sink)
}

/// Finds the boards at `distance`, and counts them.
fn find_layer(
    chunks: Vec<Chunk<'_>>,
    last: &LastLayer<'_>,
    distance: usize,
    tiles: usize,
    kernel: Kernel,
) -> u64 {
    let line_bits = order::count(tiles) as usize;
    let found = chunks.into_par_iter().map(|chunk| match line_words(tiles) {
        1 => kernel.run(FindInChunk::<1> { chunk, last, distance, line_bits }),
        _ => kernel.run(FindInChunk::<LINE_WORDS> { chunk, last, distance, line_bits }),
    });
    found.sum()
}

/// Writes the marks of both sides in the order of the regions, with no gaps between the lines.
fn encode(graph: &RegionGraph<'_>, marks: &[Zeroed; 2], sink: Sink<'_>) -> Result<(), Error> {
    let line_bits = order::count(graph.regions.tiles) as usize;
    let words = line_words(graph.regions.tiles);
    let marks = marks.each_ref().map(Zeroed::items::<u64>);
    let mut packer = BitPacker::default();
    for nodes in graph.nodes.chunks(CHUNK_NODES) {
        for node in nodes {
            let first = node.number as usize * 2 * words;
            let orders = &marks[usize::from(node.side)][first..][..2 * words];
            for line in orders.chunks(words) {
                for (number, &word) in line.iter().enumerate() {
                    packer.push(word, (line_bits - 64 * number).min(64));
                }
            }
        }
        sink(&packer.bytes)?;
        packer.bytes.clear();
    }
    sink(&packer.pending.to_le_bytes()[..packer.pending_bits.div_ceil(8)])
}

/// Joins runs of bits into bytes, from the lowest bit of each.
#[derive(Default)]
struct BitPacker {
    bytes: Vec<u8>,
    /// The bits that do not yet fill a word.
    pending: u128,
    pending_bits: usize,
}

impl BitPacker {
    /// Appends the low `bits` bits of a word whose other bits are clear.
    #[inline(always)]
    fn push(&mut self, word: u64, bits: usize) {
        self.pending |= u128::from(word) << self.pending_bits;
        self.pending_bits += bits;
        if self.pending_bits >= 64 {
            self.bytes.extend_from_slice(&(self.pending as u64).to_le_bytes());
            self.pending >>= 64;
            self.pending_bits -= 64;
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Status {
    /// The node has boards in its side's latest layer. Otherwise its part of `Side::layer` is stale.
    is_in_layer: bool,
    /// All of its boards have been seen.
    is_finished: bool,
}

/// What is known of the nodes of one colour.
struct Side {
    /// These three have an `Orders` for each node.
    seen: Zeroed,
    /// Bit 1 of each board's distance.
    marks: Zeroed,
    layer: Zeroed,
    status: Vec<Status>,
    /// A neighbour is in the last layer. Neighbours only ever set it, so their order does not matter.
    is_due: Vec<AtomicBool>,
}

/// One chunk's part of a `Side`.
struct Chunk<'a> {
    links: &'a ChunkLinks,
    seen: &'a mut [u64],
    marks: &'a mut [u64],
    layer: &'a mut [u64],
    status: &'a mut [Status],
    is_due: &'a mut [AtomicBool],
}

impl Side {
    fn new(nodes: usize, line_words: usize) -> Result<Self, Error> {
        let words = nodes * 2 * line_words;
        Ok(Self {
            seen: Zeroed::new(words)?,
            marks: Zeroed::new(words)?,
            layer: Zeroed::new(words)?,
            status: vec![Status::default(); nodes],
            is_due: (0..nodes).map(|_| AtomicBool::new(false)).collect(),
        })
    }

    fn chunks<'a>(&'a mut self, links: &'a [ChunkLinks], line_words: usize) -> Vec<Chunk<'a>> {
        let words = CHUNK_NODES * 2 * line_words;
        let mut seen = self.seen.items_mut().chunks_mut(words);
        let mut marks = self.marks.items_mut().chunks_mut(words);
        let mut layer = self.layer.items_mut().chunks_mut(words);
        let mut status = self.status.chunks_mut(CHUNK_NODES);
        let mut is_due = self.is_due.chunks_mut(CHUNK_NODES);
        let mut chunks = Vec::with_capacity(links.len());
        for links in links {
            chunks.push(Chunk {
                links,
                seen: seen.next().unwrap_or_default(),
                marks: marks.next().unwrap_or_default(),
                layer: layer.next().unwrap_or_default(),
                status: status.next().unwrap_or_default(),
                is_due: is_due.next().unwrap_or_default(),
            });
        }
        chunks
    }
}

/// The side that holds the last layer, with what a move does to its lines.
struct LastLayer<'a> {
    side: &'a Side,
    shuffles: &'a [Shuffle],
}

/// Finds one chunk's share of a layer, and counts it.
struct FindInChunk<'a, 'b, const WORDS: usize> {
    chunk: Chunk<'a>,
    last: &'b LastLayer<'b>,
    distance: usize,
    line_bits: usize,
}

impl<const WORDS: usize> Job for FindInChunk<'_, '_, WORDS> {
    type Output = u64;

    #[inline(always)]
    fn run(self, operations: impl Operations) -> u64 {
        let Self { chunk, last, distance, line_bits } = self;
        let seen: &mut [Orders<WORDS>] = bytemuck::cast_slice_mut(chunk.seen);
        let marks: &mut [Orders<WORDS>] = bytemuck::cast_slice_mut(chunk.marks);
        let layer: &mut [Orders<WORDS>] = bytemuck::cast_slice_mut(chunk.layer);
        let last_layer = last.side.layer.items::<Orders<WORDS>>();
        let every_order: Orders<WORDS> = [line::filled(line_bits); 2];

        let mut found = 0;
        let mut start = 0;
        for (node, &end) in chunk.links.ends.iter().enumerate() {
            let links = &chunk.links.links[start..end.into()];
            start = end.into();
            let status = &mut chunk.status[node];
            status.is_in_layer = false;
            let is_due = mem::take(chunk.is_due[node].get_mut());
            if !is_due || status.is_finished {
                continue;
            }

            prefetch_orders(&seen[node]);
            let mut reached = last.reach(operations, last_layer, links);
            // At first only the home node is due, and its first bit is the goal.
            reached[0][0] |= u64::from(distance == 0);
            let new: Orders<WORDS> =
                from_fn(|parity| line::without(&reached[parity], &seen[node][parity]));
            let count = line::count(new.as_flattened());
            if count == 0 {
                continue;
            }

            merge(&mut seen[node], &new);
            if distance & 2 != 0 {
                merge(&mut marks[node], &new);
            }
            layer[node] = new;
            *status = Status { is_in_layer: true, is_finished: seen[node] == every_order };
            for link in links {
                last.side.is_due[link.node()].store(true, Relaxed);
            }
            found += u64::from(count);
        }
        found
    }
}

impl LastLayer<'_> {
    /// A node's boards that have a neighbour in this layer, whose boards are `layer`.
    #[inline(always)]
    fn reach<const WORDS: usize>(
        &self,
        operations: impl Operations,
        layer: &[Orders<WORDS>],
        links: &[Link],
    ) -> Orders<WORDS> {
        // Choosing the links first spares two branches that cannot be predicted.
        // These have a bit for each link, and a node has at most four for each tile.
        let mut in_layer = 0;
        let mut reordering = 0;
        for (at, link) in links.iter().enumerate() {
            prefetch_orders(&layer[link.node()]);
            in_layer |= u64::from(self.side.status[link.node()].is_in_layer) << at;
            reordering |= u64::from(link.tiles_passed() > 0) << at;
        }

        let mut reached = [[0; WORDS]; 2];
        for at in line::ones(in_layer & !reordering) {
            merge(&mut reached, &layer[links[at].node()]);
        }
        for at in line::ones(in_layer & reordering) {
            let link = links[at];
            let neighbours = &layer[link.node()];
            let shuffle = &self.shuffles[link.places()];
            for (parity, reached) in reached.iter_mut().enumerate() {
                let line = &neighbours[(parity + link.tiles_passed()) % 2];
                line::merge(reached, &operations.shuffle(line, shuffle));
            }
        }
        reached
    }
}

#[inline(always)]
fn merge<const WORDS: usize>(into: &mut Orders<WORDS>, from: &Orders<WORDS>) {
    *into = from_fn(|parity| from_fn(|word| into[parity][word] | from[parity][word]));
}

/// Their first word and their last are enough, since they span at most two cache lines.
#[inline(always)]
fn prefetch_orders<const WORDS: usize>([even, odd]: &Orders<WORDS>) {
    prefetch(&raw const even[0]);
    prefetch(&raw const odd[WORDS - 1]);
}
