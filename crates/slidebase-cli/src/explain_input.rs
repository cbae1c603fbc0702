//! The readers' errors, with the flag or the command that gets past each.

use slidebase::{InputError, Remedy};
use slidebase_input::Problem;

pub fn input(error: InputError) -> String {
    match error.remedy() {
        Some(Remedy::Size) => format!("{error} (--size)"),
        Some(Remedy::Column) => format!("{error} with --column, and any goal with --goal-column"),
        Some(Remedy::Apply) => format!("{error}; `slidebase apply` plays moves"),
        _ => error.to_string(),
    }
}

pub fn problem(problem: &Problem) -> String {
    match problem {
        Problem::Text(error) => input(*error),
        Problem::HeaderOrBoard => format!("{problem} with --header or --no-header"),
        Problem::TwoBoards => format!("{problem}, with --column and --goal-column"),
        Problem::NoSuchKey { .. } => {
            format!("{problem}; keys are named as columns are, as in --column task.grid")
        }
        _ => problem.to_string(),
    }
}
