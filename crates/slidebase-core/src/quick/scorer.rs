//! Scores the boards of a subgoal. A score guesses the moves that are left, and is the sum of:
//!
//! - the weight of each window of *cells*, which sees tiles that stand side by side now;
//! - the weight of each window of *homes*, which sees tiles that will stand side by side in the goal;
//! - for each tile, two learned terms and its pulls;
//! - while a line is solved, its gap.
//!
//! A step changes only a few of these, so a score is updated. It is summed anew only when a *leg* ends: the
//! tiles have come so much nearer their homes that the tuning's knobs must be read again.
//!
//! A board is kept as a *state*, a run of bytes in four parts: the tile in each cell; a plane of those tiles'
//! codes; a plane with each tile's code in its home cell; and the list of the line's tiles, if there is a line.
//! A tile is named by its home cell.

use super::{
    gap,
    halt::Halt,
    layer::Layer,
    plane::{PADDING, Planes, Spot},
    pull::Leg,
    scoring::{Scoring, Summary, random_key},
    subgoal::{Aim, Subgoal},
    tile_table::{TileTable, is_too_narrow_to_repay},
    tuning::{GAP_KNOB, Tuning, WINDOW_KNOBS},
    weights::{MOVE, Weights},
    windows::{BLANK, OUTSIDE},
};
use crate::{Direction, Metric, Size, limits::MAX_CELLS};

/// A leg ends once a third of its distance is gone, or one cell for every three tiles if that is more. Shorter
/// ones would follow the tuning more closely, but each costs about as much as six layers.
const LEG_PARTS: u16 = 3;
/// What the windows count for has this many bits after the point.
const SHARE_BITS: u32 = 6;

#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Cell {
    row: u8,
    column: u8,
    /// In the plane of cells.
    spot: Spot,
    /// The cell in each direction, or this one at an edge.
    neighbours: [u8; 4],
    key: u64,
}

#[derive(Clone, Copy, Default)]
struct Tile {
    /// Whether the subgoal must bring it home.
    is_wanted: bool,
    /// In the plane of homes.
    spot: Spot,
    /// A board's hash is the sum of each tile's key times its cell's. The blank's key is taken from each.
    key: u64,
}

/// The bits of a hash that the tiles outside a line may change.
///
/// With all of them, a beam that must undo some of its work to go on would fill with boards that differ only in
/// those tiles. With none it keeps one way to each placing of the line, which wastes a wide beam on a board that
/// has much else to improve. There it keeps up to a quarter of its width. A smaller board would get a shorter path
/// that way too, but its first stage would do most of the work of the others, which nobody can follow.
fn variant_bits(size: Size, width: usize) -> u32 {
    const LEAST_CELLS: usize = 145;
    const LEAST_WIDTH: usize = 512;
    if size.cells() >= LEAST_CELLS && width >= LEAST_WIDTH { (width / 4).ilog2() } else { 0 }
}

/// Scores the boards of one subgoal.
pub struct Scorer<'a> {
    weights: &'a Weights,
    tuning: &'a Tuning,
    aim: Aim,
    size: Size,
    blank_home: [u8; 2],
    planes: Planes,
    /// Where a state's parts start, after the tiles.
    cell_plane: usize,
    home_plane: usize,
    line_list: usize,
    cells: [Cell; MAX_CELLS],
    tiles: [Tile; MAX_CELLS],
    /// The rest is for the leg under way, which ends below this distance.
    leg_end: u16,
    table: TileTable<'a>,
    /// What the windows of cells count for, and those of homes.
    window_shares: [i32; 2],
    for_gap: i32,
}

