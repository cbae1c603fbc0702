//! Whole runs of the `slidebase` command.

use std::{
    fmt::Display,
    fs,
    hint::black_box,
    io,
    path::PathBuf,
    process::{Command, Stdio},
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use slidebase::Options;

use super::{Bench, median_of, row, standard, textbook, time};
use crate::tools;

impl Bench<'_> {
    /// Times one run, from its start until its output has been read.
    pub(super) fn run(&self, arguments: &[&str]) -> Result<Duration> {
        whole_process(tools::command().args(arguments).env("SLIDEBASE_TABLES", self.scratch.path()))
    }

    /// What a run prints.
    pub(super) fn output(&self, arguments: &[&str]) -> Result<String> {
        tools::output(tools::command().args(arguments).env("SLIDEBASE_TABLES", self.scratch.path()))
    }

    /// As `run`, from an empty table directory.
    pub(super) fn run_cold(&self, arguments: &[&str]) -> Result<Duration> {
        self.run(&["table", "remove", "--all"])?;
        self.run(arguments)
    }

    /// A file of boards, by its path.
    pub(super) fn file_of(&self, boards: &[impl Display]) -> Result<String> {
        let path: PathBuf = self.scratch.path().join("boards.txt");
        fs::write(&path, tools::lines(boards))?;
        Ok(path.display().to_string())
    }
}

fn whole_process(command: &mut Command) -> Result<Duration> {
    // Cargo's library path would slow the loader down.
    command.env_remove("LD_LIBRARY_PATH").stdout(Stdio::piped()).stderr(Stdio::null());
    let start = Instant::now();
    let mut child = command.spawn()?;
    child.stdout.take().map(|mut out| io::copy(&mut out, &mut io::sink())).transpose()?;
    ensure!(child.wait()?.success(), "{command:?} failed");
    Ok(start.elapsed())
}

pub fn builds(bench: &Bench<'_>) -> Result<()> {
    for size in ["3x3", "2x5"] {
        let goal = standard(size)?;
        let ours = time(5, || Ok(Options::new().build_into(goal, io::sink())?))?;
        let queue = time(3, || {
            black_box(textbook::queue_search(goal));
            Ok(())
        })?;
        row(
            &format!("Build {size}, in memory"),
            ours,
            &[("peer", bench.peer.time(size, &[])?.build), ("queue search", Some(queue))],
        );
    }
    let builds: [(_, &[&str], _); 4] = [
        ("3x4", &[], Some("3x4")),
        ("3x4", &["--metric=mtm"], Some("3x4-mtm")),
        ("3x4", &["--compact"], None),
        ("2x6", &[], None),
    ];
    for (size, flags, puzzle) in builds {
        let peer = puzzle
            .map(|puzzle| bench.peer.time(puzzle, &[]))
            .transpose()?
            .and_then(|timing| timing.build);
        let ours = median_of(5, || {
            bench.run_cold(&[&["table", "build", "--size", size], flags].concat())
        })?;
        row(
            &format!("`{}`", [&["table build --size", size], flags].concat().join(" ")),
            ours,
            &[("peer", peer)],
        );
    }
    Ok(())
}

/// Builds on one thread, so that the time is the processor's, under each cap on the instructions.
pub fn kernels(_: &Bench<'_>) -> Result<()> {
    for size in ["3x4", "4x4"] {
        let build = |cap: &str| {
            let arguments = ["table", "build", "--threads=1", "--output=/dev/null", "--size", size];
            whole_process(tools::command().args(arguments).env("SLIDEBASE_CPU", cap))
                .map(|it| it.as_secs_f64())
        };
        let portable = build("portable")?;
        for cap in ["avx2", "avx512"] {
            row(
                &format!("Build {size} on one thread, capped at `{cap}`"),
                build(cap)?,
                &[("portable", Some(portable))],
            );
        }
    }
    Ok(())
}

pub fn queries(bench: &Bench<'_>) -> Result<()> {
    let boards = bench.boards(standard("3x3")?, 2_000_000)?;
    let (file, peer) = (bench.file_of(&boards)?, bench.peer.time("3x3", &boards)?.each);
    for command in ["distance", "solve"] {
        let seconds = median_of(7, || bench.run(&[command, "--input", &file]))?;
        row(
            &format!("`{command}` on 2 million 3x3 lines, file to pipe, a board"),
            seconds / boards.len() as f64,
            &[("peer", peer)],
        );
    }
    for size in ["3x3", "3x4"] {
        let board = bench.boards(standard(size)?, 1)?[0].to_string();
        bench.run(&["solve", &board])?;
        // In turn, so that both meet the same noise.
        let mut idle = Vec::new();
        let ours = median_of(301, || {
            idle.extend(whole_process(&mut Command::new("/bin/true")).ok());
            bench.run(&["solve", &board])
        })?;
        idle.sort();
        row(
            &format!("`solve` one {size} board, whole process"),
            ours,
            &[("`/bin/true`", idle.get(idle.len() / 2).map(Duration::as_secs_f64))],
        );
    }
    Ok(())
}
