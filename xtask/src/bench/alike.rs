//! Tables of classes on the 15-puzzle.

use anyhow::Result;

use super::{Bench, row, standard};

/// The peer's name for a puzzle, its flags, and how many boards to solve.
const PUZZLES: [(&str, [&str; 2], usize); 5] = [
    ("4x4-mtm", ["--goal=standard", "--metric=mtm"], 100),
    ("4x4-rows", ["--goal=rows", "--metric=stm"], 500_000),
    ("4x4-rows-mtm", ["--goal=rows", "--metric=mtm"], 0),
    ("4x4-fringe", ["--goal=fringe", "--metric=stm"], 0),
    ("4x4-fringe-mtm", ["--goal=fringe", "--metric=mtm"], 0),
];

pub fn tables(bench: &Bench<'_>) -> Result<()> {
    for (puzzle, flags, count) in PUZZLES {
        let boards = bench.boards(standard("4x4")?, count)?;
        let (peer, file, shown) =
            (bench.peer.time(puzzle, &boards)?, bench.file_of(&boards)?, flags.join(" "));
        let build = bench.run_cold(&[&["table", "build", "--size=4x4"], &flags[..]].concat())?;
        row(
            &format!("`table build --size 4x4 {shown}`"),
            build.as_secs_f64(),
            &[("peer", peer.build)],
        );
        if count > 0 {
            let solve = bench.run(&[&["solve", "--input", &file], &flags[..]].concat())?;
            row(
                &format!("`solve {shown}`, a board of {count}"),
                solve.as_secs_f64() / count as f64,
                &[("peer", peer.each)],
            );
        }
    }
    Ok(())
}
