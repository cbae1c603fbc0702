//! Goals that many boards may meet.

use core::{cmp::Ordering, fmt};

use super::{
    classes::{Classes, Sorting},
    error::{Cause, InputError, Tile},
    grid::{Grid, separator_before},
    size::Size,
};

/// What `?` is read as in a goal.
pub(crate) const WILD: u8 = u8::MAX;

/// A goal of up to 16 cells that many boards may meet: its classes, and which tiles are in them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    /// One board that meets it.
    pub example: Grid,
    /// What each cell must hold.
    pub classes: Classes,
}

impl Target {
    /// The target that only this board meets, or any that reads the same.
    pub fn reading(example: Grid) -> Self {
        Self { example, classes: Classes::new(example.size(), |cell| example.cells[cell], 0) }
    }

    /// The target whose example has its tiles in order.
    pub fn in_order(classes: Classes) -> Self {
        let blank = classes.blanks().next_back().unwrap_or(0);
        let tile_at = |cell: usize| match cell.cmp(&blank) {
            Ordering::Less => cell as u8 + 1,
            Ordering::Equal => 0,
            Ordering::Greater => cell as u8,
        };
        Self { example: Grid::from_fn(classes.size(), tile_at), classes }
    }

    /// The target of a goal in which `WILD` takes any other tile, and the blank if it has none.
    pub(crate) fn partial(size: Size, goal: &[u8]) -> Self {
        let every_tile = (1..size.cells() as u8).chain([0]);
        let mut unnamed = every_tile.filter(|tile| !goal.contains(tile));
        let example = Grid::from_fn(size, |cell| match goal[cell] {
            WILD => unnamed.next().unwrap_or(0),
            tile => tile,
        });
        let blank_key = if goal.contains(&0) { 0 } else { WILD };
        Self { example, classes: Classes::new(size, |cell| goal[cell], blank_key) }
    }

    /// Whether its example is the only board that meets it, and has no identical tiles.
    pub fn is_one_board(&self) -> bool {
        !self.classes.has_twins() && self.classes.roaming() == 0
    }

    /// Refuses a board that does not have the example's tiles.
    pub fn admit(&self, board: &Grid) -> Result<(), InputError> {
        for &tile in board.tiles() {
            let found = board.copies_of(tile);
            let wanted = self.example.copies_of(tile);
            if found != wanted {
                let tile = Tile(tile.into(), board.alphabet);
                return Err(Cause::OtherTiles { tile, found, wanted }.into());
            }
        }
        Ok(())
    }

    /// The class of one of its tiles.
    pub fn class_of(&self, tile: u8) -> u8 {
        let home = self.example.tiles().iter().position(|&other| other == tile);
        home.map_or(0, |cell| self.classes.cells()[cell])
    }

    /// Whether a board with its tiles meets it.
    pub fn is_met_by(&self, board: &Grid) -> bool {
        let found = board.tiles().iter().map(|&tile| self.class_of(tile));
        found.eq(self.classes.cells().iter().copied())
    }

    /// Whether any moves lead from a board with its tiles to one that meets it.
    pub fn is_reached_from(&self, board: &Grid) -> bool {
        if self.classes.has_twins() {
            return true;
        }
        // No two tiles are alike, so each cell where the blank may end gives one board to reach.
        self.classes.blanks().any(|blank| {
            let mut tiles = self.example.cells;
            tiles.swap(blank, self.example.blank());
            board.can_reach(&Grid::from_fn(board.size(), |cell| tiles[cell]))
        })
    }

    /// Its name, such as `rows`, if it has one.
    fn name(&self) -> Option<&'static str> {
        let size = self.example.size();
        let mut names = Sorting::NAMES.into_iter();
        let (name, _) =
            names.find(|(_, sorting)| *self == Self::in_order(sorting.classes(size)))?;
        Some(name)
    }

    /// Writes its example, with `?` in each cell of the class `wild`.
    fn write_with_wild(&self, f: &mut fmt::Formatter<'_>, wild: Option<u8>) -> fmt::Result {
        for (cell, tile) in self.example.tiles().iter().enumerate() {
            f.write_str(separator_before(self.example.size(), cell))?;
            if Some(self.classes.cells()[cell]) == wild {
                f.write_str("?")?;
            } else {
                fmt::Display::fmt(tile, f)?;
            }
        }
        Ok(())
    }
}

impl fmt::Display for Target {
    /// As a goal that reads back as this one, where there is such a text.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_one_board() || self.example.has_twins {
            return self.example.fmt(f);
        }
        if let Some(name) = self.name() {
            return f.write_str(name);
        }
        // A `?` can stand for only one of the classes that have several cells.
        let cells = self.classes.cells().iter().copied();
        let mut shared = cells.filter(|&class| self.classes.cells_of(class) > 1);
        let wild = shared.next();
        if shared.any(|class| Some(class) != wild) {
            return write!(f, "classes {}", self.classes);
        }
        self.write_with_wild(f, wild)
    }
}
