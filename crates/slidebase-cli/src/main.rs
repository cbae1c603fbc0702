//! The `slidebase` command.

mod answer;
mod args;
mod commands;
mod explain;
mod flags;
mod input;
mod interrupt;
mod json;
mod other_goals;
mod pipe;
mod printer;
mod report;
mod setup;
mod solves;
mod status;
mod style;
mod verbatim;

use std::{env, io, process::ExitCode};

use clap::{CommandFactory, Parser};
use slidebase::Notation;

use crate::{
    answer::Question,
    args::Command,
    commands::{
        apply, batch, check, judge, moves, review, scramble, shorten, show, stats, table, unrank,
    },
    status::Status,
};

fn main() -> ExitCode {
    if interrupt::is_first_process() {
        interrupt::stop_cleanly_on_signal();
    }
    let given: Vec<_> = env::args_os().collect();
    let stray_effort = flags::effort_without_equals(&given);
    let arguments = verbatim::arguments(given, Command::command);
    let status = match Command::try_parse_from(arguments) {
        Ok(command) => run(command).unwrap_or_else(|error| failure(&error)),
        Err(usage) => report::usage(&usage),
    };
    if let (Status::Failed, Some(effort)) = (status, stray_effort) {
        report::note(format_args!("if {effort} is the effort, write --quick={effort}"));
    }
    interrupt::wait_if_ending();
    ExitCode::from(status as u8)
}

fn run(command: Command) -> anyhow::Result<Status> {
    slidebase::check_cpu_variable()?;
    match command {
        Command::Solve(args) => {
            let checkpoint = args.proofs.checkpoint.clone();
            batch::run_with_checkpoint(
                args.question(),
                args.moves.notation()?,
                &args.query,
                checkpoint,
            )
        }
        Command::Distance(args) => {
            let checkpoint = args.proofs.checkpoint.clone();
            batch::run_with_checkpoint(
                args.question(),
                Notation::default(),
                &args.query,
                checkpoint,
            )
        }
        Command::Bound(args) => batch::run(Question::LowerBound, Notation::default(), &args.into()),
        Command::Hint(args) if args.quick.is_some() => anyhow::bail!(
            "hint has no --quick, since the first moves of quick paths can go round in circles; \
            `solve --quick` gives a whole path to follow"
        ),
        Command::Hint(args) => batch::run(Question::Hint, args.moves.notation()?, &args.query),
        Command::Solvable(args) => {
            batch::run(Question::Solvable, Notation::default(), &args.into())
        }
        Command::Rank(args) => batch::run(Question::Rank, Notation::default(), &args.into()),
        Command::Unrank(args) => unrank::run(&args),
        Command::Apply(args) => apply::run(&args),
        // A closed pipe ends other commands with success, which here would pass answers unread.
        Command::Check(args) if args.reads_a_file() => check::run(&args).map_err(as_failure),
        Command::Judge(args) if args.gives_verdicts() => judge::run(&args).map_err(as_failure),
        Command::Check(args) => check::run(&args),
        Command::Review(args) => review::run(&args),
        Command::Shorten(args) => shorten::run(&args),
        Command::Moves(args) => moves::run(&args),
        Command::Scramble(args) => scramble::run(&args),
        Command::Show(args) => show::run(&args),
        Command::Stats(args) => stats::run(&args),
        Command::Judge(args) => judge::run(&args),
        Command::Table(command) => table::run(command),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Command::command(), "slidebase", &mut script);
            report::print(script)
        }
    }
}

/// Words an error now, so that a closed pipe in it is not taken for a reader that has had enough.
fn as_failure(error: anyhow::Error) -> anyhow::Error {
    anyhow::anyhow!(message(&error))
}

fn failure(error: &anyhow::Error) -> Status {
    if is_output_unwanted(error) {
        return Status::Answered;
    }
    report::error(message(error));
    Status::Failed
}

/// Whether the error only means that the reader has all that it wanted, as with `| head`.
fn is_output_unwanted(error: &anyhow::Error) -> bool {
    let cause = match error.downcast_ref() {
        Some(slidebase::Error::Stopped) => return true,
        Some(slidebase::Error::Io { cause, .. }) => Some(cause),
        _ => error.downcast_ref::<io::Error>(),
    };
    cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

/// The error's message, with the flag or the command that gets past it, if there is one.
fn message(error: &anyhow::Error) -> String {
    let outermost: &dyn std::error::Error = error.as_ref();
    if let Some(error) = outermost.downcast_ref() {
        return explain::describe(error);
    }
    match outermost.downcast_ref() {
        Some(&error) => explain::input(error),
        None => format!("{error:#}"),
    }
}