impl<'a> Scorer<'a> {
    pub(super) fn new(
        weights: &'a Weights,
        tuning: &'a Tuning,
        subgoal: &Subgoal,
        width: usize,
    ) -> Result<Self, Halt> {
        let size = subgoal.size;
        let planes = Planes::new(size);
        let blank_home = subgoal.blank_home();
        let table = if *tuning == Tuning::NONE && is_too_narrow_to_repay(width) {
            TileTable::without_entries(weights, size, blank_home)
        } else {
            TileTable::new(weights, size, blank_home)?
        };
        let mut scorer = Self {
            weights,
            tuning,
            aim: subgoal.aim,
            size,
            blank_home,
            planes,
            cell_plane: size.cells(),
            home_plane: size.cells() + planes.bytes(),
            line_list: size.cells() + 2 * planes.bytes(),
            cells: [Cell::default(); MAX_CELLS],
            tiles: [Tile::default(); MAX_CELLS],
            leg_end: 0,
            table,
            window_shares: [0; 2],
            for_gap: 0,
        };
        for cell in 0..size.cells() {
            scorer.cells[cell] = scorer.describe_cell(cell);
        }
        let variant_bits = variant_bits(size, width);
        for home in 0..size.cells() {
            scorer.tiles[home] = scorer.describe_tile(home, variant_bits);
        }
        scorer.begin_leg(subgoal.distance());
        Ok(scorer)
    }

    fn describe_cell(&self, cell: usize) -> Cell {
        let row = cell / self.size.columns();
        let column = cell % self.size.columns();
        let neighbour = |direction| self.size.neighbour(cell, direction).unwrap_or(cell) as u8;
        Cell {
            row: row as u8,
            column: column as u8,
            spot: self.planes.spot(self.cell_plane, row, column),
            neighbours: Direction::ALL.map(neighbour),
            key: random_key(cell),
        }
    }

    fn describe_tile(&self, home: usize, variant_bits: u32) -> Tile {
        let Cell { row, column, .. } = self.cells[home];
        let is_wanted = self.aim == Aim::WholeBoard || row == 0;
        let key_bits = if is_wanted { u64::BITS } else { variant_bits };
        let key = random_key(MAX_CELLS + home).unbounded_shl(u64::BITS - key_bits);
        let blank_key = random_key(2 * MAX_CELLS);
        Tile {
            is_wanted,
            spot: self.planes.spot(self.home_plane, row.into(), column.into()),
            key: key.wrapping_sub(blank_key),
        }
    }

    /// Begins the leg of a board whose tiles, all told, are this far from home.
    fn begin_leg(&mut self, distance: u16) {
        let cells = self.size.cells();
        let mean_distance = f32::from(distance) / cells as f32;
        let knobs = self.tuning.knobs_at(mean_distance);
        let leg = Leg { knobs, size: self.size, blank_home: self.blank_home, mean_distance };
        self.table.fill(&leg);
        for (share, knob) in self.window_shares.iter_mut().zip(&knobs[WINDOW_KNOBS]) {
            *share = ((1.0 + knob) * (1 << SHARE_BITS) as f32) as i32;
        }
        self.for_gap = (knobs[GAP_KNOB] * MOVE as f32) as i32;
        // A line's endings are compared with each other, so it has one leg.
        if self.aim == Aim::WholeBoard && *self.tuning != Tuning::NONE {
            self.leg_end = distance.saturating_sub(distance.max(cells as u16) / LEG_PARTS);
        }
    }

    /// The state and the summary of the subgoal's first board.
    pub(super) fn start(&self, subgoal: &Subgoal) -> (Vec<u8>, Summary) {
        let mut state = vec![0; self.line_list];
        state.resize(self.state_bytes(), gap::FAR);
        self.planes.fill(&mut state, self.cell_plane);
        self.planes.fill(&mut state, self.home_plane);
        let mut summary = Summary { blank: subgoal.blank as u8, ..Summary::default() };
        for (cell, &home) in (0..=u8::MAX).zip(&subgoal.homes) {
            let tile = home as u8;
            let entry = self.table.get(tile, cell);
            let code = if cell == summary.blank { BLANK } else { entry.code };
            self.planes.recode(&mut state, self.cell(cell).spot, OUTSIDE, code);
            self.planes.recode(&mut state, self.tile(tile).spot, OUTSIDE, code);
            if cell == summary.blank {
                continue;
            }
            self.put(&mut state, tile, cell);
            if self.tile(tile).is_wanted {
                summary.distance += u16::from(entry.distance);
            }
        }
        if self.aim == Aim::Line {
            let Cell { row, column, .. } = *self.cell(summary.blank);
            summary.gap = gap::gap(&state[self.line_list..], row, column, gap::NO_TILE, false);
        }
        summary.score = self.score(&state, summary);
        (state, summary)
    }

