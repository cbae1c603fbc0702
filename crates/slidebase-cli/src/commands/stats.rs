//! Prints how the boards of one puzzle spread over the distances.

use std::fmt::Write;

use anyhow::Result;
use serde_json::json;
use slidebase::{Census, Grid};

use super::show::terminal_width;
use crate::{
    flags::{Json, Puzzle, Source, Timeout, Work},
    report, setup,
    status::Status,
    style::Printing,
};

/// More of the hardest boards than this are only in the JSON.
const HARDEST_SHOWN: usize = 20;
/// Longer bars are harder to compare.
const WIDEST_HISTOGRAM: usize = 100;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    #[command(flatten)]
    puzzle: Puzzle,
    #[command(flatten)]
    printing: Printing,
    #[command(flatten)]
    json: Json,
    #[command(flatten)]
    work: Work,
    #[command(flatten)]
    source: Source,
}

pub fn run(args: &Args) -> Result<Status> {
    let tablebase = setup::tablebase(args.puzzle, &args.source, args.work, Timeout::default())?;
    let size = tablebase.goal()?.size();
    let Census { counts, hardest, .. } = &tablebase.census()?;
    let goal = tablebase.goal_text(size)?;
    let metric = tablebase.metric();
    let radius = counts.len() - 1;
    let boards: u32 = counts.iter().sum();
    let moves = (0..).zip(counts).map(|(distance, &count)| f64::from(distance) * f64::from(count));
    let mean = moves.sum::<f64>() / f64::from(boards);
    if args.json.json {
        let stats = json!({
            "size": size.to_string(), "goal": goal, "metric": metric.to_string(),
            "boards": boards, "radius": radius, "mean": mean, "counts": counts,
            "hardest": hardest.iter().map(Grid::to_string).collect::<Vec<_>>(),
        });
        return report::print(format!("{stats}\n"));
    }

    let mut text = format!(
        "{size} {metric}, goal {goal}\n{boards} solvable boards, mean distance {mean:.2}\n\n"
    );
    text += &histogram(counts, terminal_width().min(WIDEST_HISTOGRAM));
    writeln!(text, "\nThe hardest, at distance {radius}:")?;
    for (at, board) in hardest.iter().take(HARDEST_SHOWN).enumerate() {
        text += &args.printing.board(board, at == 0)?;
    }
    if hardest.len() > HARDEST_SHOWN {
        writeln!(text, "and {} more, which --json lists", hardest.len() - HARDEST_SHOWN)?;
    }
    report::print(text)
}

fn histogram(counts: &[u32], width: usize) -> String {
    const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let most = u64::from(counts.iter().copied().max().unwrap_or(1));
    let digits = most.to_string().len();
    // A line also has a distance of two digits, two spaces, and a column that is left free.
    let room = width.saturating_sub(digits + 5).max(1) as u64;
    let line = |(distance, &count): (usize, &u32)| {
        let eighths = (u64::from(count) * room * 8).div_ceil(most) as usize;
        format!(
            "{distance:>2} {count:>digits$} {}{}\n",
            "█".repeat(eighths / 8),
            EIGHTHS[eighths % 8]
        )
    };
    counts.iter().enumerate().map(line).collect()
}
