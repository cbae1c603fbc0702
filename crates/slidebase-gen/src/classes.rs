//! The search for a table of classes.
//!
//! Each sequence of classes has a bit for each cell of the blank. A horizontal move shifts those bits, and
//! a vertical one sets a bit of another sequence. Setting a bit twice does no harm, so the result does
//! not depend on the number of threads.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use rayon::prelude::*;
use slidebase_core::{
    Direction, Metric,
    classes::{ClassIndex, Sequence},
    format::UNREACHED,
    prefetch,
    puzzle::Classes,
};

use crate::{Error, kernel::ones, memory::Zeroed};

/// Sequences in one task.
const CHUNK: usize = 1 << 13;
/// Bits that are set together, once their words have had time to arrive.
const BATCH: usize = 64;

/// A finished search.
pub struct ClassSweep {
    /// Each board's distance plus one, so that memory that was never touched says `UNREACHED`.
    entries: Zeroed,
    boards: usize,
    pub counts: Vec<u64>,
}

/// The blank's cells that a sequence has been seen with, and in the high half those of the next layer.
type State = u32;

impl ClassSweep {
    /// About how much memory a search takes.
    pub fn bytes(classes: &Classes) -> u64 {
        classes.boards() + 14 * classes.sequences()
    }

    pub fn run(
        classes: Classes,
        metric: Metric,
        layer_done: &dyn Fn(u64) -> Result<(), Error>,
    ) -> Result<Self, Error> {
        let (index, count, cells) =
            (ClassIndex::new(classes), classes.sequences() as usize, classes.size().cells());
        let (mut entries, mut words) =
            (Zeroed::new((count * cells).div_ceil(8))?, Zeroed::new(count)?);
        let (mut frontier, mut states) =
            (Zeroed::new(count.div_ceil(4))?, Zeroed::new(count.div_ceil(2))?);
        let frontier = &mut frontier.items_mut::<u16>()[..count];
        words.items_mut::<u64>().par_chunks_mut(CHUNK).enumerate().for_each(|(chunk, words)| {
            words
                .iter_mut()
                .zip(index.sequences_from((chunk * CHUNK) as u64))
                .for_each(|(word, sequence)| *word = sequence.0);
        });
        for blank in classes.blanks() {
            let goal = Sequence::of(classes.cells().iter().copied(), blank);
            states.items_mut::<State>()[index.rank(goal)] |= 1 << (16 + blank);
        }

        let (moves, mut counts) = (Moves::new(&index, metric), Vec::new());
        for distance in 0..UNREACHED {
            let chunks = (
                states.items_mut::<State>()[..count].par_chunks_mut(CHUNK),
                frontier.par_chunks_mut(CHUNK),
                entries.items_mut::<u8>()[..count * cells].par_chunks_mut(CHUNK * cells),
            );
            match chunks
                .into_par_iter()
                .map(|(states, frontier, entries)| settle(states, frontier, entries, distance))
                .sum()
            {
                0 => break,
                found => layer_done(found).map(|()| counts.push(found))?,
            }
            let states = states.atomics();
            let chunks = (words.items::<u64>().par_chunks(CHUNK), frontier.par_chunks(CHUNK));
            chunks.into_par_iter().enumerate().for_each(|(chunk, (words, frontier))| {
                moves.push(chunk * CHUNK, words, frontier, states)
            });
        }
        Ok(Self { entries, boards: count * cells, counts })
    }

    /// A byte for each board.
    pub fn finish(&mut self) -> &[u8] {
        let entries = &mut self.entries.items_mut::<u8>()[..self.boards];
        entries
            .par_chunks_mut(CHUNK)
            .for_each(|run| run.iter_mut().for_each(|entry| *entry = entry.wrapping_sub(1)));
        entries
    }
}

