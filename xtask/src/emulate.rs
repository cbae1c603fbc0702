//! Runs the tests that depend on the processor as other processors would, and checks the code for other
//! systems and the oldest Rust.
//!
//! Those tests are all of the core's and the generator's, which cover the kernels and the rankings,
//! and those of the library that compare whole tables and paths with their known values.

use std::{
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::{
    toolchains::{self, Toolchain},
    tools::{self, root},
};

const ARM: &str = "aarch64-unknown-linux-gnu";
/// The first has no AVX2, and the second has AVX2 but no AVX-512.
const OLDER_X86: [&str; 2] = ["Nehalem", "Haswell"];

const OTHER_SYSTEMS: [&str; 2] = ["x86_64-pc-windows-msvc", "aarch64-apple-darwin"];

const KERNEL_CRATES: [&str; 2] = ["slidebase-core", "slidebase-gen"];
const LIBRARY_TESTS: &str = "library";
const LIBRARY_FILTERS: [&str; 3] = ["format::", "on_every_platform", "published_boards"];

pub fn run() -> Result<()> {
    test_as_older_x86()?;
    test_as_arm()?;
    check_other_systems()?;
    check_oldest_rust()
}

fn test_as_older_x86() -> Result<()> {
    let programs = native_test_programs()?;
    for cpu in OLDER_X86 {
        eprintln!("Testing as {cpu}");
        for program in &programs {
            let mut qemu = Command::new("qemu-x86_64");
            qemu.args(["-cpu", cpu]).arg(&program.path).arg("--quiet").args(program.filters);
            tools::expose_command(&mut qemu);
            tools::run(qemu.current_dir(&program.crate_directory))?;
        }
    }
    Ok(())
}

struct TestProgram {
    path: PathBuf,
    crate_directory: PathBuf,
    /// With none, every test runs.
    filters: &'static [&'static str],
}

/// Picks the programs from those of `cargo test --workspace`, which has usually built them already.
/// Asking Cargo for fewer packages would change the features, and so compile everything again.
fn native_test_programs() -> Result<Vec<TestProgram>> {
    let mut cargo = tools::cargo_in(root(), &tools::target());
    cargo.args(["test", "--quiet", "--workspace", "--no-run"]);
    let messages = tools::output(cargo.arg("--message-format=json-render-diagnostics"))?;

    let mut programs = Vec::new();
    for line in messages.lines() {
        let message: Value = serde_json::from_str(line)?;
        let Some(path) = message["executable"].as_str() else { continue };
        let manifest = message["manifest_path"].as_str().context("Cargo named no manifest")?;
        let directory = Path::new(manifest).parent().context("a manifest has no directory")?;
        let is_in_kernel_crate = KERNEL_CRATES.iter().any(|name| directory.ends_with(name));
        let is_wanted = is_in_kernel_crate || message["target"]["name"] == LIBRARY_TESTS;
        if is_wanted && message["profile"]["test"] == true {
            let filters = if is_in_kernel_crate { &[][..] } else { &LIBRARY_FILTERS };
            programs.push(TestProgram {
                path: path.into(),
                crate_directory: directory.into(),
                filters,
            });
        }
    }
    for name in KERNEL_CRATES.into_iter().chain(["slidebase"]) {
        let has_tests = programs.iter().any(|program| program.crate_directory.ends_with(name));
        ensure!(has_tests, "found no tests of {name} to emulate");
    }
    Ok(programs)
}

fn test_as_arm() -> Result<()> {
    eprintln!("Testing for {ARM}");
    let mut kernels = cargo_test_for_arm()?;
    for name in KERNEL_CRATES {
        kernels.args(["--package", name]);
    }
    tools::run(kernels.args(["--lib", "--tests"]))?;
    let mut library = cargo_test_for_arm()?;
    library.args(["--package=slidebase", "--test", LIBRARY_TESTS, "--"]);
    tools::run(library.args(LIBRARY_FILTERS))
}

fn cargo_test_for_arm() -> Result<Command> {
    let runner = format!("target.{ARM}.runner = ['qemu-aarch64', '-L', '/usr/aarch64-linux-gnu']");
    let linker = format!("target.{ARM}.linker = 'aarch64-linux-gnu-gcc'");
    let mut cargo = toolchains::cargo_for(ARM)?;
    cargo.current_dir(root());
    cargo.args(["test", "--quiet", "--target", ARM, "--config", &runner, "--config", &linker]);
    tools::expose_command(&mut cargo);
    Ok(cargo)
}

fn check_other_systems() -> Result<()> {
    for target in OTHER_SYSTEMS {
        eprintln!("Linting for {target}");
        // Nothing is linked, so this spares the build of xz and the target's C compiler.
        let without_xz_build = format!("target.{target}.lzma.rustc-link-lib = ['lzma']");
        let mut cargo = toolchains::cargo_for(target)?;
        cargo.args(["clippy", "--quiet", "--locked", "--workspace", "--all-targets"]);
        cargo.args(["--target", target, "--config", &without_xz_build, "--", "--deny=warnings"]);
        tools::run(cargo.current_dir(root()))?;
    }
    Ok(())
}

fn check_oldest_rust() -> Result<()> {
    let oldest = env!("CARGO_PKG_RUST_VERSION");
    eprintln!("Checking with Rust {oldest}");
    let mut cargo = Toolchain::from_conda(oldest, &[format!("rust={oldest}")])?.command("cargo")?;
    cargo.args(["check", "--quiet", "--locked", "--package=slidebase-cli"]);
    tools::run(cargo.current_dir(root()))
}
