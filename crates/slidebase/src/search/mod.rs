//! Running the core's IDA* with threads and an allocator.
//!
//! A `hunt` is one round, shared among threads or paused on a budget. `pacer` gives each round of a
//! growing search the threads and the automaton that it is worth, and `respell` brings back the paths
//! that the automaton refused. A `draft` is a quick path, with as much of a proof as an effort buys.

mod automata;
mod draft;
mod hunt;
mod one_table;
mod pacer;
mod respell;

pub use draft::Draft;
pub use hunt::{Guidance, Hunt, Paths};
pub use one_table::OneTable;
pub use pacer::{Pacer, Progress, Searcher, all_paths};
