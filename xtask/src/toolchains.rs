//! Compilers other than the user's own.

use std::{
    env,
    ffi::OsString,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result};

use crate::tools::{self, output};

/// The version of Rust that is taken from conda-forge. A compiler needs standard libraries of its own
/// version, and for this one conda-forge has them for every target that is checked.
pub const CONDA_RUST: &str = "1.94.0";

/// A Cargo that can build for a target: the user's, or else one under `target/`.
pub fn cargo_for(target: &str) -> Result<Command> {
    let library =
        output(Command::new("rustc").args(["--print=target-libdir", "--target", target]))?;
    if Path::new(library.trim()).is_dir() {
        return Ok(Command::new("cargo"));
    }
    let packages = [format!("rust={CONDA_RUST}"), format!("rust-std-{target}={CONDA_RUST}")];
    let toolchain = Toolchain::from_conda(target, &packages)
        .with_context(|| format!("Rust needs another target: run `rustup target add {target}`"))?;
    toolchain.command("cargo")
}

/// Some conda-forge packages, which micromamba installs under `target/`.
pub struct Toolchain {
    pub directory: PathBuf,
}

impl Toolchain {
    pub fn from_conda(name: &str, packages: &[String]) -> Result<Self> {
        let directory = tools::target().join("toolchains").join(name);
        if !directory.join("bin").is_dir() {
            let create = ["create", "--yes", "--quiet", "--channel=conda-forge", "--prefix"];
            tools::run(Command::new("micromamba").args(create).arg(&directory).args(packages))?;
        }
        Ok(Self { directory })
    }

    /// One of its programs, which finds the others before the user's.
    pub fn command(&self, program: &str) -> Result<Command> {
        let mut command = Command::new(program);
        command.env("PATH", search_path_from(self.directory.join("bin"))?);
        Ok(command)
    }
}

/// The user's `PATH`, after this directory.
pub fn search_path_from(first: PathBuf) -> Result<OsString> {
    let users = env::var_os("PATH").unwrap_or_default();
    Ok(env::join_paths([first].into_iter().chain(env::split_paths(&users)))?)
}
