//! Shows where a recorded solve wasted moves.

use std::io::Write;

use anyhow::Result;
use serde_json::json;
use slidebase::{Mistake, Move};

use crate::{
    explain,
    flags::{Json, Moves, Puzzle, Source, Timeout, Work},
    json::{Text, write_json},
    pipe, report, setup,
    status::Status,
};

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// The board
    board: String,
    /// The moves that were played
    #[arg(value_name = "MOVES", required = true)]
    played: Vec<String>,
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
    let tablebase = setup::tablebase(args.puzzle, &args.source, args.work, args.timeout)?
        .stop_when(pipe::is_unread);
    let (board, notation, mut out) =
        (tablebase.read(&args.board)?, args.moves.notation, Vec::new());
    let (goal, goal_text) = (tablebase.goal_at(board.size())?, tablebase.goal_text(board.size())?);
    let review = tablebase
        .review(board, &args.played.join(" "), notation)
        .map_err(|error| explain::failure(error, &goal, &args.source))?;
    let spelt = |mistake: &Mistake| {
        let spell = |slide: &Move| slide.spell_on(mistake.board, notation).to_string();
        (mistake.number, spell(&mistake.played), mistake.best.iter().map(spell).collect::<Vec<_>>())
    };
    let (length, mistakes) = (review.length, review.mistakes.iter().map(spelt));
    if args.json.json {
        let mistakes: Vec<_> = mistakes
            .map(|(number, played, best)| json!({ "move": number, "played": played, "best": best }))
            .collect();
        write_json!(&mut out, "board": Text(board), "goal": goal_text, "length": length, "distance": review.distance, "mistakes": mistakes)?;
        return report::print(out);
    }
    for (number, played, best) in mistakes {
        match best.is_empty() {
            true => writeln!(out, "move {number}: {played}, but the board was solved")?,
            false => writeln!(out, "move {number}: {played}, but {} is best", best.join(" or "))?,
        }
    }
    match review.distance.zip(review.left) {
        None => writeln!(out, "unsolvable")?,
        Some((distance, 0)) => writeln!(out, "solved in {length}; the fewest is {distance}")?,
        Some((distance, left)) => {
            writeln!(out, "not solved in {length}, with {left} to go; the fewest is {distance}")?
        }
    }
    report::print(out)
}
