//! Asking about boards, and printing the answers.

use std::{
    fmt::Display,
    io::{self, Write},
};

use slidebase::{AnyBoard, Effort, Error, Hint, Notation, Solution, Tablebase};

use crate::json::{Text, write_json};

const UNSOLVABLE: &[u8] = b"unsolvable\n";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Question {
    Path,
    AllPaths,
    Count,
    Distance,
    QuickPath(Effort),
    Bounds(Effort),
    Hint,
    Solvable,
    Rank,
}

/// A question, and how to print its answers.
#[derive(Clone, Copy)]
pub struct Asking {
    pub question: Question,
    pub notation: Notation,
    pub json: bool,
}

impl Asking {
    /// A line for each of some boards of one size.
    pub fn answer<B: AnyBoard>(
        self,
        tablebase: &Tablebase,
        boards: &[B],
    ) -> Result<Vec<u8>, Error> {
        let goal = if self.json { tablebase.goal_text(boards[0].size())? } else { String::new() };
        let each = if self.question == Question::Distance { 3 } else { 25 };
        let mut lines = Lines { asking: self, goal, out: Vec::with_capacity(each * boards.len()) };
        match self.question {
            Question::Distance => {
                let mut answers = boards.iter().zip(tablebase.distances(boards)?);
                answers.try_for_each(|(board, distance)| lines.distance(board, distance))?;
            }
            Question::Path => {
                let paths = tablebase.solutions(boards)?;
                boards
                    .iter()
                    .zip(&paths)
                    .try_for_each(|(board, path)| lines.path(board, path.as_ref()))?;
            }
            Question::QuickPath(effort) | Question::Bounds(effort) => {
                let mut answers = boards.iter().zip(tablebase.quick(effort).solutions(boards)?);
                answers.try_for_each(|(board, path)| lines.quick(board, path.as_ref()))?;
            }
            Question::Hint => {
                boards
                    .iter()
                    .zip(tablebase.hints(boards)?)
                    .try_for_each(|(board, hint)| lines.hint(board, hint))?;
            }
            Question::Solvable => {
                let mut answers = boards.iter().zip(tablebase.are_solvable(boards)?);
                answers.try_for_each(|(board, is_solvable)| lines.solvable(board, is_solvable))?;
            }
            Question::AllPaths => {
                boards.iter().try_for_each(|board| {
                    Ok::<_, Error>(lines.paths(board, &tablebase.all_solutions(*board)?)?)
                })?;
            }
            Question::Count => boards.iter().try_for_each(|board| lines.count(tablebase, board))?,
            Question::Rank => boards.iter().try_for_each(|board| lines.rank(board))?,
        }
        Ok(lines.out)
    }
}

struct Lines {
    asking: Asking,
    /// As JSON names it.
    goal: String,
    out: Vec<u8>,
}

impl Lines {
    #[inline]
    fn distance(&mut self, board: &impl AnyBoard, distance: Option<u32>) -> io::Result<()> {
        match distance {
            _ if self.asking.json => {
                write_json!(&mut self.out, "board": Text(board), "goal": self.goal, "distance": distance)
            }
            None => self.out.write_all(UNSOLVABLE),
            Some(moves @ 10..100) => {
                self.out.write_all(&[b'0' + moves as u8 / 10, b'0' + moves as u8 % 10, b'\n'])
            }
            Some(moves) => writeln!(self.out, "{moves}"),
        }
    }

    #[inline]
    fn path(&mut self, board: &impl AnyBoard, path: Option<&Solution>) -> io::Result<()> {
        let Asking { notation, json, .. } = self.asking;
        match path {
            _ if json => write_json!(
                &mut self.out, "board": Text(board), "goal": self.goal, "distance": path.map(Solution::len),
                "moves": path.map(|path| Text(path.spell(*board, notation))),
            ),
            None => self.out.write_all(UNSOLVABLE),
            Some(path) if notation == Notation::Blank => {
                path.append_letters(&mut self.out);
                self.out.write_all(b"\n")
            }
            Some(path) => writeln!(self.out, "{}", path.spell(*board, notation)),
        }
    }

