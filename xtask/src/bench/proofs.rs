//! Shortest paths that take long: on the 24-puzzle, and on the hardest smaller boards.

use std::{
    sync::{Arc, Mutex},
    time::Instant,
};

use anyhow::{Result, ensure};
use slidebase::{Event, Grid, Options, Request};

use super::{Bench, duration, quick, row};

const HARD: [(&str, &[&str]); 4] = [
    ("0 12 8 4/15 11 7 3/14 10 6 2/13 9 5 1", &["distance"]),
    ("0 12 8 4/15 11 7 3/14 10 6 2/13 9 5 1", &["solve", "--count"]),
    ("5 4 3 2 1/10 9 8 7 6/0 14 13 12 11", &["distance"]),
    ("11 9 10 14 2 4 6 3/7 8 0 15 5 12 13 1", &["distance", "--compact"]),
];

pub fn searches(bench: &Bench<'_>) -> Result<()> {
    for (board, command) in HARD {
        let (size, kind) = (
            board.parse::<Grid>()?.size().to_string(),
            command.iter().filter(|&&it| it == "--compact"),
        );
        bench.run(
            &["table", "build", "--size", &size].iter().chain(kind).copied().collect::<Vec<_>>(),
        )?;
        row(
            &format!("`{} \"{board}\"`", command.join(" ")),
            bench.run(&[command, &[board]].concat())?.as_secs_f64(),
            &[],
        );
    }
    row(
        "`table build --size 5x5`",
        bench.run(&["table", "build", "--size", "5x5"])?.as_secs_f64(),
        &[],
    );

    let Some(file) = &bench.args.hard_boards else { return Ok(()) };
    let nodes = Arc::new(Mutex::new(0));
    let heard = nodes.clone();
    let options = Options::new().directory(bench.scratch.path()).on_event(move |event| {
        if let (Event::Searching { nodes, .. }, Ok(mut most)) = (event, heard.lock()) {
            *most = nodes.max(*most);
        }
    });
    let tablebase = Request::new(options).open()?;
    println!("\n| Board | Moves | Time | Million nodes expanded |\n|--:|--:|--:|--:|");
    for (number, (board, moves)) in (1..).zip(quick::read(file)?) {
        let start = Instant::now();
        let found = tablebase.distance(board)?.map(|moves| moves as usize);
        ensure!(found == moves, "{board} took {found:?} moves");
        let nodes = nodes.lock().map_or(0, |mut nodes| std::mem::take(&mut *nodes)) as f64 / 1e6;
        println!(
            "| {number} | {} | {} | {nodes:.1} |",
            found.unwrap_or(0),
            duration(start.elapsed().as_secs_f64())
        );
    }
    Ok(())
}
