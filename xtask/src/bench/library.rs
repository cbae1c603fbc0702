//! Queries through the library, on one thread.

use std::hint::black_box;

use anyhow::{Result, ensure};
use slidebase::{Board, Error, Goal, Metric, Options, Solver};

use super::{Bench, row, standard, textbook, time};

const BOARDS: usize = 500_000;
/// Boards in each batch call.
const BATCH: usize = 4096;

pub fn queries(bench: &Bench<'_>) -> Result<()> {
    let options = Options::new().directory(bench.scratch.path());
    for size in ["3x3", "3x4"] {
        let goal = standard(size)?;
        let (solver, boards) = (options.open(goal)?, bench.boards(goal, BOARDS)?);
        let peer = ("peer", bench.peer.time(size, &boards)?.each);
        let a_star = ("A*", (size == "3x3").then(|| a_star(&solver, &boards[..500])).transpose()?);
        let row = |work: &str, seconds| row(&format!("{size} {work}"), seconds, &[peer, a_star]);
        row("distance", one_by_one(&boards, |board| solver.distance(board))?);
        row("distance, in a batch", batched(&boards, |boards| solver.distances(boards))?);
        row("path", one_by_one(&boards, |board| solver.solve(board))?);
        row("path, in a batch", batched(&boards, |boards| solver.solutions(boards))?);
        row("hint", one_by_one(&boards, |board| solver.hint(board))?);

        let few = &boards[..BOARDS / 10];
        let compact = options.clone().compact(true).open(goal)?;
        row("path, compact table, in a batch", batched(few, |boards| compact.solutions(boards))?);
        let mirrored = solver.for_goal(Goal::BLANK_FIRST.board(goal.size())?)?;
        let others = bench.boards(mirrored.goal(), few.len())?;
        row(
            "path, mirrored goal, in a batch",
            batched(&others, |boards| mirrored.solutions(boards))?,
        );
        let multi = options.clone().metric(Metric::Mtm).open(goal)?;
        let peer = if size == "3x3" { bench.peer.time("3x3-mtm", few)?.each } else { None };
        super::row(
            &format!("{size} path, mtm, in a batch"),
            batched(few, |boards| multi.solutions(boards))?,
            &[("peer", peer)],
        );
    }
    Ok(())
}

fn a_star(solver: &Solver, boards: &[Board]) -> Result<f64> {
    let mut found = Vec::new();
    let seconds = time(1, || {
        found.extend(boards.iter().map(|&board| textbook::a_star(board)));
        Ok(())
    })?;
    ensure!(found == solver.distances(boards)?, "A* disagrees with the table");
    Ok(seconds / boards.len() as f64)
}

fn one_by_one<T>(boards: &[Board], query: impl Fn(Board) -> Result<T, Error>) -> Result<f64> {
    let all = || {
        Ok(boards
            .iter()
            .try_for_each(|&board| query(board).map(|answer| drop(black_box(answer))))?)
    };
    Ok(time(7, all)? / boards.len() as f64)
}

fn batched<T>(boards: &[Board], query: impl Fn(&[Board]) -> Result<T, Error>) -> Result<f64> {
    let all = || {
        Ok(boards
            .chunks(BATCH)
            .try_for_each(|boards| query(boards).map(|answers| drop(black_box(answers))))?)
    };
    Ok(time(7, all)? / boards.len() as f64)
}
