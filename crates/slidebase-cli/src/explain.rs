//! The library's errors, with the flag or the command that gets past each.

use slidebase::{
    Error, Metric,
    internal::{Advice, BuildRequest},
};

use crate::explain_input;

const REBUILD_FILE: &str = "rebuild it with `slidebase table build -o FILE`";

/// An error's message, and the library's advice in the command's own flags.
pub fn describe(error: &Error) -> String {
    if let Error::Input(error) = error {
        return explain_input::input(*error);
    }
    let advice = match error.advice() {
        Some(Advice::QuickPath) => "`solve --quick` gives a short path at once".to_owned(),
        Some(Advice::Build(request)) => format!("build it with: {}", build_command(&request)),
        Some(Advice::RestoreFile) => format!("restore it, or {REBUILD_FILE}"),
        Some(Advice::Upgrade) => {
            format!("upgrade slidebase or, if the file is damaged, {REBUILD_FILE}")
        }
        Some(Advice::Input(_)) | None => return error.to_string(),
    };
    format!("{error}; {advice}")
}

/// The description of an error that is about one board or one request, and not about a table.
pub fn refusal(error: &Error) -> Option<String> {
    error.is_about_the_request().then(|| describe(error))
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
    format!("'{}'", text.replace('\'', r"'\''"))
}
