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

pub struct Archive {
    /// Holds the folder while it is filled.
    staging: TempDir,
    name: String,
}

impl Archive {
    /// Starts one with the licences in it.
    pub fn new(name: String) -> Result<Self> {
        let archive = Self { staging: tempfile::tempdir()?, name };
        fs::create_dir(archive.folder())?;
        for licence in LICENCES {
            archive.add(&root().join(licence))?;
        }
        Ok(archive)
    }

    /// Adds a file or a directory, under its own name.
    pub fn add(&self, source: &Path) -> Result<()> {
        copy_into(&self.folder(), source)
            .with_context(|| format!("cannot add {}", source.display()))
    }

    /// Writes it among the release's files, and returns its path.
    pub fn finish(self) -> Result<PathBuf> {
        let file = super::directory().join(format!("{}.{EXTENSION}", self.name));
        let mut tar = Command::new("tar");
        tools::run(tar.arg("-caf").arg(&file).arg(&self.name).current_dir(&self.staging))?;
        Ok(file)
    }

    fn folder(&self) -> PathBuf {
        self.staging.path().join(&self.name)
    }
}

/// Puts the contents of an archive's folder in a directory.
pub fn unpack(archive: &Path, directory: &Path) -> Result<()> {
    let mut tar = Command::new("tar");
    tools::run(tar.arg("-xf").arg(archive).arg("--strip-components=1").current_dir(directory))
}

fn copy_into(directory: &Path, source: &Path) -> Result<()> {
    let copy = directory.join(source.file_name().context("it has no name")?);
    if source.is_dir() {
        fs::create_dir(&copy)?;
        for entry in fs::read_dir(source)? {
            copy_into(&copy, &entry?.path())?;
        }
    } else {
        fs::copy(source, copy)?;
    }
    Ok(())
}
