//! A progress file, as `docs/format.md` specifies it. Every later release must read version 1.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use slidebase_core::{puzzle::Puzzle, search::Steps};

use super::progress::Progress;
use crate::{Direction, Grid, search::job::Job, tables::files::check_origin};

const FIRST_LINE: &str = "slidebase progress 1\n";
const CHECKSUM_LABEL: &str = "crc32 ";
/// Stands for no steps: the start of a tree, or its end.
const NO_STEPS: &str = "-";
/// Far more than a file with a line for every piece of a search takes.
const MOST_BYTES: u64 = 256 << 20;

/// What a search is for. Progress means nothing for any other.
#[derive(Clone, Copy)]
pub struct Problem {
    pub board: Grid,
    pub puzzle: Puzzle,
}

/// Why a file is not used.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("it cannot be read ({0})")]
    Unreadable(#[from] io::Error),
    #[error("it is damaged")]
    Damaged,
    #[error("it is of a later version of slidebase")]
    LaterVersion,
    #[error("it is for another board, goal or metric")]
    OtherProblem,
}

impl Problem {
    /// The lines that name it in a file.
    fn lines(&self) -> String {
        let mut lines = format!("board {}\ngoal {}\n", self.board, self.puzzle.example());
        if !self.puzzle.is_one_board() {
            lines += &format!("classes {}\n", self.puzzle.classes());
        }
        lines + &format!("metric {}\n", self.puzzle.metric())
    }

    /// Its directory's name. Problems that shared one would only lose work, and 64 bits make that rare.
    pub(super) fn directory_name(&self) -> String {
        let mut bytes = self.lines().into_bytes();
        let forwards = crc32fast::hash(&bytes);
        bytes.reverse();
        let backwards = crc32fast::hash(&bytes);
        format!("{}-{forwards:08x}{backwards:08x}", self.board.size())
    }
}

pub(super) fn encode(problem: &Problem, progress: &Progress) -> String {
    let mut text = format!("{FIRST_LINE}{}", problem.lines());
    for Job { length, start, end } in progress.refuted.jobs() {
        text +=
            &format!("refuted {length} {} {}\n", spell(start), spell(end.unwrap_or(Steps::EMPTY)));
    }
    if let Some(path) = progress.best_path {
        text += &format!("path {}\n", spell(path));
    }
    if let Some(path) = progress.answer {
        text += &format!("answer {}\n", spell(path));
    }
    let checksum = checksum_line(&text);
    text + &checksum
}

pub(super) fn read(path: &Path, problem: &Problem) -> Result<Progress, Fault> {
    let file = File::open(path)?;
    check_origin(&file.metadata()?, path)?;
    let mut bytes = Vec::new();
    file.take(MOST_BYTES).read_to_end(&mut bytes)?;
    decode(str::from_utf8(&bytes).map_err(|_| Fault::Damaged)?, problem)
}

fn decode(text: &str, problem: &Problem) -> Result<Progress, Fault> {
    let (body, last_line) = text.split_at(text.rfind(CHECKSUM_LABEL).ok_or(Fault::Damaged)?);
    if last_line != checksum_line(body) {
        return Err(Fault::Damaged);
    }
    let body = body.strip_prefix(FIRST_LINE).ok_or(Fault::LaterVersion)?;
    let facts = body.strip_prefix(&problem.lines()).ok_or(Fault::OtherProblem)?;
    let mut progress = Progress::default();
    for line in facts.lines() {
        add_fact(line, problem, &mut progress).ok_or(Fault::Damaged)?;
    }
    Ok(progress)
}

/// It is `None` if the line is no fact. A path is believed only once it has been replayed.
fn add_fact(line: &str, problem: &Problem, progress: &mut Progress) -> Option<()> {
    let solves = |path: &Steps| problem.puzzle.is_solved_by(&problem.board, path.iter());
    let solving = |letters| parse_steps(letters).filter(solves);
    match line.split(' ').collect::<Vec<_>>()[..] {
        ["refuted", length, start, end] => {
            let length = length.parse::<u16>().ok()?.into();
            let end = Some(parse_steps(end)?).filter(|end| !end.is_empty());
            progress.refuted.add(Job { length, start: parse_steps(start)?, end });
        }
        ["path", letters] => progress.best_path = Some(solving(letters)?),
        ["answer", letters] => progress.answer = Some(solving(letters)?),
        _ => return None,
    }
    Some(())
}

fn checksum_line(body: &str) -> String {
    format!("{CHECKSUM_LABEL}{:08x}\n", crc32fast::hash(body.as_bytes()))
}

fn spell(steps: Steps) -> String {
    if steps.is_empty() { NO_STEPS.to_owned() } else { steps.to_string() }
}

fn parse_steps(letters: &str) -> Option<Steps> {
    if letters == NO_STEPS {
        return Some(Steps::EMPTY);
    }
    if letters.len() > <Steps>::CAPACITY {
        return None;
    }
    let direction = |letter| Direction::ALL.into_iter().find(|step| step.letter() == letter);
    letters.chars().map(direction).collect()
}

#[cfg(test)]
#[test]
fn steps_are_read_up_to_their_capacity_and_no_further() {
    let most = <Steps>::CAPACITY;
    let lengths = [most, most + 1, 100_000].map(|length| parse_steps(&"u".repeat(length)));
    assert_eq!(lengths.map(|steps| steps.map(|steps| steps.len())), [Some(most), None, None]);
}
