//! The Python package, installed by pip into an environment of its own.

use std::{fs, path::PathBuf, process::Command};

use anyhow::{Context, Result, ensure};

use super::{lint, work};
use crate::tools::{self, root};

pub fn package() -> PathBuf {
    root().join("crates/slidebase-py")
}

fn environment() -> PathBuf {
    tools::target().join("python")
}

/// The environment's Python. It runs in the environment, where it finds no source by mistake.
pub fn python() -> Command {
    let program = if cfg!(windows) { "Scripts/python" } else { "bin/python" };
    let mut python = Command::new(environment().join(program));
    tools::expose_command(python.current_dir(environment()).env("CARGO_TARGET_DIR", work()));
    python
}

pub fn install() -> Result<()> {
    tools::run(Command::new("python3").args(["-m", "venv"]).arg(environment()))?;
    let install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check"];
    tools::run(python().args(install).args(["maturin", "mypy", "pytest", "ruff"]))?;
    // By way of the sdist, so that what it leaves out is missed here first.
    let archives = environment().join("sdist");
    tools::empty_directory(&archives)?;
    let manifest = package().join("Cargo.toml");
    let mut maturin = Command::new(environment().join(if cfg!(windows) {
        "Scripts/maturin"
    } else {
        "bin/maturin"
    }));
    tools::run(
        maturin.args(["sdist", "--out"]).arg(&archives).arg("--manifest-path").arg(manifest),
    )?;
    let archive = fs::read_dir(archives)?.next().context("there is no sdist")??.path();
    tools::run(python().args(install).arg("--no-cache-dir").arg(archive))
}

pub fn test() -> Result<()> {
    install()?;
    lint(|| Ok(tools::cargo_in(&package(), &work())), &[])?;
    let (example, settings) =
        (root().join("examples/python/hardest.py"), package().join("pyproject.toml"));
    for check in [&["check"][..], &["format", "--check"]] {
        let mut ruff = python();
        tools::run(ruff.args(["-m", "ruff"]).args(check).arg("--config").args([
            &settings,
            &package(),
            &example,
        ]))?;
    }
    let sources = [
        package().join("python/slidebase/__init__.pyi"),
        package().join("bench.py"),
        example.clone(),
    ];
    tools::run(python().args(["-m", "mypy", "--strict"]).args(sources))?;
    let allowed = package().join("tests/stubtest-allowed.txt");
    tools::run(python().args(["-m", "mypy.stubtest", "slidebase", "--allowlist"]).arg(allowed))?;
    tools::run(python().args(["-m", "pytest", "--quiet"]).arg(package()))?;
    let printed = tools::output(python().arg(example))?;
    ensure!(printed.contains("takes 31 moves"), "the Python example printed {printed:?}");
    Ok(())
}
