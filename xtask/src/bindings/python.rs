//! The Python package, installed by pip into an environment of its own.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};

use super::{build_directory, lint};
use crate::tools::{self, root};

/// How the package's Rust is compiled.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Build {
    /// As users get it, for timing.
    Release,
    /// Without the slowest optimisations, on which no test depends.
    ForTests,
}

pub fn package() -> PathBuf {
    root().join("crates/slidebase-py")
}

fn examples() -> PathBuf {
    root().join("examples/python")
}

fn environment() -> PathBuf {
    tools::target().join("python")
}

pub fn create_environment(environment: &Path) -> Result<()> {
    tools::run(Command::new(tools::PYTHON).args(["-m", "venv"]).arg(environment))
}

pub fn program_in(environment: &Path, name: &str) -> Command {
    let directory = if cfg!(windows) { "Scripts" } else { "bin" };
    Command::new(environment.join(directory).join(name))
}

/// The environment's Python. It runs in the environment, where it finds no source by mistake.
pub fn python() -> Command {
    let mut python = program_in(&environment(), "python");
    python.current_dir(environment()).env("CARGO_TARGET_DIR", build_directory());
    tools::expose_command(&mut python);
    python
}

/// `python -m name`.
fn module(name: &str) -> Command {
    let mut python = python();
    python.args(["-m", name]);
    python
}

/// `pip install`, into an environment.
pub fn pip_install(environment: &Path) -> Command {
    let mut pip = program_in(environment, "python");
    pip.args(["-m", "pip", "install", "--quiet", "--disable-pip-version-check"]);
    pip.current_dir(environment).env("CARGO_TARGET_DIR", build_directory());
    pip
}

/// Installs the package by way of its source archive, so that a file left out is missed here first.
pub fn install(build: Build) -> Result<()> {
    create_environment(&environment())?;
    let packages = ["gymnasium", "maturin", "mypy", "pytest", "ruff"];
    tools::run(pip_install(&environment()).args(packages))?;

    let mut pip = pip_install(&environment());
    pip.arg("--no-cache-dir").arg(make_source_archive()?);
    if build == Build::ForTests {
        pip.env("CARGO_PROFILE_RELEASE_LTO", "off");
        pip.env("CARGO_PROFILE_RELEASE_CODEGEN_UNITS", "16");
        pip.env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "2");
    }
    tools::run(&mut pip)
}

fn make_source_archive() -> Result<PathBuf> {
    let directory = environment().join("sdist");
    tools::empty_directory(&directory)?;
    let mut maturin = program_in(&environment(), "maturin");
    maturin.args(["sdist", "--out"]).arg(&directory);
    maturin.arg("--manifest-path").arg(package().join("Cargo.toml"));
    tools::run(&mut maturin)?;
    let archive = fs::read_dir(directory)?.next().context("there is no sdist")?;
    Ok(archive?.path())
}

pub fn test() -> Result<()> {
    install(Build::ForTests)?;
    lint(|| Ok(tools::cargo_in(&package(), &build_directory())), &[])?;

    let examples = examples();
    for job in [&["check"][..], &["format", "--check"]] {
        let mut ruff = module("ruff");
        ruff.args(job).arg("--config").arg(package().join("pyproject.toml"));
        tools::run(ruff.arg(package()).arg(&examples))?;
    }
    let source = package().join("python/slidebase");
    let benchmark = package().join("bench.py");
    tools::run(module("mypy").arg("--strict").args([&source, &benchmark, &examples]))?;
    let allowed = package().join("tests/stubtest-allowed.txt");
    tools::run(module("mypy.stubtest").args(["slidebase", "--allowlist"]).arg(allowed))?;

    tools::run(module("pytest").arg("--quiet").arg(package()))?;
    let printed = tools::output(python().arg(examples.join("hardest.py")))?;
    ensure!(printed.contains("takes 31 moves"), "the Python example printed {printed:?}");
    race_environments(256).map(drop)
}

/// The seconds of one puzzle's step in the example's environment, and in its twin in plain NumPy. It
/// fails unless the two agree.
pub fn race_environments(puzzles: usize) -> Result<(f64, f64)> {
    let mut race = python();
    race.arg("-B").arg(examples().join("plain_numpy.py")).arg(puzzles.to_string());
    let printed = tools::output(&mut race)?;
    let (own, plain) = printed.trim().split_once(' ').context("the race printed no times")?;
    Ok((own.parse()?, plain.parse()?))
}
