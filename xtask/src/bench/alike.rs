//! Tables of classes on the 15-puzzle.

use anyhow::Result;

use super::{Bench, print_row, standard_goal};

/// The peer's name for a puzzle, its flags, and how many boards to solve.
const PUZZLES: [(&str, [&str; 2], usize); 5] = [
    ("4x4-mtm", ["--goal=standard", "--metric=mtm"], 100),
    ("4x4-rows", ["--goal=rows", "--metric=stm"], 500_000),
    ("4x4-rows-mtm", ["--goal=rows", "--metric=mtm"], 0),
    ("4x4-fringe", ["--goal=fringe", "--metric=stm"], 0),
    ("4x4-fringe-mtm", ["--goal=fringe", "--metric=mtm"], 0),
];

pub fn tables(bench: &Bench<'_>) -> Result<()> {
    for (puzzle, [goal, metric], count) in PUZZLES {
        let boards = bench.boards(standard_goal("4x4")?, count)?;
        let peer = bench.peer.time(puzzle, &boards)?;

        let build = bench.run_cold(&["table", "build", "--size=4x4", goal, metric])?;
        let work = format!("`table build --size 4x4 {goal} {metric}`");
        print_row(&work, build.as_secs_f64(), &[("peer", peer.build)]);

        if count > 0 {
            let file = bench.file_of(&boards)?;
            let solve = bench.run(&["solve", "--input", &file, goal, metric])?;
            let work = format!("`solve {goal} {metric}`, a board of {count}");
            print_row(&work, solve.as_secs_f64() / count as f64, &[("peer", peer.per_board)]);
        }
    }
    Ok(())
}
