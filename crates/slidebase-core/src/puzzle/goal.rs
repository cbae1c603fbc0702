use super::{
    board::Board,
    error::{Cause, InputError},
    grid::Grid,
    moves::Direction,
    size::Size,
    tiles::Tiles,
};
use crate::limits::MAX_CELLS;

/// A goal as a user gives it, perhaps before the size is known: a name, or a board.
///
/// It parses from `standard`, `snail`, `blank-first` or any form of a board. A flat list of tiles
/// fits every size with that many cells.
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
#[expect(clippy::large_enum_variant, reason = "there is no allocator to box one in")]
enum Kind {
    #[default]
    Standard,
    Snail,
    BlankFirst,
    Given(Tiles),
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

    /// The goal on a board of any size.
    pub fn grid(self, size: Size) -> Result<Grid, InputError> {
        match self.0 {
            Kind::Standard => Ok(Grid::from_fn(size, |cell| ((cell + 1) % size.cells()) as u8)),
            Kind::Snail => Ok(snail(size)),
            Kind::BlankFirst => Ok(Grid::from_fn(size, |cell| cell as u8)),
            Kind::Given(tiles) => tiles.grid_of(size).map_err(|_| {
                let (cells, size) = (tiles.count(), size.into());
                let other_size = |goal: Size| Cause::GoalSize { goal: goal.into(), size };
                tiles.shape().map_or(Cause::GoalCells { cells, size }, other_size).into()
            }),
        }
    }

    /// The size that the goal's rows show, if it has rows.
    pub fn size(self) -> Option<Size> {
        match self.0 {
            Kind::Given(tiles) => tiles.shape(),
            _ => None,
        }
    }

    /// The goal of this size or, with none, of the size that its own tiles imply.
    pub fn resolve(self, size: Option<Size>) -> Result<Board, InputError> {
        self.resolve_grid(size)?.try_into()
    }

    /// As [`Goal::resolve`], at any size.
    pub fn resolve_grid(self, size: Option<Size>) -> Result<Grid, InputError> {
        match (size, self.0) {
            (Some(size), _) => self.grid(size),
            (None, Kind::Given(tiles)) => tiles.grid(),
            (None, _) => Err(Cause::NoSize.into()),
        }
    }

    pub(crate) fn given(tiles: Tiles) -> Self {
        Self(Kind::Given(tiles))
    }
}

fn snail(size: Size) -> Grid {
    use Direction::{Down, Left, Right, Up};
    let mut tiles = [0; MAX_CELLS];
    let (mut cell, mut turns) = (0, 0);
    for tile in 1..=(size.cells() - 1) as u8 {
        tiles[cell] = tile;
        let free = |turns: usize| {
            let next = size.neighbour(cell, [Right, Down, Left, Up][turns % 4]);
            next.filter(|&next| tiles[next] == 0).map(|next| (next, turns))
        };
        (cell, turns) = free(turns).or(free(turns + 1)).unwrap_or((cell, turns));
    }
    Grid::from_fn(size, |cell| tiles[cell])
}

impl From<Grid> for Goal {
    fn from(grid: Grid) -> Self {
        Self::given(grid.into())
    }
}

impl From<Board> for Goal {
    fn from(board: Board) -> Self {
        Grid::from(board).into()
    }
}
