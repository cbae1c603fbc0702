//! Reading boards as people write them, by the rules of `docs/reading.md`.
//!
//! A board has each tile once, so a wrong reading of it is hardly ever a board. The rules lean on that, and
//! where two readings are left they refuse. Text passes one way through these stages:
//!
//! 1. `scanner` cuts a line into *pieces*. It asks `label` and `words` what is no board, and hands what
//!    is in brackets to `lists`.
//! 2. `cells` splits a piece into rows of `symbol`s.
//! 3. `grouper` joins pieces into boards. `sizes` says whether a short one is a size or a count.
//! 4. `unchecked` is such a board. `check` finds its tiles, with any blank that was left as a `hole`, and
//!    `diagnose` looks for the likely cause if it is no board.
//!
//! `reader` drives them, for a text of many boards or of one.

mod cells;
mod chars;
mod check;
mod diagnose;
mod grouper;
mod hole;
pub(crate) mod label;
mod lists;
mod reader;
mod scanner;
mod sizes;
pub(crate) mod symbol;
mod unchecked;
mod words;

pub(crate) use cells::Cells;
pub(crate) use chars::plain;
pub use chars::without_comment;
pub use grouper::Event;
pub use label::{Role, names_a_start, names_only_a_goal};
pub use reader::{TextReader, read_one, read_unchecked};
pub use sizes::size_in_words;
pub use unchecked::Unchecked;
pub use words::{is_prose, resembles_board_of};
