//! What a tuning's knobs add to a score for each tile.
//!
//! A *pull* is what each cell of a tile's way home weighs, in one direction. It depends on where the tile is and
//! on where its home is. Along an edge, for one, the blank has fewer ways to get round a tile.
//!
//! Each knob scales one *shape*: a simple curve that is about 0 on average, so that two knobs seldom do the same.
//! Only adding, multiplying and dividing are used, which give the same bits on every platform.

use core::ops::Range;

use super::{
    offsets::Offset,
    tuning::{CELL_KNOBS, HOME_KNOBS, Knobs, LINE_KNOBS, OFFSET_KNOBS},
    weights::MOVE,
};
use crate::{Direction, Size};

/// A pull has this many more bits than a score, since it is multiplied by a distance.
const EXTRA_BITS: u32 = 3;
/// The lines after the one under way that are pulled more than the rest.
const NEXT_LINES: f32 = 7.0;
/// About the mean square of a number from -1 to 1.
const MEAN_SQUARE: f32 = 0.4;
/// About the mean of a remoteness, and of the square of the greater of two.
const MEAN_REMOTENESS: f32 = 0.5;

/// The pull in each direction.
#[derive(Clone, Copy, Default)]
pub(super) struct Pull([i16; 4]);

impl Pull {
    /// What a tile with this offset weighs, under this pull and another.
    #[inline(always)]
    pub fn with(self, other: Self, offset: &Offset) -> i32 {
        let mut sum = 0;
        for way in 0..4 {
            let pull = self.0[way].wrapping_add(other.0[way]);
            sum += i32::from(pull) * i32::from(offset.ways[way]);
        }
        sum >> EXTRA_BITS
    }
}

/// A part of a beam's way through one board, in which the knobs stay the same.
pub(super) struct Leg {
    pub knobs: Knobs,
    pub size: Size,
    /// The row and the column of the blank's home.
    pub blank_home: [u8; 2],
    pub mean_distance: f32,
}

/// A row or a column.
#[derive(Clone, Copy)]
struct Coordinate {
    /// From -1 at the first to 1 at the last.
    centred: f32,
    /// From 0 at the blank's home to 1 a whole side away.
    remoteness: f32,
    /// Above 0 for the first and the last, and below it for the others.
    at_edge: f32,
}

impl Leg {
    /// What an offset adds to a score.
    pub fn offset_score(&self, offset: &Offset) -> i32 {
        let [down, left, right, up] = offset.ways.map(f32::from);
        let rows = down + up;
        let columns = left + right;
        let both = |shape: &dyn Fn(f32) -> f32| shape(rows) + shape(columns);
        // The curves are 0 for a way that is rather long in this leg.
        let long = 1.0 + self.mean_distance;
        let square = |way: f32| way * (way / long - 1.0);
        let distance = rows + columns;
        let squares = both(&square);
        let cubes = both(&|way| square(way) * (way / long - 2.0));
        let wrong_axes = both(&|way| way.min(1.0));
        let is_away = distance.min(1.0);
        let off_diagonal = (rows - columns).abs();
        let shapes = [distance, squares, cubes, wrong_axes, is_away, off_diagonal];
        (self.weigh(OFFSET_KNOBS, &shapes) * MOVE as f32) as i32
    }

    /// The pull on any tile that is in a row and a column.
    pub fn pull_in_cell(&self, row: u8, column: u8) -> Pull {
        self.pull_at(row, column, CELL_KNOBS, 0.0)
    }

    /// The pull on the tile whose home is in a row and a column.
    pub fn pull_of_home(&self, row: u8, column: u8) -> Pull {
        // Columns and rows are solved by turns, and the left column is next.
        let lines_before = if row == 0 { 0 } else { (2 * column + 1).min(2 * row) };
        let nearness = (1.0 - f32::from(lines_before) / NEXT_LINES).max(0.0);
        let shapes = [f32::from(row == 0), nearness, nearness * nearness * nearness];
        self.pull_at(row, column, HOME_KNOBS, self.weigh(LINE_KNOBS, &shapes))
    }

    fn pull_at(&self, row: u8, column: u8, knobs: Range<usize>, every_way: f32) -> Pull {
        let row = Coordinate::new(row, self.size.rows(), self.blank_home[0]);
        let column = Coordinate::new(column, self.size.columns(), self.blank_home[1]);
        let remotest = row.remoteness.max(column.remoteness);
        Pull(Direction::ALL.map(|way| {
            let (along, across) = match way {
                Direction::Down | Direction::Up => (row, column),
                Direction::Left | Direction::Right => (column, row),
            };
            let ahead = match way {
                Direction::Down | Direction::Right => along.centred,
                Direction::Left | Direction::Up => -along.centred,
            };
            let aside = across.centred * across.centred - MEAN_SQUARE;
            let shapes = [
                ahead,
                ahead * ahead - MEAN_SQUARE,
                aside,
                ahead * aside,
                along.at_edge,
                across.at_edge,
                along.remoteness - MEAN_REMOTENESS,
                across.remoteness - MEAN_REMOTENESS,
                remotest * remotest - MEAN_REMOTENESS,
            ];
            let moves = every_way + self.weigh(knobs.clone(), &shapes);
            (moves * (MOVE << EXTRA_BITS) as f32) as i16
        }))
    }

    fn weigh(&self, knobs: Range<usize>, shapes: &[f32]) -> f32 {
        self.knobs[knobs].iter().zip(shapes).map(|(knob, shape)| knob * shape).sum()
    }
}

impl Coordinate {
    fn new(number: u8, side: usize, of_blank_home: u8) -> Self {
        let last = (side - 1) as f32;
        let is_edge = number == 0 || usize::from(number) == side - 1;
        Self {
            centred: 2.0 * f32::from(number) / last - 1.0,
            remoteness: f32::from(number.abs_diff(of_blank_home)) / last,
            at_edge: f32::from(is_edge) - 2.0 / side as f32,
        }
    }
}
