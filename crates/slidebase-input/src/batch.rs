//! What the reader hands over.

use slidebase_core::{Board, InputError, limits::MAX_LINE_BYTES};

/// The most boards in a run: enough to be worth a task, and few enough to stay in the cache.
pub(crate) const RUN_BOARDS: usize = 4096;

/// The next thing in the input. Lines count from 1.
#[derive(Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the variants explain their fields")]
pub enum Item {
    /// Boards that follow one another.
    Boards(Run),
    /// Something in a board's place.
    Bad { line: u64, problem: Problem },
    /// A line that was skipped as a title.
    Title { line: u64 },
    /// Something wrong with the input as a whole. It is the last item.
    Fault { line: u64, problem: Problem },
}

/// One or more boards of one size.
#[derive(Debug, PartialEq, Eq)]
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
}

/// Why input could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages explain the variants")]
pub enum Problem {
    #[error(transparent)]
    Text(#[from] InputError),
    #[error("{} KiB of input with no board or line ending is over the limit", MAX_LINE_BYTES / 1024)]
    LongLine,
    #[error("no column is named {0:?}")]
    NoSuchColumn(String),
    #[error("this row ends before column {0}")]
    ShortRow(usize),
    #[error("found no board in that column")]
    NoBoards,
    #[error("a quoted cell starts here and does not end")]
    OpenQuote,
    #[error(
        "the first row is a board, but may well name the columns; say which with --header or --no-header"
    )]
    HeaderOrBoard,
}

impl Item {
    /// Appends a board, to the last run if it fits there.
    pub fn push_board(items: &mut Vec<Self>, line: u64, board: Result<Board, InputError>) {
        match (board, items.last_mut()) {
            (Err(error), _) => items.push(Self::Bad { line, problem: error.into() }),
            (Ok(board), Some(Self::Boards(run))) if run.has_room_for(board) => {
                (run.lines.len()..run.boards.len()).for_each(|at| run.lines.push(run.line(at)));
                run.boards.push(board);
                run.lines.push(line);
            }
            (Ok(board), _) => {
                items.push(Self::Boards(Run { boards: vec![board], lines: vec![line] }))
            }
        }
    }
}
