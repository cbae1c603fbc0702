//! Runs the tests that depend on the processor as other processors would, and checks the oldest Rust.

use std::process::Command;

use anyhow::Result;

use crate::tools::{self, root};

const ARM: &str = "aarch64-unknown-linux-gnu";
/// The kernels and the rankings, and whole tables against their golden bytes.
const TESTS: [&[&str]; 2] = [
    &["--package=slidebase-core", "--package=slidebase-gen", "--lib", "--tests"],
    &["--package=slidebase", "--test=released_0_1"],
];

pub fn run() -> Result<()> {
    for cpu in ["Nehalem", "Haswell"] {
        eprintln!("Testing as {cpu}");
        let runner = format!("target.'cfg(all())'.runner = ['qemu-x86_64', '-cpu', '{cpu}']");
        test(|| Ok(tools::cargo_in(root(), &tools::target())), &["--config", &runner])?;
    }

    eprintln!("Testing for {ARM}");
    let runner = format!("target.{ARM}.runner = ['qemu-aarch64', '-L', '/usr/aarch64-linux-gnu']");
    let linker = format!("target.{ARM}.linker = 'aarch64-linux-gnu-gcc'");
    test(|| tools::cargo_for(ARM), &["--target", ARM, "--config", &runner, "--config", &linker])?;

    let oldest = env!("CARGO_PKG_RUST_VERSION");
    eprintln!("Checking with Rust {oldest}");
    let mut cargo = tools::cargo_from_conda(oldest, &[&format!("rust={oldest}")])?;
    tools::run(cargo.current_dir(root()).args([
        "check",
        "--quiet",
        "--locked",
        "--package=slidebase-cli",
    ]))
}

fn test(cargo: impl Fn() -> Result<Command>, flags: &[&str]) -> Result<()> {
    for tests in TESTS {
        let mut cargo = cargo()?;
        tools::expose_command(&mut cargo);
        tools::run(cargo.current_dir(root()).args(["test", "--quiet"]).args(tests).args(flags))?;
    }
    Ok(())
}
