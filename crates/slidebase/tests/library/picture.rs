//! A goal of any kind by the tests' own rules, which know it only as a mark for each cell and each tile.

use std::collections::HashSet;

use rustc_hash::FxHashMap;
use slidebase::{Goal, Grid, Metric, Options, Request, Size, Solution, Tablebase};

use crate::{end_of, in_memory};

/// The mark of a `?`, and of each tile that it takes.
const ANY: usize = usize::MAX;

/// A goal, which a board meets if each cell holds a tile with the cell's mark.
pub struct Picture {
    pub size: Size,
    pub text: String,
    cell_marks: Vec<usize>,
    tile_marks: [usize; 256],
    /// The tiles of any board, in some order.
    pub tiles: Vec<u8>,
}

impl Picture {
    /// The goal that has these tiles, and `?` for each `None`.
    pub fn partial(size: Size, cells: &[Option<u8>]) -> Self {
        let mut tile_marks = [ANY; 256];
        for &tile in cells.iter().flatten() {
            tile_marks[usize::from(tile)] = tile.into();
        }
        let words = cells.iter().map(|cell| cell.map_or("?".to_owned(), |tile| tile.to_string()));
        Self {
            size,
            text: rows_of(size, words),
            cell_marks: cells.iter().map(|cell| cell.map_or(ANY, usize::from)).collect(),
            tile_marks,
            tiles: distinct_tiles(size),
        }
    }

    pub fn first_row(size: Size) -> Self {
        let tile_at = |cell| (cell < size.columns()).then_some(cell as u8 + 1);
        Self::partial(size, &(0..size.cells()).map(tile_at).collect::<Vec<_>>())
    }

    pub fn identical(size: Size, tiles: Vec<u8>) -> Self {
        let cells: Vec<_> = tiles.iter().copied().map(Some).collect();
        Self { tiles, ..Self::partial(size, &cells) }
    }

    /// The tiles come in runs of three.
    pub fn in_threes(size: Size) -> Self {
        let tiles = (0..size.cells() - 1).map(|cell| (1 + cell / 3) as u8);
        Self::identical(size, tiles.chain([0]).collect())
    }

    /// A goal of the manual's table of names.
    pub fn named(size: Size, name: &str) -> Self {
        let rows = size.rows();
        let columns = size.columns();
        let split_fringe =
            |row: usize, column: usize| 2 * row.min(column) + usize::from(column < row);
        let mark = |row: usize, column: usize| {
            let spare_rows = rows.saturating_sub(columns);
            let spare_columns = columns.saturating_sub(rows);
            match name {
                "rows" => row,
                "columns" => column,
                "diagonals" => row + column,
                "checkerboard" => (row + column) % 2,
                "fringe" => row.min(column),
                "split-fringe" => split_fringe(row, column),
                _ if row < spare_rows => 100 + row,
                _ if column < spare_columns => 100 + column,
                "square-fringe" => (row - spare_rows).min(column - spare_columns),
                _ => split_fringe(row - spare_rows, column - spare_columns),
            }
        };
        let mut cell_marks = vec![ANY; size.cells()];
        let mut tile_marks = [ANY; 256];
        for cell in 0..size.cells() - 1 {
            cell_marks[cell] = mark(cell / columns, cell % columns);
            tile_marks[cell + 1] = cell_marks[cell];
        }
        Self { size, text: name.to_owned(), cell_marks, tile_marks, tiles: distinct_tiles(size) }
    }

    /// Shuffled tiles, of which so many are `?`.
    pub fn odd_partial(size: Size, wild_cells: usize, random: &mut fastrand::Rng) -> Self {
        let mut cells: Vec<_> = distinct_tiles(size).into_iter().map(Some).collect();
        random.shuffle(&mut cells);
        cells[..wild_cells].fill(None);
        random.shuffle(&mut cells);
        Self::partial(size, &cells)
    }

    /// Tiles of up to so many kinds, in no order, with the blank anywhere.
    pub fn odd_identical(size: Size, kinds: usize, random: &mut fastrand::Rng) -> Self {
        let mut tiles = vec![0, 1, 1];
        tiles.resize_with(size.cells(), || random.usize(1..=kinds) as u8);
        random.shuffle(&mut tiles);
        Self::identical(size, tiles)
    }

    /// One board, with its tiles in no order.
    pub fn odd_board(size: Size, random: &mut fastrand::Rng) -> Self {
        Self::odd_partial(size, 0, random)
    }

