//! The library's errors, with the flag or the command that gets past each.

use std::path::PathBuf;

use anyhow::anyhow;
use slidebase::{Error, Goal, Grid, Metric, TableError};

use crate::{explain_input::input, flags::Source};

/// An error that is about one board or one request, and not about a table.
pub fn refusal(error: &Error) -> Option<String> {
    match error {
        Error::Input(error) => Some(input(*error)),
        Error::TimedOut { .. } | Error::TooHard { .. } => {
            Some(format!("{error}; `solve --quick` gives a short path at once"))
        }
        Error::Unsupported { .. } | Error::WrongSize { .. } => Some(error.to_string()),
        _ => None,
    }
}

/// An error that came of asking about this goal, with tables from this source.
pub fn failure(error: Error, goal: &Grid, source: &Source) -> anyhow::Error {
    match error {
        Error::Damaged { .. } if source.table.is_some() => left_alone(error),
        Error::Damaged { .. } | Error::Missing { .. } if source.no_build => {
            anyhow!("{error}; build it with: {}", build_command(goal, source))
        }
        error => error.into(),
    }
}

fn build_command(goal: &Grid, source: &Source) -> String {
    let quoted = |text: String| format!("'{}'", text.replace('\'', r"'\''"));
    let directory = |path: &PathBuf| format!(" --tables {}", quoted(path.display().to_string()));
    let is_standard = Goal::STANDARD.grid(goal.size()) == Ok(*goal);
    let flags = [
        (!is_standard).then(|| format!(" --goal {}", quoted(goal.to_string()))),
        source.kind.metric.filter(|&it| it != Metric::Stm).map(|it| format!(" --metric {it}")),
        source.kind.compact.then(|| " --compact".to_owned()),
        source.directory.tables.as_ref().map(directory),
    ];
    let flags: String = flags.into_iter().flatten().collect();
    format!("slidebase table build --size {}{flags}", goal.size())
}

/// Says what to do about a file of the user's, which is never changed.
pub fn left_alone(error: Error) -> anyhow::Error {
    const REBUILD: &str = "rebuild it with `slidebase table build -o FILE`";
    match error {
        Error::Damaged { fault: TableError::Version { .. }, .. } => {
            anyhow!("{error}; upgrade slidebase or, if the file is damaged, {REBUILD}")
        }
        Error::Damaged { .. } => anyhow!("{error}; restore it, or {REBUILD}"),
        error => error.into(),
    }
}
