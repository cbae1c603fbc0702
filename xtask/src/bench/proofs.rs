//! Shortest paths that take long: on the 24-puzzle, and on the hardest smaller boards.

use std::{
    path::Path,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use slidebase::{Grid, Options, Request, Share};

use super::{Bench, duration, print_row, quick};
use crate::tools::EASY_PROOF;

/// The shares that a long proof is cut into.
const SHARES: u32 = 16;

/// A number of shares, and one in how many of them is missing.
const CLUSTERS: [(u32, u32); 3] = [(16, 2), (100, 10), (1000, 10)];

/// Each board, with the job to time on it.
const HARD: [(&str, &[&str]); 4] = [
    ("0 12 8 4/15 11 7 3/14 10 6 2/13 9 5 1", &["distance"]),
    ("0 12 8 4/15 11 7 3/14 10 6 2/13 9 5 1", &["solve", "--count"]),
    ("5 4 3 2 1/10 9 8 7 6/0 14 13 12 11", &["distance"]),
    ("11 9 10 14 2 4 6 3/7 8 0 15 5 12 13 1", &["distance", "--compact"]),
];

pub fn searches(bench: &Bench<'_>) -> Result<()> {
    for (board, job) in HARD {
        let size = board.parse::<Grid>()?.size().to_string();
        let mut build = vec!["table", "build", "--size", &size];
        if job.contains(&"--compact") {
            build.push("--compact");
        }
        bench.run(&build)?;
        let time = bench.run(&[job, &[board]].concat())?;
        print_row(&format!("`{} \"{board}\"`", job.join(" ")), time.as_secs_f64(), &[]);
    }
    let time = bench.run(&["table", "build", "--size", "5x5"])?;
    print_row("`table build --size 5x5`", time.as_secs_f64(), &[]);

    if let Some(file) = &bench.args.hard_boards {
        prove_each(bench, file)?;
    }
    Ok(())
}

/// Proves the distance of each board in a file, and prints its time and nodes.
fn prove_each(bench: &Bench<'_>, file: &Path) -> Result<()> {
    let tablebase = request(bench).open()?;
    println!("\n| Board | Moves | Time | Million nodes |\n|--:|--:|--:|--:|");
    for (number, (board, expected)) in (1..).zip(quick::read(file)?) {
        let start = Instant::now();
        let (path, stats) = tablebase.solve_with_stats(board)?;
        let time = duration(start.elapsed().as_secs_f64());
        let moves = path.with_context(|| format!("{board} is unsolvable"))?.len();
        ensure!(Some(moves) == expected, "{board} took {moves} moves");
        println!("| {number} | {moves} | {time} | {:.1} |", stats.nodes as f64 / 1e6);
    }
    Ok(())
}

pub fn shares(bench: &Bench<'_>) -> Result<()> {
    shares_with_gaps(bench)?;
    match &bench.args.hard_boards {
        Some(file) => shares_of_each(bench, file),
        None => Ok(()),
    }
}

/// Runs most shares of an easy board, on which the cost of sharing stands out, and times the run that fills
/// their gaps.
fn shares_with_gaps(bench: &Bench<'_>) -> Result<()> {
    bench.run(&["table", "build", "--size", "5x5", "--compact"])?;
    let solve = ["solve", EASY_PROOF, "--compact"];
    let plain = bench.run(&solve)?.as_secs_f64();
    println!(
        "\n| Shares | Missing | A share | The last run | Over a plain run, of {} |",
        duration(plain)
    );
    println!("|--:|--:|--:|--:|--:|");
    for (count, period) in CLUSTERS {
        let directory = bench.scratch.path().join(format!("progress-{count}"));
        let directory = directory.to_string_lossy();
        let keeping = [solve.as_slice(), &["--checkpoint", &directory]].concat();
        let mut in_shares = Duration::ZERO;
        for number in (1..=count).filter(|number| number % period != 0) {
            let share = format!("--shard={number}/{count}");
            in_shares += bench.run(&[keeping.as_slice(), &[&share]].concat())?;
        }
        let missing = count / period;
        let a_share = duration((in_shares / (count - missing)).as_secs_f64());
        let last = bench.run(&keeping)?.as_secs_f64();
        println!("| {count} | {missing} | {a_share} | {} | {:.2} |", duration(last), last / plain);
    }
    Ok(())
}

/// Runs the shares of each board in a file one after another, and compares them with a plain run.
fn shares_of_each(bench: &Bench<'_>, file: &Path) -> Result<()> {
    let plain = request(bench).open()?;
    let shared = request(bench).checkpoint(bench.scratch.path().join("progress")).open()?;
    println!(
        "\n| Board | Million nodes | Shares' nodes, over those | Largest share, over the mean |"
    );
    println!("|--:|--:|--:|--:|");
    for (number, (board, _)) in (1..).zip(quick::read(file)?) {
        let (plain_path, plain_stats) = plain.solve_with_stats(board)?;
        let mut share_nodes = Vec::new();
        for share in 1..=SHARES {
            share_nodes.push(shared.search_share(board, Share::new(share, SHARES)?)?.nodes as f64);
        }
        let (path, last_run) = shared.solve_with_stats(board)?;
        ensure!(path == plain_path, "the shares of {board} gave another path");
        let in_shares: f64 = share_nodes.iter().sum();
        let largest = share_nodes.into_iter().fold(0.0, f64::max);
        let plain_nodes = plain_stats.nodes as f64;
        let total = (in_shares + last_run.nodes as f64) / plain_nodes;
        let balance = largest / (in_shares / f64::from(SHARES));
        println!("| {number} | {:.1} | {total:.2} | {balance:.2} |", plain_nodes / 1e6);
    }
    Ok(())
}

fn request(bench: &Bench<'_>) -> Request {
    Request::new(Options::new().directory(bench.scratch.path()))
}
