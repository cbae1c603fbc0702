//! The flags that several commands share. Plain comments describe the groups, since clap would take
//! a doc comment for the command's own.

use std::{ffi::OsString, num::NonZero, path::PathBuf, time::Duration};

use clap::Args;
use slidebase::{Effort, Goal, InputError, Metric, Notation, Share, Size};
use slidebase_input::Column;

#[derive(Args, Clone, Default)]
pub struct Boards {
    /// Boards, such as 283104765 or "1 2 3/4 5 0" [default: --input, or else standard input]
    #[arg(value_name = "BOARD", allow_negative_numbers = true)]
    pub boards: Vec<String>,
    /// Read boards from these files; - is standard input
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with = "boards", help_heading = "Input")]
    pub input: Vec<PathBuf>,
    /// The board's column or JSON key: a name, a number from 1, or a range such as 2-10
    #[arg(long, value_name = "C", conflicts_with = "boards", help_heading = "Input")]
    pub column: Option<Column>,
    /// Take each row's goal from this column
    #[arg(long, value_name = "C", conflicts_with_all = ["boards", "pairs"], help_heading = "Input")]
    pub goal_column: Option<Column>,
    /// Boards come in twos: a start, and then its goal
    #[arg(long, help_heading = "Input")]
    pub pairs: bool,
    /// The first row names the columns
    #[arg(long, conflicts_with_all = ["boards", "no_header"], help_heading = "Input")]
    pub header: bool,
    /// The first row is a board
    #[arg(long, conflicts_with = "boards", help_heading = "Input")]
    pub no_header: bool,
}

// A file of boards with someone's moves.
#[derive(Args, Clone, Default)]
pub struct Solves {
    /// Take every solve in this file; - is standard input. A line is a board with its rows marked and
    /// then its moves, or only moves, which need --size
    #[arg(long, value_name = "FILE", help_heading = "Input")]
    pub input: Option<PathBuf>,
    /// The moves' column or JSON key, if the file has those: a name, a number from 1, or a range such as 2-10
    #[arg(long, value_name = "C", requires = "input", help_heading = "Input")]
    pub answer_column: Option<Column>,
    /// The board's column [default: board]
    #[arg(long, value_name = "C", requires = "answer_column", help_heading = "Input")]
    pub column: Option<Column>,
    /// Start each line of output with this column's cell and a tab
    #[arg(long, value_name = "C", requires = "answer_column", help_heading = "Input")]
    pub id_column: Option<Column>,
    /// Take each row's goal from this column
    #[arg(long, value_name = "C", requires = "answer_column", help_heading = "Input")]
    pub goal_column: Option<Column>,
    /// The first row names the columns
    #[arg(long, requires = "answer_column", conflicts_with = "no_header", help_heading = "Input")]
    pub header: bool,
    /// The first row is a board
    #[arg(long, requires = "answer_column", help_heading = "Input")]
    pub no_header: bool,
}

#[derive(Args, Clone, Copy, Default)]
pub struct Puzzle {
    /// A board, which may have ? or identical tiles; or standard, snail, blank-first, rows, columns,
    /// fringe, split-fringe, square-fringe, split-square-fringe, diagonals or checkerboard [default: standard]
    #[arg(long, allow_hyphen_values = true)]
    pub goal: Option<Goal>,
    /// Rows x columns, such as 3x4; not needed when a board or the goal shows it
    #[arg(long)]
    pub size: Option<Size>,
}

#[derive(Args, Clone, Default)]
pub struct Moves {
    /// How moves are written: blank (uldr), tile (DRUL), labels (8,2,1,8), words (up left) or boards
    #[arg(long = "moves", value_name = "NOTATION", default_value = "blank")]
    notation: Notation,
    /// Four symbols for the directions, such as w,s,a,d or 0,1,2,3
    #[arg(long, value_name = "UP,DOWN,LEFT,RIGHT", allow_hyphen_values = true)]
    letters: Option<String>,
}

impl Moves {
    pub fn notation(&self) -> Result<Notation, InputError> {
        self.letters
            .as_deref()
            .map_or(Ok(self.notation), |letters| self.notation.with_letters(letters))
    }
}

