//! Quick paths: their length against their time.

use std::{fs, path::Path, time::Instant};

use anyhow::{Context, Result};
use slidebase::{Grid, Request, Wanted};

use super::{Bench, duration, plot};

/// By effort: the most boards that are worth the wait.
const EFFORTS: [(u32, usize); 4] = [(2, 100), (4, 100), (6, 20), (8, 6)];

/// Boards of one size, each with the length that it is compared with, if any.
pub type Set = Vec<(Grid, Option<usize>)>;

/// Reads a board a line, with a tab and a length after it.
pub fn read(file: &Path) -> Result<Set> {
    let row = |line: &str| {
        let (board, length) = line.split_once('\t').context("a line has no tab")?;
        Ok((board.parse()?, Some(length.parse()?)))
    };
    fs::read_to_string(file)?.lines().map(row).collect()
}

pub fn paths(bench: &Bench<'_>) -> Result<()> {
    let mut sets =
        bench.args.quick_boards.iter().map(|file| read(file)).collect::<Result<Vec<_>>>()?;
    for size in ["5x5", "10x10", "16x16"].into_iter().skip(usize::from(!sets.is_empty())) {
        let shuffles = Request::default()
            .size(size.parse::<slidebase::Size>()?)
            .open()?
            .shuffles(Wanted::Solvable, bench.args.seed)?;
        sets.push(shuffles.take(20).map(|board| Ok((board?, None))).collect::<Result<_>>()?);
    }
    println!(
        "\n| Boards | Effort | Mean length | Against the reference | Time a board |\n|---|--:|--:|--:|--:|"
    );
    let mut curves = Vec::new();
    for set in &sets {
        let (size, mut points) = (set[0].0.size().to_string(), Vec::new());
        for (effort, most) in EFFORTS.into_iter().filter(|it| it.0 <= 4 || set[0].1.is_some()) {
            let (set, flag) = (&set[..set.len().min(most)], format!("--quick={effort}"));
            let file = bench.file_of(&set.iter().map(|it| it.0).collect::<Vec<_>>())?;
            bench.run(&["table", "build", "--size", &size, &flag])?;
            let start = Instant::now();
            let printed = bench.output(&["solve", &flag, "--input", &file])?;
            let (seconds, moves) = (
                start.elapsed().as_secs_f64() / set.len() as f64,
                (printed.len() - set.len()) as f64,
            );
            let ratio = set
                .iter()
                .map(|it| it.1)
                .sum::<Option<usize>>()
                .map(|theirs| moves / theirs as f64);
            let (mean, shown) =
                (moves / set.len() as f64, ratio.map_or(String::new(), |it| format!("{it:.3}")));
            println!(
                "| {} {size} | {effort} | {mean:.1} | {shown} | {} |",
                set.len(),
                duration(seconds)
            );
            points.extend(ratio.map(|ratio| plot::Point { effort, seconds, ratio }));
        }
        curves.push((size, points));
    }
    bench.args.plot.iter().try_for_each(|file| fs::write(file, plot::svg(&curves)))?;

    println!("\n| First quick answer, from no tables | Time |\n|---|--:|");
    for (board, _) in sets.iter().map(|set| set[0]) {
        let time = bench.run_cold(&["solve", "--quick", &board.to_string()])?;
        println!("| {} | {} |", board.size(), duration(time.as_secs_f64()));
    }
    Ok(())
}
