//! Turns a finished search into entries.

use std::{array::from_fn, mem};

use rayon::prelude::*;

use crate::{
    error::Error,
    graph::Edge,
    kernel::{Job, Kernel, Operations},
    line::{LINE_BITS, LINE_WORDS, Line, PlaneSize, ones},
    memory,
    plane_search::PlaneSearch,
    writer::Sink,
};

/// The low bits of a full table's entry, which name its parent.
const PARENT_BITS: usize = 2;
/// The other bits, which hold its distance.
pub const DISTANCE_BITS: usize = 8 - PARENT_BITS;

/// Bytes made while the last batch is being written.
const BATCH_BYTES: usize = 2 << 20;

/// Fills in the bytes of a block, given its plane and its number there.
type EncodeBlock<'a> = &'a (dyn Fn(usize, usize, &mut [u8]) + Sync);

impl PlaneSearch<'_> {
    /// Writes a byte for each board: its marks, above the direction of its parent.
    pub fn write_full(&self, kernel: Kernel, sink: Sink<'_>) -> Result<(), Error> {
        let PlaneSize { line_bits, block_lines, .. } = self.moves.size;
        self.write_blocks(block_lines * line_bits, sink, &|plane, block, out| {
            kernel.run(EncodeFullBlock { search: self, plane, block, out })
        })
    }

    /// Writes the first mark of each board.
    pub fn write_bits(&self, sink: Sink<'_>) -> Result<(), Error> {
        const LINE_BYTES: usize = LINE_BITS / 8;
        let PlaneSize { line_bits, block_lines, .. } = self.moves.size;
        if line_bits < LINE_BITS {
            // These short lines do not end on a byte.
            let mut bytes = vec![0; (self.graph.planes() * line_bits).div_ceil(8)];
            for entry in self.marked() {
                bytes[entry / 8] |= 1 << (entry % 8);
            }
            return sink(&bytes);
        }
        self.write_blocks(block_lines * LINE_BYTES, sink, &|plane, block, out| {
            for (bytes, line) in out.chunks_exact_mut(LINE_BYTES).zip(self.marks(plane, block, 0)) {
                bytes.copy_from_slice(&line.map(u64::to_le_bytes).as_flattened()[..LINE_BYTES]);
            }
        })
    }

    /// The entries whose first mark is set, in ascending order.
    pub fn marked(&self) -> Vec<usize> {
        let PlaneSize { line_bits, blocks, .. } = self.moves.size;
        let lines = (0..self.graph.planes() * blocks)
            .flat_map(|number| self.marks(number / blocks, number % blocks, 0));
        let mut entries = Vec::new();
        for (line_number, line) in lines.enumerate() {
            for (word_number, &word) in line.iter().enumerate() {
                let first = line_number * line_bits + 64 * word_number;
                entries.extend(ones(word).map(|bit| first + bit));
            }
        }
        entries
    }

    /// Encodes batches of blocks in parallel, while the sink takes the batch before.
    fn write_blocks(
        &self,
        block_bytes: usize,
        sink: Sink<'_>,
        encode: EncodeBlock<'_>,
    ) -> Result<(), Error> {
        let per_plane = self.moves.size.blocks;
        let blocks = self.graph.planes() * per_plane;
        let per_batch = blocks.min(BATCH_BYTES / block_bytes);
        let mut making = memory::filled(per_batch * block_bytes, 0)?;
        let mut made = memory::filled(per_batch * block_bytes, 0)?;
        made.clear();
        for first in (0..blocks).step_by(per_batch) {
            making.resize(per_batch.min(blocks - first) * block_bytes, 0);
            let batch = making.par_chunks_mut(block_bytes).zip(first..blocks);
            let encode_batch = || {
                batch.for_each(|(out, number)| encode(number / per_plane, number % per_plane, out))
            };
            let (written, ()) = rayon::join(|| sink(&made), encode_batch);
            written?;
            mem::swap(&mut making, &mut made);
        }
        sink(&made)
    }
}

