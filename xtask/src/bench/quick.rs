//! Quick paths: their length against their time.

use std::{fs, path::Path, time::Instant};

use anyhow::{Context, Result, ensure};
use slidebase::{Goal, Grid, Metric, Request, Size, Wanted};

use super::{Bench, duration, plot};

/// Boards of one size, each with the length that it is compared with, if any.
pub type Set = Vec<(Grid, Option<usize>)>;

/// One line of the table: how a batch is solved.
#[derive(Clone, Copy)]
struct Batch {
    goal: &'static str,
    metric: Metric,
    effort: u32,
}

/// A batch of random boards.
struct RandomBatch {
    size: &'static str,
    boards: usize,
    batch: Batch,
}

/// What a batch came to.
struct Measured {
    mean_length: f64,
    /// The paths' length over the reference's, if there is one.
    ratio: Option<f64>,
    seconds_a_board: f64,
}

/// The efforts at which boards with a reference are solved, and the most of those boards that each gets.
const EFFORTS: [(u32, usize); 5] = [(1, 100), (2, 100), (4, 100), (6, 100), (9, 30)];

/// Reads a board a line, with a tab and a length after it.
pub fn read(file: &Path) -> Result<Set> {
    let text =
        fs::read_to_string(file).with_context(|| format!("cannot read {}", file.display()))?;
    let mut set = Vec::new();
    for line in text.lines() {
        let (board, length) = line.split_once('\t').context("a line has no tab")?;
        set.push((board.parse()?, Some(length.parse()?)));
    }
    ensure!(!set.is_empty(), "{} has no boards", file.display());
    Ok(set)
}

pub fn paths(bench: &Bench<'_>) -> Result<()> {
    println!(
        "\n| Boards | Goal | Metric | Effort | Mean length | Over the reference | Time a board |"
    );
    println!("|---|---|---|--:|--:|--:|--:|");
    for RandomBatch { size, boards, batch } in random_batches() {
        let set = random_set(bench, size.parse()?, batch.goal, boards)?;
        print_row(&set, batch, &measure(bench, &set, batch)?);
    }

    let mut curves = Vec::new();
    for file in &bench.args.quick_boards {
        curves.push(measure_efforts(bench, &read(file)?)?);
    }
    if let Some(file) = &bench.args.plot {
        fs::write(file, plot::svg(&curves))?;
    }

    println!("\n| First answer, from no tables | Effort 1 | Effort 4 |\n|---|--:|--:|");
    for size in ["5x5", "7x7", "10x10", "16x16"] {
        let (board, _) = random_set(bench, size.parse()?, "standard", 1)?[0];
        let mut times = Vec::new();
        for effort in ["--quick=1", "--quick=4"] {
            let time = bench.run_cold(&["solve", effort, &board.to_string()])?;
            times.push(duration(time.as_secs_f64()));
        }
        println!("| {size} | {} |", times.join(" | "));
    }
    Ok(())
}

fn random_batches() -> Vec<RandomBatch> {
    let random = |size, boards, goal, metric, effort| RandomBatch {
        size,
        boards,
        batch: Batch { goal, metric, effort },
    };
    let mut batches = vec![random("5x5", 1000, "standard", Metric::Stm, 1)];
    let sizes =
        [("5x5", 200), ("7x7", 100), ("8x8", 60), ("10x10", 40), ("12x12", 30), ("16x16", 20)];
    for (size, boards) in sizes {
        for goal in ["standard", "snail", "blank-first"] {
            batches.push(random(size, boards, goal, Metric::Stm, 4));
        }
        batches.push(random(size, boards, "standard", Metric::Mtm, 4));
    }
    batches
}

fn random_set(bench: &Bench<'_>, size: Size, goal: &str, boards: usize) -> Result<Set> {
    let tablebase = Request::default().size(size).goal(goal.parse::<Goal>()?).open()?;
    let mut set = Vec::new();
    for board in tablebase.shuffles(Wanted::Solvable, bench.args.seed)?.take(boards) {
        set.push((board?, None));
    }
    Ok(set)
}

fn measure_efforts(bench: &Bench<'_>, set: &Set) -> Result<plot::Curve> {
    let size = size_of_boards(set);
    let mut points = Vec::new();
    for (effort, most_boards) in EFFORTS {
        let first = &set[..set.len().min(most_boards)];
        let batch = Batch { goal: "standard", metric: Metric::Stm, effort };
        let measured = measure(bench, first, batch)?;
        print_row(first, batch, &measured);
        let ratio = measured.ratio.context("the boards have no reference")?;
        points.push(plot::Point { effort, seconds: measured.seconds_a_board, ratio });
    }
    Ok(plot::Curve { name: size.to_string(), points })
}

/// Solves a set in one process, with any table that it needs on disk.
fn measure(bench: &Bench<'_>, set: &[(Grid, Option<usize>)], batch: Batch) -> Result<Measured> {
    let boards: Vec<_> = set.iter().map(|&(board, _)| board).collect();
    let file = bench.file_of(&boards)?;
    let size = size_of_boards(set).to_string();
    let effort = format!("--quick={}", batch.effort);
    let metric = batch.metric.to_string();
    let flags = [&effort, "--size", &size, "--goal", batch.goal, "--metric", &metric];
    bench.run(&[["table", "build"].as_slice(), &flags].concat())?;

    let start = Instant::now();
    let printed = bench.output(&[["solve", "--input", &file].as_slice(), &flags].concat())?;
    let seconds = start.elapsed().as_secs_f64();

    let moves: usize = printed.lines().map(|path| count_moves(path, batch.metric)).sum();
    let reference: Option<usize> = set.iter().map(|&(_, length)| length).sum();
    Ok(Measured {
        mean_length: moves as f64 / set.len() as f64,
        ratio: reference.map(|theirs| moves as f64 / theirs as f64),
        seconds_a_board: seconds / set.len() as f64,
    })
}

/// The moves of a path that is printed with a letter for each step.
fn count_moves(path: &str, metric: Metric) -> usize {
    if metric == Metric::Mtm {
        path.as_bytes().chunk_by(|letter, next| letter == next).count()
    } else {
        path.len()
    }
}

fn size_of_boards(set: &[(Grid, Option<usize>)]) -> Size {
    let (first, _) = set[0];
    first.size()
}

fn print_row(set: &[(Grid, Option<usize>)], batch: Batch, measured: &Measured) {
    let Batch { goal, metric, effort } = batch;
    let origin = if measured.ratio.is_some() { "given" } else { "random" };
    let ratio = measured.ratio.map(|ratio| format!("{ratio:.3}")).unwrap_or_default();
    println!(
        "| {} {origin} {} | {goal} | {metric} | {effort} | {:.1} | {ratio} | {} |",
        set.len(),
        size_of_boards(set),
        measured.mean_length,
        duration(measured.seconds_a_board)
    );
}
