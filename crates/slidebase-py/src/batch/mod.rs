//! Answers many boards in one call, on several threads and with the interpreter released.

mod input;
mod question;
mod schedule;

pub use self::{
    input::{answer_all, to_native_array},
    question::Question,
};
