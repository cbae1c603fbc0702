//! Answers contest problems in their own formats.

mod cases;
mod format;
mod output;

use std::io::{self, Read, Write};

use anyhow::{Context, Result, anyhow};
use slidebase::{Error, Solution, Tablebase, internal::Workers};

pub use self::format::Format;
use self::{
    cases::{Case, Cases},
    output::Output,
};
use crate::{
    explain,
    flags::{Directory, Kind, Puzzle, Source, Timeout, Work},
    pipe, report, setup,
    status::Status,
};

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// The problem
    #[arg(value_enum)]
    format: Format,
    /// Read this file [default: standard input]
    #[arg(long, value_name = "FILE")]
    input: Option<std::path::PathBuf>,
    /// Judge the contestant's output in this file, with a verdict for each case
    #[arg(long, value_name = "FILE")]
    answers: Option<std::path::PathBuf>,
    #[command(flatten)]
    timeout: Timeout,
    #[command(flatten)]
    work: Work,
    /// Use the smallest tables, for slower answers
    #[arg(long, help_heading = "Tables")]
    compact: bool,
    /// Fail if a table is missing, and do not build it
    #[arg(long, help_heading = "Tables")]
    no_build: bool,
    #[command(flatten)]
    directory: Directory,
}

pub fn run(args: &Args) -> Result<Status> {
    // A closed pipe ends other commands with success, which here would pass an output unread.
    judge(args).map_err(|error| if args.answers.is_some() { anyhow!("{error:#}") } else { error })
}

fn judge(args: &Args) -> Result<Status> {
    let kind = Kind { metric: None, compact: args.compact };
    let source =
        Source { kind, table: None, directory: args.directory.clone(), no_build: args.no_build };
    let tablebase = setup::tablebase(Puzzle::default(), &source, args.work, args.timeout)?;
    // A verdict is the exit code, so judging goes on though nobody reads.
    let tablebase =
        if args.answers.is_some() { tablebase } else { tablebase.stop_when(pipe::is_unread) };
    let (workers, mut out) = (Workers::new(args.work.threads), io::stdout().lock());
    let input: Box<dyn Read> = match args.input.as_ref().filter(|path| path.as_os_str() != "-") {
        Some(path) => Box::new(
            std::fs::File::open(path).with_context(|| format!("cannot read {}", path.display()))?,
        ),
        None => Box::new(io::stdin().lock()),
    };
    let (mut input, mut buffer, mut cases) =
        (slidebase_input::decoded(input)?, vec![0; 1 << 18], Cases::new(args.format)?);
    let mut output = args.answers.as_deref().map(Output::open).transpose()?;
    loop {
        let (count, mut batch) = (input.read(&mut buffer)?, Vec::new());
        let read = if count == 0 {
            cases.finish(&mut batch)
        } else {
            cases.feed(&buffer[..count], &mut batch)
        };
        // The cases before a bad one still get their answers.
        let each = batch.first().map_or(1, |case| tablebase.batch_len(case.goal.size()));
        let tasks: Vec<_> = batch.chunks(each).collect();
        workers.in_order(
            &tasks,
            |cases| solve(&tablebase, cases),
            |cases, paths| {
                let paths = paths
                    .map_err(|error| explain::failure(error, &cases[0].goal.into(), &source))?;
                let mut text = Vec::new();
                cases.iter().zip(&paths).try_for_each(|(case, path)| match &mut output {
                    Some(output) => output.judge(args.format, case, path.as_ref(), &mut text),
                    None => args.format.answer(case.number, path.as_ref(), &mut text),
                })?;
                anyhow::Ok(report::beside_bar(|| out.write_all(&text))?)
            },
        )?;
        out.flush()?;
        read?;
        if count == 0 {
            output.iter_mut().try_for_each(|output| output.finish(&mut out))?;
            return Ok(if output.is_none_or(|it| it.is_accepted) {
                Status::Answered
            } else {
                Status::Rejected
            });
        }
    }
}

fn solve(tablebase: &Tablebase, cases: &[Case]) -> Result<Vec<Option<Solution>>, Error> {
    let mut paths = vec![None; cases.len()];
    let mut places: Vec<_> = (0..cases.len()).collect();
    places.sort_by_key(|&at| cases[at].goal.blank());
    for alike in places.chunk_by(|&a, &b| cases[a].goal == cases[b].goal) {
        let starts: Vec<_> = alike.iter().map(|&at| cases[at].start).collect();
        let found = tablebase.for_goal(cases[alike[0]].goal).solutions(&starts)?;
        alike.iter().zip(found).for_each(|(&at, path)| paths[at] = path);
    }
    Ok(paths)
}
