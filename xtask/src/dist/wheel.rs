//! The Python package's wheel.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};

use super::{BOARD, DISTANCE, expect};
use crate::{
    bindings::{
        build_directory,
        python::{create_environment, package, pip_install, program_in},
    },
    tools,
};

pub fn make_and_try(outside: &Path) -> Result<PathBuf> {
    let file = make()?;
    create_environment(outside)?;
    tools::run(pip_install(outside).arg(&file))?;
    let solver = "slidebase.Solver('blank-first', size='4x4')";
    let script = format!("import slidebase; print({solver}.distance('{BOARD}'))");
    expect(program_in(outside, "python").args(["-c", &script]), outside, DISTANCE)?;
    Ok(file)
}

/// Unlike pip, maturin tags a Linux wheel with the systems that it runs on.
fn make() -> Result<PathBuf> {
    let environment = tools::target().join("maturin");
    create_environment(&environment)?;
    tools::run(pip_install(&environment).arg("maturin"))?;

    let mut maturin = program_in(&environment, "maturin");
    maturin.current_dir(package()).env("CARGO_TARGET_DIR", build_directory());
    tools::run(maturin.args(["build", "--quiet", "--release", "--out"]).arg(super::directory()))?;

    let mut files = fs::read_dir(super::directory())?.flatten().map(|entry| entry.path());
    files.find(|file| file.extension() == Some("whl".as_ref())).context("maturin made no wheel")
}
