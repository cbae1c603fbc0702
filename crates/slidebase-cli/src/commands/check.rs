//! Judges one answer.

use std::io::Write;

use anyhow::Result;
use slidebase::{Board, Notation};
use slidebase_core::check::{Replay, replay};

use crate::{
    Status,
    answer::write_json,
    flags::{Boards, Json, Moves, Puzzle, Source, Timeout, Work},
    input, report,
    tables::{Tables, timed},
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
    timeout: Timeout,
    #[command(flatten)]
    work: Work,
    #[command(flatten)]
    source: Source,
}

pub fn run(args: &Args) -> Result<Status> {
    let mut tables = Tables::new(args.puzzle, &args.source, args.work)?;
    let board = input::one_board(
        &Boards { boards: vec![args.board.clone()], ..Boards::default() },
        tables.size,
    )?;
    let (goal, metric, answer) =
        (tables.goal_for(board.size())?, tables.metric, args.answer.join(" "));
    let mut distance = |board: Board| match board.can_reach(goal) {
        true => tables.with(goal, |solver| timed(solver, args.timeout.timeout).distance(board)),
        false => Ok(None),
    };
    let known = args.json.json.then(|| distance(board)).transpose()?;
    let verdict = replay(board, goal, metric, &answer, args.moves.notation)?
        .verdict(|| known.map_or_else(|| distance(board), Ok))?;

    let other = match args.moves.notation {
        Notation::Blank => Some((Notation::Tile, "tile")),
        Notation::Tile => Some((Notation::Blank, "blank")),
        _ => None,
    };
    let works = |&(notation, _): &(Notation, _)| {
        matches!(replay(board, goal, metric, &answer, notation), Ok(Replay::Arrived(_)))
    };
    let remark = other.filter(|other| !verdict.is_accepted() && works(other));
    let remark = remark.map(|(_, name)| {
        format!("read as where the {name} goes (--moves {name}), these moves reach the goal")
    });

    let mut line = Vec::new();
    match (known, remark) {
        (Some(distance), remark) => {
            remark.inspect(|remark| report::note(remark));
            write_json(
                &mut line,
                board,
                goal,
                distance,
                format_args!(r#","verdict":"{}""#, verdict.name()),
            )?;
        }
        (None, Some(remark)) => writeln!(line, "{verdict} - {remark}")?,
        (None, None) => writeln!(line, "{verdict}")?,
    }
    // The exit code is the verdict, even if nobody reads the line.
    let printed = report::print(line);
    if verdict.is_accepted() { printed } else { Ok(Status::Rejected) }
}
