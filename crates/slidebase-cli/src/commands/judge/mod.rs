//! Answers contest problems in their own formats.

mod cases;
mod format;
mod output;

use std::{
    fs::File,
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use slidebase::{Error, Solution, Tablebase, Workers};

pub use self::format::Format;
use self::{
    cases::{Case, Cases},
    output::Output,
};
use crate::{
    flags::{Directory, Kind, Puzzle, Source, Timeout, Work},
    pipe, report, setup,
    status::Status,
};

/// Enough cases to keep every thread busy between two reads.
const BUFFER_BYTES: usize = 1 << 18;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// The problem
    #[arg(value_enum)]
    format: Format,
    /// Read this file [default: standard input]
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Judge the contestant's output in this file, with a verdict for each case
    #[arg(long, value_name = "FILE")]
    answers: Option<PathBuf>,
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

impl Args {
    pub fn gives_verdicts(&self) -> bool {
        self.answers.is_some()
    }
}

pub fn run(args: &Args) -> Result<Status> {
    let kind = Kind { metric: None, compact: args.compact };
    let source =
        Source { kind, table: None, directory: args.directory.clone(), no_build: args.no_build };
    let mut tablebase = setup::tablebase(Puzzle::default(), &source, args.work, args.timeout)?;
    // A verdict is the exit code, so judging goes on though nobody reads.
    if !args.gives_verdicts() {
        tablebase = tablebase.stop_when(pipe::is_unread);
    }
    let mut input = slidebase_input::decoded(open(args.input.as_deref())?)?;
    let mut answerer = Answerer {
        format: args.format,
        tablebase,
        workers: Workers::new(args.work.threads),
        output: args.answers.as_deref().map(Output::open).transpose()?,
    };

    let mut cases = Cases::new(args.format)?;
    let mut buffer = vec![0; BUFFER_BYTES];
    loop {
        let count = input.read(&mut buffer)?;
        let mut batch = Vec::new();
        let read = if count == 0 {
            cases.finish(&mut batch)
        } else {
            cases.feed(&buffer[..count], &mut batch)
        };
        // The cases before a bad one still get their answers.
        answerer.answer(&batch)?;
        read?;
        if count == 0 {
            return answerer.finish();
        }
    }
}

fn open(path: Option<&Path>) -> Result<Box<dyn Read>> {
    let Some(path) = path.filter(|&path| path != Path::new("-")) else {
        return Ok(Box::new(io::stdin().lock()));
    };
    let file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(Box::new(file))
}

/// Prints each case's answer or, given a contestant's output, its verdict.
struct Answerer {
    format: Format,
    tablebase: Tablebase,
    workers: Workers,
    output: Option<Output>,
}

impl Answerer {
    fn answer(&mut self, cases: &[Case]) -> Result<()> {
        let Some(first) = cases.first() else { return Ok(()) };
        let tasks: Vec<_> = cases.chunks(self.tablebase.batch_len(first.goal.size())).collect();
        let mut out = io::stdout().lock();
        let print = |cases: &&[Case], paths: Result<Vec<Option<Solution>>, Error>| -> Result<()> {
            let paths = paths?;
            let mut text = Vec::new();
            for (case, path) in cases.iter().zip(&paths) {
                match &mut self.output {
                    Some(output) => output.judge(self.format, case, path.as_ref(), &mut text)?,
                    None => self.format.answer(case.number, path.as_ref(), &mut text)?,
                }
            }
            Ok(report::beside_bar(|| out.write_all(&text))?)
        };
        self.workers.in_order(&tasks, |cases| solve(&self.tablebase, cases), print)?;
        Ok(out.flush()?)
    }

    fn finish(self) -> Result<Status> {
        let Some(mut output) = self.output else { return Ok(Status::Answered) };
        output.finish(&mut io::stdout().lock())?;
        Ok(if output.is_accepted { Status::Answered } else { Status::Rejected })
    }
}

/// The cases' paths, in their order. Those with one goal are solved together.
fn solve(tablebase: &Tablebase, cases: &[Case]) -> Result<Vec<Option<Solution>>, Error> {
    let mut paths = vec![None; cases.len()];
    let mut places: Vec<_> = (0..cases.len()).collect();
    places.sort_by_key(|&at| cases[at].goal.blank());
    for group in places.chunk_by(|&a, &b| cases[a].goal == cases[b].goal) {
        let starts: Vec<_> = group.iter().map(|&at| cases[at].start).collect();
        let found = tablebase.for_goal(cases[group[0]].goal).solutions(&starts)?;
        for (&at, path) in group.iter().zip(found) {
            paths[at] = path;
        }
    }
    Ok(paths)
}
