//! The breadth-first search for a table of classes.
//!
//! Each sequence of classes has a bit for each cell of the blank. A horizontal move shifts those bits, and
//! a vertical one sets a bit of another sequence. Setting a bit twice does no harm, so the result does
//! not depend on the number of threads.

use std::{
    array::from_fn,
    sync::atomic::{AtomicU32, Ordering::Relaxed},
};

use rayon::prelude::*;
use slidebase_core::{
    Direction, Metric,
    classes::{ClassIndex, Rotation, Sequence},
    format::UNREACHED,
    limits::MAX_PACKED_CELLS,
    prefetch,
    puzzle::Classes,
};

use crate::{
    branchless::BranchlessList, error::Error, line::ones, memory::Zeroed, progress::Progress,
};

/// Sequences in one task.
const TASK_SEQUENCES: usize = 1 << 13;
/// Sequences in a *block*, whose moves wait for memory together. A `u64` has a flag for each.
const BLOCK_SEQUENCES: usize = 64;

/// Some boards of one sequence: a bit for each cell of the blank.
type Blanks = u16;

/// Two `Blanks` of a sequence: the boards that have been seen, and above them those that have been
/// reached for the next layer.
type State = u32;
const NEXT_SHIFT: u32 = Blanks::BITS;

/// A finished search.
pub struct ClassSearch {
    entries: Zeroed,
    boards: usize,
    /// The number of boards at each distance.
    pub counts: Vec<u32>,
}

impl ClassSearch {
    /// About how much memory a search takes.
    pub fn bytes(classes: &Classes) -> u64 {
        let per_sequence = size_of::<Sequence>() + size_of::<State>() + size_of::<Blanks>();
        classes.boards() + per_sequence as u64 * classes.sequences()
    }

    pub fn run(classes: Classes, metric: Metric, progress: &Progress<'_>) -> Result<Self, Error> {
        let index = ClassIndex::new(classes).for_many_ranks();
        let count = classes.sequences() as usize;
        let boards = classes.boards() as usize;

        let mut entries = Zeroed::for_items::<u8>(boards)?;
        let mut sequences = Zeroed::for_items::<u64>(count)?;
        let mut layer = Zeroed::for_items::<Blanks>(count)?;
        let mut states = Zeroed::for_items::<State>(count)?;
        let layer = &mut layer.items_mut::<Blanks>()[..count];
        // Until the end an entry is its distance plus one, so that untouched memory means `UNREACHED`.
        let distances = &mut entries.items_mut::<u8>()[..boards];

        list_sequences(&index, sequences.items_mut());
        for blank in classes.blanks() {
            let goal = Sequence::of(classes.cells().iter().copied(), blank);
            states.items_mut::<State>()[index.rank(goal)] |= 1 << NEXT_SHIFT << blank;
        }

        let moves = Moves::new(&index, metric);
        let mut counts = Vec::new();
        for distance in 0..UNREACHED {
            moves.start_layer(&mut states.items_mut()[..count], layer);
            let found =
                moves.expand_layer(distance, layer, sequences.items(), states.atomics(), distances);
            if found == 0 {
                break;
            }
            counts.push(found as u32);
            progress.add(found)?;
        }

        distances.par_chunks_mut(TASK_SEQUENCES).for_each(|distances| {
            for distance in distances {
                *distance = distance.wrapping_sub(1);
            }
        });
        Ok(Self { entries, boards, counts })
    }

    /// A byte for each board: its distance, or `UNREACHED`.
    pub fn entries(&self) -> &[u8] {
        &self.entries.items()[..self.boards]
    }
}

/// Writes out every sequence by its rank, since reading one is far quicker than unranking it.
fn list_sequences(index: &ClassIndex, out: &mut [u64]) {
    out.par_chunks_mut(TASK_SEQUENCES).enumerate().for_each(|(task, out)| {
        let sequences = index.sequences_from((task * TASK_SEQUENCES) as u64);
        for (out, Sequence(nibbles)) in out.iter_mut().zip(sequences) {
            *out = nibbles;
        }
    });
}

