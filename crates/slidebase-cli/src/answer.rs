//! Asking about boards, and printing the answers.

use std::{fmt::Display, io::Write};

use slidebase::{Board, Error, Hint, Notation, Path, Solver};
use slidebase_core::limits::MAX_STEPS;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Question {
    Path,
    AllPaths,
    Count,
    Distance,
    Hint,
    Solvable,
    Rank,
}

impl Question {
    pub fn needs_table(self) -> bool {
        !matches!(self, Self::Solvable | Self::Rank)
    }
}

/// A question, and how to print its answers.
#[derive(Clone, Copy)]
pub struct Asking {
    pub question: Question,
    pub notation: Notation,
    pub json: bool,
    pub goal: Board,
}

impl Asking {
    /// Appends a line for each board. There may be no solver if none of the boards needs one.
    pub fn answer(
        &self,
        solver: Option<&Solver>,
        boards: &[Board],
        out: &mut Vec<u8>,
    ) -> Result<(), Error> {
        match self.question {
            Question::Distance => {
                out.reserve(3 * boards.len());
                for (&board, distance) in
                    boards.iter().zip(ask_all(solver, boards, Solver::distance, Solver::distances)?)
                {
                    self.distance(board, distance, out)?;
                }
            }
            Question::Path => {
                out.reserve(25 * boards.len());
                for (&board, path) in
                    boards.iter().zip(&ask_all(solver, boards, Solver::solve, Solver::solutions)?)
                {
                    self.path(board, path.as_ref(), out)?;
                }
            }
            _ => boards.iter().try_for_each(|&board| self.answer_one(solver, board, out))?,
        }
        Ok(())
    }

    fn answer_one(
        &self,
        solver: Option<&Solver>,
        board: Board,
        out: &mut Vec<u8>,
    ) -> Result<(), Error> {
        match (self.question, self.json) {
            (Question::Rank, true) => {
                writeln!(out, r#"{{"board":"{board}","rank":{}}}"#, board.rank())?
            }
            (Question::Rank, false) => writeln!(out, "{}", board.rank())?,
            (Question::Solvable, true) => {
                writeln!(out, r#"{{"board":"{board}","solvable":{}}}"#, board.can_reach(self.goal))?
            }
            (Question::Solvable, false) => {
                out.extend(if board.can_reach(self.goal) { b"solvable\n" } else { UNSOLVABLE })
            }
            (Question::Count, json) => {
                let count = ask(solver, board, Solver::count_paths)?;
                if json {
                    write_json(
                        out,
                        board,
                        self.goal,
                        ask(solver, board, Solver::distance)?,
                        format_args!(r#","count":{count}"#),
                    )?;
                } else {
                    writeln!(out, "{count}")?;
                }
            }
            (Question::Hint, _) => {
                let hint = ask(solver, board, Solver::hint)?;
                let moves =
                    hint.iter().flat_map(Hint::moves).map(|best| best.spell(board, self.notation));
                self.list(board, hint.map(|hint| hint.distance()), "hints", moves, out)?;
            }
            _ => {
                let paths = ask(solver, board, Solver::all_paths)?;
                let spelt = paths.iter().map(|path| path.spell(board, self.notation));
                self.list(board, paths.first().map(|path| path.len() as u32), "paths", spelt, out)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn distance(
        &self,
        board: Board,
        distance: Option<u32>,
        out: &mut Vec<u8>,
    ) -> std::io::Result<()> {
        match distance {
            _ if self.json => write_json(out, board, self.goal, distance, "")?,
            None => out.extend_from_slice(UNSOLVABLE),
            Some(distance @ 10..100) => out.extend_from_slice(&[
                b'0' + distance as u8 / 10,
                b'0' + distance as u8 % 10,
                b'\n',
            ]),
            Some(distance) => writeln!(out, "{distance}")?,
        }
        Ok(())
    }

    #[inline]
    fn path(&self, board: Board, path: Option<&Path>, out: &mut Vec<u8>) -> std::io::Result<()> {
        match (path, self.json) {
            (None, true) => write_json(out, board, self.goal, None, r#","moves":null"#)?,
            (None, false) => out.extend_from_slice(UNSOLVABLE),
            (Some(path), true) => {
                let moves = path.spell(board, self.notation);
                write_json(
                    out,
                    board,
                    self.goal,
                    Some(path.len() as u32),
                    format_args!(r#","moves":"{moves}""#),
                )?;
            }
            (Some(path), false) if self.notation == Notation::Blank => {
                out.extend_from_slice(path.letters(&mut [0; MAX_STEPS]));
                out.push(b'\n');
            }
            (Some(path), false) => writeln!(out, "{}", path.spell(board, self.notation))?,
        }
        Ok(())
    }

    fn list(
        &self,
        board: Board,
        distance: Option<u32>,
        key: &str,
        items: impl Iterator<Item = impl Display>,
        out: &mut Vec<u8>,
    ) -> std::io::Result<()> {
        let quote = if self.json { "\"" } else { "" };
        let items: Vec<_> = items.map(|item| format!("{quote}{item}{quote}")).collect();
        match distance {
            _ if self.json => write_json(
                out,
                board,
                self.goal,
                distance,
                format_args!(r#","{key}":[{}]"#, items.join(",")),
            ),
            None => out.write_all(UNSOLVABLE),
            Some(_) => writeln!(out, "{}", items.join(" ")),
        }
    }
}

const UNSOLVABLE: &[u8] = b"unsolvable\n";

/// The empty answer is the one for an unsolvable board.
fn ask<T: Default>(
    solver: Option<&Solver>,
    board: Board,
    one: fn(&Solver, Board) -> Result<T, Error>,
) -> Result<T, Error> {
    solver.map_or(Ok(T::default()), |solver| one(solver, board))
}

type Batch<T> = fn(&Solver, &[Board]) -> Result<Vec<T>, Error>;

fn ask_all<T: Default>(
    solver: Option<&Solver>,
    boards: &[Board],
    one: fn(&Solver, Board) -> Result<T, Error>,
    all: Batch<T>,
) -> Result<Vec<T>, Error> {
    match solver {
        Some(solver) if boards.len() > 1 => all(solver, boards),
        _ => boards.iter().map(|&board| ask(solver, board, one)).collect(),
    }
}

/// Boards and moves are made of digits, letters, spaces, `/` and `,`, so they need no escaping.
pub fn write_json(
    out: &mut Vec<u8>,
    board: Board,
    goal: Board,
    distance: Option<u32>,
    rest: impl Display,
) -> std::io::Result<()> {
    let distance = serde_json::Value::from(distance);
    writeln!(out, r#"{{"board":"{board}","goal":"{goal}","distance":{distance}{rest}}}"#)
}

/// The line that stands in for a board that has no answer.
pub fn error_line(json: bool, line: u64, error: &dyn Display) -> String {
    if json {
        format!("{}\n", serde_json::json!({ "line": line, "error": error.to_string() }))
    } else {
        "error\n".to_owned()
    }
}
