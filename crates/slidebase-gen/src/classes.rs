//! The search for a table of classes.
//!
//! Each sequence of classes has a bit for each cell of the blank. A horizontal move shifts those bits, and
//! a vertical one sets a bit of another sequence. Setting a bit twice does no harm, so the result does
//! not depend on the number of threads.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use rayon::prelude::*;
use slidebase_core::{
    Direction, Metric,
    classes::{ClassIndex, Rotation, Sequence},
    format::UNREACHED,
    prefetch,
    puzzle::Classes,
};

use crate::{Error, kernel::ones, memory::Zeroed};

/// Sequences in one task.
const CHUNK: usize = 1 << 13;
/// Sequences whose moves wait for memory together.
const BLOCK: usize = 64;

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
        let (index, count, cells) = (
            ClassIndex::new(classes).for_many_ranks(),
            classes.sequences() as usize,
            classes.size().cells(),
        );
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
            (states.items_mut()[..count].par_chunks_mut(CHUNK), frontier.par_chunks_mut(CHUNK))
                .into_par_iter()
                .for_each(|(states, frontier)| moves.advance(states, frontier));
            let (states, words) = (states.atomics(), words.items::<u64>());
            let entries = &mut entries.items_mut::<u8>()[..count * cells];
            let blocks = (
                frontier.par_chunks(BLOCK),
                words.par_chunks(BLOCK),
                entries.par_chunks_mut(BLOCK * cells),
            );
            let found = blocks.into_par_iter().with_min_len(CHUNK / BLOCK).map_init(
                Lists::default,
                |lists, (frontier, words, entries)| {
                    lists.take_boards(frontier);
                    for &(at, blank) in lists.boards.items() {
                        entries[usize::from(at) * cells + usize::from(blank)] = distance + 1;
                    }
                    moves.go_vertically(words, states, lists);
                    lists.boards.len as u64
                },
            );
            match found.sum() {
                0 => break,
                found => layer_done(found).map(|()| counts.push(found))?,
            }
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

/// A list that is filled without a branch, where that would be a coin toss.
struct Sieve<T> {
    room: Vec<T>,
    len: usize,
}

impl<T: Copy + Default> Sieve<T> {
    fn new(most: usize) -> Self {
        Self { room: vec![T::default(); most + 1], len: 0 }
    }

    fn items(&self) -> &[T] {
        &self.room[..self.len]
    }

    /// Appends the items that are wanted.
    #[inline(always)]
    fn extend(&mut self, items: impl Iterator<Item = (bool, T)>) {
        let room = &mut self.room[..];
        self.len = items.fold(self.len, |len, (is_wanted, item)| {
            room[len] = item;
            len + usize::from(is_wanted)
        });
    }

    #[inline(always)]
    fn retain(&mut self, is_wanted: impl Fn(T) -> bool) {
        let room = &mut self.room[..];
        self.len = (0..self.len).fold(0, |len, at| {
            let item = room[at];
            room[len] = item;
            len + usize::from(is_wanted(item))
        });
    }
}

/// A block's boards on their way to the next layer. Each ends with the blank's cell.
struct Lists {
    /// Those of the frontier, by their place in the block.
    boards: Sieve<(u8, u8)>,
    /// Those whose blank can go farther.
    sliding: Sieve<(Sequence, u8)>,
    /// Where they have come to, by rank.
    reached: Sieve<(u32, u8)>,
}

impl Default for Lists {
    fn default() -> Self {
        // A column has at most seven other cells.
        let most = 16 * BLOCK;
        Self { boards: Sieve::new(most), sliding: Sieve::new(most), reached: Sieve::new(7 * most) }
    }
}

impl Lists {
    #[inline(always)]
    fn take_boards(&mut self, frontier: &[u16]) {
        self.boards.len = 0;
        if frontier.iter().fold(0, |any, blanks| any | blanks) == 0 {
            return;
        }
        let live =
            frontier.iter().rev().fold(0, |live, &blanks| live << 1 | u64::from(blanks != 0));
        for at in ones(live) {
            let mut blanks = frontier[at];
            while blanks != 0 {
                self.boards.extend((0..4).map(|_| {
                    let rest = blanks;
                    blanks &= blanks.wrapping_sub(1);
                    (rest != 0, (at as u8, rest.trailing_zeros() as u8))
                }));
            }
        }
    }
}

struct Moves<'a> {
    index: &'a ClassIndex,
    /// The most tiles that slide at once.
    reach: usize,
    /// A bit for each cell that the blank can leave, by direction.
    can_go: [u16; 4],
    rotations: [[Rotation; 16]; 4],
}

impl<'a> Moves<'a> {
    fn new(index: &'a ClassIndex, metric: Metric) -> Self {
        let size = index.size();
        let can_go = Direction::ALL.map(|direction| {
            let cells = (0..size.cells()).filter(|&cell| size.neighbour(cell, direction).is_some());
            cells.map(|cell| 1 << cell).sum()
        });
        let rotations = Direction::ALL
            .map(|it| std::array::from_fn(|cell| Rotation::new(size, cell % size.cells(), it)));
        Self { index, reach: metric.reach().into(), can_go, rotations }
    }

    /// Makes the next layer the frontier, and starts the one after with its horizontal moves.
    fn advance(&self, states: &mut [State], frontier: &mut [u16]) {
        let [_, left, right, _] = self.can_go;
        let step = |blanks: u16| State::from((blanks & left) >> 1 | (blanks & right) << 1);
        for (state, fresh) in states.iter_mut().zip(frontier) {
            *fresh = (*state >> 16 & !*state) as u16;
            *state = ((*state | *state >> 16) & 0xffff) | step(*fresh) << 16;
        }
        // Steps to and fro stay within a row, and all of that is one move away.
        for _ in 1..self.reach.min(self.index.size().columns() - 1) {
            states.iter_mut().for_each(|state| *state |= step((*state >> 16) as u16) << 16);
        }
    }

    /// Adds to the next layer all that is one vertical move from a block's boards.
    #[inline(always)]
    fn go_vertically(&self, words: &[u64], states: &[AtomicU32], lists: &mut Lists) {
        let (Lists { boards, sliding, reached }, width) = (lists, self.index.size().columns());
        for (direction, offset) in [(Direction::Down, width as i8), (Direction::Up, -(width as i8))]
        {
            let (cells, rotations) =
                (self.can_go[direction as usize], &self.rotations[direction as usize]);
            let can_go = |blank: u8| cells >> blank & 1 == 1;
            let start = |&(at, blank)| (can_go(blank), (Sequence(words[usize::from(at)]), blank));
            sliding.len = 0;
            sliding.extend(boards.items().iter().map(start));
            for tiles in 0..self.reach.min(self.index.size().rows() - 1) {
                if tiles > 0 {
                    sliding.retain(|(_, blank)| can_go(blank));
                }
                reached.extend(sliding.room[..sliding.len].iter_mut().map(|(sequence, blank)| {
                    *sequence = sequence.after(rotations[usize::from(*blank % 16)]);
                    *blank = blank.wrapping_add_signed(offset);
                    let rank = self.index.rank(*sequence);
                    prefetch(states.as_ptr().wrapping_add(rank));
                    (true, (rank as u32, *blank))
                }));
            }
        }
        reached.retain(|(rank, blank)| {
            let state = states[rank as usize].load(Relaxed);
            (state | state >> 16) >> blank & 1 == 0
        });
        for &(rank, blank) in reached.items() {
            states[rank as usize].fetch_or(1 << 16 << blank, Relaxed);
        }
        reached.len = 0;
    }
}
