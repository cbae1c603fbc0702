//! A tablebase for sliding-tile puzzles, from 2x2 to 16x16, to any goal.
//!
//! ```
//! use slidebase::{Goal, Grid, Tablebase};
//!
//! let tablebase = Tablebase::new().for_goal(Goal::SNAIL);
//! let board: Grid = "283104765".parse()?;
//! assert_eq!(tablebase.distance(board)?, Some(4));
//! assert_eq!(tablebase.solve(board)?.expect("it is solvable").to_string(), "uldr");
//!
//! // Unsolvable is an answer, not an error.
//! assert_eq!(tablebase.solve("123456780".parse::<Grid>()?)?, None);
//! # Ok::<(), slidebase::Error>(())
//! ```
//!
//! Up to 12 cells a table has an entry for every board, so a distance is one read and a path is a walk
//! along parents. Above that, pattern tables guide a search, whose answer is still shortest.
//!
//! | To | Use |
//! |---|---|
//! | answer, judge or shuffle boards of any size | [`Tablebase`] |
//! | get a short path at once, where a shortest would take too long | [`Quick`] |
//! | grade a class's or a model's answers | [`Grader`] |
//! | shorten someone's moves, or solve row by row | [`Quick::shorten`], [`Quick::solve_in_stages`] |
//! | find the row of a solve that cost the most | [`Quick::phases`] |
//! | make levels, tests or a data set | [`Scramble`] |
//! | give a hint on every frame | [`Game`] |
//! | choose the goal, the metric or a table of your own | [`Request`] |
//! | choose where tables are kept; watch or cancel long work | [`Options`] |
//! | answer packed boards from one table, in the fewest nanoseconds | [`Solver`] |
//! | carry a table in the program, with no `std` and no allocator | [`Table`] |
//! | send an answer on, with serde | [`record`] |
//! | draw a solution, or export ground truth | [`draw`], [`export`] |
//!
//! [`AtomicFile`], [`Workers`], [`discard_unfinished`] and [`check_cpu_variable`] serve front ends such as
//! the command. Like all that the manual does not show, they may change in any release.
//!
//! # Features
//!
//! All are on by default. With none, the crate is `no_std`.
//!
//! - `std`: [`Tablebase`], [`Solver`], the generator and the table directory.
//! - `xz`: reading and writing `.xz` tables. It needs a C compiler.
//! - `bundled`: the 2x3 and 3x3 tables, which are otherwise built on first use.

// To read the code, start in `tablebase`. It puts each question to the `planner`, whose method runs in
// `tables` or in `search`, and comes to an `answer`.

#![cfg_attr(not(feature = "std"), no_std)]

pub use slidebase_core::{
    AnyBoard, Board, Contents, Direction, Goal, Grid, Hint, InputError, Layout, Letters, Metric,
    Move, Notation, Path, QueryError, Remedy, Size, Table, TableError, Verdict,
};

#[cfg(feature = "std")]
pub use {
    self::{
        error::{BuildRequest, Error},
        event::Event,
        game::{Game, Turn},
        options::{Options, check_cpu_variable},
        rewrite::Rewrite,
        scramble::{Level, Scramble, Shuffles, Wanted},
        search::{RoundStats, SearchStats, Share},
        solver::Solver,
        tablebase::{
            Census, Grade, Grader, Mistake, Phase, Quick, Reply, Request, Review, Shortened, Slip,
            Stage, StagedSolution, Step, Stretch, Summary, Tablebase,
        },
        tables::{
            files::{AtomicFile, discard_unfinished},
            store::{StoredTable, TableDir, TableFile},
        },
        threads::Workers,
    },
    slidebase_core::{Effort, Moves, Solution},
};

#[cfg(feature = "std")]
mod answer;
#[cfg(feature = "std")]
pub mod draw;
#[cfg(feature = "std")]
mod error;
#[cfg(feature = "std")]
mod event;
#[cfg(feature = "std")]
pub mod export;
#[cfg(feature = "std")]
mod game;
#[cfg(feature = "std")]
mod options;
#[cfg(feature = "std")]
mod planner;
#[cfg(feature = "std")]
pub mod record;
#[cfg(feature = "std")]
mod refusal;
#[cfg(feature = "std")]
mod rewrite;
#[cfg(feature = "std")]
mod scramble;
#[cfg(feature = "std")]
mod search;
#[cfg(feature = "std")]
mod segment;
#[cfg(feature = "std")]
mod shorten;
#[cfg(feature = "std")]
mod solver;
#[cfg(feature = "std")]
mod tablebase;
#[cfg(feature = "std")]
mod tables;
#[cfg(feature = "std")]
mod threads;
