//! Answers as plain data, with their moves written out, for serde.
//!
//! The command, Python and JavaScript all show these. Each is made from the answer of the same name, the
//! board that it is for, and a notation. [`SearchStats`](crate::SearchStats) is such a record as it is.
//!
//! ```
//! use slidebase::{Grid, Notation, Tablebase, record};
//!
//! let board: Grid = "123456078".parse()?;
//! let path = Tablebase::new().solve(board)?.expect("it is solvable");
//! assert_eq!(record::Solution::new(&path, board, Notation::Labels).moves, "7,8");
//! # Ok::<(), slidebase::Error>(())
//! ```

use std::collections::BTreeMap;

use serde::Serialize;

use crate::{AnyBoard, Error, Grade, Grid, Move, Notation};

/// A board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Board {
    /// How many rows it has.
    pub rows: usize,
    /// How many columns it has.
    pub columns: usize,
    /// Row by row, with 0 for the blank.
    pub tiles: Vec<u8>,
}

impl From<Grid> for Board {
    fn from(board: Grid) -> Self {
        let size = board.size();
        Self { rows: size.rows(), columns: size.columns(), tiles: board.numbers().collect() }
    }
}

/// A path that may be longer than the shortest, with what is proved about it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Solution {
    /// Its number of moves.
    pub length: usize,
    /// No path has fewer.
    pub at_least: usize,
    /// Whether those two meet.
    pub shortest: bool,
    /// The path.
    pub moves: String,
}

impl Solution {
    /// The record of a path from `board`.
    pub fn new(path: &crate::Solution, board: impl AnyBoard, notation: Notation) -> Self {
        Self {
            length: path.len(),
            at_least: path.at_least(),
            shortest: path.is_shortest(),
            moves: path.spell(board, notation).to_string(),
        }
    }
}

/// What a search knew when it gave up.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Unproved {
    /// No path has fewer moves.
    pub at_least: usize,
    /// The length of `moves`.
    pub at_most: usize,
    /// The best path so far.
    pub moves: String,
}

impl Unproved {
    /// The record of an error of a call about `board`, if it has a [best path](Error::best_path).
    pub fn new(error: &Error, board: impl AnyBoard, notation: Notation) -> Option<Self> {
        let Solution { length, at_least, moves, .. } =
            Solution::new(error.best_path()?, board, notation);
        Some(Self { at_least, at_most: length, moves })
    }
}

/// How many moves are left, and the best next ones.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Hint {
    /// The fewest moves left.
    pub distance: u32,
    /// Every first move of a shortest path. A solved board has none.
    pub moves: Vec<String>,
}

impl Hint {
    /// The record of a hint for `board`.
    pub fn new(hint: &crate::Hint, board: impl AnyBoard, notation: Notation) -> Self {
        Self { distance: hint.distance(), moves: spell_each(hint.moves(), board, notation) }
    }
}

/// What someone's answer amounts to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Verdict {
    /// `optimal`, `solves`, `illegal`, `unsolved` or `unreadable`.
    pub name: &'static str,
    /// Whether the grader's rules accept it.
    pub accepted: bool,
    /// The name, with the details.
    pub message: String,
    /// The answer's moves, unless it is unreadable or claims that there is no path.
    pub length: Option<u64>,
    /// How many moves too long a right answer is, if that is known.
    pub extra: Option<u64>,
    /// The first move that cannot be made, counted from 1.
    pub illegal_move: Option<u64>,
    /// The fewest moves for the board, if its bounds meet.
    pub distance: Option<u64>,
    /// See [`Grade::at_least`].
    pub at_least: Option<u64>,
    /// See [`Grade::at_most`].
    pub at_most: Option<u64>,
    /// See [`Grade::reached`].
    pub reached: Option<Board>,
    /// See [`Grade::left_at_least`].
    pub left_at_least: Option<u64>,
    /// See [`Grade::left_at_most`].
    pub left_at_most: Option<u64>,
}

impl Verdict {
    /// The record of a grade.
    pub fn new(grade: &Grade) -> Self {
        let extra = match grade.verdict {
            crate::Verdict::Optimal => Some(0),
            crate::Verdict::Solves { extra, .. } => Some(extra),
            _ => None,
        };
        let illegal_move = match grade.verdict {
            crate::Verdict::Illegal { number, .. } => Some(number),
            _ => None,
        };
        Self {
            name: grade.verdict.name(),
            accepted: grade.passes,
            message: grade.verdict.to_string(),
            length: grade.length,
            extra,
            illegal_move,
            distance: grade.distance(),
            at_least: grade.at_least,
            at_most: grade.at_most,
            reached: grade.reached.map(Board::from),
            left_at_least: grade.left_at_least,
            left_at_most: grade.left_at_most,
        }
    }
}

