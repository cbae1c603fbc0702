//! A goal, once the size of the boards is known.

use std::fmt;

use slidebase_core::puzzle::{AlikeGoal, Target, raw::refuse_identical_tiles};

use crate::{Goal, Grid, InputError, Size};

/// What boards of one size must be brought to.
#[derive(Clone, Copy, Debug)]
#[expect(clippy::large_enum_variant, reason = "a box would cost each look-up an allocation")]
pub enum SizedGoal {
    /// Just this board.
    Board(Grid),
    /// Any board that has the right class of tile in each cell.
    Alike(AlikeGoal),
}

impl SizedGoal {
    pub fn new(goal: &Goal, size: Size) -> Result<Self, InputError> {
        Ok(match goal.alike(size)? {
            Some(alike) if alike.is_one_board() => Self::Board(*alike.example()),
            Some(alike) => Self::Alike(alike),
            None => Self::Board(goal.grid(size)?),
        })
    }

    /// A board that meets it.
    pub fn example(&self) -> Grid {
        match self {
            Self::Board(board) => *board,
            Self::Alike(alike) => *alike.example(),
        }
    }

    pub fn size(&self) -> Size {
        match self {
            Self::Board(board) => board.size(),
            Self::Alike(alike) => alike.size(),
        }
    }

    /// It as classes of tiles. Those of one board have a tile each. Up to 16 cells.
    pub fn target(&self) -> Target {
        match self {
            Self::Board(board) => Target::reading(*board),
            Self::Alike(alike) => alike.target(),
        }
    }

    /// Whether any moves lead from a board of its size to it. One with other tiles is an error.
    pub fn is_reached_from(&self, board: &Grid) -> Result<bool, InputError> {
        match self {
            Self::Board(goal) => {
                refuse_identical_tiles(board)?;
                Ok(goal.can_reach(board))
            }
            Self::Alike(alike) => {
                alike.admit(board)?;
                Ok(alike.is_reached_from(board))
            }
        }
    }

    /// Whether a board of its size meets it.
    pub fn is_met_by(&self, board: &Grid) -> Result<bool, InputError> {
        match self {
            Self::Board(goal) => Ok(board == goal),
            Self::Alike(alike) => {
                alike.admit(board)?;
                Ok(alike.is_met_by(board))
            }
        }
    }
}

impl fmt::Display for SizedGoal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Board(board) => board.fmt(f),
            Self::Alike(alike) => alike.fmt(f),
        }
    }
}
