//! The npm tarball and the site.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::Result;

use super::{
    BOARD, DISTANCE,
    archive::{self, Archive},
    expect,
};
use crate::{
    tools::{self, NPM, VERSION},
    web,
};

pub fn make_and_try_package(outside: &Path) -> Result<PathBuf> {
    web::build()?;
    // The package's own script would only do that build again.
    let pack = ["pack", "--silent", "--ignore-scripts"];
    let mut npm = Command::new(NPM);
    let name = tools::output(npm.args(pack).arg(web::package()).current_dir(super::directory()))?;
    let file = super::directory().join(name.trim());

    start_project(outside)?;
    let install = ["install", "--silent", "--offline", "--no-audit"];
    tools::run(Command::new(NPM).args(install).arg(&file).current_dir(outside))?;
    expect_distance(
        outside,
        r#"import { load } from "slidebase"; const slidebase = await load();"#,
    )?;
    Ok(file)
}

/// The page itself is tried in browsers by `test-bindings`. This loads the library as the page does.
pub fn make_and_try_site(outside: &Path) -> Result<PathBuf> {
    let archive = Archive::new(format!("slidebase-site-{VERSION}"))?;
    for file in fs::read_dir(web::build()?)? {
        archive.add(&file?.path())?;
    }
    let file = archive.finish()?;

    archive::unpack(&file, outside)?;
    start_project(outside)?;
    expect_distance(outside, r#"import { slidebase } from "./library.js";"#)?;
    Ok(file)
}

fn start_project(directory: &Path) -> Result<()> {
    Ok(fs::write(directory.join("package.json"), r#"{ "type": "module" }"#)?)
}

/// Asks Node for a distance, after these statements have loaded `slidebase`.
fn expect_distance(project: &Path, loading: &str) -> Result<()> {
    let solver = r#"slidebase.solver({ size: "4x4", goal: "blank-first" })"#;
    let script = format!("{loading}\nconsole.log({solver}.distance({BOARD:?}));\n");
    fs::write(project.join("trial.js"), script)?;
    expect(Command::new("node").arg("trial.js"), project, DISTANCE)
}
