//! The splits of each kind of pattern table. A *split* divides the tiles into groups, whose distances
//! add up to a lower bound. Stored tables must match these, so a change here needs a new
//! [`Kind`](super::Kind).
//!
//! The usual shapes have splits that were chosen by measuring. They are written as drawings, which give
//! the group of each cell, row by row. Every other shape is cut along bands by a rule.

use slidebase_core::{
    format::{Groups, Split, Version},
    index::{CellSet, Shape},
    puzzle::FACTORIALS,
};

const SMALL_4X4: &[&str] =
    &["1222 1222 1333 3330", "1112 1112 3322 3220", "1222 1222 1133 1130", "1112 1122 1333 3330"];
const SMALL_5X5: &[&str] = &["11122 11122 33422 33444 33440"];
const SMALL_6X6: &[&str] = &["111222 113322 443355 443555 467777 666670"];
const SMALL_7X7: &[&str] = &["1122333 1122443 5566447 5566777 8899aab 8899aab ccccbb0"];
const LARGE_3X5: &[&str] = &["111 111 122 222 220", "111 111 221 222 220"];
const LARGE_5X5: &[&str] = &[
    "11122 11122 33224 33444 33440",
    "11222 11223 11233 44433 44430",
    "11111 22213 22233 44433 44430",
    "11222 11222 13344 13344 33440",
    "11222 11222 31144 33344 33440",
    "11122 11122 33322 33344 44440",
    "11122 11122 33422 33444 33440",
    "11222 11222 11333 33344 44440",
];

/// Up to 16 cells a search reads all of a small table's splits, and the table stays under 10 MB.
const SMALL_UP_TO_16_CELLS: Budget = Budget { group_tiles: 6, splits: 4, bytes: 9_500_000 };
/// Above 16 cells, a small table must still be built in a few seconds.
const SMALL_BYTES: u64 = 90 << 20;
/// Up to this many cells, two splits into groups of five fit in [`SMALL_BYTES`].
const MAX_CELLS_FOR_TWO_SPLITS_OF_FIVE: usize = 30;
/// Up to this many cells, one split into groups of five does.
const MAX_CELLS_FOR_ONE_SPLIT_OF_FIVE: usize = 36;
/// The 14 tiles of 3x5 make two groups of seven.
const LARGE_15_CELLS: Budget = Budget { group_tiles: 7, splits: 2, bytes: 100 << 20 };
/// As many splits as a file can hold, in under half a gigabyte.
const LARGE_ABOVE_16_CELLS: Budget = Budget { group_tiles: 6, splits: 8, bytes: 480 << 20 };

/// The one split of a full table of 13 to 16 cells.
pub fn in_two(shape: Shape) -> Vec<Split> {
    let drawing = match shape.size.rows() {
        4 => "1111 1111 2222 2222",
        5 => "111 111 122 222 222",
        7 => "11 11 11 12 22 22 22",
        _ => "11 11 11 11 22 22 22 22",
    };
    drawn(shape, &[drawing])
}

/// The one split of a compact table of 13 to 16 cells.
pub fn in_three(shape: Shape) -> Vec<Split> {
    let drawing = match shape.size.rows() {
        4 => "1122 1122 1122 3333",
        5 => "111 111 222 222 333",
        7 => "11 11 11 22 22 33 33",
        _ => "11 11 11 22 22 22 33 33",
    };
    drawn(shape, &[drawing])
}

pub fn small(shape: Shape) -> Vec<Split> {
    match (shape.size.rows(), shape.size.columns(), shape.blank) {
        (4, 4, 15) => drawn(shape, SMALL_4X4),
        (5, 5, 24) => drawn(shape, SMALL_5X5),
        (6, 6, 35) => drawn(shape, SMALL_6X6),
        (7, 7, 48) => drawn(shape, SMALL_7X7),
        _ => banded(shape, small_budget(shape)),
    }
}

fn small_budget(shape: Shape) -> Budget {
    if shape.size.fits_board() {
        return SMALL_UP_TO_16_CELLS;
    }
    // A quick path needs two lower bounds. If the goal is its own mirror image, one split gives both.
    let is_symmetric = Shape::symmetries(&shape.goal()).count() > 1;
    let cells = shape.size.cells();
    if cells <= MAX_CELLS_FOR_TWO_SPLITS_OF_FIVE {
        Budget { group_tiles: 5, splits: 2, bytes: SMALL_BYTES }
    } else if !is_symmetric {
        Budget { group_tiles: 4, splits: 2, bytes: SMALL_BYTES }
    } else if cells <= MAX_CELLS_FOR_ONE_SPLIT_OF_FIVE {
        Budget { group_tiles: 5, splits: 1, bytes: SMALL_BYTES }
    } else {
        Budget { group_tiles: 4, splits: 1, bytes: SMALL_BYTES }
    }
}

pub fn large(shape: Shape) -> Vec<Split> {
    match (shape.size.rows(), shape.size.columns(), shape.blank) {
        (5, 5, 24) => drawn(shape, LARGE_5X5),
        (5, 3, 14) => drawn(shape, LARGE_3X5),
        (5, 3, _) => banded(shape, LARGE_15_CELLS),
        _ => banded(shape, LARGE_ABOVE_16_CELLS),
    }
}

fn drawn(shape: Shape, drawings: &[&str]) -> Vec<Split> {
    drawings.iter().filter_map(|drawing| Split::drawn(shape, drawing)).collect()
}

