//! What the reader hands over.

use serde_json::Value;
use slidebase::{Board, Goal, Grid, InputError, Remedy, Slip};
use slidebase_core::limits::{MAX_LINE_BYTES, MAX_ROW_BYTES, MAX_SKIPPED_BYTES, MAX_TITLES};

/// The most boards in a run: enough to be worth a task, and few enough to stay in the cache.
pub(crate) const RUN_BOARDS: usize = 4096;

/// The next thing in the input. Lines count from 1.
#[derive(Debug)]
#[expect(missing_docs, reason = "the variants explain their fields")]
pub enum Item {
    /// Packed boards that follow one another.
    Boards(Run),
    /// A board that cannot be packed, or has a goal or an answer of its own.
    Case(Box<Case>),
    /// Something in a board's place, with its row's id if that was asked for and is known.
    Bad { line: u64, id: Option<Value>, problem: Problem },
    /// Something that the user should know.
    Note { line: u64, note: Note },
    /// Something wrong with the input as a whole. It is the last item.
    Fault { line: u64, problem: Problem },
}

/// One or more boards of one size.
#[derive(Debug)]
pub struct Run {
    /// The boards.
    pub boards: Vec<Board>,
    /// The lines where the first few start. The rest follow, one a line.
    pub(crate) lines: Vec<u64>,
}

impl Run {
    /// The line where a board starts.
    pub fn line(&self, board: usize) -> u64 {
        let listed = board.min(self.lines.len() - 1);
        self.lines[listed] + (board - listed) as u64
    }

    fn has_room_for(&self, board: Board) -> bool {
        self.boards.len() < RUN_BOARDS && self.boards[0].size() == board.size()
    }

    fn push(&mut self, board: Board, line: u64) {
        // Only a line that breaks the sequence needs those before it listed.
        if line != self.line(self.boards.len()) {
            for unlisted in self.lines.len()..self.boards.len() {
                self.lines.push(self.line(unlisted));
            }
            self.lines.push(line);
        }
        self.boards.push(board);
    }
}

/// A board on its own.
#[derive(Debug)]
pub struct Case {
    /// The line where it starts.
    pub line: u64,
    /// The board.
    pub board: Grid,
    /// Its goal, if the input gives one.
    pub goal: Option<Goal>,
    /// Someone's answer for it, if those were asked for.
    pub answer: Option<Answer>,
    /// The value that names the answer, if those were asked for.
    pub id: Option<Value>,
}

/// Someone's answer for a board.
#[derive(Debug)]
pub enum Answer {
    /// A cell, or a JSON value as text.
    Text(String),
    /// JSON's `null`.
    Null,
}

/// A choice that the reader made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Note {
    /// A line of words was skipped.
    Title,
    /// This row, counted from 1, was a cell short, and the blank was put at its end.
    BlankAtEndOfRow(usize),
    /// The input is two boards of one size with no labels, which may have been meant as a start and a goal.
    TwoBoards,
    /// Some boards have a goal of their own, and this one has none.
    NoGoal,
    /// The words above the first board made it the goal of one with no label. They may be just a title.
    GoalFirst,
    /// Two columns have the name of one that is read.
    NamedTwice,
    /// A label, a name, an id or a reply has bytes that are not UTF-8, so that it may not be understood.
    NotUtf8,
}

/// Why input could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages explain the variants")]
pub enum Problem {
    #[error(transparent)]
    Text(#[from] InputError),
    #[error("in its goal, {0}")]
    InGoal(Box<Self>),
    #[error("this line is over the limit of {} KiB", MAX_LINE_BYTES / 1024)]
    LongLine,
    #[error("this row is over the limit of {} MiB", MAX_ROW_BYTES >> 20)]
    LongRow,
    #[error("this row is over the limit, and has not ended after {} MiB", MAX_SKIPPED_BYTES >> 20)]
    EndlessRow,
    #[error("{0:?} holds another board of the same tiles, which may be the goal")]
    SecondBoard(String),
    #[error("no column is named {0:?}, here or above")]
    NoSuchColumn(String),
    #[error(
        "no column is named {0:?} in the first {MAX_TITLES} lines, which is the limit for titles"
    )]
    NoSuchColumnUnderTitles(String),
    #[error(
        "found no board in that column under {MAX_TITLES} lines of words, which is the limit for titles"
    )]
    TooManyTitles,
    #[error("this object has no key {key:?}; it has {present}")]
    NoSuchKey { key: String, present: String },
    #[error("this is no JSON object, so it has no keys")]
    NotAnObject,
    #[error("this is not JSON: {0}")]
    Json(String),
    #[error("this row ends before column {0}")]
    ShortRow(usize),
    #[error(
        "this row has {cells} cells, but the header has {names}; a cell with a delimiter in it needs quotes"
    )]
    WideRow { cells: usize, names: usize },
    #[error(
        "the answer seems to go on in the next cell; a cell with a delimiter in it needs quotes"
    )]
    CutAnswer,
    #[error(
        "the chosen columns hold two boards; choose one as the board and the other as its goal"
    )]
    TwoBoards,
    #[error("found no board in that column")]
    NoBoards,
    #[error(
        "a quoted cell starts on this line, and is not closed at the end of a cell within the limit for a row"
    )]
    OpenQuote,
    #[error("the first row is a board, but may well name the columns; say which")]
    HeaderOrBoard,
    #[error("this line starts with no board whose rows are marked, and {cause}")]
    NoSolve { cause: String, remedy: Option<Remedy>, slip: Option<Slip> },
    #[error("this board has no moves after it on its line")]
    NoMoves,
    #[error("this board has no goal after it")]
    NoGoal,
    #[error("this gives a goal for the rows below it")]
    GoalAboveSheet,
    #[error("the first goal came before its board, and this board has none")]
    GoalForAll,
    #[error("this goal has no board beside it that is still unanswered")]
    NoStart,
}

impl Problem {
    pub(crate) fn in_goal(problem: impl Into<Self>) -> Self {
        Self::InGoal(Box::new(problem.into()))
    }
}

impl Item {
    /// Something in a board's place, which has no id.
    pub fn bad(line: u64, problem: impl Into<Problem>) -> Self {
        Self::Bad { line, id: None, problem: problem.into() }
    }

    /// Appends a board, to the last run if it fits there.
    pub fn push_board(items: &mut Vec<Self>, line: u64, board: Grid, goal: Option<Goal>) {
        let (Ok(packed), None) = (Board::try_from(board), goal) else {
            return items.push(Self::Case(Box::new(Case {
                line,
                board,
                goal,
                answer: None,
                id: None,
            })));
        };
        match items.last_mut() {
            Some(Self::Boards(run)) if run.has_room_for(packed) => run.push(packed, line),
            _ => items.push(Self::Boards(Run { boards: vec![packed], lines: vec![line] })),
        }
    }
}
