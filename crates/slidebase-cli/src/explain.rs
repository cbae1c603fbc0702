//! Errors, with the flag or the command that gets past each.

use slidebase::{BuildRequest, Error, Grid, InputError, Metric, Notation, Remedy, Slip, Tablebase};
use slidebase_input::Problem;

const REBUILD_FILE: &str = "rebuild it with `slidebase table build -o FILE`";

/// An error's message, and the library's remedy in the command's own flags.
pub fn describe(error: &Error) -> String {
    match (error.remedy(), error.build_request()) {
        (_, Some(request)) => format!("{error}; build it with: {}", build_command(request)),
        (Some(Remedy::Size), _) => format!("{error} (--size)"),
        (Some(Remedy::Goal), _) => format!("{error} with --goal"),
        (Some(Remedy::Column), _) => {
            format!("{error} with --column, and any goal with --goal-column")
        }
        (Some(Remedy::Apply), _) => format!("{error}; `slidebase apply` plays moves"),
        (Some(Remedy::QuickPath), _) => {
            format!("{error}; `solve --quick` gives a short path at once")
        }
        (Some(Remedy::RestoreFile), _) => format!("{error}; restore it, or {REBUILD_FILE}"),
        (Some(Remedy::Upgrade), _) => {
            format!("{error}; upgrade slidebase or, if the file is damaged, {REBUILD_FILE}")
        }
        _ => error.to_string(),
    }
}

/// The description of an error that is about one board or one request, and not about a table.
pub fn refusal(error: &Error) -> Option<String> {
    error.is_about_the_request().then(|| describe(error))
}

pub fn input(error: InputError) -> String {
    describe(&error.into())
}

pub fn problem(problem: &Problem) -> String {
    match problem {
        Problem::Text(error) => input(*error),
        Problem::HeaderOrBoard => format!("{problem} with --header or --no-header"),
        Problem::TwoBoards => format!("{problem}, with --column and --goal-column"),
        Problem::GoalAboveSheet | Problem::GoalForAll => {
            format!("{problem}; give a goal for all boards with --goal")
        }
        Problem::SecondBoard(_) => {
            format!("{problem}; take it with --goal-column, or give the goal with --goal")
        }
        Problem::NoSuchColumn(name) if name == "board" => {
            format!("{problem}; name the boards' column with --column")
        }
        Problem::NoSolve { remedy: Some(Remedy::Size), .. } => format!("{problem} (--size)"),
        Problem::NoSolve { slip: Some(found), .. } => format!("{problem}; {}", slip(*found)),
        Problem::NoSolve { .. } => format!("{problem}; a sheet or JSON needs --answer-column"),
        Problem::NoSuchKey { .. } => {
            format!("{problem}; keys are named as columns are, as in --column task.grid")
        }
        _ => problem.to_string(),
    }
}

/// Another way to take some moves, with the flag for it.
pub fn slip(slip: Slip) -> String {
    let sides = |size| format!("a size is rows x columns, and with --size {size} these moves");
    match slip {
        Slip::Notation(other) => {
            let name = if other.names_tiles() == Some(true) { "tile" } else { "blank" };
            format!("read as where the {name} goes (--moves {name}), these moves reach the goal")
        }
        Slip::Size(size) => format!("{} reach the goal", sides(size)),
        Slip::SizeOfLegalMoves(size) => format!("{} stay on the board", sides(size)),
        _ => "these moves may be meant in another way".to_owned(),
    }
}

/// An error about some moves, with any other way to take them.
pub fn with_slip(
    error: Error,
    tablebase: &Tablebase,
    board: Grid,
    moves: &str,
    notation: Notation,
) -> anyhow::Error {
    match tablebase.slip(board, moves, notation) {
        Some(found) if matches!(error, Error::Input(_)) => {
            anyhow::anyhow!("{error}; {}", slip(found))
        }
        _ => error.into(),
    }
}

fn build_command(request: &BuildRequest) -> String {
    let mut command = format!("slidebase table build --size {}", request.size);
    if let Some(goal) = &request.goal {
        command += &format!(" --goal {}", shell_quoted(goal));
    }
    if request.metric != Metric::Stm {
        command += &format!(" --metric {}", request.metric);
    }
    if request.compact {
        command += " --compact";
    }
    if let Some(directory) = &request.directory {
        command += &format!(" --tables {}", shell_quoted(&directory.display().to_string()));
    }
    command
}

fn shell_quoted(text: &str) -> String {
    if cfg!(windows) {
        quoted_for_windows(text)
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}

/// Double quotes are the only ones that both cmd.exe and PowerShell know.
fn quoted_for_windows(text: &str) -> String {
    // One of the two acts on each of these even in quotes. Only a directory can have them.
    const ACTIVE_SIGNS: [char; 8] = ['%', '!', '$', '`', '"', '“', '”', '„'];
    if text.contains(ACTIVE_SIGNS) {
        return "DIR".to_owned();
    }
    // A last backslash would escape the closing quote.
    let same_directory = if text.ends_with('\\') { "." } else { "" };
    format!("\"{text}{same_directory}\"")
}

#[cfg(test)]
mod tests {
    use super::quoted_for_windows;

    #[test]
    fn text_stays_text_in_both_shells_of_windows() {
        assert_eq!(quoted_for_windows("1 2/? 0"), r#""1 2/? 0""#);
        assert_eq!(quoted_for_windows(r"C:\it's R&D\"), r#""C:\it's R&D\.""#);
        for active in ["%TEMP%", "$(calc)", "a`nb", "a”;calc"] {
            assert_eq!(quoted_for_windows(active), "DIR");
        }
    }
}
