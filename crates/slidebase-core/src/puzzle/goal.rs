use super::{
    board::Board,
    classes::Classes,
    error::{Cause, InputError},
    grid::Grid,
    moves::{Direction, Metric},
    resolved::Puzzle,
    size::Size,
    sorting::Sorting,
    tiles::Tiles,
};
use crate::limits::MAX_CELLS;

/// A goal as a user gives it, perhaps before the size is known: a name, or a board.
///
/// It parses from `standard`, `snail`, `blank-first` or any form of a board. A flat list of tiles
/// fits every size with that many cells.
///
/// A goal may also have *alike* tiles, which only `Tablebase` answers: a board with `?`
/// for any other tile, one with identical tiles, or `rows`, `columns`, `fringe`, `split-fringe`,
/// `square-fringe`, `split-square-fringe`, `diagonals` or `checkerboard`.
///
/// ```
/// # use slidebase_core as slidebase;
/// use slidebase::Goal;
///
/// assert_eq!(Goal::SNAIL.board("3x3".parse()?)?.to_string(), "1 2 3/8 0 4/7 6 5");
/// let flat: Goal = "012345".parse()?;
/// assert_eq!(flat.board("3x2".parse()?)?.to_string(), "0 1/2 3/4 5");
/// # Ok::<(), slidebase::InputError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Goal(Kind);

#[derive(Clone, Copy, Debug, Default)]
enum Kind {
    #[default]
    Standard,
    Snail,
    BlankFirst,
    Sorted(Sorting),
    Given(Tiles),
    /// That of a table of classes.
    Stored {
        example: Grid,
        classes: Classes,
    },
}

impl Goal {
    /// The tiles in order, with the blank last.
    pub const STANDARD: Self = Self(Kind::Standard);
    /// A clockwise spiral that ends in the blank.
    pub const SNAIL: Self = Self(Kind::Snail);
    /// The blank, then the tiles in order.
    pub const BLANK_FIRST: Self = Self(Kind::BlankFirst);

    /// The goal that has these tiles, row by row. Some may be identical.
    pub fn from_tiles(size: Size, tiles: &[u8]) -> Result<Self, InputError> {
        Ok(Tiles::with_identical(size, tiles)?.goal())
    }

    /// The goal on a board of this size, which has up to 16 cells.
    pub fn board(self, size: Size) -> Result<Board, InputError> {
        self.grid(size)?.try_into()
    }

    /// The goal on a board of any size. One with alike tiles is refused.
    pub fn grid(self, size: Size) -> Result<Grid, InputError> {
        let puzzle = Puzzle::new(&self, size, Metric::default())?;
        if puzzle.is_one_board() { Ok(*puzzle.example()) } else { Err(Cause::NotOneBoard.into()) }
    }

    /// Whether it is written with alike tiles.
    pub fn has_alike_tiles(&self) -> bool {
        match &self.0 {
            Kind::Given(tiles) => tiles.is_alike(),
            other => matches!(other, Kind::Sorted(_) | Kind::Stored { .. }),
        }
    }

    /// The size that the goal's rows show, if it has rows.
    pub fn size(&self) -> Option<Size> {
        match &self.0 {
            Kind::Given(tiles) => tiles.shape(),
            Kind::Stored { example, .. } => Some(example.size()),
            _ => None,
        }
    }

    /// As [`Goal::size`], but a flat list of tiles has the usual size for that many, such as 3x3 for nine.
    pub fn implied_size(&self) -> Result<Size, InputError> {
        match &self.0 {
            Kind::Given(tiles) => tiles.size(),
            _ => self.size().ok_or(Cause::NoSize.into()),
        }
    }

    pub(crate) fn sorted(sorting: Sorting) -> Self {
        Self(Kind::Sorted(sorting))
    }
}

impl Puzzle {
    /// What a goal comes to, for boards of this size.
    pub fn new(goal: &Goal, size: Size, metric: Metric) -> Result<Self, InputError> {
        Ok(match &goal.0 {
            Kind::Standard => Self::of_board(Grid::in_order(size), metric),
            Kind::Snail => Self::of_board(snail(size), metric),
            Kind::BlankFirst => Self::of_board(Grid::from_fn(size, |cell| cell as u8), metric),
            Kind::Sorted(sorting) => Self::sorted(*sorting, size, metric),
            Kind::Given(tiles) => match tiles.wild() {
                Some(wild) => Self::partial(&written(tiles, size)?, wild, metric),
                None => Self::of_board(written(tiles, size)?, metric),
            },
            Kind::Stored { example, .. } if example.size() != size => {
                return Err(other_size(example.size(), size));
            }
            Kind::Stored { example, classes } => {
                Self::with_keys(*example, metric, |cell| classes.cells()[cell])
            }
        })
    }

    /// The goal of a table's puzzle, which has up to 16 cells if it has alike tiles.
    pub fn goal(&self) -> Goal {
        if self.is_one_board() {
            return (*self.example()).into();
        }
        Goal(Kind::Stored { example: *self.example(), classes: self.classes() })
    }
}

impl Tiles {
    /// The goal that has these tiles.
    pub fn goal(self) -> Goal {
        Goal(Kind::Given(self))
    }
}

/// The cells as a goal names them, with any `?` still among them.
fn written(tiles: &Tiles, size: Size) -> Result<Grid, InputError> {
    tiles.written(size).map_err(|_| match tiles.shape() {
        Some(goal) => other_size(goal, size),
        None => Cause::GoalCells { cells: tiles.count(), size: size.into() }.into(),
    })
}

fn other_size(goal: Size, size: Size) -> InputError {
    Cause::GoalSize { goal: goal.into(), size: size.into() }.into()
}

fn snail(size: Size) -> Grid {
    const CLOCKWISE: [Direction; 4] =
        [Direction::Right, Direction::Down, Direction::Left, Direction::Up];
    let mut tiles = [0; MAX_CELLS];
    let mut cell = 0;
    let mut turns = 0;
    for tile in 1..=(size.cells() - 1) as u8 {
        tiles[cell] = tile;
        let free_cell_ahead = |turns: usize| {
            size.neighbour(cell, CLOCKWISE[turns % 4]).filter(|&next| tiles[next] == 0)
        };
        if free_cell_ahead(turns).is_none() {
            turns += 1;
        }
        cell = free_cell_ahead(turns).unwrap_or(cell);
    }
    Grid::from_fn(size, |cell| tiles[cell])
}

impl From<Grid> for Goal {
    fn from(grid: Grid) -> Self {
        Tiles::from(grid).goal()
    }
}

impl From<Board> for Goal {
    fn from(board: Board) -> Self {
        Grid::from(board).into()
    }
}
