//! The command's archive.

use std::{
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::Result;

use super::{
    BOARD, DISTANCE,
    archive::{self, Archive},
    expect, host,
};
use crate::tools::{self, VERSION};

pub fn make_and_try(outside: &Path) -> Result<PathBuf> {
    let archive = Archive::new(format!("slidebase-{VERSION}-{}", host()?))?;
    archive.add(&tools::build_release_command()?)?;
    archive.add_manual()?;
    let file = archive.finish()?;

    archive::unpack(&file, outside)?;
    let slidebase = || Command::new(outside.join("slidebase"));
    expect(slidebase().arg("--version"), outside, &format!("slidebase {VERSION}"))?;
    let readmes_table = "--table=tables/3x3-123804765.slide.xz";
    expect(slidebase().args(["distance", "283104765", readmes_table]), outside, "4")?;
    // Only a table that is built into the command can answer this.
    expect(
        slidebase().args(["solve", "283104765", "--goal=snail", "--no-build"]),
        outside,
        "uldr",
    )?;
    expect(slidebase().args(["distance", BOARD, "--goal=blank-first", "-q"]), outside, DISTANCE)?;
    Ok(file)
}