/// How much a table of banded splits may hold.
#[derive(Clone, Copy)]
struct Budget {
    /// The tiles in each group, but for those that are left over.
    group_tiles: usize,
    /// The most splits.
    splits: usize,
    /// About the most bytes. The first split is kept even if it alone has more.
    bytes: u64,
}

/// One way to cut a board into groups. A snake runs through the board along bands, turning back at each
/// edge, and each group is a stretch of it.
#[derive(Clone, Copy)]
struct Cut {
    /// How many rows, or columns, make a band.
    band_width: usize,
    leftover: Leftover,
}

/// Where on the snake the smaller group lies, if the tiles do not divide evenly.
#[derive(Clone, Copy)]
enum Leftover {
    First,
    Middle,
    Last,
}

/// What the bands run along.
#[derive(Clone, Copy)]
enum Along {
    Rows,
    Columns,
}

/// The cuts, in the order that they are tried.
const CUTS: [Cut; 8] = [
    Cut { band_width: 2, leftover: Leftover::Last },
    Cut { band_width: 2, leftover: Leftover::First },
    Cut { band_width: 1, leftover: Leftover::Last },
    Cut { band_width: 3, leftover: Leftover::Last },
    Cut { band_width: 3, leftover: Leftover::First },
    Cut { band_width: 2, leftover: Leftover::Middle },
    Cut { band_width: 1, leftover: Leftover::First },
    Cut { band_width: 3, leftover: Leftover::Middle },
];

/// As many different splits as the budget allows.
fn banded(shape: Shape, budget: Budget) -> Vec<Split> {
    let mut splits = Vec::new();
    for cut in CUTS {
        for along in [Along::Rows, Along::Columns] {
            if splits.len() == budget.splits {
                return splits;
            }
            let Some(split) = cut.split(shape, along, budget.group_tiles) else { continue };
            if splits.iter().any(|known| has_same_groups(shape, &split, known)) {
                continue;
            }
            splits.push(split);
            let fits = estimated_bytes(shape, &splits).is_some_and(|bytes| bytes <= budget.bytes);
            if !fits && splits.len() > 1 {
                splits.pop();
            }
        }
    }
    splits
}

fn has_same_groups(shape: Shape, one: &Split, other: &Split) -> bool {
    one.patterns(shape).all(|pattern| other.patterns(shape).any(|known| known == pattern))
}

/// About how large a table of these splits is, unless they have more groups than a file can hold.
pub fn estimated_bytes(shape: Shape, splits: &[Split]) -> Option<u64> {
    // A group's tiles cut the other cells into regions, and each region has its own entries. Thin
    // boards fall apart into more of them.
    let regions_per_ten_sets = match shape.size.columns() {
        2 => 25,
        3 => 21,
        _ if shape.size.cells() < 25 => 18,
        _ => 14,
    };
    let mut bytes = 0;
    for pattern in Groups::new(Version::Two, shape, splits)?.patterns {
        let tiles = pattern.home.members();
        let placings = CellSet::count(shape.size, tiles) as u64 * FACTORIALS[tiles];
        let bits = placings * regions_per_ten_sets / 10;
        bytes += bits / 8;
    }
    Some(bytes)
}

impl Cut {
    fn split(self, shape: Shape, along: Along, group_tiles: usize) -> Option<Split> {
        let mut snake: Vec<_> =
            (0..shape.size.cells()).filter(|&cell| cell != shape.blank).collect();
        snake.sort_by_key(|&cell| self.place_on_snake(shape, along, cell));

        let mut group_of_cell = vec![0; shape.size.cells()];
        let mut start = 0;
        for (group, tiles) in (1..).zip(self.group_sizes(snake.len(), group_tiles)) {
            for &cell in &snake[start..start + tiles] {
                group_of_cell[cell] = group;
            }
            start += tiles;
        }
        Split::of_cells(shape, group_of_cell)
    }

    /// A key that sorts the cells along the snake: by band, then along the band, then across it.
    fn place_on_snake(self, shape: Shape, along: Along, cell: usize) -> [usize; 3] {
        let row = cell / shape.size.columns();
        let column = cell % shape.size.columns();
        let (line, place_in_line, line_length) = match along {
            Along::Rows => (row, column, shape.size.columns()),
            Along::Columns => (column, row, shape.size.rows()),
        };
        let band = line / self.band_width;
        let along_band = zigzag(place_in_line, line_length, band);
        let across_band = zigzag(line % self.band_width, self.band_width, along_band);
        [band, along_band, across_band]
    }

    /// The number of tiles in each group along the snake.
    fn group_sizes(self, tiles: usize, group_tiles: usize) -> Vec<usize> {
        let mut sizes = vec![group_tiles; tiles / group_tiles];
        let place = match self.leftover {
            Leftover::First => 0,
            Leftover::Middle => sizes.len() / 2,
            Leftover::Last => sizes.len(),
        };
        match tiles % group_tiles {
            0 => {}
            1 => {
                // A group has at least two tiles, so a lone one takes another from the group before it.
                let donor = place.saturating_sub(1);
                sizes[donor] -= 1;
                sizes.insert(donor + 1, 2);
            }
            leftover => sizes.insert(place, leftover),
        }
        sizes
    }
}

/// A place among `length`, counted from the far end on every other pass.
fn zigzag(place: usize, length: usize, pass: usize) -> usize {
    if pass.is_multiple_of(2) { place } else { length - 1 - place }
}
