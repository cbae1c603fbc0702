//! Builds the command and the library for Windows, and tests them under Wine.

mod prefix;

use std::{fs, path::PathBuf, process::Command};

use anyhow::Result;

use self::prefix::Prefix;
use crate::{
    toolchains::{CONDA_RUST, Toolchain},
    tools::{self, root},
};

const WINDOWS: &str = "x86_64-pc-windows-gnu";

/// The library's tests that write, map or replace files.
const LIBRARY_FILTERS: [&str; 5] =
    ["checkpoints::", "damage::", "first_use::", "format::", "patterns::"];
/// The command's tests that need a shell or a console, which this Wine lacks. Their Linux build runs the
/// Windows command.
const FILTERS_FROM_LINUX: [&str; 2] = ["manual::", "interrupts::an_interrupt"];
/// Wine may fail to start a process while other threads do the same.
const ONE_AT_A_TIME: &str = "--test-threads=1";

pub fn run() -> Result<()> {
    let toolchain = toolchain()?;
    let cargo_test = || -> Result<Command> {
        let mut cargo = toolchain.command("cargo")?;
        // No standard library is to be had for this target, and building one is still unstable.
        cargo.current_dir(root()).env("RUSTC_BOOTSTRAP", "1");
        cargo.args(["test", "--quiet", "-Zbuild-std", "--target", WINDOWS]);
        cargo.args(["--package=slidebase", "--package=slidebase-cli"]);
        cargo.arg("--target-dir").arg(directory());
        Ok(cargo)
    };
    eprintln!("Building for {WINDOWS}");
    tools::run(cargo_test()?.args(["--no-run", "--test=command", "--test=library"]))?;

    let prefix = Prefix::start(&directory().join("prefix"))?;
    let runner = format!("target.{WINDOWS}.runner = [{:?}]", prefix.launcher());
    eprintln!("Testing the command");
    let skips = FILTERS_FROM_LINUX.map(|filter| format!("--skip={filter}"));
    let command_tests = ["--config", &runner, "--test=command", "--", ONE_AT_A_TIME];
    tools::run(cargo_test()?.args(command_tests).args(skips))?;
    eprintln!("Testing the library's files");
    tools::run(
        cargo_test()?.args(["--config", &runner, "--test=library", "--"]).args(LIBRARY_FILTERS),
    )?;

    eprintln!("Running the manual's examples, and Ctrl-C");
    let command = prefix.wrap(&directory().join(WINDOWS).join("debug/slidebase.exe"))?;
    let mut cargo = tools::cargo_in(root(), &tools::target());
    cargo.args(["test", "--quiet", "--workspace", "--test=command", "--"]).args(FILTERS_FROM_LINUX);
    tools::run(cargo.env("SLIDEBASE_UNDER_WINE", command))
}

fn directory() -> PathBuf {
    tools::target().join("wine")
}

/// A compiler with the standard library's source, and the two objects that start and end a program.
fn toolchain() -> Result<Toolchain> {
    let packages = ["rust", "rust-src"].map(|name| format!("{name}={CONDA_RUST}"));
    let toolchain = Toolchain::from_conda(WINDOWS, &packages)?;
    let libraries = toolchain.directory.join("lib/rustlib");
    let objects = libraries.join(WINDOWS).join("lib");
    fs::create_dir_all(&objects)?;
    for source in ["rsbegin.rs", "rsend.rs"] {
        let mut rustc = toolchain.command("rustc")?;
        rustc.env("RUSTC_BOOTSTRAP", "1").args(["--emit=obj", "--target", WINDOWS]);
        rustc.arg(libraries.join("src/rust/library/rtstartup").join(source));
        tools::run(rustc.arg("--out-dir").arg(&objects))?;
    }
    Ok(toolchain)
}
