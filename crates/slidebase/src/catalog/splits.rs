//! The splits of each kind of pattern table. Stored tables must match them, so a change here needs a
//! new [`Kind`](super::Kind).
//!
//! A drawing gives the group of each stored cell, row by row. The usual shapes have drawings that were
//! chosen by measuring. Every other shape is cut along bands.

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

pub fn in_two(shape: Shape) -> Vec<Split> {
    drawn(
        shape,
        &[match (shape.size.rows(), shape.size.columns()) {
            (4, _) => "1111 1111 2222 2222",
            (5, _) => "111 111 122 222 222",
            (7, _) => "11 11 11 12 22 22 22",
            _ => "11 11 11 11 22 22 22 22",
        }],
    )
}

pub fn in_three(shape: Shape) -> Vec<Split> {
    drawn(
        shape,
        &[match (shape.size.rows(), shape.size.columns()) {
            (4, _) => "1122 1122 1122 3333",
            (5, _) => "111 111 222 222 333",
            (7, _) => "11 11 11 22 22 33 33",
            _ => "11 11 11 22 22 22 33 33",
        }],
    )
}

pub fn small(shape: Shape) -> Vec<Split> {
    // A quick path needs two views, which one split gives if the goal has a symmetry.
    let for_two_views = if Shape::symmetries(&shape.goal()).count() > 1 { 1 } else { 2 };
    match (shape.size.rows(), shape.size.columns(), shape.blank) {
        (4, 4, 15) => drawn(shape, SMALL_4X4),
        (5, 5, 24) => drawn(shape, SMALL_5X5),
        (6, 6, 35) => drawn(shape, SMALL_6X6),
        (7, 7, 48) => drawn(shape, SMALL_7X7),
        _ if shape.size.fits_board() => banded(shape, 6, 4, 9_500_000),
        _ if shape.size.cells() <= 30 => banded(shape, 5, 2, 90 << 20),
        _ if shape.size.cells() <= 36 && for_two_views == 1 => banded(shape, 5, 1, 90 << 20),
        _ => banded(shape, 4, for_two_views, 90 << 20),
    }
}

pub fn large(shape: Shape) -> Vec<Split> {
    match (shape.size.rows(), shape.size.columns(), shape.blank) {
        (5, 5, 24) => drawn(shape, LARGE_5X5),
        (5, 3, 14) => drawn(shape, LARGE_3X5),
        (5, 3, _) => banded(shape, 7, 2, 100 << 20),
        _ => banded(shape, 6, 8, 480 << 20),
    }
}

fn drawn(shape: Shape, drawings: &[&str]) -> Vec<Split> {
    drawings.iter().filter_map(|drawing| Split::drawn(shape, drawing)).collect()
}

/// One way to cut a board: groups follow each other along bands, which turn back at each edge.
#[derive(Clone, Copy)]
struct Cut {
    is_across: bool,
    band: usize,
    /// Where the group of the tiles that are left over comes, in halves of the way.
    remainder: usize,
}

/// Up to `most` different splits into groups of `tiles`, within about this many bytes.
fn banded(shape: Shape, tiles: usize, most: usize, bytes: u64) -> Vec<Split> {
    // Thin boards fall apart into more regions.
    let regions_in_ten_sets = match shape.size.columns() {
        2 => 25,
        3 => 21,
        _ if shape.size.cells() < 25 => 18,
        _ => 14,
    };
    let size_of = |tiles| {
        CellSet::count(shape.size, tiles) as u64 * FACTORIALS[tiles] * regions_in_ten_sets / 80
    };
    let fits = |splits: &[Split]| {
        let groups = Groups::new(Version::Two, shape, splits);
        groups.is_some_and(|it| {
            it.patterns.iter().map(|it| size_of(it.home.members())).sum::<u64>() <= bytes
        })
    };
    let orders = [(2, 2), (2, 0), (1, 2), (3, 2), (3, 0), (2, 1), (1, 0), (3, 1)];
    let cuts = orders.into_iter().flat_map(|(band, remainder)| {
        [true, false].map(|is_across| Cut { is_across, band, remainder })
    });
    let mut splits: Vec<Split> = Vec::new();
    for split in cuts.filter_map(|cut| cut.split(shape, tiles)) {
        let is_same = |known: &Split| {
            split.patterns(shape).all(|new| known.patterns(shape).any(|old| old == new))
        };
        if splits.len() < most && !splits.iter().any(is_same) {
            splits.push(split);
            splits.truncate(splits.len() - usize::from(splits.len() > 1 && !fits(&splits)));
        }
    }
    splits
}

impl Cut {
    fn split(self, shape: Shape, tiles: usize) -> Option<Split> {
        let (rows, columns) = (shape.size.rows(), shape.size.columns());
        let along = |&cell: &usize| {
            let (line, place, length) = match self.is_across {
                true => (cell / columns, cell % columns, columns),
                false => (cell % columns, cell / columns, rows),
            };
            let turned = |at: usize, turns: usize, length: usize| {
                if turns.is_multiple_of(2) { at } else { length - 1 - at }
            };
            let place = turned(place, line / self.band, length);
            (line / self.band, place, turned(line % self.band, place, self.band))
        };
        let mut cells: Vec<_> =
            (0..shape.size.cells()).filter(|&cell| cell != shape.blank).collect();
        cells.sort_by_key(along);

        let mut sizes = vec![tiles; cells.len() / tiles];
        let place = sizes.len() * self.remainder / 2;
        match cells.len() % tiles {
            0 => {}
            // A group has at least two tiles.
            1 => drop(sizes.splice(place.saturating_sub(1)..place.max(1), [tiles - 1, 2])),
            left => sizes.insert(place, left),
        }
        let mut groups = vec![0; shape.size.cells()];
        let members = (1..).zip(sizes).flat_map(|(group, size)| std::iter::repeat_n(group, size));
        cells.into_iter().zip(members).for_each(|(cell, group)| groups[cell] = group);
        Split::of_cells(shape, groups)
    }
}
