//! An archive that unpacks to one folder.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::tools::{self, LICENCES, root};

/// Windows opens a zip by itself, and its `tar` makes one.
const EXTENSION: &str = if cfg!(windows) { "zip" } else { "tar.gz" };

/// The pages, and the files that they point to.
const MANUAL: [&str; 7] = [
    "README.md",
    "CHANGELOG.md",
    "docs",
    "examples",
    "tables/*.slide.xz",
    "crates/slidebase-c/include",
    "crates/slidebase-wasm/types.d.ts",
];

pub struct Archive {
    /// Holds the folder while it is filled.
    staging: TempDir,
    name: String,
}

impl Archive {
    /// Starts one with the licences in it.
    pub fn new(name: String) -> Result<Self> {
        let archive = Self { staging: tempfile::tempdir()?, name };
        for licence in LICENCES {
            archive.add(&root().join(licence))?;
        }
        Ok(archive)
    }

    /// Adds a file at the top.
    pub fn add(&self, file: &Path) -> Result<()> {
        self.add_as(file, file.file_name().context("a file has no name")?.as_ref())
    }

    /// Adds the manual as it lies in the checkout, so that its links and its examples work.
    pub fn add_manual(&self) -> Result<()> {
        let mut git = Command::new("git");
        let files = tools::output(git.arg("ls-files").args(MANUAL).current_dir(root()))?;
        files.lines().try_for_each(|file| self.add_as(&root().join(file), file.as_ref()))
    }

    fn add_as(&self, file: &Path, place: &Path) -> Result<()> {
        let copy = self.staging.path().join(&self.name).join(place);
        fs::create_dir_all(copy.with_file_name(""))?;
        fs::copy(file, copy).with_context(|| format!("cannot add {}", file.display()))?;
        Ok(())
    }

    /// Writes it among the release's files, and returns its path.
    pub fn finish(self) -> Result<PathBuf> {
        let file = super::directory().join(format!("{}.{EXTENSION}", self.name));
        let mut tar = Command::new("tar");
        // macOS would otherwise add a file of attributes for each file.
        tar.env("COPYFILE_DISABLE", "1");
        tools::run(tar.arg("-caf").arg(&file).arg(&self.name).current_dir(&self.staging))?;
        Ok(file)
    }
}

/// Puts the contents of an archive's folder in a directory.
pub fn unpack(archive: &Path, directory: &Path) -> Result<()> {
    let mut tar = Command::new("tar");
    tools::run(tar.arg("-xf").arg(archive).arg("--strip-components=1").current_dir(directory))
}
