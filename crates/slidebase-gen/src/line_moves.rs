//! Where each move takes each line of a plane. Every plane has the same answers.

use rayon::prelude::*;
use slidebase_core::puzzle::FACTORIALS;

use crate::{
    error::Error,
    graph::Graph,
    kernel::Shuffle,
    line::{self, BLOCK_LINES, LOW_TILES, Line, PlaneSize},
    memory,
    reorder::{rank, reordered, shuffle_of, unrank},
};

/// The ways to reorder the low tiles.
const SHUFFLES: usize = FACTORIALS[LOW_TILES] as usize;

/// Where a move takes a line: a block of the target plane, a line in it, and a shuffle of its bits.
#[derive(Clone, Copy, Default)]
pub struct LineMove {
    block: u16,
    line_and_shuffle: u16,
}

impl LineMove {
    /// The move that takes the first board of a line to the order with this rank. That board has its low
    /// tiles in order, so the low digits of the rank name the reordering itself.
    fn to_rank(rank: u32) -> Self {
        let shuffle = rank as usize % SHUFFLES;
        let line = rank as usize / SHUFFLES;
        Self {
            block: (line / BLOCK_LINES) as u16,
            line_and_shuffle: (shuffle * 64 + line % BLOCK_LINES) as u16,
        }
    }

    #[inline(always)]
    pub fn block(self) -> usize {
        self.block.into()
    }

    #[inline(always)]
    pub fn line(self) -> usize {
        usize::from(self.line_and_shuffle % 64)
    }

    /// An index into `LineMoves::shuffles`, where 0 leaves the bits alone.
    #[inline(always)]
    pub fn shuffle(self) -> usize {
        usize::from(self.line_and_shuffle / 64)
    }
}

/// The `LineMove` of each line, for each of a graph's reorderings.
pub struct LineMoves {
    pub size: PlaneSize,
    /// The line that has all of its boards.
    pub full_line: Line,
    /// By the rank of the reordering of the low tiles. Only those that a move names are filled in.
    pub shuffles: Vec<Shuffle>,
    /// By reordering, block and line.
    moves: Vec<LineMove>,
}

impl LineMoves {
    pub fn new(graph: &Graph) -> Result<Self, Error> {
        let tiles = graph.tiles;
        let size = PlaneSize::new(tiles);

        let mut first_boards = memory::filled(size.lines(), 0)?;
        first_boards.par_iter_mut().enumerate().for_each(|(line, first)| {
            *first = unrank(tiles, (2 * line * size.line_bits) as u32);
        });

        let mut moves = memory::filled(graph.reorders.len() * size.lines(), LineMove::default())?;
        moves.par_chunks_mut(size.lines()).zip(&graph.reorders).for_each(|(moves, &reorder)| {
            for (line_move, &first) in moves.iter_mut().zip(&first_boards) {
                *line_move = LineMove::to_rank(rank(tiles, reordered(tiles, first, reorder)));
            }
        });

        let shuffles = shuffles_for(tiles.min(LOW_TILES), &moves);
        Ok(Self { size, full_line: line::filled(size.line_bits), shuffles, moves })
    }

    /// Where a reordering takes each line of a block.
    #[inline(always)]
    pub fn of_block(&self, reorder: u16, block: usize) -> &[LineMove] {
        let PlaneSize { blocks, block_lines, .. } = self.size;
        let first = (usize::from(reorder) * blocks + block) * block_lines;
        &self.moves[first..][..block_lines]
    }
}

fn shuffles_for(low_tiles: usize, moves: &[LineMove]) -> Vec<Shuffle> {
    let mut is_needed = [false; SHUFFLES];
    for line_move in moves {
        is_needed[line_move.shuffle()] = true;
    }
    let shuffle = |number: usize| {
        if is_needed[number] {
            shuffle_of(low_tiles, unrank(low_tiles, number as u32))
        } else {
            Shuffle::new(std::iter::empty())
        }
    };
    (0..FACTORIALS[low_tiles] as usize).into_par_iter().map(shuffle).collect()
}
