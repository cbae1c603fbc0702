//! Rates a board with no table, while some of its tiles are brought home.
//!
//! Those tiles' distances count most, and the blank's way to the nearest of them. Every tile's squared
//! distance counts too, so the others drift towards home for nothing.

use alloc::vec::Vec;
use core::array::from_fn;

use super::{
    beam::{Beam, Halt, Judge, Rating, Slide, key},
    walk::{Homes, Walk},
};
use crate::{
    Direction, TableError,
    limits::{MAX_CELLS, MAX_SIDE},
};

/// What one cell of each kind of distance adds to a score, against one for a squared distance.
#[derive(Clone, Copy)]
struct Weights {
    wanted: u32,
    blank: u32,
}

struct ByDrift<const CELLS: usize> {
    homes: Homes,
    /// By tile: whether it must be brought home, and its place in `State::astray`.
    is_wanted: [bool; MAX_CELLS],
    slots: [u8; MAX_CELLS],
    weights: Weights,
}

#[derive(Clone, Copy)]
struct State<const CELLS: usize> {
    tiles: [u8; CELLS],
    /// The rows, and the columns, of a line's tiles. One that is home is `FAR`.
    astray: [[u8; MAX_SIDE]; 2],
    totals: Totals,
}

const FAR: u8 = 100;
const NO_SLOT: u8 = u8::MAX;

#[derive(Clone, Copy, Default)]
struct Totals {
    wanted: u16,
    squares: u32,
}

/// Brings home the tiles that belong in a line, or with none the whole board.
pub(super) fn search(
    beam: &Beam<'_>,
    walk: &Walk,
    line: Option<&[usize]>,
) -> Result<Vec<Direction>, Halt> {
    match walk.board.size().cells() {
        ..=100 => ByDrift::<100>::search(beam, walk, line),
        _ => ByDrift::<MAX_CELLS>::search(beam, walk, line),
    }
}

impl<const CELLS: usize> ByDrift<CELLS> {
    fn search(
        beam: &Beam<'_>,
        Walk { board, goal, .. }: &Walk,
        line: Option<&[usize]>,
    ) -> Result<Vec<Direction>, Halt> {
        // Squares grow with the board, and the wanted tiles must keep up.
        let side = board.size().rows().max(board.size().columns()) as u32;
        let weights = match line {
            Some(_) => Weights { wanted: side, blank: 3 + side / 10 },
            None => Weights { wanted: 8, blank: 0 },
        };
        let mut judge = Self {
            homes: Homes::new(goal),
            is_wanted: [line.is_none(); _],
            slots: [NO_SLOT; _],
            weights,
        };
        for (slot, &cell) in (0..).zip(line.unwrap_or_default()) {
            let tile = usize::from(goal.tiles()[cell]);
            (judge.is_wanted[tile], judge.slots[tile]) = (true, slot);
        }
        let mut state = State {
            tiles: from_fn(|cell| board.cells[cell]),
            astray: [[FAR; _]; 2],
            totals: Totals::default(),
        };
        for (cell, &tile) in (0..=u8::MAX).zip(board.tiles()) {
            let Totals { wanted, squares } = judge.share(tile, cell);
            state.totals = Totals {
                wanted: state.totals.wanted + wanted,
                squares: state.totals.squares + squares,
            };
            judge.track(&mut state.astray, tile, cell);
        }
        beam.run(&judge, board, state)
    }

    #[inline(always)]
    fn share(&self, tile: u8, cell: u8) -> Totals {
        let wanted = self.homes.distance(tile, cell) * u16::from(self.is_wanted[usize::from(tile)]);
        Totals { wanted, squares: self.homes.squared(tile, cell) }
    }

    #[inline(always)]
    fn track(&self, astray: &mut [[u8; MAX_SIDE]; 2], tile: u8, cell: u8) {
        let slot = usize::from(self.slots[usize::from(tile)]);
        if slot < MAX_SIDE {
            let is_home = self.homes.distance(tile, cell) == 0;
            [astray[0][slot], astray[1][slot]] =
                if is_home { [FAR; 2] } else { self.homes.place(cell) };
        }
    }
}

impl<const CELLS: usize> Judge for ByDrift<CELLS> {
    type State = State<CELLS>;
    type Change = Totals;

    #[inline(always)]
    fn tile(state: &Self::State, cell: u8) -> u8 {
        state.tiles[usize::from(cell)]
    }

    /// Only the wanted tiles and the blank count. Otherwise a beam that must undo some of its work to
    /// go on would fill with boards that differ in the other tiles.
    #[inline(always)]
    fn rehash(&self, Slide { tile, from, to, .. }: Slide) -> u64 {
        let moved = |tile| key(tile, from) ^ key(tile, to);
        moved(0) ^ (moved(tile) * u64::from(self.is_wanted[usize::from(tile)]))
    }

    #[inline(always)]
    fn begin(
        &self,
        State { totals, .. }: &Self::State,
        Slide { tile, from, to, .. }: Slide,
    ) -> Totals {
        let (before, after) = (self.share(tile, from), self.share(tile, to));
        Totals {
            wanted: totals.wanted + after.wanted - before.wanted,
            squares: totals.squares + after.squares - before.squares,
        }
    }

    #[inline(always)]
    fn rate(
        &self,
        state: &Self::State,
        slide: Slide,
        totals: &mut Totals,
    ) -> Result<Rating, TableError> {
        let ([row, column], [rows, columns]) = (self.homes.place(slide.from), &state.astray);
        let ways: [u8; MAX_SIDE] =
            from_fn(|slot| rows[slot].abs_diff(row) + columns[slot].abs_diff(column));
        // If one of the line's tiles has just moved, the blank is next to it.
        let way = ways.into_iter().fold(2 * MAX_SIDE as u8, u8::min).max(1);
        let Weights { wanted, blank } = self.weights;
        let score = wanted * u32::from(totals.wanted) + blank * u32::from(way) + totals.squares;
        Ok(Rating { score, at_least: totals.wanted })
    }

    #[inline(always)]
    fn apply(&self, state: &mut Self::State, Slide { tile, from, to, .. }: Slide, totals: &Totals) {
        (state.tiles[usize::from(from)], state.tiles[usize::from(to)], state.totals) =
            (0, tile, *totals);
        self.track(&mut state.astray, tile, to);
    }
}
