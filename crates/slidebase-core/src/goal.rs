use core::str::FromStr;

use crate::{
    Board, Direction, InputError, Size,
    error::Cause,
    limits::MAX_CELLS,
    moves::by_name,
    text::{self, Tiles},
};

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

    /// The goal on a board of this size.
    pub fn board(self, size: Size) -> Result<Board, InputError> {
        match self.0 {
            Kind::Standard => Ok(Board::from_fn(size, |cell| ((cell + 1) % size.cells()) as u8)),
            Kind::Snail => Ok(snail(size)),
            Kind::BlankFirst => Ok(Board::from_fn(size, |cell| cell as u8)),
            Kind::Given(tiles) => tiles.board_of(size).map_err(|_| {
                let (cells, shape) = (tiles.count(), tiles.shape());
                shape
                    .map_or(Cause::GoalCells { cells, size }, |goal| Cause::GoalSize { goal, size })
                    .into()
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
        match (size, self.0) {
            (Some(size), _) => self.board(size),
            (None, Kind::Given(tiles)) => tiles.board(),
            (None, _) => Err(Cause::NoSize.into()),
        }
    }
}

fn snail(size: Size) -> Board {
    use Direction::{Down, Left, Right, Up};
    let mut tiles = [0; MAX_CELLS];
    let (mut cell, mut turns) = (0, 0);
    for tile in 1..size.cells() as u8 {
        tiles[cell] = tile;
        let free = |turns: usize| {
            let next = size.neighbour(cell, [Right, Down, Left, Up][turns % 4]);
            next.filter(|&next| tiles[next] == 0).map(|next| (next, turns))
        };
        (cell, turns) = free(turns).or(free(turns + 1)).unwrap_or((cell, turns));
    }
    Board::from_fn(size, |cell| tiles[cell])
}

impl From<Board> for Goal {
    fn from(board: Board) -> Self {
        Self(Kind::Given(board.into()))
    }
}

impl FromStr for Goal {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let names = [
            ("standard", Self::STANDARD),
            ("snail", Self::SNAIL),
            ("blank-first", Self::BLANK_FIRST),
        ];
        if let Some(named) = by_name(text, names) {
            return Ok(named);
        }
        let is_word = text.trim().chars().all(|c| c.is_alphabetic() || c == '-');
        match text::read_one(text, None) {
            Ok(tiles) => Ok(Self(Kind::Given(tiles))),
            Err(_) if is_word => Err(Cause::NotAGoal.into()),
            Err(error) => Err(error),
        }
    }
}
