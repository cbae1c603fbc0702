//! The commands and their help.

use clap::{Args, Parser};
use slidebase::Size;

use crate::{
    answer::Question,
    commands::{apply, check, judge, moves, review, scramble, shorten, show, stats, table, unrank},
    flags::{Boards, Json, Moves, Proofs, Puzzle, Query, Quick, Source, Work},
};

/// Shortest paths, hints and fair shuffles for sliding-tile puzzles, from 2x2 to 16x16
#[derive(Parser)]
#[command(
    name = "slidebase",
    version,
    defer = true,
    after_help = "Example:\n  slidebase solve 283104765 --goal snail\n\n\
    Exit codes: 0 when all was answered, 1 when check, judge --answers or table verify says no, 2 for any error."
)]
pub enum Command {
    /// Print a shortest path for each board
    #[command(after_help = "Example:\n  slidebase solve 283104765 --goal snail")]
    Solve(Solve),
    /// Print the fewest moves for each board
    #[command(after_help = "Example:\n  slidebase distance \"7 2 4/5 0 6/8 3 1\" 134802756")]
    Distance(Distance),
    /// Print a lower bound on the moves for each board, at once
    #[command(after_help = "Example:\n  slidebase bound \"15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2\"")]
    Bound(Bound),
    /// Say whether each board can reach the goal; needs no table
    #[command(
        after_help = "Example:\n  slidebase solvable \"1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0\""
    )]
    Solvable(Solvable),
    /// Print every first move of a shortest path
    #[command(after_help = "Example:\n  slidebase hint 23415x768 --moves labels")]
    Hint(Hint),
    /// Print the board after some moves; needs no table
    #[command(after_help = "Example:\n  slidebase apply standard ullu --size 5x5")]
    Apply(apply::Args),
    /// Replay someone's moves, and say whether they are optimal
    #[command(after_help = "Example:\n  slidebase check 123456078 rr")]
    Check(check::Args),
    /// Show which of someone's moves were wasted, and what was best
    #[command(after_help = "Example:\n  slidebase review 123456078 rudr")]
    Review(review::Args),
    /// Print fewer moves that lead to the same board; needs no table
    #[command(after_help = "Example:\n  slidebase shorten standard uldruldr --size 6x6")]
    Shorten(shorten::Args),
    /// Invert, transpose, simplify or convert moves; needs no board
    #[command(after_help = "Example:\n  slidebase moves ulrll --simplify --to tile")]
    Moves(moves::Args),
    /// Print fairly shuffled boards
    #[command(
        after_help = "Example:\n  slidebase scramble --size 3x3 -n 5 --distance 20..25 --seed 1"
    )]
    Scramble(scramble::Args),
    /// Draw a solution, in the terminal or as an animated SVG
    #[command(after_help = "Example:\n  slidebase show 283104765 --goal snail")]
    Show(show::Args),
    /// Print how many boards are at each distance, and the hardest
    #[command(after_help = "Example:\n  slidebase stats --size 3x3")]
    Stats(stats::Args),
    /// Print each board's Cantor rank among all n! boards
    #[command(after_help = "Example:\n  slidebase rank 1234567x8")]
    Rank(Rank),
    /// Print the boards that have these Cantor ranks
    #[command(after_help = "Example:\n  slidebase unrank 0 362879 --size 3x3")]
    Unrank(unrank::Args),
    /// Answer a contest problem's input in its format, or judge a contestant's output
    #[command(after_help = "Example:\n  echo 283104765 | slidebase judge p1379")]
    Judge(judge::Args),
    /// Build, list, inspect, verify, export and remove tables
    #[command(subcommand, after_help = "Example:\n  slidebase table list")]
    Table(table::Command),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  slidebase completions bash > slidebase.bash")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
pub struct Solve {
    /// Print every shortest path
    #[arg(long, conflicts_with_all = ["quick", "proofs"])]
    pub all: bool,
    /// Print how many shortest paths there are
    #[arg(long, conflicts_with_all = ["all", "quick", "proofs"])]
    pub count: bool,
    /// Finish one row or column after another, with a space between stages; implies --quick
    #[arg(long, conflicts_with_all = ["all", "count", "proofs"])]
    pub stages: bool,
    #[command(flatten)]
    pub quick: Quick,
    #[command(flatten)]
    pub moves: Moves,
    #[command(flatten)]
    pub query: Query,
    #[command(flatten)]
    pub proofs: Proofs,
}

impl Solve {
    pub fn question(&self) -> Question {
        if self.all {
            Question::AllPaths
        } else if self.count {
            Question::Count
        } else if self.stages {
            Question::Stages(self.quick.quick.unwrap_or_default())
        } else if let Some(effort) = self.quick.quick {
            Question::QuickPath(effort)
        } else if let Some(share) = self.proofs.shard {
            Question::Share { share, shows_stats: self.proofs.stats }
        } else if self.proofs.stats {
            Question::PathWithStats
        } else {
            Question::Path
        }
    }
}

#[derive(Args)]
pub struct Distance {
    #[command(flatten)]
    pub quick: Quick,
    #[command(flatten)]
    pub query: Query,
    #[command(flatten)]
    pub proofs: Proofs,
}

impl Distance {
    pub fn question(&self) -> Question {
        if let Some(effort) = self.quick.quick {
            Question::Bounds(effort)
        } else if let Some(share) = self.proofs.shard {
            Question::Share { share, shows_stats: self.proofs.stats }
        } else if self.proofs.stats {
            Question::DistanceWithStats
        } else {
            Question::Distance
        }
    }
}

#[derive(Args)]
pub struct Bound {
    #[command(flatten)]
    puzzle: Puzzle,
    #[command(flatten)]
    json: Json,
    #[command(flatten)]
    work: Work,
    #[command(flatten)]
    boards: Boards,
    #[command(flatten)]
    source: Source,
}

impl From<Bound> for Query {
    fn from(Bound { puzzle, json, work, boards, source }: Bound) -> Self {
        Self { puzzle, json, work, boards, source, ..Self::default() }
    }
}

#[derive(Args)]
pub struct Hint {
    /// It is only here to be refused with a reason.
    #[arg(long, hide = true, num_args = 0..=1, require_equals = true, default_missing_value = "")]
    pub quick: Option<String>,
    #[command(flatten)]
    pub moves: Moves,
    #[command(flatten)]
    pub query: Query,
}

#[derive(Args)]
pub struct Solvable {
    #[command(flatten)]
    puzzle: Puzzle,
    #[command(flatten)]
    json: Json,
    #[command(flatten)]
    work: Work,
    #[command(flatten)]
    boards: Boards,
}

impl From<Solvable> for Query {
    fn from(Solvable { puzzle, json, work, boards }: Solvable) -> Self {
        Self { puzzle, json, work, boards, ..Self::default() }
    }
}

#[derive(Args)]
pub struct Rank {
    /// Rows x columns, such as 3x4; not needed when a board shows it
    #[arg(long)]
    size: Option<Size>,
    #[command(flatten)]
    json: Json,
    #[command(flatten)]
    work: Work,
    #[command(flatten)]
    boards: Boards,
}

impl From<Rank> for Query {
    fn from(Rank { size, json, work, boards }: Rank) -> Self {
        Self { puzzle: Puzzle { goal: None, size }, json, work, boards, ..Self::default() }
    }
}
