//! The search for shortest paths: IDA*, on the core's rounds, with threads and a heap.
//!
//! From the bottom up:
//!
//! - a `job` is a stretch of one round's tree, as plain data;
//! - `explore` works through jobs, on one thread or several, and returns what is left if it is paused;
//! - a `proof` is the driver: the round that a board has come to, and the jobs that are left of it;
//! - `scheduler` picks the `resources` that a round of some size is worth: its threads and its automaton;
//! - `tableless` has the bounds that need no table, for a goal of either kind;
//! - `best_path` is a quick path, with as much of a proof as an effort buys, and `estimate` spends efforts on it;
//! - `tiered` runs a proof to its end, and turns to stronger tables as its nodes mount. It can
//!   keep a `checkpoint` on disk, for the whole search or for a `share` of it, whose jobs come from `deal`.

mod automata;
mod best_path;
mod checkpoint;
mod deadline;
mod deal;
mod estimate;
mod explore;
mod heuristic;
mod job;
mod proof;
mod resources;
mod respell;
mod scheduler;
mod share;
mod stats;
mod symmetry;
mod tableless;
mod task;
mod tiered;

pub use best_path::{BestPath, Proved};
pub use deadline::TimeLimit;
pub use estimate::Estimate;
pub use share::Share;
pub use stats::{RoundStats, SearchStats};
pub use tableless::Tableless;
pub use tiered::TieredSearch;
