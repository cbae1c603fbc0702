use core::fmt;

use super::{
    classes::{Classes, Sorting},
    error::{Cause, InputError, Tile},
    grid::Grid,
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
        let tile =
            |cell: usize| if cell == blank { 0 } else { (cell + usize::from(cell < blank)) as u8 };
        Self { example: Grid::from_fn(classes.size(), tile), classes }
    }

    /// The target of a goal in which `WILD` takes any other tile, and the blank if it has none.
    pub(crate) fn partial(size: Size, goal: &[u8]) -> Self {
        let mut others = (1..size.cells() as u8).chain([0]).filter(|tile| !goal.contains(tile));
        let example = Grid::from_fn(size, |cell| {
            if goal[cell] == WILD { others.next().unwrap_or(0) } else { goal[cell] }
        });
        Self {
            example,
            classes: Classes::new(
                size,
                |cell| goal[cell],
                if goal.contains(&0) { 0 } else { WILD },
            ),
        }
    }

    /// Whether its example is the only board that meets it, and has no identical tiles.
    pub fn is_one_board(&self) -> bool {
        !self.classes.has_twins() && self.classes.roaming() == 0
    }

    /// Refuses a board that does not have the example's tiles.
    pub fn admit(&self, board: &Grid) -> Result<(), InputError> {
        let count = |board: &Grid, tile| board.tiles().iter().filter(|&&it| it == tile).count();
        let mut tiles = board
            .tiles()
            .iter()
            .map(|&tile| (tile, count(board, tile), count(&self.example, tile)));
        match tiles.find(|(_, found, wanted)| found != wanted) {
            Some((tile, found, wanted)) => {
                Err(Cause::OtherTiles { tile: Tile(tile.into(), board.alphabet), found, wanted }
                    .into())
            }
            None => Ok(()),
        }
    }

    /// The class of one of its tiles.
    pub fn class_of(&self, tile: u8) -> u8 {
        self.example
            .tiles()
            .iter()
            .position(|&it| it == tile)
            .map_or(0, |cell| self.classes.cells()[cell])
    }

    /// Whether a board with its tiles meets it.
    pub fn is_met_by(&self, board: &Grid) -> bool {
        board.tiles().iter().map(|&tile| self.class_of(tile)).eq(self
            .classes
            .cells()
            .iter()
            .copied())
    }

    /// Whether any moves lead from a board with its tiles to one that meets it.
    pub fn is_reached_from(&self, board: &Grid) -> bool {
        let with_blank_in = |cell: usize| {
            let swapped = |at: usize| {
                if at == cell {
                    self.example.blank()
                } else if at == self.example.blank() {
                    cell
                } else {
                    at
                }
            };
            Grid::from_fn(board.size(), |at| self.example.cells[swapped(at)])
        };
        self.classes.has_twins()
            || self.classes.blanks().any(|cell| board.can_reach(&with_blank_in(cell)))
    }
}

impl fmt::Display for Target {
    /// As a goal that reads back as this one, where there is such a text.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (size, classes) = (self.example.size(), self.classes.cells());
        let is_named = |it: &&(&str, Sorting)| *self == Self::in_order(it.1.classes(size));
        let is_shared = |class: &u8| classes.iter().filter(|&it| it == class).count() > 1;
        let wild = classes.iter().find(|class| is_shared(class));
        match Sorting::NAMES.iter().find(is_named) {
            _ if self.is_one_board() || self.example.has_twins => self.example.fmt(f),
            Some((name, _)) => f.write_str(name),
            None if classes.iter().any(|class| is_shared(class) && Some(class) != wild) => {
                write!(f, "classes {}", self.classes)
            }
            None => self.example.tiles().iter().enumerate().try_for_each(|(cell, tile)| {
                f.write_str(if cell == 0 {
                    ""
                } else if cell.is_multiple_of(size.columns()) {
                    "/"
                } else {
                    " "
                })?;
                if Some(&classes[cell]) == wild { f.write_str("?") } else { tile.fmt(f) }
            }),
        }
    }
}