/// Encodes one block of a full table.
struct EncodeFullBlock<'a> {
    search: &'a PlaneSearch<'a>,
    plane: usize,
    block: usize,
    out: &'a mut [u8],
}

impl Job for EncodeFullBlock<'_> {
    type Output = ();

    #[inline(always)]
    fn run(self, operations: impl Operations) {
        let Self { search, plane, block, out } = self;
        let line_bits = search.moves.size.line_bits;
        let colour = search.graph.colour(plane);
        let marks: [_; DISTANCE_BITS] = from_fn(|mark| search.marks(plane, block, mark));
        for (line, out) in out.chunks_exact_mut(line_bits).enumerate() {
            // A line for each bit of an entry.
            let mut bits: [Line; 8] = from_fn(|bit| match bit.checked_sub(PARENT_BITS) {
                Some(mark) => marks[mark][line],
                None => [0; LINE_WORDS],
            });
            let own_marks = [bits[PARENT_BITS], bits[PARENT_BITS + 1]];

            // The edges are in the order of ties, so the first that leads nearer is the parent.
            let mut without_parent = search.moves.full_line;
            for edge in search.graph.edges(plane) {
                let neighbours = Neighbours { search, edge, block, line };
                let nearer = neighbours.nearer(operations, colour, &own_marks);
                // Each bit of the direction, in every bit of a word.
                let direction = [0, 1].map(|bit| (edge.direction as u64 >> bit & 1).wrapping_neg());
                for word in 0..LINE_WORDS {
                    let children = nearer[word] & without_parent[word];
                    without_parent[word] ^= children;
                    bits[0][word] |= children & direction[0];
                    bits[1][word] |= children & direction[1];
                }
            }

            let bytes = operations.interleave(&bits);
            // A copy whose length is a constant needs no call.
            match <&mut [u8; LINE_BITS]>::try_from(&mut *out) {
                Ok(whole) => whole.copy_from_slice(&bytes.as_flattened()[..LINE_BITS]),
                Err(_) => out.copy_from_slice(&bytes.as_flattened()[..line_bits]),
            }
        }
    }
}

/// The boards that one edge leads to from the boards of one line.
struct Neighbours<'a> {
    search: &'a PlaneSearch<'a>,
    edge: &'a Edge,
    block: usize,
    line: usize,
}

impl Neighbours<'_> {
    /// The line's boards whose neighbour is nearer, given their own first two marks. The distance
    /// modulo 4 is enough to tell.
    #[inline(always)]
    fn nearer(&self, operations: impl Operations, colour: Option<u8>, own: &[Line; 2]) -> Line {
        let first = self.mark(operations, 0);
        match colour {
            // The colour is bit 0 of the distance, and the first mark is bit 1. Taking one from an
            // even distance flips bit 1, and taking one from an odd distance does not.
            Some(0) => from_fn(|word| first[word] ^ own[0][word]),
            Some(_) => from_fn(|word| !(first[word] ^ own[0][word])),
            // The marks are bits 0 and 1. Taking one flips bit 0, and flips bit 1 if bit 0 was clear.
            None => {
                let second = self.mark(operations, 1);
                from_fn(|word| {
                    (first[word] ^ own[0][word]) & (second[word] ^ own[1][word] ^ own[0][word])
                })
            }
        }
    }

    /// One mark of each neighbour, in the place of the board that it is next to.
    #[inline(always)]
    fn mark(&self, operations: impl Operations, mark: usize) -> Line {
        let moves = &self.search.moves;
        let to = moves.of_block(self.edge.reorder, self.block)[self.line];
        let marks = &self.search.marks(self.edge.plane as usize, to.block(), mark)[to.line()];
        if to.shuffle() == 0 {
            return *marks;
        }
        operations.shuffle(marks, &moves.shuffles[to.shuffle()])
    }
}
