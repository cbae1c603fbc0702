use super::{
    alike::AlikeGoal,
    board::Board,
    error::{Cause, InputError},
    grid::Grid,
    moves::Direction,
    size::Size,
    sorting::Sorting,
    target::Target,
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
    /// That of a table.
    Target(Target),
}

impl Goal {
    /// The tiles in order, with the blank last.
    pub const STANDARD: Self = Self(Kind::Standard);
    /// A clockwise spiral that ends in the blank.
    pub const SNAIL: Self = Self(Kind::Snail);
    /// The blank, then the tiles in order.
    pub const BLANK_FIRST: Self = Self(Kind::BlankFirst);

    /// The goal on a board of this size, which has up to 16 cells.
    pub fn board(self, size: Size) -> Result<Board, InputError> {
        self.grid(size)?.try_into()
    }

    /// The goal on a board of any size. One with alike tiles is refused.
    pub fn grid(self, size: Size) -> Result<Grid, InputError> {
        match self.alike(size)? {
            None => self.written(size),
            Some(alike) if alike.is_one_board() => Ok(*alike.example()),
            Some(_) => Err(Cause::NotOneBoard.into()),
        }
    }

    /// Whether it is written with alike tiles.
    #[doc(hidden)]
    #[inline]
    pub fn is_alike(&self) -> bool {
        match &self.0 {
            Kind::Given(tiles) => tiles.is_alike(),
            other => matches!(other, Kind::Sorted(_) | Kind::Target(_)),
        }
    }

    /// Its classes on a board of this size, if it is written with alike tiles.
    #[doc(hidden)]
    pub fn alike(&self, size: Size) -> Result<Option<AlikeGoal>, InputError> {
        let alike = match &self.0 {
            Kind::Sorted(sorting) => AlikeGoal::sorted(*sorting, size),
            Kind::Target(target) if size == target.example.size() => (*target).into(),
            Kind::Target(target) => return Err(other_size(target.example.size(), size)),
            Kind::Given(tiles) if tiles.is_alike() => match tiles.wild() {
                Some(wild) => AlikeGoal::partial(&self.written(size)?, wild),
                None => AlikeGoal::reading(self.written(size)?),
            },
            Kind::Standard | Kind::Snail | Kind::BlankFirst | Kind::Given(_) => return Ok(None),
        };
        Ok(Some(alike))
    }

    /// The size that its own tiles imply.
    #[doc(hidden)]
    pub fn implied_size(&self) -> Result<Size, InputError> {
        match &self.0 {
            Kind::Given(tiles) => tiles.size(),
            _ => self.size().ok_or(Cause::NoSize.into()),
        }
    }

    /// The cells as the goal names them, with any `?` still among them.
    fn written(self, size: Size) -> Result<Grid, InputError> {
        match self.0 {
            Kind::Sorted(_) | Kind::Target(_) => Err(Cause::NotOneBoard.into()),
            Kind::Standard => Ok(Grid::in_order(size)),
            Kind::Snail => Ok(snail(size)),
            Kind::BlankFirst => Ok(Grid::from_fn(size, |cell| cell as u8)),
            Kind::Given(tiles) => tiles.written(size).map_err(|_| match tiles.shape() {
                Some(goal) => other_size(goal, size),
                None => Cause::GoalCells { cells: tiles.count(), size: size.into() }.into(),
            }),
        }
    }

    /// The size that the goal's rows show, if it has rows.
    pub fn size(self) -> Option<Size> {
        match self.0 {
            Kind::Given(tiles) => tiles.shape(),
            Kind::Target(target) => Some(target.example.size()),
            _ => None,
        }
    }

    /// The goal of this size or, with none, of the size that its own tiles imply.
    pub fn resolve(self, size: Option<Size>) -> Result<Board, InputError> {
        self.resolve_grid(size)?.try_into()
    }

    /// As [`Goal::resolve`], at any size.
    pub fn resolve_grid(self, size: Option<Size>) -> Result<Grid, InputError> {
        match size {
            Some(size) => self.grid(size),
            None => self.grid(self.implied_size()?),
        }
    }

    pub(crate) fn sorted(sorting: Sorting) -> Self {
        Self(Kind::Sorted(sorting))
    }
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
        Tiles::from(grid).into()
    }
}

#[doc(hidden)]
impl From<Target> for Goal {
    fn from(target: Target) -> Self {
        if target.is_one_board() { target.example.into() } else { Self(Kind::Target(target)) }
    }
}

#[doc(hidden)]
impl From<Tiles> for Goal {
    fn from(tiles: Tiles) -> Self {
        Self(Kind::Given(tiles))
    }
}

impl From<Board> for Goal {
    fn from(board: Board) -> Self {
        Grid::from(board).into()
    }
}