    /// One of each kind that has alike tiles.
    pub fn odd_ones(size: Size, random: &mut fastrand::Rng) -> [Self; 5] {
        const NAMES: [&str; 8] = [
            "rows",
            "columns",
            "diagonals",
            "checkerboard",
            "fringe",
            "split-fringe",
            "square-fringe",
            "split-square-fringe",
        ];
        [
            Self::odd_partial(size, 2, random),
            Self::odd_partial(size, random.usize(3..size.cells()), random),
            Self::odd_identical(size, 3, random),
            Self::odd_identical(size, size.cells() - 1, random),
            Self::named(size, NAMES[random.usize(..NAMES.len())]),
        ]
    }

    /// Whether any two cells with one mark need tiles with one number.
    pub fn has_a_home_for_each_tile(&self) -> bool {
        let numbers: HashSet<_> = self.tiles.iter().collect();
        numbers.len() == self.cell_marks.iter().collect::<HashSet<_>>().len()
    }

    pub fn is_one_board(&self) -> bool {
        self.cell_marks.iter().collect::<HashSet<_>>().len() == self.size.cells()
    }

    pub fn is_met_by(&self, tiles: &[u8]) -> bool {
        let marks = tiles.iter().map(|&tile| self.tile_marks[usize::from(tile)]);
        marks.eq(self.cell_marks.iter().copied())
    }

    pub fn request(&self, options: Options, metric: Metric) -> Request {
        let goal: Goal = self.text.parse().unwrap();
        Request::new(options).size(self.size).goal(goal).metric(metric)
    }

    pub fn tablebase(&self, metric: Metric) -> Tablebase {
        self.request(in_memory(), metric).open().unwrap()
    }

    pub fn board(&self, tablebase: &Tablebase, tiles: &[u8]) -> Grid {
        tablebase.read(&rows_of(self.size, tiles.iter().map(u8::to_string))).unwrap()
    }

    pub fn solvable_board(&self, tablebase: &Tablebase, random: &mut fastrand::Rng) -> Grid {
        let mut tiles = self.tiles.clone();
        loop {
            random.shuffle(&mut tiles);
            let board = self.board(tablebase, &tiles);
            if tablebase.is_solvable(board).unwrap() {
                return board;
            }
        }
    }

    #[track_caller]
    pub fn assert_solves(&self, board: &Grid, path: &Solution) {
        assert!(self.is_met_by(&end_of(board, path)), "{board} to {}", self.text);
        assert!(path.at_least() <= path.len(), "{board} to {}", self.text);
    }

    /// The distances of the boards within so many moves of some that meet it, by a breadth-first search.
    pub fn distances(
        &self,
        goals: Vec<Vec<u8>>,
        metric: Metric,
        most: usize,
    ) -> FxHashMap<Vec<u8>, usize> {
        let mut distances: FxHashMap<_, _> = goals.iter().map(|goal| (goal.clone(), 0)).collect();
        let mut layer = goals;
        for distance in 1..=most {
            let mut next_layer = Vec::new();
            for next in
                layer.iter().flat_map(|tiles| self.moves(tiles, metric)).map(|(_, next)| next)
            {
                if !distances.contains_key(&next) {
                    distances.insert(next.clone(), distance);
                    next_layer.push(next);
                }
            }
            layer = next_layer;
        }
        distances
    }

    /// Each move's letters and the board that it leads to, in alphabetical order.
    pub fn moves(&self, start: &[u8], metric: Metric) -> Vec<(String, Vec<u8>)> {
        let columns = self.size.columns();
        let longest_slide = if metric == Metric::Stm { 1 } else { 15 };
        let mut neighbours = Vec::new();
        for (letter, down, right) in [("d", 1, 0), ("l", 0, -1), ("r", 0, 1), ("u", -1, 0)] {
            let mut tiles = start.to_vec();
            let mut blank = tiles.iter().position(|&tile| tile == 0).unwrap();
            for length in 1..=longest_slide {
                let row = (blank / columns).wrapping_add_signed(down);
                let column = (blank % columns).wrapping_add_signed(right);
                if row >= self.size.rows() || column >= columns {
                    break;
                }
                tiles.swap(blank, row * columns + column);
                blank = row * columns + column;
                neighbours.push((letter.repeat(length), tiles.clone()));
            }
        }
        neighbours
    }
}

fn distinct_tiles(size: Size) -> Vec<u8> {
    (0..size.cells()).map(|tile| tile as u8).collect()
}

fn rows_of(size: Size, words: impl Iterator<Item = String>) -> String {
    let words: Vec<_> = words.collect();
    let rows: Vec<_> = words.chunks(size.columns()).map(|row| row.join(" ")).collect();
    rows.join("/")
}
