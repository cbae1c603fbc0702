//! [`Puzzle`]: a goal, once the size and the metric are known.

use core::{cmp::Ordering, fmt};

use super::{
    classes::Classes,
    error::{Cause, InputError, Tile},
    grid::{Grid, separator_before},
    moves::{Direction, Metric},
    size::Size,
    sorting::Sorting,
    tiles::Tiles,
};
use crate::limits::MAX_CELLS;

/// What boards of one size must be brought to, and what counts as a move.
///
/// It knows a tile only by its *class*: a set of tiles that may take each other's places. In most puzzles
/// each tile is a class of its own. A class's *homes* are the cells that its tiles have in the *example*, a
/// board that meets the goal, and it is named by the first of them. The blank has a class too, which it
/// shares with some tiles if it may end in several cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Puzzle {
    example: Grid,
    class_by_tile: [u8; MAX_CELLS],
    metric: Metric,
    is_one_board: bool,
}

impl Puzzle {
    /// The puzzle in which the example's tiles are alike wherever their cells have equal keys.
    pub fn with_keys(example: Grid, metric: Metric, key_of: impl Fn(usize) -> u8) -> Self {
        let mut first_cell_by_key = [None; MAX_CELLS];
        let mut class_by_tile = [0; MAX_CELLS];
        let mut is_one_board = true;
        for (cell, &tile) in example.tiles().iter().enumerate() {
            let first_cell = &mut first_cell_by_key[usize::from(key_of(cell))];
            is_one_board &= first_cell.is_none();
            class_by_tile[usize::from(tile)] = *first_cell.get_or_insert(cell as u8);
        }
        Self { example, class_by_tile, metric, is_one_board }
    }

    /// The puzzle whose goal is this board, or any that reads the same.
    pub fn of_board(goal: Grid, metric: Metric) -> Self {
        Self::with_keys(goal, metric, |cell| goal.cells[cell])
    }

    /// The puzzle of these classes, whose example has its tiles in order.
    pub fn of_classes(classes: Classes, metric: Metric) -> Self {
        let blank = classes.blanks().next_back().unwrap_or(0);
        let tile_at = |cell: usize| match cell.cmp(&blank) {
            Ordering::Less => cell as u8 + 1,
            Ordering::Equal => 0,
            Ordering::Greater => cell as u8,
        };
        let example = Grid::from_fn(classes.size(), tile_at);
        Self::with_keys(example, metric, |cell| classes.cells()[cell])
    }

    /// The puzzle whose goal has a name, such as `rows`.
    pub(super) fn sorted(sorting: Sorting, size: Size, metric: Metric) -> Self {
        Self::with_keys(Grid::in_order(size), metric, |cell| sorting.key(size, cell))
    }

    /// The puzzle in which each cell that holds `wild` takes any tile that the other cells do not name.
    pub(super) fn partial(written: &Grid, wild: u8, metric: Metric) -> Self {
        let size = written.size();
        let mut is_named = [false; MAX_CELLS];
        for &tile in written.tiles() {
            is_named[usize::from(tile)] = tile != wild;
        }
        let mut unnamed = (1..size.cells()).filter(|&tile| !is_named[tile]);
        let example = Grid::from_fn(size, |cell| {
            let tile = written.cells[cell];
            // The blank takes the last such cell, if one is left for it.
            if tile == wild { unnamed.next().unwrap_or(0) as u8 } else { tile }
        });
        Self::with_keys(example, metric, |cell| written.cells[cell])
    }

    /// The same goal, in another metric.
    #[must_use]
    pub fn with_metric(&self, metric: Metric) -> Self {
        Self { metric, ..*self }
    }

    /// What counts as a move.
    pub fn metric(&self) -> Metric {
        self.metric
    }

    /// One board that meets the goal.
    pub fn example(&self) -> &Grid {
        &self.example
    }

    /// The size of its boards.
    pub fn size(&self) -> Size {
        self.example.size()
    }

    /// The class of one of its tiles, or of the blank.
    #[inline]
    pub(crate) fn class_of(&self, tile: u8) -> u8 {
        self.class_by_tile[usize::from(tile)]
    }

    /// The class that a cell is a home of.
    #[inline]
    pub fn class_at(&self, cell: usize) -> u8 {
        self.class_of(self.example.cells[cell])
    }

    /// The homes of a class, in reading order.
    pub(crate) fn homes(&self, class: u8) -> impl Iterator<Item = usize> {
        (class.into()..self.size().cells()).filter(move |&cell| self.class_at(cell) == class)
    }

    /// By how much the lengths of a board's paths differ at least.
    ///
    /// A single step changes the colour of the blank's cell, so all paths to one cell have one parity.
    pub fn stride(&self) -> usize {
        let has_one_end = self.is_one_board || self.homes(self.class_of(0)).count() == 1;
        if has_one_end && self.metric == Metric::Stm { 2 } else { 1 }
    }

    /// The least length from `bound` on that a path from this board can have.
    pub fn round_up(&self, board: &Grid, bound: usize) -> usize {
        let blank_steps = self.size().distance(board.blank(), self.example.blank());
        bound + (bound + blank_steps) % self.stride()
    }

