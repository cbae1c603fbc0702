//! Scores the boards of a subgoal. A score guesses the moves that are left, and is the sum of:
//!
//! - the weight of each window of *cells*, which sees tiles that stand side by side now;
//! - the weight of each window of *homes*, which sees tiles that will stand side by side in the goal;
//! - for each tile, two learned terms or, while a line is solved, its pull.
//!
//! A step changes only a few of these, so a score is updated and not summed anew.
//!
//! A board is kept as a *state*, a run of bytes in four parts: the tile in each cell; a plane of those tiles'
//! codes; a plane with each tile's code in its home cell; and the list of the line's tiles, if there is a line.
//! A tile is named by its home cell.

use super::{
    offsets::{self, NO_OFFSET, OFFSETS, Offset},
    plane::{PADDING, Planes, Spot},
    pull::{self, Pull},
    scoring::{Scoring, Summary, random_key},
    subgoal::{Aim, Subgoal},
    weights::{Weights, first_term_of_place},
    windows::{BLANK, OUTSIDE},
};
use crate::{Direction, Metric, Size, limits::MAX_CELLS};

#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Cell {
    row: u8,
    column: u8,
    /// In the plane of cells.
    spot: Spot,
    /// What is taken from the number of a tile's offset when it is here, and not in the top left cell.
    position: u16,
    /// The cell in each direction, or this one at an edge.
    neighbours: [u8; 4],
    key: u64,
}

#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Tile {
    /// Whether the subgoal must bring it home.
    is_wanted: bool,
    /// In the plane of homes.
    spot: Spot,
    /// The number of its offset when it is in the top left cell.
    position: u16,
    first_term_of_place: u16,
    pull: Pull,
    /// A board's hash is the sum of each tile's key times its cell's. The blank's key is taken from each.
    key: u64,
}

/// The bits of a hash that the tiles outside a line may change.
///
/// With all of them, a beam that must undo some of its work to go on would fill with boards that differ only in
/// those tiles. With none it keeps one way to each placing of the line, which wastes a wide beam on a board that
/// has much else to improve. There it keeps up to a quarter of its width.
fn variant_bits(size: Size, width: usize) -> u32 {
    const LEAST_CELLS: usize = 145;
    const LEAST_WIDTH: usize = 512;
    if size.cells() >= LEAST_CELLS && width >= LEAST_WIDTH { (width / 4).ilog2() } else { 0 }
}

/// Scores the boards of one subgoal.
pub struct Scorer<'a> {
    weights: &'a Weights,
    aim: Aim,
    size: Size,
    blank_home: u8,
    planes: Planes,
    /// Where a state's parts start, after the tiles.
    cell_plane: usize,
    home_plane: usize,
    line_list: usize,
    cells: [Cell; MAX_CELLS],
    tiles: [Tile; MAX_CELLS],
    pull_for_gap: i32,
}

impl<'a> Scorer<'a> {
    pub(super) fn new(weights: &'a Weights, subgoal: &Subgoal, width: usize) -> Self {
        let size = subgoal.size;
        let planes = Planes::new(size);
        let mut scorer = Self {
            weights,
            aim: subgoal.aim,
            size,
            blank_home: subgoal.homes[subgoal.blank] as u8,
            planes,
            cell_plane: size.cells(),
            home_plane: size.cells() + planes.bytes(),
            line_list: size.cells() + 2 * planes.bytes(),
            cells: [Cell::default(); MAX_CELLS],
            tiles: [Tile::default(); MAX_CELLS],
            pull_for_gap: pull::for_gap(weights.metric),
        };
        for cell in 0..size.cells() {
            scorer.cells[cell] = scorer.describe_cell(cell);
        }
        let variant_bits = variant_bits(size, width);
        for home in 0..size.cells() {
            scorer.tiles[home] = scorer.describe_tile(home, variant_bits);
        }
        scorer
    }

    fn describe_cell(&self, cell: usize) -> Cell {
        let row = cell / self.size.columns();
        let column = cell % self.size.columns();
        let neighbour = |direction| self.size.neighbour(cell, direction).unwrap_or(cell) as u8;
        Cell {
            row: row as u8,
            column: column as u8,
            spot: self.planes.spot(self.cell_plane, row, column),
            position: (row * offsets::ROW + column) as u16,
            neighbours: Direction::ALL.map(neighbour),
            key: random_key(cell),
        }
    }

