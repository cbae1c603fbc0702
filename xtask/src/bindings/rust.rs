//! The crates, as Rust programs outside the workspace use them.

use std::{fs, path::Path, process::Command};

use anyhow::{Context, Result, ensure};

use super::{expect_every_path, lint, work};
use crate::tools::{self, root};

const LIBRARIES: [&str; 4] = ["slidebase", "slidebase-core", "slidebase-gen", "slidebase-tables"];

pub fn without_std() -> Result<()> {
    let cargo = || tools::cargo_in(&root().join("examples/no-std"), &work());
    lint(|| Ok(cargo()), &[])?;
    // It has its own panic handler and no allocator, so it links only if nothing brings in `std`.
    let printed = tools::output(cargo().args(["run", "--quiet", "--release"]))?;
    expect_every_path(&printed, "3x3".parse()?, "snail")
}

pub fn from_outside() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let outside = scratch.path();

    let package = ["package", "--quiet", "--allow-dirty", "--workspace"];
    let unpublished = ["--exclude=xtask", "--exclude=slidebase-fuzz"];
    // Cargo keeps what it has unpacked from a directory for good, and would verify against that.
    let fresh = outside.join("target");
    let mut cargo = tools::cargo_in(root(), &fresh);
    tools::run(cargo.env("CARGO_BUILD_BUILD_DIR", &fresh).args(package).args(unpublished))?;
    let mut from_packages = format!("slidebase = \"{VERSION}\"\n[patch.crates-io]\n");
    for name in LIBRARIES {
        let file = fresh.join(format!("package/{name}-{VERSION}.crate"));
        tools::run(Command::new("tar").arg("-xzf").arg(file).current_dir(outside))?;
        let licence = fs::read(outside.join(format!("{name}-{VERSION}/LICENSE-MIT")))?;
        ensure!(licence == fs::read(root().join("LICENSE-MIT"))?, "{name} lacks the licence");
        from_packages += &format!("{name} = {{ path = \"../{name}-{VERSION}\" }}\n");
    }
    run_readme_example(&outside.join("from-packages"), &from_packages)?;

    let repository = outside.join("repository");
    tools::run(Command::new("git").args(["clone", "--quiet"]).args([root(), &repository]))?;
    let url = format!("file://{}", repository.display());
    run_readme_example(&outside.join("from-git"), &format!("slidebase = {{ git = {url:?} }}\n"))?;

    let install = ["install", "--quiet", "--debug", "--root=.", "--git", &url, "slidebase-cli"];
    tools::run(tools::cargo_in(outside, &work()).args(install))?;
    fs::remove_dir_all(repository)?;
    let mut installed = Command::new(outside.join("bin/slidebase"));
    installed.args(["solve", "283104765", "--goal=snail", "--no-build", "--tables=tables"]);
    let printed = tools::output(installed.current_dir(outside))?;
    ensure!(printed == "uldr\n", "the installed command printed {printed:?}");
    Ok(())
}

const VERSION: &str = env!("CARGO_PKG_VERSION");

fn run_readme_example(project: &Path, dependencies: &str) -> Result<()> {
    let readme = fs::read_to_string(root().join("README.md"))?;
    let example = readme.split("```rust\n").nth(1).and_then(|rest| rest.split("```").next());
    let manifest = "[package]\nname = \"newcomer\"\nedition = \"2024\"\n[dependencies]\n";
    fs::create_dir_all(project.join("src"))?;
    fs::write(project.join("Cargo.toml"), format!("{manifest}{dependencies}"))?;
    fs::write(project.join("src/main.rs"), example.context("the README has no Rust example")?)?;
    tools::run(
        tools::cargo_in(project, &work())
            .args(["run", "--quiet"])
            .env("SLIDEBASE_TABLES", "tables"),
    )
}
