//! Turns a finished search into entries.

use std::array::from_fn;

use rayon::prelude::*;

use crate::{
    Error, Kernel,
    kernel::{Job, Operations, ones},
    lines::{Cut, LINE_BITS, Line},
    memory,
    sweep::Sweep,
};

/// Takes the next bytes of a payload.
pub type Sink<'a> = &'a mut (dyn FnMut(&[u8]) -> Result<(), Error> + Send);

/// Bits of distance in a full table's entry.
pub const DISTANCE_BITS: usize = 6;

/// Bytes made while the last batch is being written.
const BATCH_BYTES: usize = 2 << 20;

impl Sweep<'_> {
    /// Writes a byte for each board: its marks, above the direction of its parent.
    pub fn write_full(&self, kernel: Kernel, sink: Sink<'_>) -> Result<(), Error> {
        let block_bytes = self.lines.cut.lines * self.lines.cut.bits;
        self.write_blocks(block_bytes, sink, |plane, block, out| {
            kernel.run(FullBlock { sweep: self, plane, block, out })
        })
    }

    /// Writes the first mark of each board.
    pub fn write_bits(&self, sink: Sink<'_>) -> Result<(), Error> {
        const LINE_BYTES: usize = LINE_BITS / 8;
        let Cut { bits, lines, .. } = self.lines.cut;
        if bits < LINE_BITS {
            // These short lines do not end on a byte.
            let mut bytes = vec![0; (self.graph.planes() * bits).div_ceil(8)];
            self.marked().for_each(|entry| bytes[entry / 8] |= 1 << (entry % 8));
            return sink(&bytes);
        }
        self.write_blocks(lines * LINE_BYTES, sink, |plane, block, out| {
            for (bytes, line) in out.chunks_exact_mut(LINE_BYTES).zip(self.marks(plane, block, 0)) {
                bytes.copy_from_slice(&line.map(u64::to_le_bytes).as_flattened()[..LINE_BYTES]);
            }
        })
    }

    /// The entries whose first mark is set, in ascending order.
    pub fn marked(&self) -> impl Iterator<Item = usize> {
        let Cut { bits, blocks, .. } = self.lines.cut;
        let lines = (0..self.graph.planes() * blocks)
            .flat_map(move |at| self.marks(at / blocks, at % blocks, 0));
        let words =
            lines.enumerate().flat_map(move |(at, line)| (at * bits..).step_by(64).zip(line));
        words.flat_map(|(first, &word)| ones(word).map(move |bit| first + bit))
    }

    /// Encodes batches of blocks in parallel, while the sink takes the batch before.
    fn write_blocks(
        &self,
        block_bytes: usize,
        sink: Sink<'_>,
        encode: impl Fn(usize, usize, &mut [u8]) + Sync,
    ) -> Result<(), Error> {
        let per_plane = self.lines.cut.blocks;
        let blocks = self.graph.planes() * per_plane;
        let per_batch = blocks.min(BATCH_BYTES / block_bytes);
        let (mut making, mut made) = (
            memory::filled(per_batch * block_bytes, 0)?,
            memory::filled(per_batch * block_bytes, 0)?,
        );
        made.clear();
        for first in (0..blocks).step_by(per_batch) {
            making.resize(per_batch.min(blocks - first) * block_bytes, 0);
            let batch = making.par_chunks_mut(block_bytes).zip(first..blocks);
            rayon::join(
                || sink(&made),
                || batch.for_each(|(out, at)| encode(at / per_plane, at % per_plane, out)),
            )
            .0?;
            std::mem::swap(&mut making, &mut made);
        }
        sink(&made)
    }
}

/// Encodes one block of a full table.
struct FullBlock<'a> {
    sweep: &'a Sweep<'a>,
    plane: usize,
    block: usize,
    out: &'a mut [u8],
}

impl Job for FullBlock<'_> {
    type Output = ();

    #[inline(always)]
    fn run(self, operations: impl Operations) {
        let Self { sweep, plane, block, out } = self;
        let (graph, lines) = (sweep.graph, &sweep.lines);
        let colour = graph.colours.as_ref().map(|colours| colours[plane]);
        let marks: [_; DISTANCE_BITS] = from_fn(|mark| sweep.marks(plane, block, mark));
        for (line, out) in out.chunks_exact_mut(lines.cut.bits).enumerate() {
            let mut bits: [Line; 8] =
                from_fn(|bit| if bit < 2 { [0; 6] } else { marks[bit - 2][line] });
            let mut orphans = lines.used;
            // The edges are in the order of ties, so the first that leads nearer is the parent.
            for edge in graph.edges(plane) {
                let hop = lines.hops(edge.reorder, block)[line];
                let theirs = |mark| {
                    let source =
                        &sweep.marks(edge.plane as usize, hop.block.into(), mark)[hop.line()];
                    if hop.shuffle() == 0 {
                        *source
                    } else {
                        operations.shuffle(source, &lines.shuffles[hop.shuffle()])
                    }
                };
                // Two bits of distance tell a nearer neighbour. Where planes have colours, the colour
                // is bit 0 and the marks start at bit 1.
                let (own, first) = ([bits[2], bits[3]], theirs(0));
                let nearer: Line = match colour {
                    Some(0) => from_fn(|w| first[w] ^ own[0][w]),
                    Some(_) => from_fn(|w| !(first[w] ^ own[0][w])),
                    None => {
                        let second = theirs(1);
                        from_fn(|w| (first[w] ^ own[0][w]) & (second[w] ^ own[1][w] ^ own[0][w]))
                    }
                };
                let direction =
                    [0, 1].map(|bit| 0_u64.wrapping_sub(edge.direction as u64 >> bit & 1));
                for word in 0..6 {
                    let adopted = nearer[word] & orphans[word];
                    orphans[word] ^= adopted;
                    bits[0][word] |= adopted & direction[0];
                    bits[1][word] |= adopted & direction[1];
                }
            }
            let bytes = operations.interleave(&bits);
            match <&mut [u8; LINE_BITS]>::try_from(&mut *out) {
                Ok(whole) => whole.copy_from_slice(&bytes.as_flattened()[..LINE_BITS]),
                Err(_) => out.copy_from_slice(&bytes.as_flattened()[..lines.cut.bits]),
            }
        }
    }
}
