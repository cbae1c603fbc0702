//! Streams boards from files as people save them, in constant memory.
//!
//! 1. `source` decodes the bytes.
//! 2. One of `lines`, `columns`, `objects` and `drawing` splits the text into records, with `header`
//!    to say which is the first, and has `slidebase_core::text` read a board from each.
//! 3. `outbox` gives each board its goal, and hands them over in batches.
//!
//! This crate is an implementation detail of the `slidebase` command, and changes without notice.

mod columns;
mod drawing;
mod header;
mod item;
mod lines;
mod objects;
mod outbox;
mod settings;
mod source;
mod template;

use std::{
    cell::RefCell,
    io::{self, Read},
};

pub use item::{Case, Item, Note, Problem, Run};
pub use settings::{Column, Goals, Settings};
use slidebase::internal::Workers;
use slidebase_core::text::Role;
pub use slidebase_core::text::read_one;
pub use source::decoded;

/// Whether a text has a label that calls its board a goal.
pub fn labels_a_goal(text: &str) -> bool {
    text.rsplit([':', '=']).skip(1).any(|label| Role::of(label) == Role::Goal)
}

/// Hands the input to `deliver` in batches, until that returns `false`. Each is handed over before
/// any wait for more, so a caller that answers it can hold a dialogue over a pipe.
pub fn read(
    input: &mut dyn Read,
    settings: &Settings,
    workers: &Workers,
    deliver: &mut dyn FnMut(Vec<Item>) -> bool,
) -> io::Result<()> {
    let outbox = RefCell::new(outbox::Outbox::new(settings, deliver));
    let mut source = source::Source::new(input, &outbox)?;
    let mut split = || match &settings.column {
        _ if objects::are_next(&mut source)? => objects::read(&mut source, settings),
        Some(column) => columns::read(&mut source, column, settings),
        None if matches!(settings.goals, Goals::Column(_)) || settings.answers.is_some() => {
            columns::read(&mut source, &Column::board(), settings)
        }
        None if drawing::is_next(&mut source)? => drawing::read(&mut source, settings),
        None => lines::read(&mut source, settings, workers),
    };
    let outcome = split();
    outbox.borrow_mut().finish();
    outcome
}
