//! What someone may have meant, when their boards or their moves do not fit the puzzle.

use slidebase_core::puzzle::raw;

use super::Tablebase;
use crate::{AnyBoard, Goal, Grid, Notation, Size};

/// A goal is clearly the one that was meant if the tiles are this many times nearer to it.
const CLEARLY_NEARER: usize = 2;
/// So many random boards are hardly ever all unsolvable by chance.
const FEWEST_TELLING_BOARDS: usize = 8;

/// Another way to take some moves, under which they are right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Slip {
    /// They reach the goal in this notation, which takes each direction the other way.
    Notation(Notation),
    /// They reach the goal on a board of this size, whose rows and columns are exchanged.
    Size(Size),
    /// They leave the board, but not one of this size.
    SizeOfLegalMoves(Size),
}

impl Tablebase {
    /// Why moves that do not reach the goal may have seemed to. This needs no table.
    pub fn slip(&self, board: impl AnyBoard, moves: &str, notation: Notation) -> Option<Slip> {
        let board = board.into();
        let arrives = |tablebase: &Self, board, notation| {
            tablebase.arrives(board, moves, notation).unwrap_or(false)
        };
        if arrives(self, board, notation) {
            return None;
        }
        if let Some(other) = notation.reversed().filter(|&other| arrives(self, board, other)) {
            return Some(Slip::Notation(other));
        }
        let turned = raw::with_sides_exchanged(&board);
        let size = Some(turned.size()).filter(|&size| size != board.size())?;
        let mut other = Self { size: Some(size), ..self.clone() };
        if self.goal.size().is_some() {
            other.goal = raw::with_sides_exchanged(&self.goal_at(board.size()).ok()?).into();
        }
        if arrives(&other, turned, notation) {
            return Some(Slip::Size(size));
        }
        let is_legal = |mut board| self.replayer(notation).play(&mut board, moves, drop).is_ok();
        (!is_legal(board) && is_legal(turned)).then_some(Slip::SizeOfLegalMoves(size))
    }

    /// The name of another goal that these boards seem to be for: one that their tiles are clearly nearer
    /// to or, if there are many and all are unsolvable, one that they all reach. This needs no table.
    pub fn likelier_goal(&self, boards: &[Grid]) -> Option<&'static str> {
        if self.goal.has_alike_tiles() {
            return None;
        }
        let away_from = |goal: Goal| -> Option<usize> {
            boards.iter().map(|board| Some(tile_steps(board, &goal.grid(board.size()).ok()?))).sum()
        };
        let own_steps = away_from(self.goal)?;
        let mut others: Vec<_> = Goal::NAMED_BOARDS
            .iter()
            .filter_map(|&(name, goal)| Some((away_from(goal)?, name, goal)))
            .collect();
        others.sort_by_key(|&(steps, ..)| steps);
        let &(steps, nearest, _) = others.first()?;
        let cells: usize = boards.iter().map(|board| board.size().cells()).sum();
        if CLEARLY_NEARER * steps < own_steps && own_steps >= cells {
            return Some(nearest);
        }
        let reaches = |board: &Grid, goal: Goal| {
            goal.grid(board.size()).is_ok_and(|goal| board.can_reach(&goal))
        };
        if boards.len() < FEWEST_TELLING_BOARDS
            || boards.iter().any(|board| reaches(board, self.goal))
        {
            return None;
        }
        let is_reached =
            |&(_, _, goal): &(usize, &str, Goal)| boards.iter().all(|board| reaches(board, goal));
        others.into_iter().find(is_reached).map(|(_, name, _)| name)
    }
}

/// How many rows and columns the tiles are from their homes, in all.
fn tile_steps(board: &Grid, goal: &Grid) -> usize {
    let columns = board.size().columns();
    let mut homes = [0; 256];
    for (cell, &tile) in goal.tiles().iter().enumerate() {
        homes[usize::from(tile)] = cell;
    }
    let steps = |(cell, &tile): (usize, &u8)| {
        let home = homes[usize::from(tile)];
        (cell / columns).abs_diff(home / columns) + (cell % columns).abs_diff(home % columns)
    };
    board.tiles().iter().enumerate().filter(|&(_, &tile)| tile != 0).map(steps).sum()
}
