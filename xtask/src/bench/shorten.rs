//! Shortening, beside windows of a path that are solved exactly.

use std::time::Instant;

use anyhow::Result;
use slidebase::{Effort, Grid, Notation, Request, Size, Wanted};

use super::{Bench, duration};

/// The moves in a window that is solved exactly.
const WINDOW: usize = 30;
/// Each size, with the number of paths that are shortened.
const SETS: [(&str, usize); 4] = [("5x5", 8), ("7x7", 4), ("10x10", 2), ("16x16", 1)];

/// A solution as a person might find it, line by line.
struct Solve {
    moves: String,
    boards: Vec<Grid>,
}

#[derive(Clone, Copy)]
enum Method {
    /// `shorten` with this flag.
    Shorten(&'static str),
    /// `solve --pairs` on windows that start this many moves apart.
    Windows(usize),
}

const METHODS: [(&str, Method); 4] = [
    ("Windows, end to end", Method::Windows(WINDOW)),
    ("`shorten --quick=1`", Method::Shorten("--quick=1")),
    ("A window at every move", Method::Windows(1)),
    ("`shorten`", Method::Shorten("--quick")),
];

pub fn paths(bench: &Bench<'_>) -> Result<()> {
    let names = METHODS.map(|(name, _)| name).join(" | ");
    println!("\n| Paths | Moves | {names} |\n|---|--:|--:|--:|--:|--:|");
    for (size, count) in SETS {
        let solves = solves(size.parse()?, count, bench.args.seed)?;
        let moves: usize = solves.iter().map(|solve| solve.moves.len()).sum();
        print!("| {count} on {size} | {} |", moves / count);
        for (_, method) in METHODS {
            let start = Instant::now();
            let mut moves = 0;
            for solve in &solves {
                moves += match method {
                    Method::Shorten(effort) => by_shorten(bench, solve, effort)?,
                    Method::Windows(stride) => by_windows(bench, solve, stride)?,
                };
            }
            let seconds = start.elapsed().as_secs_f64() / count as f64;
            print!(" {} in {} |", moves / count, duration(seconds));
        }
        println!();
    }
    Ok(())
}

fn solves(size: Size, count: usize, seed: u64) -> Result<Vec<Solve>> {
    let tablebase = Request::default().size(size).open()?;
    let mut solves = Vec::new();
    for board in tablebase.shuffles(Wanted::Solvable, seed)?.take(count) {
        let board = board?;
        let staged = tablebase.quick(Effort::LEAST).solve_in_stages(board)?;
        let moves = staged.map(|staged| staged.path.to_string()).unwrap_or_default();
        let boards = tablebase.play(board, &moves, Notation::Blank)?.boards().to_vec();
        solves.push(Solve { moves, boards });
    }
    Ok(solves)
}

fn by_shorten(bench: &Bench<'_>, solve: &Solve, effort: &str) -> Result<usize> {
    let board = solve.boards[0].to_string();
    Ok(bench.output(&["shorten", effort, &board, &solve.moves])?.trim_end().len())
}

/// The length with the best set of windows that do not overlap.
fn by_windows(bench: &Bench<'_>, solve: &Solve, stride: usize) -> Result<usize> {
    let length = solve.moves.len();
    let windows: Vec<_> =
        (0..length).step_by(stride).map(|start| start..length.min(start + WINDOW)).collect();
    let mut pairs = Vec::new();
    for window in &windows {
        pairs.push(solve.boards[window.start]);
        pairs.push(solve.boards[window.end]);
    }
    let printed = bench.output(&["solve", "--pairs", "--input", &bench.file_of(&pairs)?])?;

    // The most that can be saved from each move on.
    let mut savings = vec![0; length + 1];
    let paths: Vec<_> = printed.lines().collect();
    for (window, path) in windows.iter().zip(paths).rev() {
        let with_it = window.len() - path.len() + savings[window.end];
        savings[window.start] = with_it.max(savings[length.min(window.start + stride)]);
    }
    Ok(length - savings[0])
}
