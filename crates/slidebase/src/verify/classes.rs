//! Proves a table of classes: a board is at 0 just if it meets them, and otherwise one farther than its
//! nearest neighbour.

use rayon::prelude::*;
use slidebase_core::{
    classes::{ClassIndex, Sequence},
    format::{Header, MAX_LAYERS, UNREACHED},
    puzzle::Classes,
};

use super::meter::{Meter, require};
use crate::{Direction, Error, Options};

/// Sequences in one task.
const CHUNK: usize = 1 << 12;

pub fn prove(
    header: &Header,
    classes: Classes,
    payload: &[u8],
    options: &Options,
) -> Result<(), Error> {
    let (index, size, meter) =
        (ClassIndex::new(classes), classes.size(), Meter::new(options, classes.boards()));
    let (cells, reach) = (size.cells(), header.metric.reach().into());
    let prove_chunk = |(chunk, entries): (usize, &[u8])| {
        let mut counts = [0_u32; MAX_LAYERS];
        for ((rank, entries), sequence) in (chunk * CHUNK..)
            .zip(entries.chunks(cells))
            .zip(index.sequences_from((chunk * CHUNK) as u64))
        {
            require(index.rank(sequence) == rank)?;
            for (blank, &entry) in entries.iter().enumerate() {
                // The moves are made on a list of cells, and not as the generator makes them.
                let board: [u8; 16] = std::array::from_fn(|cell| {
                    if cell == blank || cell >= cells { 0 } else { sequence.class_in(cell, blank) }
                });
                let ray = |direction| {
                    let step = move |&(mut board, blank): &([u8; 16], usize)| {
                        size.neighbour(blank, direction)
                            .map(|next| (board.swap(blank, next), (board, next)).1)
                    };
                    std::iter::successors(Some((board, blank)), step).skip(1).take(reach)
                };
                let read = |(board, blank): ([u8; 16], usize)| {
                    payload[index.entry(Sequence::of(board.into_iter(), blank), blank)]
                };
                let meets = board.iter().zip(classes.cells()).all(|(&held, &wanted)| {
                    wanted == if held == 0 { classes.roaming() } else { held }
                });
                let nearest =
                    Direction::ALL.into_iter().flat_map(ray).map(read).min().unwrap_or(UNREACHED);
                require(entry == if meets { 0 } else { nearest.saturating_add(1) })?;
                counts.get_mut(usize::from(entry)).into_iter().for_each(|count| *count += 1);
            }
        }
        meter.add(entries.len() as u64).map(|()| counts)
    };
    let add =
        |a: [u32; MAX_LAYERS], b: [u32; MAX_LAYERS]| Ok(std::array::from_fn(|at| a[at] + b[at]));
    require(
        payload
            .par_chunks(CHUNK * cells)
            .enumerate()
            .map(prove_chunk)
            .try_reduce(|| [0; _], add)?
            == header.counts,
    )
}
