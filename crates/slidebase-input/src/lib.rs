//! Streams boards from files as people save them, in constant memory.
//!
//! The input passes one way through these stages:
//!
//! 1. `source` decodes the bytes into a buffer.
//! 2. `format` picks a `splitter`: `lines`, `columns`, `objects` or `drawing`. It turns the buffer
//!    into `record`s. `header` says which row is the first with a board, and `slidebase_core::text`
//!    reads each board.
//! 3. `pairing` gives each board its goal, which makes it an `item`.
//! 4. `batches` hands the items over.
//!
//! Of these, only `batches` ever waits for input. Another stage that cannot go on returns `NeedMore`, and is
//! called again once more has come.
//!
//! This crate is an implementation detail of the `slidebase` command, and changes without notice.

mod batches;
mod columns;
mod drawing;
mod format;
mod header;
mod item;
mod lines;
mod objects;
mod pairing;
mod record;
mod settings;
mod source;
mod splitter;
mod template;
mod text_lines;
mod written;

pub use batches::Batches;
pub use item::{Answer, Case, Item, Note, Problem, Run};
pub use settings::{Column, Goals, Settings};
use slidebase_core::text::Role;
pub use slidebase_core::text::read_one;
pub use source::decoded;
pub use text_lines::{TextLine, TextLines};

/// Whether a text has a label that calls its board a goal.
pub fn labels_a_goal(text: &str) -> bool {
    text.rsplit([':', '=']).skip(1).any(|label| Role::of(label) == Role::Goal)
}
