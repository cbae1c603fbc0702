//! Queries through the library, on one thread.

use std::hint::black_box;

use anyhow::{Result, ensure};
use slidebase::{Board, Error, Goal, Metric, Request, Solver};

use super::{Bench, open_solver, print_row, standard_goal, textbook, time};

const BOARDS: usize = 500_000;
/// Fewer boards will do for the slower kinds of path, and fewer still for A*.
const SLOW_BOARDS: usize = 50_000;
const A_STAR_BOARDS: usize = 500;
/// Boards in each batch call.
const BATCH: usize = 4096;
const RUNS: usize = 7;

pub fn queries(bench: &Bench<'_>) -> Result<()> {
    let request = || Request::new(bench.options());
    for size in ["3x3", "3x4"] {
        let goal = standard_goal(size)?;
        let solver = open_solver(request(), goal)?;
        let boards = bench.boards(goal, BOARDS)?;
        let peer = bench.peer.time(size, &boards)?.per_board;
        let a_star = match size {
            "3x3" => Some(time_a_star(&solver, &boards[..A_STAR_BOARDS])?),
            _ => None,
        };
        let report = |work: &str, seconds| {
            print_row(&format!("{size} {work}"), seconds, &[("peer", peer), ("A*", a_star)]);
        };
        report("distance", time_singly(&boards, |board| solver.distance(board))?);
        report("distance, in a batch", time_batches(&boards, |batch| solver.distances(batch))?);
        report("path", time_singly(&boards, |board| solver.solve(board))?);
        report("path, in a batch", time_paths(&solver, &boards)?);
        report("hint", time_singly(&boards, |board| solver.hint(board))?);

        let boards = &boards[..SLOW_BOARDS];
        let compact = open_solver(Request::new(bench.options().compact(true)), goal)?;
        report("path, compact table, in a batch", time_paths(&compact, boards)?);

        let mirrored = open_solver(request(), Goal::BLANK_FIRST.board(goal.size())?)?;
        let mirrored_boards = bench.boards(mirrored.goal(), SLOW_BOARDS)?;
        report("path, mirrored goal, in a batch", time_paths(&mirrored, &mirrored_boards)?);

        let multi_tile = open_solver(request().metric(Metric::Mtm), goal)?;
        let peer = match size {
            "3x3" => bench.peer.time("3x3-mtm", boards)?.per_board,
            _ => None,
        };
        let work = format!("{size} path, mtm, in a batch");
        print_row(&work, time_paths(&multi_tile, boards)?, &[("peer", peer)]);
    }
    Ok(())
}

/// Seconds a board, as are the times below.
fn time_a_star(solver: &Solver, boards: &[Board]) -> Result<f64> {
    let mut distances = Vec::new();
    let seconds = time(1, || {
        distances.extend(boards.iter().map(|&board| textbook::a_star(board)));
        Ok(())
    })?;
    ensure!(distances == solver.distances(boards)?, "A* disagrees with the table");
    Ok(seconds / boards.len() as f64)
}

fn time_singly<T>(boards: &[Board], query: impl Fn(Board) -> Result<T, Error>) -> Result<f64> {
    let seconds = time(RUNS, || {
        for &board in boards {
            black_box(query(board)?);
        }
        Ok(())
    })?;
    Ok(seconds / boards.len() as f64)
}

fn time_batches<T>(boards: &[Board], query: impl Fn(&[Board]) -> Result<T, Error>) -> Result<f64> {
    let seconds = time(RUNS, || {
        for batch in boards.chunks(BATCH) {
            black_box(query(batch)?);
        }
        Ok(())
    })?;
    Ok(seconds / boards.len() as f64)
}

fn time_paths(solver: &Solver, boards: &[Board]) -> Result<f64> {
    time_batches(boards, |batch| solver.solutions(batch))
}