    /// The features of a board that is solved whole. All of a subgoal's boards have equally many, in one order.
    pub fn features(&self, state: &[u8], summary: Summary) -> Vec<u32> {
        let mut features = self.windows(state);
        for cell in (0..=u8::MAX).take(self.size.cells()) {
            // The blank has no terms, so it stands in the list as a tile that is home, which weighs nothing.
            let tile = if cell == summary.blank { cell } else { state[usize::from(cell)] };
            for term in self.table.terms(tile, cell) {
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
            gap::list_tile(&mut state[self.line_list..], tile, row, column);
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

    /// What windows of these weights add to a score.
    #[inline(always)]
    fn window_score(&self, of_cells: i32, of_homes: i32) -> i32 {
        let [cell_share, home_share] = self.window_shares;
        let half = 1 << (SHARE_BITS - 1);
        (cell_share * of_cells + home_share * of_homes + half) >> SHARE_BITS
    }

    /// The whole score of a board.
    fn score(&self, state: &[u8], summary: Summary) -> i32 {
        let Weights { cell_windows, home_windows, .. } = self.weights;
        let of_cells = self.planes.weigh(state, self.cell_plane, cell_windows);
        let of_homes = self.planes.weigh(state, self.home_plane, home_windows);
        let mut score = self.window_score(of_cells, of_homes);
        for (cell, &tile) in (0..=u8::MAX).zip(&state[..self.size.cells()]) {
            if cell != summary.blank {
                score += i32::from(self.table.get(tile, cell).score);
            }
        }
        score + self.for_gap * i32::from(summary.gap)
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
            Aim::Line => self.line_list + gap::LIST_BYTES,
        }
    }

    fn rescore(&mut self, layer: &mut Layer, leader: Summary) -> bool {
        if leader.distance >= self.leg_end {
            return false;
        }
        self.begin_leg(leader.distance);
        layer.rescore(|state, summary| self.score(state, summary));
        true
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
        let old = self.table.get(tile, from);
        let new = self.table.get(tile, to);
        let Tile { key, is_wanted, spot: home_spot, .. } = *self.tile(tile);

        let cell_key_change = self.cell(to).key.wrapping_sub(self.cell(from).key);
        let distance_change = i16::from(new.distance) - i16::from(old.distance);
        let mut after = Summary {
            hash: before.hash.wrapping_add(key.wrapping_mul(cell_key_change)),
            score: before.score + i32::from(new.score) - i32::from(old.score),
            distance: before.distance.wrapping_add_signed(distance_change * i16::from(is_wanted)),
            blank: from,
            gap: 0,
        };

        let Weights { cell_windows, home_windows, .. } = self.weights;
        let first_spot = match step {
            Direction::Down | Direction::Right => self.cell(to).spot,
            Direction::Up | Direction::Left => self.cell(from).spot,
        };
        let of_cells =
            self.planes.step_gain(state, cell_windows, first_spot, step, old.code, new.code);
        let of_homes = self.planes.recode_gain(state, home_windows, home_spot, old.code, new.code);
        after.score += self.window_score(of_cells, of_homes);

        if self.aim == Aim::Line {
            let Cell { row, column, .. } = *self.cell(from);
            let moved = if is_wanted { tile } else { gap::NO_TILE };
            after.gap = gap::gap(&state[self.line_list..], row, column, moved, tile == to);
            after.score += self.for_gap * (i32::from(after.gap) - i32::from(before.gap));
        }
        after
    }

    #[inline(always)]
    fn slide(&self, state: &mut [u8], before: Summary, step: Direction, tiles: u8) {
        let mut blank = before.blank;
        for _ in 0..tiles {
            let from = self.cell(blank).neighbours[step as usize];
            let tile = state[usize::from(from)];
            let old = self.table.get(tile, from).code;
            let new = self.table.get(tile, blank).code;
            self.planes.recode(state, self.cell(blank).spot, BLANK, new);
            self.planes.recode(state, self.tile(tile).spot, old, new);
            self.planes.recode(state, self.cell(from).spot, old, BLANK);
            self.put(state, tile, blank);
            blank = from;
        }
    }
}
