//! Scores boards for a goal with alike tiles, by how far each tile is from the nearest home of its class.
//!
//! A state has the tile in each cell, and then two bytes for each row, with a bit for each tile that is
//! *astray*: not in one of its homes. The tiles of the goal's filler never count as astray.

use super::subgoals::filler;
use crate::{
    Direction, Grid, Metric, Size,
    limits::{MAX_CELLS, MAX_SIDE},
    puzzle::Puzzle,
    quick::scoring::{Scoring, Summary, random_key},
    search::NearestHome,
};

// These weights were found by trying, on boards from 5x5 to 16x16.
/// For each cell of a tile's distance from home.
const DISTANCE_WEIGHT: i32 = 48;
/// For the square of that distance, so that no tile is left far behind.
const SQUARE_WEIGHT: i32 = 16;
/// For each cell of the *gap*, from the blank to the nearest tile astray. It is small, since the gap jumps when
/// a tile comes home, and that must still be a gain.
const GAP_WEIGHT: i32 = 8;
/// What each of a gap's first few cells weighs besides, so that the blank stays with the tile that it moves.
const NEAR_GAP_WEIGHT: i32 = 20;
const NEAR_GAP_CELLS: i32 = 4;

fn tile_score(distance: u8) -> i32 {
    let distance = i32::from(distance);
    DISTANCE_WEIGHT * distance + SQUARE_WEIGHT * distance * distance
}

fn gap_score(gap: u8) -> i32 {
    let gap = i32::from(gap);
    GAP_WEIGHT * gap + NEAR_GAP_WEIGHT * gap.min(NEAR_GAP_CELLS)
}

#[derive(Clone, Copy)]
struct Cell {
    row: u8,
    column: u8,
    /// The cell in each direction, or this one at an edge.
    neighbours: [u8; 4],
    key: u64,
}

pub(super) struct ClassScorer {
    metric: Metric,
    nearest_home: NearestHome,
    cells: Vec<Cell>,
    /// By tile: whether it is outside the filler.
    is_scored: [bool; MAX_CELLS],
    /// By tile. A board's hash is the sum of each tile's key times its cell's, and alike tiles have one key.
    keys: [u64; MAX_CELLS],
}

impl ClassScorer {
    pub fn new(goal: &Puzzle, metric: Metric) -> Self {
        let size = goal.size();
        let describe = |cell: usize| Cell {
            row: (cell / size.columns()) as u8,
            column: (cell % size.columns()) as u8,
            neighbours: Direction::ALL.map(|step| size.neighbour(cell, step).unwrap_or(cell) as u8),
            key: random_key(cell),
        };
        let filler = filler(goal);
        let mut is_scored = [false; MAX_CELLS];
        let mut keys = [0; MAX_CELLS];
        for &tile in goal.example().tiles() {
            let class = goal.class_of(tile);
            is_scored[usize::from(tile)] = Some(class) != filler;
            keys[usize::from(tile)] = random_key(MAX_CELLS + usize::from(class));
        }
        let cells = (0..size.cells()).map(describe).collect();
        Self { metric, nearest_home: NearestHome::new(goal), cells, is_scored, keys }
    }

    /// The state and the summary of a board. A summary's distance includes the blank's own.
    pub fn start(&self, board: &Grid) -> (Vec<u8>, Summary) {
        let mut state = vec![0; self.state_bytes()];
        let blank = board.blank() as u8;
        let mut summary =
            Summary { blank, distance: self.blank_distance(blank).into(), ..Summary::default() };
        for (cell, &tile) in (0..=u8::MAX).zip(board.tiles()).filter(|&(cell, _)| cell != blank) {
            self.put(&mut state, tile, cell);
            let distance = self.distance(tile, cell);
            summary.distance += u16::from(distance);
            summary.score += tile_score(distance);
        }
        summary.gap = self.gap(&state, blank);
        summary.score += gap_score(summary.gap);
        (state, summary)
    }

