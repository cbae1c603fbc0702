//! Running other programs.

use std::{
    env::{self, consts::EXE_SUFFIX},
    fmt::Display,
    fs,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use anyhow::{Context, Result, ensure};

pub const VERSION: &str = env!("CARGO_PKG_VERSION");
pub const LICENCES: [&str; 2] = ["LICENSE-APACHE", "LICENSE-MIT"];

/// Windows has these under other names.
pub const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };
pub const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

/// Instance 40 of Korf and Felner, "Disjoint pattern database heuristics" (2002), turned to the
/// standard goal. For a 5x5 board its proof is very short.
pub const EASY_PROOF: &str = "2 24 19 14 3/16 11 6 10 5/7 20 17 1 4/9 0 22 15 13/18 12 21 8 23";

/// The top of the checkout.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is inside the workspace")
}

/// Where Cargo builds.
pub fn target() -> PathBuf {
    root().join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

pub fn run(command: &mut Command) -> Result<()> {
    let status =
        command.status().with_context(|| format!("cannot run {:?}", command.get_program()))?;
    ensure!(status.success(), "{command:?} failed");
    Ok(())
}

/// Runs a program, and returns what it printed.
pub fn output(command: &mut Command) -> Result<String> {
    let done = command
        .stderr(Stdio::inherit())
        .output()
        .with_context(|| format!("cannot run {:?}", command.get_program()))?;
    ensure!(done.status.success(), "{command:?} failed");
    Ok(String::from_utf8(done.stdout)?)
}

/// Cargo in a directory, building into `target`.
pub fn cargo_in(directory: &Path, target: &Path) -> Command {
    let mut cargo = Command::new("cargo");
    cargo.current_dir(directory).env("CARGO_TARGET_DIR", target);
    cargo
}

/// Builds the `slidebase` command for tests, which need it right but not fast.
pub fn build_command() -> Result<()> {
    // The whole workspace has the features that `cargo test --workspace` gave it, so what that has
    // compiled is used again. Building one package would compile the libraries afresh.
    run(cargo_in(root(), &target()).args(["build", "--quiet", "--workspace", "--bins"]))
}

/// The command of `build_command`. It leaves the user's tables alone.
pub fn command() -> Command {
    let mut command = Command::new(command_path());
    expose_command(&mut command);
    command
}

/// Tells a program where that command and its tables are.
pub fn expose_command(program: &mut Command) {
    program.env("SLIDEBASE_COMMAND", command_path());
    program.env("SLIDEBASE_TABLES", target().join("tables"));
}

pub fn command_path() -> PathBuf {
    target().join(format!("debug/slidebase{EXE_SUFFIX}"))
}

/// Builds the `slidebase` command as users get it, and returns its path. This takes minutes.
pub fn build_release_command() -> Result<PathBuf> {
    let build = ["build", "--quiet", "--release", "--package=slidebase-cli"];
    run(cargo_in(root(), &target()).args(build))?;
    Ok(target().join(format!("release/slidebase{EXE_SUFFIX}")))
}

/// The first block of code in this language that follows some text, in a page of the manual.
pub fn example_in(page: &str, after: &str, language: &str) -> Result<String> {
    let text = fs::read_to_string(root().join(page))?;
    let find = || {
        let (_, section) = text.split_once(after)?;
        let (_, rest) = section.split_once(&format!("```{language}\n"))?;
        Some(rest.split_once("```")?.0.to_owned())
    };
    find().with_context(|| format!("{page} has no {language} example after {after:?}"))
}

/// Boards as a program's input.
pub fn lines(boards: &[impl Display]) -> String {
    boards.iter().map(|board| format!("{board}\n")).collect()
}

pub fn empty_directory(path: &Path) -> Result<()> {
    if path.exists() {
        fs::remove_dir_all(path)?;
    }
    Ok(fs::create_dir_all(path)?)
}
