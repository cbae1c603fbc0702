//! Lints and tests slidebase as other programs embed it. Tools are set up under `target/`.

mod c;
pub mod c_library;
mod cluster;
mod javascript;
pub mod python;
mod rust;

use std::{fs, path::PathBuf, process::Command};

use anyhow::{Result, bail};
use clap::ValueEnum;
use slidebase::{Board, Size};

use crate::tools;

#[derive(clap::Args)]
pub struct Args {
    /// The parts to run [default: all]
    #[arg(value_enum)]
    parts: Vec<Part>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Part {
    /// A Rust program with no std
    NoStd,
    /// The manual's recipe for sharing a proof; needs GNU parallel
    Cluster,
    /// The published crates, used from outside the checkout; needs git and tar
    Crates,
    /// The C header; needs C and C++ compilers with sanitizers, avr-gcc and simavr
    C,
    /// The C library; needs Linux, C and C++ compilers with sanitizers, strace, Mono, a JDK and JNA
    CLibrary,
    /// The Python package; needs Python 3.10
    Python,
    /// The JavaScript package and the page; needs Linux, Node 20, Chromium and Firefox
    Javascript,
}

pub fn run(args: &Args) -> Result<()> {
    tools::build_command()?;
    let parts = if args.parts.is_empty() { Part::value_variants() } else { &args.parts };
    for part in parts {
        eprintln!("Testing {part:?}");
        match part {
            Part::NoStd => rust::without_std(),
            Part::Cluster => cluster::test(),
            Part::Crates => rust::from_outside(),
            Part::C => c::test(),
            Part::CLibrary => c_library::test(),
            Part::Python => python::test(),
            Part::Javascript => javascript::test(),
        }?;
    }
    Ok(())
}

/// Where the crates outside the workspace build.
pub fn build_directory() -> PathBuf {
    tools::target().join("bindings")
}

/// Checks the format of the crate that `cargo` runs in, and lints it.
fn lint(cargo: impl Fn() -> Result<Command>, flags: &[&str]) -> Result<()> {
    tools::run(cargo()?.args(["fmt", "--check"]))?;
    tools::run(cargo()?.args(["clippy", "--quiet"]).args(flags).args(["--", "--deny=warnings"]))
}

/// Checks that a program printed what `slidebase solve` does for every board, by rank.
fn expect_every_path(printed: &str, size: Size, goal: &str) -> Result<()> {
    let boards: Vec<_> = (0..).map_while(|rank| Board::unrank(size, rank).ok()).collect();
    let input = tempfile::NamedTempFile::new()?;
    fs::write(&input, tools::lines(&boards))?;
    let solve = ["solve", "--goal", goal, "--input"];
    let expected = tools::output(tools::command().args(solve).arg(input.path()))?;
    let mut lines = printed.lines();
    for (board, path) in boards.iter().zip(expected.lines()) {
        if lines.next() != Some(path) {
            bail!("the path from {board} to {goal} is not {path:?}");
        }
    }
    Ok(())
}