    fn quick(&mut self, board: &impl AnyBoard, path: Option<&Solution>) -> io::Result<()> {
        let (Asking { question, notation, json }, out, goal) =
            (self.asking, &mut self.out, &self.goal);
        let (length, at_least, shortest) = (
            path.map(Solution::len),
            path.map(Solution::at_least),
            path.map(Solution::is_shortest),
        );
        match (matches!(question, Question::QuickPath(_)), length.zip(at_least)) {
            (true, _) if json => write_json!(
                out, "board": Text(board), "goal": goal, "length": length, "at_least": at_least, "shortest": shortest,
                "moves": path.map(|path| Text(path.spell(*board, notation))),
            ),
            (false, _) if json => write_json!(
                out, "board": Text(board), "goal": goal, "length": length, "at_least": at_least, "shortest": shortest,
            ),
            (true, _) => self.path(board, path),
            (false, Some((length, at_least))) if at_least < length => {
                writeln!(out, "{at_least}..{length}")
            }
            (false, _) => self.distance(board, length.map(|length| length as u32)),
        }
    }

    fn hint(&mut self, board: &impl AnyBoard, hint: Option<Hint>) -> io::Result<()> {
        let (notation, distance) = (self.asking.notation, hint.map(|hint| hint.distance()));
        let moves: Vec<_> = hint
            .iter()
            .flat_map(Hint::moves)
            .map(|best| Text(best.spell_on(*board, notation)))
            .collect();
        match self.asking.json {
            true => {
                write_json!(&mut self.out, "board": Text(board), "goal": self.goal, "distance": distance, "hints": moves)
            }
            false => self.words(distance.is_some(), &moves),
        }
    }

    fn paths(&mut self, board: &impl AnyBoard, paths: &[Solution]) -> io::Result<()> {
        let (notation, distance) = (self.asking.notation, paths.first().map(Solution::len));
        let spelt: Vec<_> = paths.iter().map(|path| Text(path.spell(*board, notation))).collect();
        match self.asking.json {
            true => {
                write_json!(&mut self.out, "board": Text(board), "goal": self.goal, "distance": distance, "paths": spelt)
            }
            false => self.words(distance.is_some(), &spelt),
        }
    }

    fn words(&mut self, is_solvable: bool, words: &[Text<impl Display>]) -> io::Result<()> {
        let between = if self.asking.notation == Notation::Words { ", " } else { " " };
        for (at, Text(word)) in words.iter().enumerate() {
            write!(self.out, "{}{word}", if at == 0 { "" } else { between })?;
        }
        self.out.write_all(if is_solvable { b"\n" } else { UNSOLVABLE })
    }

    fn count(&mut self, tablebase: &Tablebase, board: &impl AnyBoard) -> Result<(), Error> {
        let count = tablebase.count_solutions(*board)?;
        if !self.asking.json {
            return Ok(writeln!(self.out, "{count}")?);
        }
        let distance = tablebase.distance(*board)?;
        Ok(
            write_json!(&mut self.out, "board": Text(board), "goal": self.goal, "distance": distance, "count": count)?,
        )
    }

    fn solvable(&mut self, board: &impl AnyBoard, is_solvable: bool) -> io::Result<()> {
        match self.asking.json {
            true => write_json!(&mut self.out, "board": Text(board), "solvable": is_solvable),
            false => self.out.write_all(if is_solvable { b"solvable\n" } else { UNSOLVABLE }),
        }
    }

    fn rank<B: AnyBoard>(&mut self, board: &B) -> Result<(), Error> {
        let rank = B::pack(std::slice::from_ref(board))?[0].rank();
        Ok(match self.asking.json {
            true => write_json!(&mut self.out, "board": Text(board), "rank": rank),
            false => writeln!(self.out, "{rank}"),
        }?)
    }
}
