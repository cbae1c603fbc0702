//! Runs the manual's recipe for sharing a proof with GNU parallel.

use std::{fs, process::Command};

use anyhow::{Context, Result, ensure};

use crate::{
    toolchains::search_path_from,
    tools::{self, EASY_PROOF},
};

pub fn test() -> Result<()> {
    let directory = tempfile::tempdir()?;
    fs::write(directory.path().join("board"), EASY_PROOF)?;
    let recipe = tools::example_in("docs/proofs.md", "### With GNU parallel", "sh")?;
    let path = search_path_from(tools::command_path().with_file_name(""))?;

    let mut shell = Command::new("sh");
    shell.args(["-ec", &recipe]).current_dir(&directory).env("PATH", path);
    tools::expose_command(&mut shell);
    let shared = tools::output(&mut shell)?;
    let plain = tools::output(tools::command().args(["solve", EASY_PROOF]))?;
    ensure!(shared == plain, "the shares gave {shared:?}, and a plain run {plain:?}");

    let problem =
        fs::read_dir(directory.path().join("progress"))?.next().context("no progress")??;
    for number in 1..=4 {
        let name = format!("share-{number}-of-4.progress");
        ensure!(problem.path().join(&name).is_file(), "the recipe left no {name}");
    }
    Ok(())
}
