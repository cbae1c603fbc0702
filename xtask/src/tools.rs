//! Running other programs.

use std::{
    env,
    fmt::Display,
    fs,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use anyhow::{Context, Result, ensure};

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

/// A Cargo that can build for a target: the user's, or else one under `target/`.
pub fn cargo_for(target: &str) -> Result<Command> {
    // A target's library serves only the compiler of its own version, and conda-forge has both the
    // Arm and the WebAssembly library for this one.
    const CONDA_RUST: &str = "1.94.0";

    let library =
        output(Command::new("rustc").args(["--print=target-libdir", "--target", target]))?;
    if Path::new(library.trim()).is_dir() {
        return Ok(Command::new("cargo"));
    }
    let compiler = format!("rust={CONDA_RUST}");
    let library = format!("rust-std-{target}={CONDA_RUST}");
    cargo_from_conda(target, &[&compiler, &library])
        .with_context(|| format!("Rust needs another target: run `rustup target add {target}`"))
}

/// The Cargo of these conda-forge packages, which micromamba installs under `target/`.
pub fn cargo_from_conda(name: &str, packages: &[&str]) -> Result<Command> {
    let toolchain = target().join("toolchains").join(name);
    if !toolchain.join("bin/cargo").is_file() {
        let create = ["create", "--yes", "--quiet", "--channel=conda-forge", "--prefix"];
        run(Command::new("micromamba").args(create).arg(&toolchain).args(packages))?;
    }
    let mut search_path = vec![toolchain.join("bin")];
    search_path.extend(env::split_paths(&env::var_os("PATH").unwrap_or_default()));
    let mut cargo = Command::new("cargo");
    cargo.env("PATH", env::join_paths(search_path)?);
    Ok(cargo)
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

fn command_path() -> PathBuf {
    target().join("debug/slidebase")
}

/// Builds the `slidebase` command as users get it, and returns its path. This takes minutes.
pub fn build_release_command() -> Result<PathBuf> {
    let build = ["build", "--quiet", "--release", "--package=slidebase-cli"];
    run(cargo_in(root(), &target()).args(build))?;
    Ok(target().join("release/slidebase"))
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