/// A board of the layer.
#[derive(Clone, Copy, Default)]
struct InBlock {
    /// Its sequence's place in the block.
    place: u8,
    blank: u8,
}

/// A board whose blank is on its way up or down.
#[derive(Clone, Copy, Default)]
struct Sliding {
    sequence: Sequence,
    blank: u8,
}

/// A board that a vertical move has reached.
#[derive(Clone, Copy, Default)]
struct Reached {
    rank: u32,
    blank: u8,
}

/// A block's boards on their way to the next layer. A thread uses the same lists for block after block.
struct Lists {
    boards: BranchlessList<InBlock>,
    sliding: BranchlessList<Sliding>,
    reached: BranchlessList<Reached>,
}

impl Lists {
    fn new() -> Self {
        const BLOCK_BOARDS: usize = MAX_PACKED_CELLS * BLOCK_SEQUENCES;
        /// The other cells of the longest column, on 8x2.
        const MAX_VERTICAL_MOVES: usize = 7;
        Self {
            boards: BranchlessList::new(BLOCK_BOARDS),
            sliding: BranchlessList::new(BLOCK_BOARDS),
            reached: BranchlessList::new(MAX_VERTICAL_MOVES * BLOCK_BOARDS),
        }
    }

    /// Lists the boards in a block of the layer.
    #[inline(always)]
    fn list_boards(&mut self, block: &[Blanks]) {
        /// Taking several bits in each round makes the number of rounds easier to predict.
        const BITS_PER_ROUND: usize = 4;
        self.boards.clear();
        // Many blocks are empty, and this test is vectorised.
        if block.iter().fold(0, |any, blanks| any | blanks) == 0 {
            return;
        }
        let occupied =
            block.iter().rev().fold(0, |later, &blanks| later << 1 | u64::from(blanks != 0));
        let mut boards = self.boards.appender();
        for place in ones(occupied) {
            let mut blanks = block[place];
            while blanks != 0 {
                for _ in 0..BITS_PER_ROUND {
                    let board =
                        InBlock { place: place as u8, blank: blanks.trailing_zeros() as u8 };
                    boards.push_if(blanks != 0, board);
                    blanks &= blanks.wrapping_sub(1);
                }
            }
        }
    }
}

/// What moves do to the boards of some classes.
struct Moves<'a> {
    index: &'a ClassIndex,
    /// The most tiles that slide at once.
    reach: usize,
    /// By direction, the cells that the blank can leave that way.
    can_go: [Blanks; 4],
    /// By direction and the blank's cell.
    rotations: [[Rotation; MAX_PACKED_CELLS]; 4],
}

impl<'a> Moves<'a> {
    fn new(index: &'a ClassIndex, metric: Metric) -> Self {
        let size = index.size();
        let can_go = Direction::ALL.map(|direction| {
            let cells = (0..size.cells()).filter(|&cell| size.neighbour(cell, direction).is_some());
            cells.map(|cell| 1 << cell).sum()
        });
        let rotations = Direction::ALL
            .map(|direction| from_fn(|cell| Rotation::new(size, cell % size.cells(), direction)));
        Self { index, reach: metric.reach().into(), can_go, rotations }
    }

    /// Makes a layer of the reached boards that are new, and starts the next with its horizontal moves.
    fn start_layer(&self, states: &mut [State], layer: &mut [Blanks]) {
        let tasks = states.par_chunks_mut(TASK_SEQUENCES).zip(layer.par_chunks_mut(TASK_SEQUENCES));
        tasks.for_each(|(states, layer)| self.start_part_of_layer(states, layer));
    }