/// What a [`Summary`](crate::Summary) says of one size. The means are over the answers that solve, if any do.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SizeSummary {
    /// Such as `4x4`.
    pub size: String,
    /// The number of answers.
    pub answers: u64,
    /// How many of them are moves that reach the goal.
    pub solved: u64,
    /// Their mean number of moves.
    pub mean_length: Option<f64>,
    /// The mean of their boards' lower bounds.
    pub mean_at_least: Option<f64>,
    /// The mean length of the best paths known for their boards.
    pub mean_at_most: Option<f64>,
    /// How many of them have each number of moves more than that path.
    pub excess: BTreeMap<u64, u64>,
}

/// A move that did not bring the goal nearer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Mistake {
    /// Which move, counted from 1.
    pub number: usize,
    /// The move.
    pub played: String,
    /// Those that would have.
    pub best: Vec<String>,
}

impl Mistake {
    /// The record of a mistake, which has its own board.
    pub fn new(mistake: &crate::Mistake, notation: Notation) -> Self {
        Self {
            number: mistake.number,
            played: mistake.played.spell(mistake.board, notation).to_string(),
            best: spell_each(mistake.best.iter().copied(), mistake.board, notation),
        }
    }
}

/// Moves that lead to the same board as some others, and are no more.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Shortened {
    /// The new moves.
    pub moves: String,
    /// How many they are.
    pub length: usize,
    /// How many were given.
    pub original_length: usize,
    /// Where those lost moves, in order and not overlapping.
    pub stretches: Vec<Stretch>,
}

/// Some moves in a row, and a shorter way to the same board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Stretch {
    /// Its first move, counted from 1.
    pub first: usize,
    /// Its last move.
    pub last: usize,
    /// The shorter way. It is empty if the stretch ends where it began.
    pub better: String,
    /// Its own moves.
    pub played: String,
}

impl Shortened {
    /// The record of shortening moves from `board`.
    pub fn new(shortened: &crate::Shortened, board: impl AnyBoard, notation: Notation) -> Self {
        let stretch = |stretch: &crate::Stretch| Stretch {
            first: stretch.first,
            last: stretch.last,
            better: stretch.better.spell(stretch.board, notation).to_string(),
            played: stretch.played.spell(stretch.board, notation).to_string(),
        };
        Self {
            moves: shortened.path.spell(board, notation).to_string(),
            length: shortened.path.len(),
            original_length: shortened.original_length,
            stretches: shortened.stretches.iter().map(stretch).collect(),
        }
    }
}

/// The moves of a solve that bring some tiles home, and a short way to do the same.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Phase {
    /// The tiles, in the reading order of their homes.
    pub tiles: Vec<u8>,
    /// Its moves.
    pub played: String,
    /// See [`Phase::better`](crate::Phase::better).
    pub better: String,
}

impl Phase {
    /// The record of a phase, which has its own board.
    pub fn new(phase: &crate::Phase, notation: Notation) -> Self {
        Self {
            tiles: phase.tiles.clone(),
            played: phase.played.spell(phase.board, notation).to_string(),
            better: phase.better.spell(phase.board, notation).to_string(),
        }
    }
}

/// A path that finishes one outer row or column after another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct StagedSolution {
    /// The whole path, whose fields are serialised beside `stages`.
    #[serde(flatten)]
    pub path: Solution,
    /// The same path, stage by stage.
    pub stages: Vec<Stage>,
}

/// The moves that bring some tiles home. No later stage moves those tiles.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Stage {
    /// The tiles, in the reading order of their homes.
    pub tiles: Vec<u8>,
    /// The moves. There are none if the tiles were home already.
    pub moves: String,
}

impl StagedSolution {
    /// The record of a staged path from `board`.
    pub fn new(staged: &crate::StagedSolution, board: impl AnyBoard, notation: Notation) -> Self {
        let stage = |stage: &crate::Stage| Stage {
            tiles: stage.tiles.clone(),
            moves: stage.path.spell(stage.board, notation).to_string(),
        };
        let path = Solution::new(&staged.path, board, notation);
        Self { path, stages: staged.stages.iter().map(stage).collect() }
    }
}

/// A move on a game's board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Turn {
    /// Where the blank goes: `d`, `l`, `r` or `u`.
    pub direction: char,
    /// The tile to push.
    pub tile: u8,
    /// That tile's cell, counted from 0 in reading order.
    pub cell: usize,
}

impl Turn {
    /// The record of a turn.
    pub fn new(turn: crate::Turn) -> Self {
        Self { direction: turn.direction().letter(), tile: turn.tile(), cell: turn.cell() }
    }
}

/// What a [`Rewrite`](crate::Rewrite) gives.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Rewritten {
    /// The moves.
    pub moves: String,
    /// Their number, if each tile that slides is one.
    pub stm: usize,
    /// Their number, if sliding part of a row or column is one.
    pub mtm: usize,
}

/// Each of some moves that can be made on one board.
fn spell_each(
    moves: impl Iterator<Item = Move>,
    board: impl AnyBoard,
    notation: Notation,
) -> Vec<String> {
    moves.map(|slide| slide.spell(board, notation).to_string()).collect()
}
