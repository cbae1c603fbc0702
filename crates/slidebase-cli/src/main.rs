//! The `slidebase` command.

mod advice;
mod answer;
mod args;
mod commands;
mod explain;
mod explain_input;
mod flags;
mod input;
mod interrupt;
mod json;
mod pipe;
mod printer;
mod report;
mod setup;
mod status;
mod style;
mod verbatim;

use std::{env, io, process::ExitCode};

use clap::{CommandFactory, Parser};
use slidebase::internal::cpu;

use crate::{
    answer::Question,
    args::Command,
    commands::{apply, batch, check, judge, moves, review, scramble, show, stats, table, unrank},
    status::Status,
};

fn main() -> ExitCode {
    let status = match Command::try_parse_from(verbatim::arguments(
        env::args_os().collect(),
        Command::command,
    )) {
        Ok(command) => run(command).unwrap_or_else(|error| failure(&error)),
        Err(usage) => report::usage(&usage),
    };
    ExitCode::from(status as u8)
}

fn run(command: Command) -> anyhow::Result<Status> {
    let names = || cpu::NAMES.map(|it| it.0).join(", ");
    anyhow::ensure!(cpu::cap().is_some(), "{} must be one of {}", cpu::VARIABLE, names());
    match command {
        Command::Solve(args) => {
            let question = match (args.all, args.count) {
                (true, _) => Question::AllPaths,
                (_, true) => Question::Count,
                _ => args.quick.quick.map_or(Question::Path, Question::QuickPath),
            };
            batch::run(question, args.moves.notation, &args.query)
        }
        Command::Distance(args) => batch::run(
            args.quick.quick.map_or(Question::Distance, Question::Bounds),
            Default::default(),
            &args.query,
        ),
        Command::Hint(args) => batch::run(Question::Hint, args.moves.notation, &args.query),
        Command::Solvable(args) => batch::run(Question::Solvable, Default::default(), &args.into()),
        Command::Rank(args) => batch::run(Question::Rank, Default::default(), &args.into()),
        Command::Unrank(args) => unrank::run(&args),
        Command::Apply(args) => apply::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Review(args) => review::run(&args),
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

fn failure(error: &anyhow::Error) -> Status {
    let cause = match error.downcast_ref() {
        Some(slidebase::Error::Io { cause, .. }) => Some(cause),
        _ => error.downcast_ref::<io::Error>(),
    };
    // The reader has all that it wanted, as with `| head`.
    let was_left = matches!(error.downcast_ref(), Some(slidebase::Error::Stopped));
    if was_left || cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe) {
        return Status::Answered;
    }
    let outermost: &dyn std::error::Error = error.as_ref();
    let refusal = outermost.downcast_ref().and_then(explain::refusal);
    let refusal = refusal.or_else(|| outermost.downcast_ref().copied().map(explain_input::input));
    report::error(refusal.unwrap_or_else(|| format!("{error:#}")));
    Status::Failed
}
