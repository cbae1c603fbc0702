//! Rewrites moves, with no board.

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use slidebase::{Notation, Rewrite};
use slidebase_input::{TextLine, TextLines};

use crate::{
    flags::{self, Json},
    input::Origin,
    json::write_json,
    printer::Printer,
    report,
    status::Status,
};

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// The moves [default: a list on each line of --input, or else of standard input]
    #[arg(value_name = "MOVES")]
    written: Vec<String>,
    /// Read a list of moves from each line of this file; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "written")]
    input: Option<PathBuf>,
    /// Give the moves that undo them
    #[arg(long)]
    invert: bool,
    /// Swap up with left, and down with right
    #[arg(long)]
    transpose: bool,
    /// Cancel what undoes itself
    #[arg(long)]
    simplify: bool,
    /// Write them as blank, tile or words [default: as --moves]
    #[arg(long, value_name = "NOTATION")]
    to: Option<Notation>,
    #[command(flatten)]
    moves: flags::Moves,
    #[command(flatten)]
    json: Json,
}

pub fn run(args: &Args) -> Result<Status> {
    if args.written.is_empty() {
        return each_line(args, args.input.as_deref().unwrap_or(Path::new("-")));
    }
    report::print(rewritten(args, &args.written.join(" "))?)
}

fn each_line(args: &Args, path: &Path) -> Result<Status> {
    // Flags that no moves could satisfy are one error, and not one for each line.
    rewritten(args, "")?;
    let origin = Origin::of(path);
    let cannot_read = || format!("cannot read {}", path.display());
    let lines = origin.open("moves").and_then(TextLines::new).with_context(cannot_read)?;
    let mut printer = Printer::new(args.json.json);
    for (number, line) in (1..).zip(lines) {
        let text = match line.with_context(cannot_read)? {
            TextLine::Text(moves) => rewritten(args, &moves),
            TextLine::Bad(problem) => Err(problem.into()),
        };
        match text {
            Ok(text) => printer.out.write_all(&text)?,
            Err(error) => printer.error(origin, number, &error.to_string())?,
        }
    }
    Ok(printer.finish(true))
}

/// The line to print for one list of moves.
fn rewritten(args: &Args, written: &str) -> Result<Vec<u8>> {
    let &Args { invert, transpose, simplify, to, .. } = args;
    let rewrite = Rewrite { notation: args.moves.notation()?, invert, transpose, simplify, to };
    let rewritten = rewrite.apply(written)?;
    let mut line = Vec::new();
    if args.json.json {
        write_json!(&mut line, ..rewritten)?;
    } else {
        writeln!(line, "{}", rewritten.moves)?;
    }
    Ok(line)
}
