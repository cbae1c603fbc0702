//! Shows where a recorded solve wasted moves.

use std::io::Write;

use anyhow::{Result, anyhow};
use serde_json::json;
use slidebase::{Effort, Error, Grid, Remedy, Tablebase, record};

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
    /// List stretches that have a shorter way, at any size; the effort is 1 to 9 [default: 4]
    #[arg(long, value_name = "EFFORT", num_args = 0..=1, require_equals = true, default_missing_value = "4")]
    quick: Option<Effort>,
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
    let board = tablebase.read(&args.board)?;
    if let Some(slip) = tablebase.slip(board, &args.played.join(" "), args.moves.notation()?) {
        report::note(explain::slip(slip));
    }
    let text = match args.quick {
        Some(effort) => list_stretches(args, &tablebase, board, effort)?,
        None => list_mistakes(args, &tablebase, board)?,
    };
    report::print(text)
}

fn list_mistakes(args: &Args, tablebase: &Tablebase, board: Grid) -> Result<Vec<u8>> {
    let notation = args.moves.notation()?;
    let review = tablebase.review(board, &args.played.join(" "), notation).map_err(with_remedy)?;
    let length = review.length;
    let mistakes = review.mistakes.iter().map(|mistake| record::Mistake::new(mistake, notation));
    let mut out = Vec::new();
    if args.json.json {
        let goal = tablebase.goal_text(board.size())?;
        let as_json = |record::Mistake { number, played, best, .. }| json!({ "move": number, "played": played, "best": best });
        let mistakes: Vec<_> = mistakes.map(as_json).collect();
        write_json!(
            &mut out, "board": Text(board), "goal": goal,
            "length": length, "distance": review.distance, "mistakes": mistakes,
        )?;
        return Ok(out);
    }

    for record::Mistake { number, played, best, .. } in mistakes {
        if best.is_empty() {
            writeln!(out, "move {number}: {played}, but the board was solved")?;
        } else {
            writeln!(out, "move {number}: {played}, but {} is best", best.join(" or "))?;
        }
    }
    match review.distance.zip(review.left) {
        None => writeln!(out, "unsolvable")?,
        Some((distance, 0)) => writeln!(out, "solved in {length}; the fewest is {distance}")?,
        Some((distance, left)) => {
            writeln!(out, "not solved in {length}, with {left} to go; the fewest is {distance}")?
        }
    }
    Ok(out)
}

/// A board that is too hard to prove calls for a quick review, and not for the usual quick path.
fn with_remedy(error: Error) -> anyhow::Error {
    if error.remedy() == Some(Remedy::QuickPath) {
        return anyhow!("{error}; `review --quick` finds lost moves at any size");
    }
    error.into()
}

fn list_stretches(
    args: &Args,
    tablebase: &Tablebase,
    board: Grid,
    effort: Effort,
) -> Result<Vec<u8>> {
    let notation = args.moves.notation()?;
    let played = args.played.join(" ");
    let is_solvable = tablebase.is_solvable(board)?;
    let shortened = tablebase.quick(effort).shorten(board, &played, notation)?;
    let length = shortened.original_length;
    let stretches = record::Shortened::new(&shortened, board, notation).stretches;
    let mut out = Vec::new();
    if args.json.json {
        let goal = tablebase.goal_text(board.size())?;
        write_json!(
            &mut out, "board": Text(board), "goal": goal, "length": length, "stretches": stretches,
        )?;
        return Ok(out);
    }

    let mut mended_length = length;
    for (stretch, record::Stretch { first, last, better, .. }) in
        shortened.stretches.iter().zip(stretches)
    {
        let saving = last + 1 - first - stretch.better.len();
        mended_length -= saving;
        if stretch.better.is_empty() {
            writeln!(out, "moves {first} to {last}: leaving them out saves {saving}")?;
        } else {
            writeln!(out, "moves {first} to {last}: {better} saves {saving}")?;
        }
    }
    if !is_solvable {
        write!(out, "unsolvable; {length} played")?;
    } else if tablebase.arrives(board, &played, notation)? {
        write!(out, "solved in {length}")?;
    } else {
        write!(out, "not solved in {length}")?;
    }
    if mended_length < length {
        write!(out, ", or {mended_length} with these changes")?;
    }
    if shortened.path.len() < mended_length {
        write!(out, "; `shorten` finds {}", shortened.path.len())?;
    } else if mended_length == length {
        write!(out, "; no shorter way was found")?;
    }
    writeln!(out)?;
    Ok(out)
}
