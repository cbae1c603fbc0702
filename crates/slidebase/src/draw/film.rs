//! What a picture shows: some moves, and the boards along them.

use slidebase_core::puzzle::raw;

use crate::{AnyBoard, Grid, Move, Notation, Solution};

/// A board and the moves made on it, ready to be drawn. [`Tablebase::play`](crate::Tablebase::play)
/// makes one of anyone's moves.
#[derive(Clone, Debug)]
pub struct Film {
    pub(super) boards: Vec<Grid>,
    pub(super) moves: Vec<Move>,
    pub(super) goal: Grid,
    /// The fewest moves that the start may need, if these moves are a solution.
    pub(super) at_least: Option<usize>,
}

impl Film {
    /// The boards along `solution`, which solves `start`. They end early if it is another board's.
    pub fn new(start: impl AnyBoard, solution: &Solution) -> Self {
        let film = Self::played(start.into(), solution.moves().collect(), None);
        Self { at_least: Some(solution.at_least()), ..film }
    }

    /// The boards along `moves`, up to the first that cannot be made. Without a goal, the last board
    /// counts as the goal.
    pub(crate) fn played(start: Grid, mut moves: Vec<Move>, goal: Option<Grid>) -> Self {
        let mut board = start;
        let mut boards = vec![start];
        for &slide in &moves {
            let Some(next) = board.slide(slide) else { break };
            board = next;
            boards.push(board);
        }
        moves.truncate(boards.len() - 1);
        Self { boards, moves, goal: goal.unwrap_or(board), at_least: None }
    }

    /// The board before the first move, and after each.
    pub fn boards(&self) -> &[Grid] {
        &self.boards
    }

    /// The moves.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Each move in a notation.
    pub fn spell(&self, notation: Notation) -> impl Iterator<Item = String> {
        self.moves
            .iter()
            .zip(&self.boards)
            .map(move |(slide, &board)| slide.spell(board, notation).to_string())
    }

    /// A tile as the board spells it: digits or one letter, so it never needs escaping.
    pub(super) fn label(&self, tile: u8) -> String {
        raw::alphabet(&self.boards[0]).label(tile.into()).to_string()
    }

    /// What must be said of a solution that is not proved shortest.
    pub(super) fn caveat(&self) -> Option<String> {
        let length = self.moves.len();
        let at_least = self.at_least?;
        if at_least >= length {
            return None;
        }
        Some(format!("{length} moves, not proved shortest: at least {at_least} are needed"))
    }
}
