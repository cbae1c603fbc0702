//! Whole runs of the `slidebase` command.

use std::{
    fmt::Display,
    fs,
    hint::black_box,
    io,
    process::{Command, Stdio},
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use slidebase::Tablebase;

use super::{Bench, median, median_of, print_row, standard_goal, textbook, time};
use crate::tools;

impl Bench<'_> {
    /// The command, with a table directory of the benchmark's own.
    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(&self.program);
        command.args(arguments).env("SLIDEBASE_TABLES", self.scratch.path());
        command
    }

    /// Times one run, from its start until its output has been read.
    pub(super) fn run(&self, arguments: &[&str]) -> Result<Duration> {
        time_process(&mut self.command(arguments))
    }

    /// What a run prints.
    pub(super) fn output(&self, arguments: &[&str]) -> Result<String> {
        tools::output(&mut self.command(arguments))
    }

    /// As `run`, from an empty table directory.
    pub(super) fn run_cold(&self, arguments: &[&str]) -> Result<Duration> {
        self.run(&["table", "remove", "--all"])?;
        self.run(arguments)
    }

    /// Writes the boards to a file, and returns its path.
    pub(super) fn file_of(&self, boards: &[impl Display]) -> Result<String> {
        let path = self.scratch.path().join("boards.txt");
        fs::write(&path, tools::lines(boards))?;
        Ok(path.display().to_string())
    }
}

fn time_process(command: &mut Command) -> Result<Duration> {
    // Cargo's library path would slow the loader down.
    command.env_remove("LD_LIBRARY_PATH").stdout(Stdio::piped()).stderr(Stdio::null());
    let start = Instant::now();
    let mut child = command.spawn()?;
    let mut output = child.stdout.take().context("the program's output is not piped")?;
    io::copy(&mut output, &mut io::sink())?;
    let status = child.wait()?;
    ensure!(status.success(), "{command:?} failed");
    Ok(start.elapsed())
}

pub fn builds(bench: &Bench<'_>) -> Result<()> {
    for size in ["3x3", "2x5"] {
        let goal = standard_goal(size)?;
        let ours = time(5, || Ok(Tablebase::new().for_goal(goal).build_into(io::sink())?))?;
        let queue = time(3, || {
            black_box(textbook::queue_search(goal));
            Ok(())
        })?;
        let peer = bench.peer.time(size, &[])?.build;
        let rivals = [("peer", peer), ("queue search", Some(queue))];
        print_row(&format!("Build {size}, in memory"), ours, &rivals);
    }

    // Each with the peer's name for its puzzle, if the peer has such a table.
    let builds = [
        ("table build --size 3x4", Some("3x4")),
        ("table build --size 3x4 --metric=mtm", Some("3x4-mtm")),
        ("table build --size 3x4 --compact", None),
        ("table build --size 2x6", None),
    ];
    for (build, puzzle) in builds {
        let peer = match puzzle {
            Some(puzzle) => bench.peer.time(puzzle, &[])?.build,
            None => None,
        };
        let arguments: Vec<&str> = build.split(' ').collect();
        let ours = median_of(5, || bench.run_cold(&arguments))?;
        print_row(&format!("`{build}`"), ours, &[("peer", peer)]);
    }
    Ok(())
}

/// Builds on one thread, so that the time is the processor's, under each cap on the instructions.
pub fn kernels(bench: &Bench<'_>) -> Result<()> {
    for size in ["3x4", "4x4"] {
        let time_build = |cap: &str| -> Result<f64> {
            let arguments = ["table", "build", "--threads=1", "--output=/dev/null", "--size", size];
            let time = time_process(bench.command(&arguments).env("SLIDEBASE_CPU", cap))?;
            Ok(time.as_secs_f64())
        };
        let portable = time_build("portable")?;
        for cap in ["avx2", "avx512"] {
            let work = format!("Build {size} on one thread, capped at `{cap}`");
            print_row(&work, time_build(cap)?, &[("portable", Some(portable))]);
        }
    }
    Ok(())
}

pub fn queries(bench: &Bench<'_>) -> Result<()> {
    many_boards(bench)?;
    one_board(bench, "3x3")?;
    one_board(bench, "3x4")
}

fn many_boards(bench: &Bench<'_>) -> Result<()> {
    let boards = bench.boards(standard_goal("3x3")?, 2_000_000)?;
    let file = bench.file_of(&boards)?;
    let peer = bench.peer.time("3x3", &boards)?.per_board;
    for job in ["distance", "solve"] {
        let seconds = median_of(7, || bench.run(&[job, "--input", &file]))?;
        let work = format!("`{job}` on 2 million 3x3 lines, file to pipe, a board");
        print_row(&work, seconds / boards.len() as f64, &[("peer", peer)]);
    }
    Ok(())
}

fn one_board(bench: &Bench<'_>, size: &str) -> Result<()> {
    // A run takes about a millisecond, so its median needs many.
    const RUNS: usize = 301;

    let board = bench.boards(standard_goal(size)?, 1)?[0].to_string();
    bench.run(&["table", "build", "--size", size])?;
    let mut ours = Vec::new();
    let mut idle = Vec::new();
    // In turn, so that both meet the same noise.
    for _ in 0..RUNS {
        if let Ok(time) = time_process(&mut Command::new("/bin/true")) {
            idle.push(time);
        }
        ours.push(bench.run(&["solve", &board])?);
    }
    // Not every system has `/bin/true`.
    let idle = if idle.is_empty() { None } else { Some(median(idle)) };
    let work = format!("`solve` one {size} board, whole process");
    print_row(&work, median(ours), &[("`/bin/true`", idle)]);
    Ok(())
}
