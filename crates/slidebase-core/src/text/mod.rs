//! Reading boards as people write them, by the rules of `docs/reading.md`, with no allocator.
//!
//! 1. `scanner` cuts text into *pieces*: lines, items of lists, labels, prose and comments.
//! 2. `cells` turns a piece into a `draft`: rows of cells that are not checked yet.
//! 3. `grouper` decides which drafts are boards, rows of a grid, sides or counts.
//! 4. `check` finds a finished draft's blank and size, or says why it is no board, and `heading`
//!    adds what its label says.

mod cells;
mod chars;
mod check;
mod draft;
mod grouper;
mod heading;
mod label;
mod parse;
mod prose;
mod scanner;

pub use chars::{is_line_end, plain_char, without_comment};
pub use grouper::{Event, Expected, Grouper};
pub use label::Role;
pub use parse::read_one;
pub use prose::is_prose;
pub use scanner::Scanner;
