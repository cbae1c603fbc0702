//! Keeps a contestant's answer as text, whatever it looks like.
//!
//! After BOARD, an argument is MOVES unless it is one of the command's own flags, and `--help` is
//! never one there. An answer that is a flag leaves no MOVES, so none can end a command with success.

use std::ffi::OsString;

use clap::{Arg, Command};
use slidebase::{Moves, Notation};

/// The commands that take BOARD and then MOVES.
const COMMANDS: [&str; 4] = ["apply", "check", "review", "shorten"];

/// The arguments, with those of such a command that are text moved behind a `--`.
pub fn arguments(given: Vec<OsString>, command: impl FnOnce() -> Command) -> Vec<OsString> {
    let Some(name) = given.get(1).filter(|name| COMMANDS.iter().any(|known| known == name)) else {
        return given;
    };
    let mut command = command();
    command.build();
    let Some(command) = command.find_subcommand(name) else { return given };

    let mut flags = given[..2].to_vec();
    let mut texts = Vec::new();
    let mut rest = given[2..].iter().cloned();
    while let Some(argument) = rest.next() {
        let text = argument.to_string_lossy();
        if text == "--" && rest.len() > 0 {
            texts.extend(rest);
            break;
        }
        let is_after_board = !texts.is_empty();
        match flag_named(command, &text) {
            Some(flag) if is_after_board && flag.get_id() == "help" => texts.push(argument),
            Some(flag) => {
                let is_value_next = flag.get_action().takes_values()
                    && !flag.is_require_equals_set()
                    && !text.contains('=');
                flags.push(argument);
                if is_value_next {
                    flags.extend(rest.next());
                }
            }
            // A mistyped flag, for clap to complain of.
            None if looks_like_flag(&text) => flags.push(argument),
            None if !is_after_board && text.starts_with("--") => flags.push(argument),
            None => texts.push(argument),
        }
    }
    [flags, vec!["--".into()], texts].concat()
}

/// Whether an argument is such as `--jsn`. `--up` is a move, since dashes may separate those.
fn looks_like_flag(argument: &str) -> bool {
    let name = argument.strip_prefix("--").unwrap_or_default();
    name.starts_with(|c: char| c.is_ascii_lowercase())
        && Moves::parse(name, Notation::Blank).is_err()
}

/// The flag that an argument such as `--goal`, `--goal=snail` or `-q` names.
fn flag_named<'a>(command: &'a Command, argument: &str) -> Option<&'a Arg> {
    let name = argument.split_once('=').map_or(argument, |(name, _)| name);
    command.get_arguments().find(|flag| {
        flag.get_long().is_some_and(|long| name == format!("--{long}"))
            || flag.get_short().is_some_and(|short| name == format!("-{short}"))
    })
}
