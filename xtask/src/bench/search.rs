//! Boards of more than 12 cells.

use std::{
    fs,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use slidebase::{Board, Request, Solver};

use super::{Bench, median_of, open_solver, print_row, standard_goal};

/// One of the 17 boards that are 80 moves from the standard goal (Korf and Schultze, 2005).
const ANTIPODE: &str = "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1";

pub fn searches(bench: &Bench<'_>) -> Result<()> {
    many_boards(bench)?;
    random_boards(bench)?;

    let peer = bench.peer.time("4x4", &[ANTIPODE.parse()?])?.total(1);
    let seconds = median_of(5, || bench.run(&["solve", ANTIPODE]))?;
    print_row("An 80-move 4x4 board, tables on disk", seconds, &[("peer", peer)]);

    for size in ["4x4", "3x5", "2x7", "2x8"] {
        let goal = standard_goal(size)?;
        let solver = open_solver(Request::new(bench.options()), goal)?;
        slowest_board(&solver, &format!("100 random {size}"), &bench.boards(goal, 100)?)?;
        slowest_board(&solver, &format!("the orderly {size}"), &orderly_boards(goal)?)?;
    }
    Ok(())
}

/// Random 4x4 boards, through the command on one thread.
fn random_boards(bench: &Bench<'_>) -> Result<()> {
    let goal = standard_goal("4x4")?;
    let first = bench.boards(goal, 1)?[0].to_string();
    let seconds = median_of(5, || bench.run_cold(&["solve", &first]))?;
    print_row("One 4x4 board, from no tables", seconds, &[]);

    for (job, metric, count) in
        [("solve", "stm", 2000), ("distance", "stm", 2000), ("distance", "mtm", 100)]
    {
        bench.run(&["table", "build", "--size=4x4", "--metric", metric])?;
        let file = bench.file_of(&bench.boards(goal, count)?)?;
        let arguments = [job, "--metric", metric, "--threads=1", "--input", &file];
        let seconds = median_of(3, || bench.run(&arguments))? / count as f64;
        print_row(&format!("`{job}` in `{metric}`, one thread, a board of {count}"), seconds, &[]);
    }
    Ok(())
}

/// A file of 4x4 boards, through the command.
fn many_boards(bench: &Bench<'_>) -> Result<()> {
    let goal = bench.args.goal.board("4x4".parse()?)?;
    let boards = match &bench.args.boards {
        Some(file) => {
            fs::read_to_string(file)?.lines().map(str::parse).collect::<Result<_, _>>()?
        }
        None => bench.boards(goal, 100)?,
    };
    let mut peer_boards = Vec::new();
    for &board in &boards {
        ensure!(board.can_reach(goal), "a board cannot reach the goal");
        peer_boards.push(for_standard_goal(board, goal)?);
    }
    let peer = bench.peer.time("4x4", &peer_boards)?.total(boards.len());
    let report = |setting: &str, seconds| {
        print_row(&format!("{} 4x4 boards, {setting}", boards.len()), seconds, &[("peer", peer)]);
    };

    let file = bench.file_of(&boards)?;
    let goal = goal.to_string();
    let solve = ["solve", "--goal", &goal, "--input", &file];
    report("from no tables", median_of(3, || bench.run_cold(&solve))?);
    bench.run(&["table", "build", "--size=4x4", "--goal", &goal])?;
    report("tables on disk", median_of(7, || bench.run(&solve))?);
    Ok(())
}

/// Prints the board that the library takes longest to solve.
fn slowest_board(solver: &Solver, description: &str, boards: &[Board]) -> Result<()> {
    let mut slowest = solver.goal();
    let mut longest = Duration::ZERO;
    for &board in boards {
        let start = Instant::now();
        solver.solve(board)?;
        let time = start.elapsed();
        if time > longest {
            slowest = board;
            longest = time;
        }
    }
    let work = format!("The slowest of {description} boards, library: `{slowest}`");
    print_row(&work, longest.as_secs_f64(), &[]);
    Ok(())
}

/// The board that is to the standard goal as `board` is to `goal`, whose blank is first or last.
fn for_standard_goal(board: Board, goal: Board) -> Result<Board> {
    let mut tiles: Vec<u8> = board.tiles().collect();
    let mut goal_tiles: Vec<u8> = goal.tiles().collect();
    if goal.blank() == 0 {
        // Half a turn puts the blank last.
        tiles.reverse();
        goal_tiles.reverse();
    }
    ensure!(goal_tiles.last() == Some(&0), "the goal's blank must be first or last");
    for tile in tiles.iter_mut().filter(|tile| **tile != 0) {
        let home = goal_tiles.iter().position(|goal_tile| goal_tile == tile);
        *tile = home.context("a tile is not in the goal")? as u8 + 1;
    }
    Ok(Board::new(board.size(), &tiles)?)
}

/// The goal flipped, turned, and written down its columns.
fn orderly_boards(goal: Board) -> Result<Vec<Board>> {
    let mut boards = Vec::new();
    for by_columns in [false, true] {
        for flip_columns in [false, true] {
            for flip_rows in [false, true] {
                if by_columns || flip_columns || flip_rows {
                    let tiles = rearranged(goal, flip_rows, flip_columns, by_columns);
                    boards.push(made_solvable(tiles, goal)?);
                }
            }
        }
    }
    Ok(boards)
}

fn rearranged(goal: Board, flip_rows: bool, flip_columns: bool, by_columns: bool) -> Vec<u8> {
    let rows = goal.size().rows();
    let columns = goal.size().columns();
    let goal_tiles: Vec<u8> = goal.tiles().collect();
    let mut tiles = Vec::new();
    for row in 0..rows {
        for column in 0..columns {
            let row = if flip_rows { rows - 1 - row } else { row };
            let column = if flip_columns { columns - 1 - column } else { column };
            let cell = if by_columns { column * rows + row } else { row * columns + column };
            tiles.push(goal_tiles[cell]);
        }
    }
    tiles
}

/// The board of these tiles, with 1 and 2 swapped if it could not otherwise reach the goal.
fn made_solvable(mut tiles: Vec<u8>, goal: Board) -> Result<Board> {
    let board = Board::new(goal.size(), &tiles)?;
    if board.can_reach(goal) {
        return Ok(board);
    }
    for tile in &mut tiles {
        *tile = match *tile {
            1 => 2,
            2 => 1,
            other => other,
        };
    }
    Ok(Board::new(goal.size(), &tiles)?)
}
