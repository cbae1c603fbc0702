//! Judging someone's answer.

use slidebase_core::notation::{Replay, says, verdict_on_path};

use super::{Slip, Tablebase};
use crate::{
    AnyBoard, Effort, Error, Grid, Notation, Solution, Verdict,
    planner::{Question, plan},
    refusal::Refusal,
};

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
    finds_distance: bool,
    is_for_summary: bool,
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

impl<'a> Reply<'a> {
    /// No reply where prose was expected, as a failed call to a model leaves. It claims nothing.
    pub const MISSING: Self = Self::Prose { text: "", found: None };

    /// A longer text, with the matches of a pattern in it. Each is a list of groups, of which the first is
    /// the whole match, and those that took no part are `None`.
    ///
    /// Empty matches do not count. The answer is the first group that took part in the last match, or the
    /// whole of that match if the pattern has no group.
    pub fn from_matches(
        text: &'a str,
        matches: impl IntoIterator<Item = Vec<Option<&'a str>>>,
    ) -> Self {
        let has_text =
            |groups: &Vec<Option<&str>>| !matches!(groups[..], [] | [None | Some(""), ..]);
        let groups = matches.into_iter().filter(has_text).last().unwrap_or_default();
        let has_groups = groups.len() > 1;
        Self::Prose { text, found: groups.into_iter().skip(has_groups.into()).flatten().next() }
    }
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
    /// The fewest moves that the board may need. An unsolvable board has no bounds, and nor has one with a
    /// wrong answer, unless the grader is to [find its distance](Grader::find_distance).
    pub at_least: Option<u64>,
    /// The length of a path that is known, wherever there is an `at_least`.
    pub at_most: Option<u64>,
    /// For wrong moves, another way to take them under which they would reach the goal.
    pub slip: Option<Slip>,
    /// For wrong moves, the board after the last legal one.
    pub reached: Option<Grid>,
    /// The fewest moves that the board reached may still need. It is known if the grader is to
    /// [find distances](Grader::find_distance), and that board is solvable.
    pub left_at_least: Option<u64>,
    /// The length of a path from the board reached, wherever there is a `left_at_least`.
    pub left_at_most: Option<u64>,
}

impl Grade {
    fn new(verdict: Verdict) -> Self {
        Self {
            verdict,
            passes: verdict.is_accepted(),
            length: None,
            at_least: None,
            at_most: None,
            slip: None,
            reached: None,
            left_at_least: None,
            left_at_most: None,
        }
    }

    /// The fewest moves for the board, if its bounds meet.
    pub fn distance(&self) -> Option<u64> {
        self.at_least.filter(|_| self.at_least == self.at_most)
    }
}

impl Tablebase {
    /// Judges someone's answer for `board`: moves in a notation, or `unsolvable` in any judge's words.
    /// Directions may be letters, words or arrows, in a list of any usual kind.
    ///
    /// Only moves that reach the goal need a table. They are [`Verdict::Unproved`] if no proof is found.
    pub fn check(
        &self,
        board: impl AnyBoard,
        moves: &str,
        notation: Notation,
    ) -> Result<Verdict, Error> {
        Ok(self.grader(notation).grade(board, Reply::Answer(moves))?.verdict)
    }

    /// The same tables and settings, for grading answers whose moves are in this notation.
    pub fn grader(&self, notation: Notation) -> Grader {
        Grader {
            tablebase: self.clone(),
            notation,
            effort: None,
            requires_optimal: false,
            finds_distance: false,
            is_for_summary: false,
            unsolvable_answers: Vec::new(),
        }
    }
}

impl Grader {
    /// Compares answers with a quick path of this effort, and proves nothing that takes long.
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

    /// Gives a wrong answer's grade the bounds of its board and of the one that it reached, for partial credit.
    /// That is not worth a long search, so above 16 cells, and with [`Grader::quick`], they may not meet.
    #[must_use]
    pub fn find_distance(self, finds_distance: bool) -> Self {
        Self { finds_distance, ..self }
    }

    /// Starts no long proof, as suits a [`Summary`](crate::Summary) of many answers: above 16 cells it
    /// compares them with the default quick path. [`Grader::require_optimal`] still gets its proofs.
    #[must_use]
    pub fn for_summary(self, is_for_summary: bool) -> Self {
        Self { is_for_summary, ..self }
    }

    /// Adds words that claim that a board is unsolvable. Case, quotes and a full stop do not matter.
    #[must_use]
    pub fn unsolvable_answer(mut self, words: impl Into<String>) -> Self {
        self.unsolvable_answers.push(words.into());
        self
    }

    /// [`Grader::unsolvable_answer`] for each of some texts.
    #[must_use]
    pub fn unsolvable_answers(self, texts: impl IntoIterator<Item = impl Into<String>>) -> Self {
        texts.into_iter().fold(self, Self::unsolvable_answer)
    }