    fn start_part_of_layer(&self, states: &mut [State], layer: &mut [Blanks]) {
        let can_go_left = self.can_go[Direction::Left as usize];
        let can_go_right = self.can_go[Direction::Right as usize];
        let step = |blanks: Blanks| {
            State::from((blanks & can_go_left) >> 1 | (blanks & can_go_right) << 1)
        };
        for (state, new) in states.iter_mut().zip(layer) {
            let reached = *state >> NEXT_SHIFT;
            *new = (reached & !*state) as Blanks;
            let seen = (*state | reached) & State::from(Blanks::MAX);
            *state = seen | step(*new) << NEXT_SHIFT;
        }
        // Steps to and fro stay within a row, and all of that is one move away.
        for _ in 1..self.reach.min(self.index.size().columns() - 1) {
            for state in &mut *states {
                let reached = (*state >> NEXT_SHIFT) as Blanks;
                *state |= step(reached) << NEXT_SHIFT;
            }
        }
    }

    /// Gives a layer's boards their entries, adds their vertical moves to the next layer, and counts them.
    fn expand_layer(
        &self,
        distance: u8,
        layer: &[Blanks],
        sequences: &[u64],
        states: &[AtomicU32],
        entries: &mut [u8],
    ) -> u64 {
        let cells = self.index.size().cells();
        let blocks = (
            layer.par_chunks(BLOCK_SEQUENCES),
            sequences.par_chunks(BLOCK_SEQUENCES),
            entries.par_chunks_mut(BLOCK_SEQUENCES * cells),
        );
        let blocks = blocks.into_par_iter().with_min_len(TASK_SEQUENCES / BLOCK_SEQUENCES);
        let found = blocks.map_init(Lists::new, |lists, (layer, sequences, entries)| {
            lists.list_boards(layer);
            for board in lists.boards.items() {
                entries[usize::from(board.place) * cells + usize::from(board.blank)] = distance + 1;
            }
            self.go_vertically(sequences, states, lists);
            lists.boards.items().len() as u64
        });
        found.sum()
    }

    /// Adds to the next layer all that is one vertical move from a block's boards.
    #[inline(always)]
    fn go_vertically(&self, sequences: &[u64], states: &[AtomicU32], lists: &mut Lists) {
        let Lists { boards, sliding, reached } = lists;
        let size = self.index.size();
        let width = size.columns() as i8;
        reached.clear();
        for (direction, stride) in [(Direction::Down, width), (Direction::Up, -width)] {
            let rotations = &self.rotations[direction as usize];
            let open_cells = self.can_go[direction as usize];
            let can_go = |blank: u8| open_cells >> blank & 1 == 1;

            sliding.clear();
            let mut starts = sliding.appender();
            for &InBlock { place, blank } in boards.items() {
                let sequence = Sequence(sequences[usize::from(place)]);
                starts.push_if(can_go(blank), Sliding { sequence, blank });
            }
            drop(starts);

            for tiles in 0..self.reach.min(size.rows() - 1) {
                if tiles > 0 {
                    sliding.retain(|board| can_go(board.blank));
                }
                let mut ends = reached.appender();
                for Sliding { sequence, blank } in sliding.items_mut() {
                    *sequence = sequence.after(rotations[usize::from(*blank) % MAX_PACKED_CELLS]);
                    *blank = blank.wrapping_add_signed(stride);
                    let rank = self.index.rank(*sequence);
                    prefetch(states.as_ptr().wrapping_add(rank));
                    ends.push_if(true, Reached { rank: rank as u32, blank: *blank });
                }
            }
        }

        // Most are known already, and a read is far cheaper than an atomic write.
        reached.retain(|board| {
            let state = states[board.rank as usize].load(Relaxed);
            let known = state | state >> NEXT_SHIFT;
            known >> board.blank & 1 == 0
        });
        for board in reached.items() {
            states[board.rank as usize].fetch_or(1 << NEXT_SHIFT << board.blank, Relaxed);
        }
    }
}
