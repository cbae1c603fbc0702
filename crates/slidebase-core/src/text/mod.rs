//! Reading boards as people write them, by the rules of `docs/reading.md`, with no allocator.
//!
//! `reader` passes the text through these stages. Each returns plain values to it.
//!
//! 1. `title` says whether a whole line is only words.
//! 2. `scanner` cuts any other text into *pieces*: lines, items of lists, labels and comments.
//! 3. `cells` turns a piece into a `raw_board`: rows of cells that are not checked yet.
//! 4. `grouper` decides which raw boards are whole boards, rows of a grid, sizes or counts.
//! 5. `check` finds a finished raw board's blank and size, or says why it is no board, and
//!    `heading` adds what its label says.
//!
//! The other modules answer questions about a character, a word or a line, and keep no state.

mod brackets;
mod cells;
mod chars;
mod check;
mod diagnose;
mod event;
mod grouper;
mod heading;
mod hole;
mod label;
mod parse;
mod prose;
mod raw_board;
mod reader;
mod scanner;
mod symbol;
mod title;
mod tokens;

pub use chars::{is_line_end, plain_char, without_comment};
pub use event::{Event, Expected};
pub use label::Role;
pub use parse::read_one;
pub use prose::is_prose;
pub use reader::{Events, TextReader};