    fn describe_tile(&self, home: usize, variant_bits: u32) -> Tile {
        let Cell { row, column, position, .. } = self.cells[home];
        let blank_home = self.cell(self.blank_home);
        let above = i32::from(blank_home.row) - i32::from(row);
        let left = i32::from(blank_home.column) - i32::from(column);
        let is_wanted = self.aim == Aim::WholeBoard || row == 0;
        let key_bits = if is_wanted { u64::BITS } else { variant_bits };
        let key = random_key(MAX_CELLS + home).unbounded_shl(u64::BITS - key_bits);
        let blank_key = random_key(2 * MAX_CELLS);
        Tile {
            is_wanted,
            spot: self.planes.spot(self.home_plane, row.into(), column.into()),
            position: NO_OFFSET as u16 + position,
            first_term_of_place: first_term_of_place(above, left) as u16,
            pull: Pull::on_tile(row, column, self.metric()),
            key: key.wrapping_sub(blank_key),
        }
    }

    /// The state and the summary of the subgoal's first board.
    pub(super) fn start(&self, subgoal: &Subgoal) -> (Vec<u8>, Summary) {
        let mut state = vec![0; self.line_list];
        state.resize(self.state_bytes(), pull::FAR);
        self.planes.fill(&mut state, self.cell_plane);
        self.planes.fill(&mut state, self.home_plane);
        let mut summary = Summary { blank: subgoal.blank as u8, ..Summary::default() };
        for (cell, &home) in (0..=u8::MAX).zip(&subgoal.homes) {
            let tile = home as u8;
            let offset = self.offset(tile, cell);
            let code = if cell == summary.blank { BLANK } else { offset.code };
            self.planes.recode(&mut state, self.cell(cell).spot, OUTSIDE, code);
            self.planes.recode(&mut state, self.tile(tile).spot, OUTSIDE, code);
            if cell == summary.blank {
                continue;
            }
            self.put(&mut state, tile, cell);
            summary.score += self.tile_score(tile, cell);
            if self.tile(tile).is_wanted {
                summary.distance += u16::from(offset.distance);
            }
        }
        for window in self.windows(&state) {
            summary.score += self.weights.get(window as usize);
        }
        if self.aim == Aim::Line {
            let Cell { row, column, .. } = *self.cell(summary.blank);
            summary.gap = pull::gap(&state[self.line_list..], row, column, pull::NO_TILE, false);
            summary.score += self.pull_for_gap * i32::from(summary.gap);
        }
        (state, summary)
    }

    /// The features of a board that is solved whole. All of a subgoal's boards have equally many, in one order.
    pub fn features(&self, state: &[u8], summary: Summary) -> Vec<u32> {
        let mut features = self.windows(state);
        for cell in (0..=u8::MAX).take(self.size.cells()) {
            // The blank has no terms, so it stands in the list as a tile that is home, which weighs nothing.
            let tile = if cell == summary.blank { cell } else { state[usize::from(cell)] };
            for term in self.terms(tile, cell) {
                features.push((Weights::FIRST_TERM + term) as u32);
            }
        }
        features
    }

    fn windows(&self, state: &[u8]) -> Vec<u32> {
        // With room for the terms too.
        let mut features =
            Vec::with_capacity(4 * (self.size.rows() + 1) * (self.size.columns() + 1));
        let [first_of_cells, first_of_homes] = Weights::FIRST_WINDOWS;
        self.planes.list_windows(state, self.cell_plane, first_of_cells, &mut features);
        self.planes.list_windows(state, self.home_plane, first_of_homes, &mut features);
        features
    }

    /// Notes a tile's cell, in all but the planes.
    #[inline(always)]
    fn put(&self, state: &mut [u8], tile: u8, cell: u8) {
        state[usize::from(cell)] = tile;
        if self.aim == Aim::Line && self.tile(tile).is_wanted {
            let Cell { row, column, .. } = *self.cell(cell);
            pull::list_tile(&mut state[self.line_list..], tile, row, column);
        }
    }

    #[inline(always)]
    fn cell(&self, cell: u8) -> &Cell {
        &self.cells[usize::from(cell)]
    }