/// Makes the next layer the frontier, and counts it.
fn settle(states: &mut [State], frontier: &mut [u16], entries: &mut [u8], distance: u8) -> u64 {
    let (cells, mut found) = (entries.len() / states.len(), 0);
    for (state, fresh) in states.iter_mut().zip(&mut *frontier) {
        *fresh = (*state >> 16 & !*state) as u16;
        *state = (*state | *state >> 16) % (1 << 16);
    }
    for at in live(frontier) {
        for blank in ones(frontier[at].into()) {
            (entries[at * cells + blank], found) = (distance + 1, found + 1);
        }
    }
    found
}

/// The places that have any bit. Most have none, and a branch for each would be a coin toss.
#[inline(always)]
fn live(frontier: &[u16]) -> impl Iterator<Item = usize> {
    let flags =
        |run: &[u16]| run.iter().rev().fold(0, |flags, &bits| flags << 1 | u64::from(bits != 0));
    (0..)
        .step_by(64)
        .zip(frontier.chunks(64))
        .flat_map(move |(first, run)| ones(flags(run)).map(move |at| first + at))
}

struct Moves<'a> {
    index: &'a ClassIndex,
    /// The most tiles that slide up or down at once.
    reach: usize,
    /// By the blank's cell: the cells that a horizontal move takes it to.
    sideways: [u16; 16],
}

impl<'a> Moves<'a> {
    fn new(index: &'a ClassIndex, metric: Metric) -> Self {
        let (size, reach) = (index.size(), usize::from(metric.reach()));
        let is_sideways = |a: usize, b: usize| {
            a / size.columns() == b / size.columns() && (1..=reach).contains(&a.abs_diff(b))
        };
        let sideways = std::array::from_fn(|a| {
            (0..size.cells()).filter(|&b| is_sideways(a, b)).map(|b| 1 << b).sum()
        });
        Self { index, reach: reach.min(size.rows() - 1), sideways }
    }

    /// Adds to the next layer all that is one move from a chunk of the frontier.
    fn push(&self, first: usize, words: &[u64], frontier: &[u16], states: &[AtomicU32]) {
        let (width, cells) = (self.index.size().columns(), self.index.size().cells());
        let (mut waiting, mut count) = ([(0_usize, 0_u32); BATCH], 0);
        let set = |waiting: &[(usize, u32)]| {
            // Sorting out the new ones first spares a branch that is a coin toss.
            let (mut new, mut count) = ([(0, 0); BATCH], 0);
            for &(rank, bits) in waiting {
                let state = states[rank].load(Relaxed);
                new[count % BATCH] = (rank, bits);
                count += usize::from(bits & !(state | state >> 16) != 0);
            }
            new[..count]
                .iter()
                .for_each(|&(rank, bits)| _ = states[rank].fetch_or(bits << 16, Relaxed));
        };
        let mut add = |rank: usize, bits: u32| {
            prefetch(states.as_ptr().wrapping_add(rank));
            (waiting[count], count) = ((rank, bits), count + 1);
            if count == BATCH {
                set(&waiting[..std::mem::take(&mut count)]);
            }
        };
        for at in live(frontier) {
            let blanks = u64::from(frontier[at]);
            add(
                first + at,
                ones(blanks).fold(0, |bits, blank| bits | u32::from(self.sideways[blank % 16])),
            );
            for (direction, can_go) in
                [(Direction::Down, (1 << (cells - width)) - 1), (Direction::Up, u64::MAX << width)]
            {
                for mut blank in ones(blanks & can_go) {
                    let mut sequence = Sequence(words[at]);
                    for _ in 0..self.reach {
                        sequence = sequence.after(blank, direction, width);
                        blank = if direction == Direction::Down {
                            blank + width
                        } else {
                            blank - width
                        };
                        add(self.index.rank(sequence), 1 << blank);
                        if can_go >> blank & 1 == 0 {
                            break;
                        }
                    }
                }
            }
        }
        set(&waiting[..count]);
    }
}
