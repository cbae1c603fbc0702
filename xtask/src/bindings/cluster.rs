//! Runs the manual's recipe for sharing a proof with GNU parallel.

use std::{env, fs, process::Command};

use anyhow::{Context, Result, ensure};

use crate::tools::{self, root};

/// Instance 40 of Korf and Felner, "Disjoint pattern database heuristics" (2002), turned to the
/// standard goal. Its proof takes about a second.
const BOARD: &str = "2 24 19 14 3/16 11 6 10 5/7 20 17 1 4/9 0 22 15 13/18 12 21 8 23";

pub fn test() -> Result<()> {
    let directory = tempfile::tempdir()?;
    fs::write(directory.path().join("board"), BOARD)?;
    let command = tools::command();
    let programs = std::path::Path::new(command.get_program()).parent().context("no directory")?;
    let user_path = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths([programs.into()].into_iter().chain(env::split_paths(&user_path)))?;

    let mut shell = Command::new("sh");
    shell.args(["-ec", &recipe()?]).current_dir(&directory).env("PATH", path);
    tools::expose_command(&mut shell);
    let shared = tools::output(&mut shell)?;
    let plain = tools::output(tools::command().args(["solve", BOARD]))?;
    ensure!(shared == plain, "the shares gave {shared:?}, and a plain run {plain:?}");

    let problem =
        fs::read_dir(directory.path().join("progress"))?.next().context("no progress")??;
    for number in 1..=4 {
        let name = format!("share-{number}-of-4.progress");
        ensure!(problem.path().join(&name).is_file(), "the recipe left no {name}");
    }
    Ok(())
}

fn recipe() -> Result<String> {
    let page = fs::read_to_string(root().join("docs/proofs.md"))?;
    let (_, section) =
        page.split_once("### With GNU parallel").context("the manual has no recipe")?;
    let (_, block) = section.split_once("```sh\n").context("the recipe has no commands")?;
    Ok(block.split("```").next().unwrap_or(block).to_owned())
}