    /// Whether two tiles are alike. Then parity decides nothing, and every board is solvable.
    fn has_alike_tiles(&self) -> bool {
        let mut is_taken = [false; MAX_CELLS];
        for &tile in self.example.tiles().iter().filter(|&&tile| tile != 0) {
            let class = usize::from(self.class_of(tile));
            if is_taken[class] {
                return true;
            }
            is_taken[class] = true;
        }
        false
    }

    /// Whether its example is the only board that meets the goal, and has no identical tiles.
    #[inline]
    pub fn is_one_board(&self) -> bool {
        self.is_one_board
    }

    /// Whether some tiles of its boards have the same number.
    pub fn has_identical_tiles(&self) -> bool {
        self.example.has_identical_tiles
    }

    /// The stricter puzzle that a goal such as `rows` names: that of its example alone.
    pub fn named_board(&self) -> Option<Self> {
        let names_one = !self.is_one_board && !self.has_identical_tiles();
        names_one.then(|| Self::of_board(self.example, self.metric))
    }

    /// The board with these tiles, row by row, which must be the example's.
    pub fn board(&self, tiles: &[u8]) -> Result<Grid, InputError> {
        if !self.has_identical_tiles() {
            return Grid::new(self.size(), tiles);
        }
        let board = Tiles::with_identical(self.size(), tiles)?.grid()?;
        self.admit(&board)?;
        Ok(board)
    }

    /// Refuses a board of its size that does not have the example's tiles.
    pub fn admit(&self, board: &Grid) -> Result<(), InputError> {
        if self.is_one_board {
            return board.refuse_identical_tiles();
        }
        let mut surplus = [0_i16; MAX_CELLS];
        for (&found, &wanted) in board.tiles().iter().zip(self.example.tiles()) {
            surplus[usize::from(found)] += 1;
            surplus[usize::from(wanted)] -= 1;
        }
        let Some(&tile) = board.tiles().iter().find(|&&tile| surplus[usize::from(tile)] != 0)
        else {
            return Ok(());
        };
        let found = board.copies_of(tile);
        let wanted = self.example.copies_of(tile);
        Err(Cause::OtherTiles { tile: Tile(tile.into(), board.alphabet), found, wanted }.into())
    }

    /// Whether a cell of a board holds a tile of its class.
    #[inline]
    pub(crate) fn is_met_at(&self, board: &Grid, cell: usize) -> bool {
        self.class_of(board.cells[cell]) == self.class_at(cell)
    }

    /// Whether a board with its tiles meets the goal.
    pub fn is_met_by(&self, board: &Grid) -> bool {
        if self.is_one_board {
            return *board == self.example;
        }
        (0..self.size().cells()).all(|cell| self.is_met_at(board, cell))
    }

    /// Whether some steps are legal, and lead from a board with its tiles to the goal.
    pub fn is_solved_by(&self, board: &Grid, steps: impl IntoIterator<Item = Direction>) -> bool {
        let mut board = *board;
        steps.into_iter().all(|step| board.step(step).is_some()) && self.is_met_by(&board)
    }

    /// Whether any moves lead from a board of its size to the goal. One with other tiles is an error.
    pub fn is_solvable(&self, board: &Grid) -> Result<bool, InputError> {
        self.admit(board)?;
        Ok(self.is_reached_from(board))
    }

    /// As [`Puzzle::is_solvable`], for a board that is known to have its tiles.
    pub fn is_reached_from(&self, board: &Grid) -> bool {
        if self.is_one_board {
            return board.can_reach(&self.example);
        }
        if self.has_alike_tiles() {
            return true;
        }
        // No two tiles are alike, so each cell where the blank may end gives one board to reach.
        self.homes(self.class_of(0)).any(|blank| {
            let end = self.example.with_swapped(blank, self.example.blank());
            board.can_reach(&end)
        })
    }

    /// Its classes in the form that tables know. Up to 16 cells.
    pub fn classes(&self) -> Classes {
        Classes::new(self.size(), |cell| self.class_at(cell), self.class_of(0))
    }

    /// Its name, such as `rows`, if it has one.
    fn name(&self) -> Option<&'static str> {
        let is_this = |sorting| *self == Self::sorted(sorting, self.size(), self.metric);
        let (name, _) = Sorting::NAMES.into_iter().find(|&(_, sorting)| is_this(sorting))?;
        Some(name)
    }

    /// Writes its example, with `?` in each home of the class `wild`.
    fn write_with_wild(&self, f: &mut fmt::Formatter<'_>, wild: Option<u8>) -> fmt::Result {
        for (cell, tile) in self.example.tiles().iter().enumerate() {
            f.write_str(separator_before(self.size(), cell))?;
            if Some(self.class_at(cell)) == wild {
                f.write_str("?")?;
            } else {
                fmt::Display::fmt(tile, f)?;
            }
        }
        Ok(())
    }
}

impl fmt::Display for Puzzle {
    /// As a goal that reads back as its own, where there is such a text.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_one_board || self.has_identical_tiles() {
            return self.example.fmt(f);
        }
        if let Some(name) = self.name() {
            return f.write_str(name);
        }
        // A `?` can stand for only one of the classes that have several homes.
        let classes = (0..self.size().cells()).map(|cell| self.class_at(cell));
        let mut shared = classes.filter(|&class| self.homes(class).count() > 1);
        let wild = shared.next();
        if shared.any(|class| Some(class) != wild) {
            // Only a table's file holds such a goal.
            return write!(f, "classes {}", self.classes());
        }
        self.write_with_wild(f, wild)
    }
}
