//! Keeps a contestant's answer as text, whatever it looks like.
//!
//! After BOARD, an argument is MOVES unless it is one of the command's own flags, and `--help` is
//! never one there. An answer that is a flag leaves no MOVES, so none can end a command with success.

use std::ffi::OsString;

use clap::Command;

/// The commands that take BOARD and then MOVES.
const COMMANDS: [&str; 3] = ["apply", "check", "review"];

/// The arguments, with those of such a command that are text moved behind a `--`.
pub fn arguments(given: Vec<OsString>, command: impl FnOnce() -> Command) -> Vec<OsString> {
    let Some(name) = given.get(1).filter(|name| COMMANDS.iter().any(|it| it == name)) else {
        return given;
    };
    let mut command = command();
    command.build();
    let Some(command) = command.find_subcommand(name) else { return given };
    let (mut flags, mut texts, mut rest) =
        (given[..2].to_vec(), Vec::new(), given[2..].iter().cloned());
    while let Some(argument) = rest.next() {
        let text = argument.to_string_lossy();
        let (name, has_value) =
            text.split_once('=').map_or((&*text, false), |(name, _)| (name, true));
        let is_named = |flag: &&clap::Arg| {
            flag.get_long().is_some_and(|long| name.strip_prefix("--") == Some(long))
                || flag.get_short().is_some_and(|short| name == format!("-{short}"))
        };
        match command
            .get_arguments()
            .find(is_named)
            .filter(|flag| texts.is_empty() || flag.get_id() != "help")
        {
            _ if text == "--" && rest.len() > 0 => texts.extend(rest.by_ref()),
            Some(flag) => {
                let takes_next =
                    flag.get_action().takes_values() && !has_value && !flag.is_require_equals_set();
                flags.extend([argument].into_iter().chain(rest.by_ref().take(takes_next.into())));
            }
            // A mistyped flag, for clap to complain of.
            None if texts.is_empty() && text.starts_with("--") => flags.push(argument),
            None => texts.push(argument),
        }
    }
    flags.into_iter().chain(["--".into()]).chain(texts).collect()
}
