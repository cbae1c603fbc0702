//! Streams boards from files as people save them, in constant memory.
//!
//! The input passes one way through these stages:
//!
//! 1. `source` decodes the bytes into a buffer.
//! 2. `format` picks a `splitter`: `lines`, `columns`, `objects`, `drawing` or `solves`. It turns the
//!    buffer into `record`s. `header` says which row is the first with a board, `slidebase_core::text`
//!    reads each board, and `own_goal` looks for its goal in the rest of its row.
//! 3. `pairing` gives each board its goal, which makes it an `item`.
//! 4. `batches` hands the items over.
//!
//! Of these, only `batches` ever waits for input. Another stage that cannot go on returns `NeedMore`, and is
//! called again once more has come.
//!
//! This crate is an implementation detail of the `slidebase` command, and changes without notice.

mod arguments;
mod batches;
mod columns;
mod drawing;
mod format;
mod header;
mod item;
mod lines;
mod objects;
mod own_goal;
mod pairing;
mod record;
mod settings;
mod solves;
mod source;
mod splitter;
mod template;
mod text_lines;
mod written;

pub use arguments::items_in_arguments;
pub use batches::Batches;
pub use item::{Answer, Case, Item, Note, Problem, Run};
pub use settings::{Column, Goals, Settings, SolveLines};
pub use source::decoded;
pub use text_lines::{TextLine, TextLines};
