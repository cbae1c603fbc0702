//! Goals that many boards may meet, at every size.

use core::fmt;

use super::{
    classes::Classes,
    error::{Cause, InputError, Tile},
    grid::{Grid, separator_before},
    size::Size,
    sorting::Sorting,
    target::Target,
};
use crate::limits::MAX_CELLS;

/// A goal that knows a tile only by its *class*: a set of tiles that may take each other's places.
///
/// A class's *homes* are the cells that its tiles have in the example, and it is named by the first of
/// them. The blank has a class too, which it shares with some tiles if it may end in several cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AlikeGoal {
    example: Grid,
    class_by_tile: [u8; MAX_CELLS],
}

impl AlikeGoal {
    /// The goal in which the example's tiles are alike wherever their cells have equal keys.
    pub(crate) fn new(example: Grid, key_of: impl Fn(usize) -> u8) -> Self {
        let mut first_cell_by_key = [None; MAX_CELLS];
        let mut class_by_tile = [0; MAX_CELLS];
        for (cell, &tile) in example.tiles().iter().enumerate() {
            let first_cell = &mut first_cell_by_key[usize::from(key_of(cell))];
            class_by_tile[usize::from(tile)] = *first_cell.get_or_insert(cell as u8);
        }
        Self { example, class_by_tile }
    }

    /// The goal of every board that reads as this one does.
    pub(crate) fn reading(example: Grid) -> Self {
        Self::new(example, |cell| example.cells[cell])
    }

    /// The goal that has a name, such as `rows`.
    pub(crate) fn sorted(sorting: Sorting, size: Size) -> Self {
        Self::new(Grid::in_order(size), |cell| sorting.key(size, cell))
    }

    /// The goal in which each cell that holds `wild` takes any tile that the other cells do not name.
    pub(crate) fn partial(written: &Grid, wild: u8) -> Self {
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
        Self::new(example, |cell| written.cells[cell])
    }

    /// One board that meets it.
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
    pub(crate) fn class_at(&self, cell: usize) -> u8 {
        self.class_of(self.example.cells[cell])
    }

    /// The homes of a class, in reading order.
    pub(crate) fn homes(&self, class: u8) -> impl Iterator<Item = usize> {
        (class.into()..self.size().cells()).filter(move |&cell| self.class_at(cell) == class)
    }

    /// Whether the blank must end in the cell that it has in the example.
    pub fn has_one_end(&self) -> bool {
        self.homes(self.class_of(0)).count() == 1
    }

    /// Whether two tiles are alike. Then parity decides nothing, and every board is solvable.
    fn has_identical_tiles(&self) -> bool {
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

    /// Whether its example is the only board that meets it, and has no identical tiles.
    pub fn is_one_board(&self) -> bool {
        (0..self.size().cells()).all(|cell| usize::from(self.class_at(cell)) == cell)
    }

    /// Refuses a board that does not have the example's tiles.
    pub fn admit(&self, board: &Grid) -> Result<(), InputError> {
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

    /// Whether a board with its tiles meets it.
    pub fn is_met_by(&self, board: &Grid) -> bool {
        (0..self.size().cells()).all(|cell| self.is_met_at(board, cell))
    }

    /// Whether any moves lead from a board with its tiles to one that meets it.
    pub fn is_reached_from(&self, board: &Grid) -> bool {
        if self.has_identical_tiles() {
            return true;
        }
        // No two tiles are alike, so each cell where the blank may end gives one board to reach.
        self.homes(self.class_of(0)).any(|blank| {
            let end = self.example.with_swapped(blank, self.example.blank());
            board.can_reach(&end)
        })
    }

    /// It in the form that tables know. Up to 16 cells.
    pub fn target(&self) -> Target {
        let classes = Classes::new(self.size(), |cell| self.class_at(cell), self.class_of(0));
        Target { example: self.example, classes }
    }

    /// Its name, such as `rows`, if it has one.
    fn name(&self) -> Option<&'static str> {
        let mut names = Sorting::NAMES.into_iter();
        let (name, _) = names.find(|&(_, sorting)| *self == Self::sorted(sorting, self.size()))?;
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

impl From<Target> for AlikeGoal {
    fn from(target: Target) -> Self {
        Self::new(target.example, |cell| target.classes.cells()[cell])
    }
}

impl fmt::Display for AlikeGoal {
    /// As a goal that reads back as this one, where there is such a text.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_one_board() || self.example.has_identical_tiles {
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
            return write!(f, "classes {}", self.target().classes);
        }
        self.write_with_wild(f, wild)
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        AlikeGoal::from(*self).fmt(f)
    }
}
