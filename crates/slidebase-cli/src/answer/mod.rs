//! Asks the library a question about some boards. `lines` prints the answers.

mod lines;

use slidebase::{AnyBoard, Effort, Error, Notation, Share, Tablebase};

use self::lines::Lines;
use crate::report;

/// Room for the line of a 3x3 distance, and for that of a 3x3 path. Those come by the million.
const DISTANCE_BYTES: usize = 3;
const PATH_BYTES: usize = 25;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Question {
    Path,
    Distance,
    /// A path, or a distance, with the work that it took.
    PathWithStats,
    DistanceWithStats,
    /// A share of the search for either, which has no answer.
    Share {
        share: Share,
        shows_stats: bool,
    },
    AllPaths,
    Count,
    QuickPath(Effort),
    /// A quick path that finishes one line after another.
    Stages(Effort),
    /// Both bounds of a quick path.
    Bounds(Effort),
    /// The tables' lower bound.
    LowerBound,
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
        let goal = if self.json { Some(tablebase.goal_text(boards[0].size())?) } else { None };
        let line_bytes =
            if self.question == Question::Distance { DISTANCE_BYTES } else { PATH_BYTES };
        let out = Vec::with_capacity(line_bytes * boards.len());
        let mut lines = Lines { notation: self.notation, json_goal: goal, out };
        match self.question {
            Question::Distance => {
                for (board, distance) in boards.iter().zip(tablebase.distances(boards)?) {
                    lines.distance(board, distance)?;
                }
            }
            Question::Path => {
                for (board, path) in boards.iter().zip(&tablebase.solutions(boards)?) {
                    lines.path(board, path.as_ref())?;
                }
            }
            Question::QuickPath(effort) => {
                for (board, path) in boards.iter().zip(tablebase.quick(effort).solutions(boards)?) {
                    lines.quick_path(board, path.as_ref())?;
                }
            }
            Question::Stages(effort) => {
                let quick = tablebase.quick(effort);
                for board in boards {
                    lines.stages(board, quick.solve_in_stages(*board)?.as_ref())?;
                }
            }
            Question::Bounds(effort) => {
                for (board, path) in boards.iter().zip(tablebase.quick(effort).solutions(boards)?) {
                    lines.bounds(board, path.as_ref())?;
                }
            }
            Question::LowerBound if self.json => {
                for board in boards {
                    let (bound, stats) = tablebase.bound_with_stats(*board)?;
                    lines.lower_bound_with_tables(board, bound, &stats.tables)?;
                }
            }
            Question::LowerBound => {
                for bound in tablebase.bounds(boards)? {
                    lines.number(bound)?;
                }
            }
            Question::Hint => {
                for (board, hint) in boards.iter().zip(tablebase.hints(boards)?) {
                    lines.hint(board, hint)?;
                }
            }
            Question::Solvable => {
                for (board, is_solvable) in boards.iter().zip(tablebase.are_solvable(boards)?) {
                    lines.solvable(board, is_solvable)?;
                }
            }
            Question::Rank => {
                for board in B::pack(boards)?.iter() {
                    lines.rank(board, board.rank())?;
                }
            }
            Question::AllPaths => {
                for board in boards {
                    lines.paths(board, &tablebase.all_solutions(*board)?)?;
                }
            }
            Question::Count => {
                for board in boards {
                    let count = tablebase.count_solutions(*board)?;
                    // Only JSON shows the distance, which may take a search of its own.
                    let distance = if self.json { tablebase.distance(*board)? } else { None };
                    lines.count(board, count, distance)?;
                }
            }
            Question::PathWithStats | Question::DistanceWithStats => {
                for board in boards {
                    let (path, stats) = tablebase.solve_with_stats(*board)?;
                    let shows_moves = self.question == Question::PathWithStats;
                    lines.answer_with_stats(board, path.as_ref(), shows_moves, &stats)?;
                }
            }
            Question::Share { share, shows_stats } => {
                for board in boards {
                    let stats = tablebase.search_share(*board, share)?;
                    if shows_stats {
                        report::stats(board, &stats);
                    }
                }
            }
        }
        Ok(lines.out)
    }
}
