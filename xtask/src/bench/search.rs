//! Boards of more than 12 cells, through the command.

use std::fs;

use anyhow::{Result, ensure};
use slidebase::{Board, Options};

use super::{Bench, median_of, row, standard, time};

/// One of the 17 boards that are 80 moves from the standard goal (Korf and Schultze, 2005).
const ANTIPODE: &str = "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1";

pub fn searches(bench: &Bench<'_>) -> Result<()> {
    let goal = bench.args.goal.board("4x4".parse()?)?;
    let boards = match &bench.args.boards {
        Some(file) => {
            fs::read_to_string(file)?.lines().map(str::parse).collect::<Result<_, _>>()?
        }
        None => bench.boards(goal, 100)?,
    };
    anyhow::ensure!(
        boards.iter().all(|board| board.can_reach(goal)),
        "a board cannot reach the goal"
    );
    let for_peer =
        boards.iter().map(|&board| towards_standard(board, goal)).collect::<Result<Vec<_>>>()?;
    let peer = [("peer", bench.peer.time("4x4", &for_peer)?.total(boards.len()))];
    let (file, goal) = (bench.file_of(&boards)?, goal.to_string());
    let solve = ["solve", "--goal", &goal, "--input", &file];
    let work = |how| format!("{} 4x4 boards, {how}", boards.len());
    row(
        &work("`--compact`, build included"),
        median_of(3, || bench.run_cold(&[&solve[..], &["--compact"]].concat()))?,
        &peer,
    );
    row(&work("build included"), median_of(3, || bench.run_cold(&solve))?, &peer);
    row(&work("tables on disk"), median_of(7, || bench.run(&solve))?, &peer);

    let peer = [("peer", bench.peer.time("4x4", &[ANTIPODE.parse()?])?.total(1))];
    row(
        "An 80-move 4x4 board, tables on disk",
        median_of(5, || bench.run(&["solve", ANTIPODE]))?,
        &peer,
    );

    for size in ["4x4", "3x5", "2x7", "2x8"] {
        let goal = standard(size)?;
        let solver = Options::new().directory(bench.scratch.path()).open(goal)?;
        for (kind, boards) in
            [("100 random", bench.boards(goal, 100)?), ("the orderly", orderly(goal)?)]
        {
            let mut slowest = (0.0, goal);
            for board in boards {
                let seconds = time(1, || Ok(solver.solve(board).map(drop)?))?;
                slowest = if seconds > slowest.0 { (seconds, board) } else { slowest };
            }
            row(
                &format!("The slowest of {kind} {size} boards, library: `{}`", slowest.1),
                slowest.0,
                &[],
            );
        }
    }
    Ok(())
}

/// The board that is to the standard goal as `board` is to `goal`, whose blank is first or last.
fn towards_standard(board: Board, goal: Board) -> Result<Board> {
    let (mut tiles, mut wanted): (Vec<_>, Vec<_>) =
        (board.tiles().collect(), goal.tiles().collect());
    if goal.blank() == 0 {
        tiles.reverse();
        wanted.reverse();
    }
    ensure!(wanted.last() == Some(&0), "the goal's blank must be first or last");
    let name = |tile| {
        wanted.iter().position(|other| other == tile).map_or(0, |cell| (cell + 1) % wanted.len())
            as u8
    };
    Ok(Board::new(board.size(), &tiles.iter().map(name).collect::<Vec<_>>())?)
}

/// The goal flipped, turned, and written down its columns. Where that is unsolvable, tiles 1 and 2 are swapped.
fn orderly(goal: Board) -> Result<Vec<Board>> {
    let (size, tiles) = (goal.size(), goal.tiles().collect::<Vec<_>>());
    let (rows, columns) = (size.rows(), size.columns());
    let image = |symmetry: u8| {
        let source = |cell: usize| {
            let row = if symmetry & 1 == 0 { cell / columns } else { rows - 1 - cell / columns };
            let column =
                if symmetry & 2 == 0 { cell % columns } else { columns - 1 - cell % columns };
            tiles[if symmetry & 4 == 0 { row * columns + column } else { column * rows + row }]
        };
        let image: Vec<_> = (0..size.cells()).map(source).collect();
        let swapped: Vec<_> =
            image.iter().map(|&tile| if matches!(tile, 1 | 2) { 3 - tile } else { tile }).collect();
        let board = Board::new(size, &image)?;
        Ok(if board.can_reach(goal) { board } else { Board::new(size, &swapped)? })
    };
    (1..8).map(image).collect()
}