    #[inline(always)]
    fn tile(&self, tile: u8) -> &Tile {
        &self.tiles[usize::from(tile)]
    }

    #[inline(always)]
    fn offset_number(&self, tile: u8, cell: u8) -> usize {
        usize::from(self.tile(tile).position - self.cell(cell).position) % OFFSETS
    }

    #[inline(always)]
    fn offset(&self, tile: u8, cell: u8) -> &'static Offset {
        &offsets::BY_NUMBER[self.offset_number(tile, cell)]
    }

    #[inline(always)]
    fn terms(&self, tile: u8, cell: u8) -> [usize; 2] {
        let first_of_place = usize::from(self.tile(tile).first_term_of_place);
        [self.offset_number(tile, cell), first_of_place + usize::from(self.offset(tile, cell).near)]
    }

    /// What a tile in a cell adds to a score, apart from the windows.
    #[inline(always)]
    fn tile_score(&self, tile: u8, cell: u8) -> i32 {
        match self.aim {
            Aim::Line => self.tile(tile).pull.score(self.offset(tile, cell)),
            Aim::WholeBoard => {
                let [by_offset, by_place] = self.terms(tile, cell);
                i32::from(self.weights.terms[by_offset]) + i32::from(self.weights.terms[by_place])
            }
        }
    }
}

impl Scoring for Scorer<'_> {
    #[inline]
    fn metric(&self) -> Metric {
        self.weights.metric
    }

    fn size(&self) -> Size {
        self.size
    }

    fn state_bytes(&self) -> usize {
        match self.aim {
            Aim::WholeBoard => self.line_list + PADDING,
            Aim::Line => self.line_list + pull::LIST_BYTES,
        }
    }

    #[inline(always)]
    fn can_step(&self, summary: Summary, step: Direction) -> bool {
        self.cell(summary.blank).neighbours[step as usize] != summary.blank
    }

    #[inline(always)]
    fn after(&self, state: &[u8], before: Summary, step: Direction) -> Summary {
        // The tile goes the other way from the blank.
        let to = before.blank;
        let from = self.cell(to).neighbours[step as usize];
        let tile = state[usize::from(from)];
        let old = self.offset(tile, from);
        let new = self.offset(tile, to);
        let Tile { key, is_wanted, spot: home_spot, .. } = *self.tile(tile);

        let cell_key_change = self.cell(to).key.wrapping_sub(self.cell(from).key);
        let distance_change = i16::from(new.distance) - i16::from(old.distance);
        let mut after = Summary {
            hash: before.hash.wrapping_add(key.wrapping_mul(cell_key_change)),
            score: before.score + self.tile_score(tile, to) - self.tile_score(tile, from),
            distance: before.distance.wrapping_add_signed(distance_change * i16::from(is_wanted)),
            blank: from,
            gap: 0,
        };

        let Weights { cell_windows, home_windows, .. } = self.weights;
        let first_spot = match step {
            Direction::Down | Direction::Right => self.cell(to).spot,
            Direction::Up | Direction::Left => self.cell(from).spot,
        };
        after.score +=
            self.planes.step_gain(state, cell_windows, first_spot, step, old.code, new.code);
        after.score += self.planes.recode_gain(state, home_windows, home_spot, old.code, new.code);

        if self.aim == Aim::Line {
            let Cell { row, column, .. } = *self.cell(from);
            let moved = if is_wanted { tile } else { pull::NO_TILE };
            after.gap = pull::gap(&state[self.line_list..], row, column, moved, tile == to);
            after.score += self.pull_for_gap * (i32::from(after.gap) - i32::from(before.gap));
        }
        after
    }

    #[inline(always)]
    fn slide(&self, state: &mut [u8], before: Summary, step: Direction, tiles: u8) {
        let mut blank = before.blank;
        for _ in 0..tiles {
            let from = self.cell(blank).neighbours[step as usize];
            let tile = state[usize::from(from)];
            let old = self.offset(tile, from).code;
            let new = self.offset(tile, blank).code;
            self.planes.recode(state, self.cell(blank).spot, BLANK, new);
            self.planes.recode(state, self.tile(tile).spot, old, new);
            self.planes.recode(state, self.cell(from).spot, old, BLANK);
            self.put(state, tile, blank);
            blank = from;
        }
    }
}