// Which table is meant.
#[derive(Args, Clone, Copy, Default)]
pub struct Kind {
    /// What counts as a move: stm (one tile) or mtm (part of a row or column) [default: stm]
    #[arg(long)]
    pub metric: Option<Metric>,
    /// Use the smallest tables, for slower answers (stm only)
    #[arg(long, help_heading = "Tables")]
    pub compact: bool,
}

#[derive(Args, Clone, Default)]
pub struct Directory {
    /// The table directory [default: SLIDEBASE_TABLES, or else the user's cache directory]
    #[arg(long, value_name = "DIR", help_heading = "Tables")]
    pub tables: Option<PathBuf>,
}

// Where tables come from.
#[derive(Args, Clone, Default)]
pub struct Source {
    #[command(flatten)]
    pub kind: Kind,
    /// Use this table, plain or .xz; its size, goal and metric become the defaults
    #[arg(long, value_name = "FILE", conflicts_with = "compact", help_heading = "Tables")]
    pub table: Option<PathBuf>,
    #[command(flatten)]
    pub directory: Directory,
    /// Fail if a table is missing, and do not build it
    #[arg(long, help_heading = "Tables")]
    pub no_build: bool,
}

#[derive(Args, Clone, Copy, Default)]
pub struct Work {
    /// Use at most this many threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = threads)]
    pub threads: Option<NonZero<usize>>,
    /// Print only errors on standard error
    #[arg(long, short)]
    pub quiet: bool,
}

#[derive(Args, Clone, Copy, Default)]
pub struct Timeout {
    /// Give up on a board after searching for this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
}

#[derive(Args, Clone, Copy, Default)]
pub struct Quick {
    /// Answer at once with a short path, which may not be shortest; the effort is 1 to 9 [default: 4]
    #[arg(long, value_name = "EFFORT", num_args = 0..=1, require_equals = true, default_missing_value = "4")]
    pub quick: Option<Effort>,
}

// What a search for a shortest path may keep and report.
#[derive(Args, Clone, Default)]
#[group(id = "proofs", multiple = true, conflicts_with = "quick")]
pub struct Proofs {
    /// Keep the search's progress in this directory, and go on from what is there
    #[arg(long, value_name = "DIR", help_heading = "Long proofs")]
    pub checkpoint: Option<PathBuf>,
    /// Do only the K-th of N shares of the search, and print nothing
    #[arg(long, value_name = "K/N", requires = "checkpoint", help_heading = "Long proofs")]
    pub shard: Option<Share>,
    /// Give the nodes, the seconds, each round and the tables: in --json, or else on standard error
    #[arg(long, help_heading = "Long proofs")]
    pub stats: bool,
}

#[derive(Args, Clone, Copy, Default)]
pub struct Json {
    /// Print JSON, one value a line
    #[arg(long)]
    pub json: bool,
}

// What every question about a batch of boards takes.
#[derive(Args, Default)]
pub struct Query {
    #[command(flatten)]
    pub puzzle: Puzzle,
    #[command(flatten)]
    pub json: Json,
    #[command(flatten)]
    pub timeout: Timeout,
    #[command(flatten)]
    pub work: Work,
    #[command(flatten)]
    pub boards: Boards,
    #[command(flatten)]
    pub source: Source,
}

/// The number in `--quick 4`, which is read as a board. In `--quick 4 1 2 …` it is one of its tiles.
pub fn effort_without_equals(arguments: &[OsString]) -> Option<u8> {
    let flag = arguments.iter().position(|argument| argument == "--quick")?;
    let digit_at = |at: usize| {
        let text = arguments.get(at)?.to_str()?;
        if text.len() == 1 { text.parse::<u8>().ok() } else { None }
    };
    if digit_at(flag + 2).is_some() {
        return None;
    }
    digit_at(flag + 1).filter(|&effort| effort > 0)
}

/// More than any machine has cores, and few enough that a slip does not exhaust the system.
const MOST_THREADS: usize = 1024;

fn threads(text: &str) -> Result<NonZero<usize>, String> {
    match text.parse::<NonZero<usize>>() {
        Ok(count) if count.get() <= MOST_THREADS => Ok(count),
        _ => Err(format!("expected a number from 1 to {MOST_THREADS}")),
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("expected a number of seconds above 0")
}
