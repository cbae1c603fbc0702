//! Shortest paths that take long: on the 24-puzzle, and on the hardest smaller boards.

use std::{
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::Instant,
};

use anyhow::{Context, Result, ensure};
use slidebase::{Event, Grid, Options, Request};

use super::{Bench, duration, print_row, quick};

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
    let nodes_expanded = Arc::new(AtomicU64::new(0));
    let counter = nodes_expanded.clone();
    let options = Options::new().directory(bench.scratch.path()).on_event(move |event| {
        if let Event::Searching { nodes, .. } = event {
            counter.fetch_max(nodes, Relaxed);
        }
    });
    let tablebase = Request::new(options).open()?;
    println!("\n| Board | Moves | Time | Million nodes expanded |\n|--:|--:|--:|--:|");
    for (number, (board, expected)) in (1..).zip(quick::read(file)?) {
        let start = Instant::now();
        let moves = tablebase.distance(board)?.with_context(|| format!("{board} is unsolvable"))?;
        let time = duration(start.elapsed().as_secs_f64());
        ensure!(Some(moves as usize) == expected, "{board} took {moves} moves");
        let million_nodes = nodes_expanded.swap(0, Relaxed) as f64 / 1e6;
        println!("| {number} | {moves} | {time} | {million_nodes:.1} |");
    }
    Ok(())
}
