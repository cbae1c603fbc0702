//! Grading many people's answers by one set of rules.

use slidebase_core::notation::{refuse_undecoded, says};

use super::{Tablebase, judge::Proof};
use crate::{AnyBoard, Effort, Error, Grid, Notation, Verdict};

/// The claim that every check understands.
const NO_PATH: &str = "unsolvable";

/// Grades answers by one set of rules, from [`Tablebase::grader`]. It needs no pattern engine: the
/// caller finds the moves in a longer reply, and says what it found.
///
/// ```
/// use slidebase::{Grid, Notation, Reply, Tablebase, Verdict};
///
/// let grader = Tablebase::new().grader(Notation::Blank).unsolvable_answer("I give up");
/// let board: Grid = "123456078".parse()?;
/// assert_eq!(grader.grade(board, Reply::Answer("right, right"))?.verdict, Verdict::Optimal);
/// assert_eq!(grader.grade(board, Reply::Answer("I give up."))?.verdict, Verdict::Unsolved);
///
/// let text = "Let me think. ANSWER: perhaps";
/// let found = text.split_once("ANSWER:").map(|(_, after)| after);
/// assert_eq!(grader.grade(board, Reply::Prose { text, found })?.verdict, Verdict::Unreadable);
/// # Ok::<(), slidebase::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Grader {
    tablebase: Tablebase,
    notation: Notation,
    effort: Option<Effort>,
    requires_optimal: bool,
    unsolvable_answers: Vec<String>,
}

/// What someone handed in for a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reply<'a> {
    /// Moves, or a claim that there is no path. Anything else is an error.
    Answer(&'a str),
    /// A longer text. If no answer was found in it, or that is not moves, it is [`Verdict::Unreadable`].
    Prose {
        /// The whole text.
        text: &'a str,
        /// The part of it that should be the answer.
        found: Option<&'a str>,
    },
    /// A claim that there is no path, made without words, as by JSON's `null`.
    NoPath,
}

/// The result of grading one reply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grade {
    /// What the reply amounts to.
    pub verdict: Verdict,
    /// Whether the grader's rules accept it.
    pub passes: bool,
    /// The number of its moves, legal or not, unless it is unreadable or claims that there is no path.
    pub length: Option<u64>,
}

/// What is known of a board's distance from the goal, from [`Grader::distance`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum KnownDistance {
    /// The fewest moves, or `None` if the board is unsolvable.
    Exact(Option<u64>),
    /// Bounds, where the distance was not searched for or not proved.
    Between {
        /// The fewest moves that the board may need.
        at_least: u64,
        /// The length of a path that is known.
        at_most: u64,
    },
    /// The distance was not searched for, and the board has no quick path: it is unsolvable, or the
    /// table for one is not to be had.
    Unknown,
}

impl Tablebase {
    /// The same tables and settings, for grading answers whose moves are in this notation.
    pub fn grader(&self, notation: Notation) -> Grader {
        Grader {
            tablebase: self.clone(),
            notation,
            effort: None,
            requires_optimal: false,
            unsolvable_answers: Vec::new(),
        }
    }
}

impl Grader {
    /// Compares answers with a quick path of this effort, as [`Quick::check`](crate::Quick::check) does.
    #[must_use]
    pub fn quick(self, effort: impl Into<Option<Effort>>) -> Self {
        Self { effort: effort.into(), ..self }
    }

    /// Passes only answers that are proved shortest. Without [`Grader::quick`], one for which there
    /// is no proof either way is the search's error, such as [`Error::TooHard`].
    #[must_use]
    pub fn require_optimal(self, requires_optimal: bool) -> Self {
        Self { requires_optimal, ..self }
    }

    /// Adds words that claim that a board is unsolvable. Case, quotes and a full stop do not matter.
    #[must_use]
    pub fn unsolvable_answer(mut self, words: impl Into<String>) -> Self {
        self.unsolvable_answers.push(words.into());
        self
    }

    /// Grades one reply for `board`.
    pub fn grade(&self, board: impl AnyBoard, reply: Reply<'_>) -> Result<Grade, Error> {
        let board = board.into();
        let Some(answer) = self.answer_in(board, reply)? else {
            return Ok(Grade { verdict: Verdict::Unreadable, passes: false, length: None });
        };
        let proof = if self.requires_optimal { Proof::Required } else { Proof::Optional };
        let verdict = match self.effort {
            Some(effort) => self.tablebase.quick(effort).check(board, answer, self.notation)?,
            None => self.tablebase.check_with(board, answer, self.notation, proof)?,
        };
        let length = self.tablebase.count_moves(board, answer, self.notation)?;
        let passes =
            if self.requires_optimal { verdict == Verdict::Optimal } else { verdict.is_accepted() };
        Ok(Grade { verdict, passes, length })
    }

    /// The distance of the board that got this grade, for partial credit. A wrong answer is not worth
    /// a long search, so above 16 cells, and with [`Grader::quick`], it gets bounds.
    pub fn distance(&self, board: impl AnyBoard, grade: Grade) -> Result<KnownDistance, Error> {
        if let Some(distance) = shown_by(grade.verdict, grade.length) {
            return Ok(distance);
        }
        if self.effort.is_none() && board.size().fits_board() {
            return Ok(KnownDistance::Exact(self.tablebase.distance(board)?.map(u64::from)));
        }
        match self.tablebase.quick(self.effort.unwrap_or(Effort::LEAST)).solve(board) {
            Ok(Some(path)) => Ok(KnownDistance::Between {
                at_least: path.at_least() as u64,
                at_most: path.len() as u64,
            }),
            // The verdict did not need this path, so it stands without it.
            Ok(None) | Err(Error::Missing { .. } | Error::Unsupported { .. }) => {
                Ok(KnownDistance::Unknown)
            }
            Err(error) => Err(error),
        }
    }

    /// The text to check, or `None` if the reply is unreadable.
    fn answer_in<'a>(&self, board: Grid, reply: Reply<'a>) -> Result<Option<&'a str>, Error> {
        let is_claim = |answer| self.unsolvable_answers.iter().any(|words| says(answer, words));
        match reply {
            Reply::NoPath => Ok(Some(NO_PATH)),
            Reply::Answer(answer) | Reply::Prose { found: Some(answer), .. }
                if is_claim(answer) =>
            {
                Ok(Some(NO_PATH))
            }
            Reply::Answer(answer) => Ok(Some(answer)),
            Reply::Prose { text, found } => {
                // Bytes of another encoding may hide an answer, which is no fault of its author.
                refuse_undecoded(found.unwrap_or(text))?;
                let is_readable =
                    |answer| self.tablebase.count_moves(board, answer, self.notation).is_ok();
                Ok(found.filter(|&answer| is_readable(answer)))
            }
        }
    }
}

/// The distance as far as a right answer of this length shows it.
fn shown_by(verdict: Verdict, length: Option<u64>) -> Option<KnownDistance> {
    match verdict {
        Verdict::Optimal => Some(KnownDistance::Exact(length)),
        Verdict::Solves { extra, .. } => Some(KnownDistance::Exact(Some(length? - extra))),
        Verdict::Unproved { least_extra, most_extra, .. } => Some(KnownDistance::Between {
            at_least: length? - most_extra,
            at_most: length? - least_extra,
        }),
        _ => None,
    }
}
