//! Judges one answer.

use std::io::Write;

use anyhow::Result;
use slidebase::{Grid, Notation};

use crate::{
    explain,
    flags::{Json, Moves, Puzzle, Quick, Source, Timeout, Work},
    json::{Text, write_json},
    report, setup,
    status::Status,
};

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// The board
    #[arg(allow_hyphen_values = true)]
    board: String,
    /// The moves, or the word unsolvable
    #[arg(value_name = "MOVES", required = true)]
    answer: Vec<String>,
    #[command(flatten)]
    puzzle: Puzzle,
    #[command(flatten)]
    moves: Moves,
    #[command(flatten)]
    json: Json,
    #[command(flatten)]
    quick: Quick,
    #[command(flatten)]
    timeout: Timeout,
    #[command(flatten)]
    work: Work,
    #[command(flatten)]
    source: Source,
}

pub fn run(args: &Args) -> Result<Status> {
    let tablebase = setup::tablebase(args.puzzle, &args.source, args.work, args.timeout)?;
    let (board, answer) = (Grid::parse(&args.board, tablebase.size())?, args.answer.join(" "));
    let goal = tablebase.goal_at(board.size())?;
    let explained = |error| explain::failure(error, &goal, &args.source);
    let quick = args.quick.quick.map(|effort| tablebase.quick(effort));
    let verdict = match &quick {
        Some(quick) => quick.check(board, &answer, args.moves.notation),
        None => tablebase.check(board, &answer, args.moves.notation),
    };
    let verdict = verdict.map_err(explained)?;

    let other = match args.moves.notation {
        Notation::Blank => Some((Notation::Tile, "tile")),
        Notation::Tile => Some((Notation::Blank, "blank")),
        _ => None,
    };
    let works = |&(notation, _): &(Notation, _)| {
        tablebase.arrives(board, &answer, notation).unwrap_or(false)
    };
    let remark = other.filter(|other| !verdict.is_accepted() && works(other));
    let remark = remark.map(|(_, name)| {
        format!("read as where the {name} goes (--moves {name}), these moves reach the goal")
    });

    let mut line = Vec::new();
    match remark {
        _ if args.json.json => {
            remark.inspect(|remark| report::note(remark));
            let (out, board, goal, name) = (&mut line, Text(board), Text(goal), verdict.name());
            // On a large board, a wrong answer is not worth a search that may take hours.
            if quick.is_none() && (verdict.is_accepted() || board.0.size().fits_board()) {
                let distance = tablebase.distance(board.0).map_err(explained)?;
                write_json!(out, "board": board, "goal": goal, "distance": distance, "verdict": name)?;
            } else {
                write_json!(out, "board": board, "goal": goal, "verdict": name)?;
            }
        }
        Some(remark) => writeln!(line, "{verdict} - {remark}")?,
        None => writeln!(line, "{verdict}")?,
    }
    // The exit code is the verdict, even if nobody reads the line.
    let printed = report::print(line);
    if verdict.is_accepted() { printed } else { Ok(Status::Rejected) }
}