    #[inline(always)]
    fn cell(&self, cell: u8) -> &Cell {
        &self.cells[usize::from(cell)]
    }

    /// How far a tile in this cell counts as being from home.
    #[inline(always)]
    fn distance(&self, tile: u8, cell: u8) -> u8 {
        self.nearest_home.distance(tile, cell.into()) * u8::from(self.is_scored[usize::from(tile)])
    }

    #[inline(always)]
    fn blank_distance(&self, cell: u8) -> u8 {
        self.nearest_home.distance(0, cell.into())
    }

    #[inline(always)]
    fn put(&self, state: &mut [u8], tile: u8, cell: u8) {
        state[usize::from(cell)] = tile;
        self.set_astray(state, cell, self.distance(tile, cell) > 0);
    }

    #[inline(always)]
    fn set_astray(&self, state: &mut [u8], cell: u8, is_astray: bool) {
        let Cell { row, column, .. } = *self.cell(cell);
        let byte = &mut state[self.cells.len() + usize::from(2 * row + column / 8)];
        *byte = (*byte & !(1 << (column % 8))) | u8::from(is_astray) << (column % 8);
    }

    /// The distance from a cell to the nearest other that has a tile astray. With none, it is the distance to
    /// the blank's home.
    #[inline(always)]
    fn gap(&self, state: &[u8], cell: u8) -> u8 {
        let Cell { row, column, .. } = *self.cell(cell);
        let (rows, _) = state[self.cells.len()..].as_chunks();
        let mut nearest = u32::MAX;
        for (other_row, &bytes) in (0..).zip(rows) {
            let mut astray = u16::from_le_bytes(bytes);
            if other_row == row {
                astray &= !(1 << column);
            }
            if astray != 0 {
                let to_the_right = (astray >> column).trailing_zeros();
                let to_the_left = (astray << (MAX_SIDE as u8 - 1 - column)).leading_zeros();
                nearest =
                    nearest.min(u32::from(row.abs_diff(other_row)) + to_the_right.min(to_the_left));
            }
        }
        nearest.try_into().unwrap_or_else(|_| self.blank_distance(cell))
    }
}

impl Scoring for ClassScorer {
    fn metric(&self) -> Metric {
        self.metric
    }

    fn size(&self) -> Size {
        self.nearest_home.goal().size()
    }

    fn state_bytes(&self) -> usize {
        self.cells.len() + 2 * self.size().rows()
    }

    #[inline(always)]
    fn can_step(&self, summary: Summary, step: Direction) -> bool {
        self.cell(summary.blank).neighbours[step as usize] != summary.blank
    }

    #[inline(always)]
    fn after(&self, state: &[u8], before: Summary, step: Direction) -> Summary {
        let to = before.blank;
        let from = self.cell(to).neighbours[step as usize];
        let tile = state[usize::from(from)];
        let old = self.distance(tile, from);
        let new = self.distance(tile, to);
        let gap = if new > 0 { 1 } else { self.gap(state, from) };

        // The blank differs from every tile, even in its own class.
        let key = self.keys[usize::from(tile)].wrapping_sub(random_key(2 * MAX_CELLS));
        let cell_change = self.cell(to).key.wrapping_sub(self.cell(from).key);
        let gained = u16::from(new + self.blank_distance(from));
        let lost = u16::from(old + self.blank_distance(to));
        Summary {
            hash: before.hash.wrapping_add(key.wrapping_mul(cell_change)),
            score: before.score + tile_score(new) - tile_score(old) + gap_score(gap)
                - gap_score(before.gap),
            distance: before.distance + gained - lost,
            blank: from,
            gap,
        }
    }

    #[inline(always)]
    fn slide(&self, state: &mut [u8], before: Summary, step: Direction, tiles: u8) {
        let mut blank = before.blank;
        for _ in 0..tiles {
            let from = self.cell(blank).neighbours[step as usize];
            self.put(state, state[usize::from(from)], blank);
            self.set_astray(state, from, false);
            blank = from;
        }
    }
}
