//! The JavaScript package in Node, and the page in Chromium and Firefox.

use std::{env, process::Command};

use anyhow::Result;

use super::lint;
use crate::{tools, web};

pub fn test() -> Result<()> {
    web::build()?;
    let target = format!("--target={}", web::WASM_TARGET);
    let target_directory = format!("--target-dir={}", web::wasm_target_directory().display());
    lint(web::wasm_cargo, &[&target, &target_directory])?;
    npm(&["ci", "--no-audit", "--no-fund"])?;
    npm(&["run", "lint"])?;
    npm(&["test"])?;
    npm(&["run", "test:page"])
}

/// Runs npm in the package. Its tests compare with the command, and have this program serve the page.
fn npm(args: &[&str]) -> Result<()> {
    let mut npm = Command::new(tools::NPM);
    npm.args(args).current_dir(web::package());
    npm.env("SLIDEBASE_XTASK", env::current_exe()?);
    tools::expose_command(&mut npm);
    tools::run(&mut npm)
}
