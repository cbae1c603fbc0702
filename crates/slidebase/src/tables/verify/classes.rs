//! Proves a table of classes, whose entries each hold a distance.
//!
//! It is right if the solved boards are at 0, and every other board is one move farther than its
//! nearest neighbour. The moves are made on a list of cells, and not as the generator makes them.

use rayon::prelude::*;
use slidebase_core::{
    classes::{ClassIndex, Sequence},
    format::{Header, MAX_LAYERS, UNREACHED},
    limits::MAX_PACKED_CELLS,
    puzzle::Classes,
};

use super::{
    checks::{Counts, require, require_counts},
    progress::Progress,
};
use crate::{Direction, Error, Options};

/// A few milliseconds of work, so that a stop is noticed soon. A sequence is the classes of a board's
/// tiles in order, and has an entry for each cell that the blank may be in.
const SEQUENCES_PER_TASK: usize = 1 << 12;

/// The class of the tile in each cell. The blank has 0.
type Cells = [u8; MAX_PACKED_CELLS];

pub fn prove(
    header: &Header,
    classes: Classes,
    payload: &[u8],
    options: &Options,
) -> Result<(), Error> {
    let table = ClassTable {
        classes,
        index: ClassIndex::new(classes),
        tiles_per_move: header.metric.reach().into(),
        payload,
    };
    let progress = Progress::new(options, classes.boards());
    let prove_chunk = |(chunk, entries): (usize, &[u8])| {
        let counts = table.prove_sequences(chunk * SEQUENCES_PER_TASK, entries)?;
        progress.add(entries.len() as u64)?;
        Ok(counts)
    };
    let chunks = payload.par_chunks(SEQUENCES_PER_TASK * classes.size().cells());
    require_counts(header, chunks.enumerate().map(prove_chunk))
}

struct ClassTable<'a> {
    classes: Classes,
    index: ClassIndex,
    /// The most tiles that one move may slide.
    tiles_per_move: usize,
    payload: &'a [u8],
}

impl ClassTable<'_> {
    /// Proves the entries of some consecutive sequences, and counts their boards.
    fn prove_sequences(&self, first_rank: usize, entries: &[u8]) -> Result<Counts, Error> {
        let sequences = self.index.sequences_from(first_rank as u64);
        let rows = entries.chunks(self.classes.size().cells());
        let mut counts = [0; MAX_LAYERS];
        for (offset, (row, sequence)) in rows.zip(sequences).enumerate() {
            require(self.index.rank(sequence) == first_rank + offset)?;
            for (blank, &entry) in row.iter().enumerate() {
                require(entry == self.expected_entry(sequence, blank))?;
                // A board that cannot reach the goal is not counted.
                if let Some(count) = counts.get_mut(usize::from(entry)) {
                    *count += 1;
                }
            }
        }
        Ok(counts)
    }

    fn expected_entry(&self, sequence: Sequence, blank: usize) -> u8 {
        let cells = self.classes.size().cells();
        let board: Cells = std::array::from_fn(|cell| {
            if cell == blank || cell >= cells { 0 } else { sequence.class_in(cell, blank) }
        });
        if self.is_solved(&board) {
            return 0;
        }
        // `UNREACHED` is the largest byte, so a board whose neighbours all have it gets it too.
        self.nearest_neighbour(&board, blank).saturating_add(1)
    }

    fn is_solved(&self, board: &Cells) -> bool {
        board.iter().zip(self.classes.cells()).all(|(&held, &wanted)| {
            // The blank may end in any cell of the class that it roams in.
            let held = if held == 0 { self.classes.roaming() } else { held };
            held == wanted
        })
    }

    /// The least entry among the boards that are one move away.
    fn nearest_neighbour(&self, start: &Cells, start_blank: usize) -> u8 {
        let size = self.classes.size();
        let mut nearest = UNREACHED;
        for direction in Direction::ALL {
            let mut board = *start;
            let mut blank = start_blank;
            for _ in 0..self.tiles_per_move {
                let Some(next) = size.neighbour(blank, direction) else { break };
                board.swap(blank, next);
                blank = next;
                let sequence = Sequence::of(board.into_iter(), blank);
                nearest = nearest.min(self.payload[self.index.entry(sequence, blank)]);
            }
        }
        nearest
    }
}
