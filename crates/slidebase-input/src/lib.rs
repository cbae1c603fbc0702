//! Streams boards from files as people save them, in constant memory.
//!
//! The rules for boards are those of `slidebase_core::text`. This crate adds what only files have:
//! encodings, line ends, spreadsheet columns, and a fast path for lines that all look alike.
//!
//! It is an implementation detail of the `slidebase` command, and changes without notice.

mod batch;
mod columns;
mod decode;
mod lines;
mod reader;
mod template;
mod threads;

pub use batch::{Item, Problem, Run};
pub use columns::Column;
pub use decode::Utf8;
pub use reader::{Reader, Settings};
pub use threads::has_threads;
