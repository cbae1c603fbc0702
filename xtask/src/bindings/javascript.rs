//! The JavaScript package in Node, and the page in Chromium.

use std::{env, process::Command};

use anyhow::Result;

use super::lint;
use crate::{tools, web};

pub fn test() -> Result<()> {
    web::build()?;
    let work = tools::target().join("wasm");
    let flags = ["--target=wasm32-unknown-unknown", &format!("--target-dir={}", work.display())];
    lint(web::wasm_cargo, &flags)?;
    for task in
        [&["ci", "--no-audit", "--no-fund"][..], &["run", "lint"], &["test"], &["run", "test:page"]]
    {
        let mut npm = Command::new("npm");
        tools::expose_command(npm.args(task).current_dir(web::package()));
        tools::run(npm.env("SLIDEBASE_XTASK", env::current_exe()?))?;
    }
    Ok(())
}