    /// Grades one reply for `board`.
    pub fn grade(&self, board: impl AnyBoard, reply: Reply<'_>) -> Result<Grade, Error> {
        let board = board.into();
        let Some(answer) = self.answer_in(board, reply) else {
            return self.grade_without_path(board, Verdict::Unreadable);
        };
        match self.tablebase.replay(&board, answer, self.notation)? {
            Replay::Arrived(length) => self.grade_path(board, length),
            Replay::Decided(verdict) => self.grade_wrong_moves(board, answer, verdict),
        }
    }

    /// [`Grader::grade`] for each board and its own reply, on every core.
    pub fn grades<B: AnyBoard>(
        &self,
        boards: &[B],
        replies: &[Reply<'_>],
    ) -> Result<Vec<Grade>, Error> {
        if boards.len() != replies.len() {
            return Err(Refusal::Unpaired { boards: boards.len(), moves: replies.len() }.into());
        }
        let pairs: Vec<_> = boards.iter().zip(replies).collect();
        self.tablebase.options.workers().map(&pairs, |&(&board, &reply)| self.grade(board, reply))
    }

    /// Grades moves that do not reach the goal, or a claim that none do.
    fn grade_wrong_moves(
        &self,
        board: Grid,
        answer: &str,
        verdict: Verdict,
    ) -> Result<Grade, Error> {
        let grade = self.grade_without_path(board, verdict)?;
        let Some(length) = self.tablebase.count_moves(board, answer, self.notation)? else {
            return Ok(grade);
        };
        let slip = self.tablebase.slip(board, answer, self.notation);
        let mut reached = board;
        // The verdict already tells of an illegal move.
        self.tablebase.replayer(self.notation).play(&mut reached, answer, drop).ok();
        let rest = self.path_for_partial_credit(reached)?;
        Ok(Grade {
            length: Some(length),
            slip: slip.filter(|slip| !matches!(slip, Slip::SizeOfLegalMoves(_))),
            reached: Some(reached),
            left_at_least: rest.as_ref().map(|rest| rest.at_least() as u64),
            left_at_most: rest.as_ref().map(|rest| rest.len() as u64),
            ..grade
        })
    }

    /// Grades so many moves, which reach the goal.
    fn grade_path(&self, board: Grid, length: u64) -> Result<Grade, Error> {
        let question = match self.effort {
            Some(effort) => Question::Quick(effort),
            None if self.is_for_summary && !self.requires_optimal => Question::Overview,
            None => Question::Distance,
        };
        let puzzle = self.tablebase.puzzle_at(board.size())?;
        let tables = self.tablebase.tables(&puzzle);
        let answer = self.tablebase.run(&puzzle, board, question, plan(tables, question, 1)?)?;
        let at_least = answer.best.at_least() as u64;
        let at_most = length.min(answer.best.len() as u64);
        if length < at_least {
            return Err(tables.wrong_entries(&answer.work.tables));
        }
        if at_least < at_most && self.requires_optimal && self.effort.is_none() {
            return Err(answer.into_error());
        }
        let verdict = verdict_on_path(length - at_most, length - at_least);
        Ok(Grade {
            passes: !self.requires_optimal || verdict == Verdict::Optimal,
            length: Some(length),
            at_least: Some(at_least),
            at_most: Some(at_most),
            ..Grade::new(verdict)
        })
    }

    /// The grade for a verdict that does not depend on the distance.
    fn grade_without_path(&self, board: Grid, verdict: Verdict) -> Result<Grade, Error> {
        let best = self.path_for_partial_credit(board)?;
        Ok(Grade {
            at_least: best.as_ref().map(|best| best.at_least() as u64),
            at_most: best.as_ref().map(|best| best.len() as u64),
            ..Grade::new(verdict)
        })
    }

    fn path_for_partial_credit(&self, board: Grid) -> Result<Option<Solution>, Error> {
        if !self.finds_distance {
            return Ok(None);
        }
        let question = self.effort.map_or(Question::PartialCredit, Question::Quick);
        match self.tablebase.answer(board, question) {
            // The verdict did not need this table, so it stands without it.
            Err(Error::Missing { .. }) => Ok(None),
            outcome => Ok(outcome?.map(|answer| answer.best)),
        }
    }

    /// The text to check, or `None` if the reply is unreadable.
    fn answer_in<'a>(&self, board: Grid, reply: Reply<'a>) -> Option<&'a str> {
        let is_claim = |answer| self.unsolvable_answers.iter().any(|words| says(answer, words));
        // Signs alone, as in `<answer>...</answer>`, are no answer of no moves.
        let is_readable = |answer: &str| {
            let moves = self.tablebase.count_moves(board, answer, self.notation);
            moves.is_ok_and(|moves| moves != Some(0) || matches!(answer.trim(), "" | "[]"))
        };
        match reply {
            Reply::NoPath => Some(NO_PATH),
            Reply::Answer(answer) | Reply::Prose { found: Some(answer), .. }
                if is_claim(answer) =>
            {
                Some(NO_PATH)
            }
            Reply::Answer(answer) => Some(answer),
            Reply::Prose { found, .. } => found.filter(|&answer| is_readable(answer)),
        }
    }
}
