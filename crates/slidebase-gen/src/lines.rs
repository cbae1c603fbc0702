//! Cuts a plane into lines, and works out where each move takes each line.
//!
//! The low digits of an index give the order of the six smallest tiles among themselves, and the high
//! digits the places of the others. A *line* is the 6!/2 boards that share their high digits. A move
//! changes those digits alike for the whole line, and reorders the six alike too.

use rayon::prelude::*;
use slidebase_core::{index::order, puzzle::FACTORIALS};

use crate::{
    Error,
    graph::{Graph, Reorder},
    kernel::Shuffle,
    memory,
};

/// Tiles whose orders share a line.
pub const LOW_TILES: usize = 6;
/// Bits in a line that are used.
pub const LINE_BITS: usize = 360;
/// Lines in a *block*, the unit of work. It divides every plane of more lines, and a `u64` has a flag for each.
pub const BLOCK_LINES: usize = 56;

pub type Line = [u64; 6];

/// Where a move takes a line: a block of the target plane, a line in it, and a shuffle.
#[derive(Clone, Copy, Default)]
pub struct Hop {
    pub block: u16,
    line_and_shuffle: u16,
}

impl Hop {
    #[inline(always)]
    pub fn line(self) -> usize {
        usize::from(self.line_and_shuffle % 64)
    }

    /// An index into `Lines::shuffles`, where 0 leaves the bits alone.
    #[inline(always)]
    pub fn shuffle(self) -> usize {
        usize::from(self.line_and_shuffle / 64)
    }
}

/// The measures of a plane.
#[derive(Clone, Copy)]
pub struct Cut {
    /// Bits in a line.
    pub bits: usize,
    /// Lines in a block.
    pub lines: usize,
    /// Blocks in a plane.
    pub blocks: usize,
}

impl Cut {
    pub fn new(tiles: usize) -> Self {
        let bits = order::count(tiles.min(LOW_TILES)) as usize;
        let lines = order::count(tiles) as usize / bits;
        Self { bits, lines: lines.min(BLOCK_LINES), blocks: lines.div_ceil(BLOCK_LINES) }
    }
}

pub struct Lines {
    pub cut: Cut,
    /// The bits of a line that are used.
    pub used: Line,
    /// By the rank of the reordering of the low tiles. Only those that a hop names are filled in.
    pub shuffles: Vec<Shuffle>,
    /// By reorder, block and line.
    hops: Vec<Hop>,
}

impl Lines {
    pub fn new(graph: &Graph) -> Result<Self, Error> {
        let (tiles, low, cut) = (graph.tiles, graph.tiles.min(LOW_TILES), Cut::new(graph.tiles));
        // Each line is represented by its board whose low tiles are in order. After a move, the low
        // digits of that board's rank therefore name the reordering itself.
        let mut firsts = memory::filled(cut.blocks * cut.lines, 0)?;
        firsts
            .par_iter_mut()
            .enumerate()
            .for_each(|(line, first)| *first = unrank(tiles, line as u32 * 2 * cut.bits as u32));
        let mut hops = memory::filled(graph.reorders.len() * firsts.len(), Hop::default())?;
        hops.par_chunks_mut(firsts.len()).zip(&graph.reorders).for_each(|(hops, &reorder)| {
            for (hop, &first) in hops.iter_mut().zip(&firsts) {
                let rank = rank(tiles, reordered(tiles, first, reorder));
                let (line, shuffle) = (rank / 720, rank % 720);
                let (block, line) = (line / BLOCK_LINES as u32, line % BLOCK_LINES as u32);
                *hop = Hop { block: block as u16, line_and_shuffle: (shuffle * 64 + line) as u16 };
            }
        });

        let mut needed = [false; 720];
        hops.iter().for_each(|hop| needed[hop.shuffle()] = true);
        let shuffle = |id: usize| {
            if needed[id] {
                shuffle_of(low, unrank(low, id as u32))
            } else {
                Shuffle::new(std::iter::empty())
            }
        };
        let shuffles = (0..FACTORIALS[low] as usize).into_par_iter().map(shuffle).collect();
        let used = std::array::from_fn(|word| {
            (1_u128 << cut.bits.saturating_sub(64 * word).min(64)).wrapping_sub(1) as u64
        });
        Ok(Self { cut, used, shuffles, hops })
    }

    /// The hop of each line in a block.
    #[inline(always)]
    pub fn hops(&self, reorder: u16, block: usize) -> &[Hop] {
        &self.hops[(usize::from(reorder) * self.cut.blocks + block) * self.cut.lines..]
            [..self.cut.lines]
    }
}

/// What a reordering of up to six tiles does to the bits of a line.
pub fn shuffle_of(tiles: usize, reorder: Reorder) -> Shuffle {
    let source = |bit| rank(tiles, reordered(tiles, unrank(tiles, 2 * bit), reorder)) as usize / 2;
    Shuffle::new((0..order::count(tiles)).map(source))
}

fn reordered(tiles: usize, order: u64, reorder: Reorder) -> u64 {
    (0..tiles).map(|place| (order >> (4 * (reorder >> (4 * place) & 15)) & 15) << (4 * place)).sum()
}

/// The whole index of an order, lowest digit included.
fn rank(tiles: usize, order: u64) -> u32 {
    let (mut smaller, mut rank) = (0_u64, 0);
    for place in (0..tiles).rev() {
        let tile = (order >> (4 * place) & 15) as usize;
        rank += (smaller >> (4 * tile) & 15) * FACTORIALS[tile];
        smaller += 0x1111_1111_1111_1110 << (4 * tile);
    }
    rank as u32
}

fn unrank(tiles: usize, mut rank: u32) -> u64 {
    (0..tiles as u32).fold(0, |order, tile| {
        let shift = 4 * (tile - rank % (tile + 1));
        rank /= tile + 1;
        let before = (1 << shift) - 1;
        order & before | u64::from(tile) << shift | (order & !before) << 4
    })
}
