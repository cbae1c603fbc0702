//! The crates, as Rust programs outside the workspace use them.

use std::{fs, path::Path, process::Command};

use anyhow::{Result, ensure};

use super::{build_directory, expect_every_path, lint};
use crate::tools::{self, VERSION, root};

const LIBRARIES: [&str; 4] = ["slidebase", "slidebase-core", "slidebase-gen", "slidebase-tables"];

pub fn without_std() -> Result<()> {
    let cargo = || tools::cargo_in(&root().join("examples/no-std"), &build_directory());
    lint(|| Ok(cargo()), &[])?;
    // It has its own panic handler and no allocator, so it links only if nothing brings in `std`.
    let printed = tools::output(cargo().args(["run", "--quiet", "--release"]))?;
    expect_every_path(&printed, "3x3".parse()?, "snail")
}

pub fn from_outside() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    use_from_packages(scratch.path())?;
    use_from_git(scratch.path())
}

/// Packages the crates as for publishing, and runs the README's example on the packages.
fn use_from_packages(outside: &Path) -> Result<()> {
    // Cargo keeps what it has unpacked from a directory for good, and would verify against that.
    let fresh_target = outside.join("target");
    let mut cargo = tools::cargo_in(root(), &fresh_target);
    cargo.env("CARGO_BUILD_BUILD_DIR", &fresh_target);
    cargo.args(["package", "--quiet", "--allow-dirty", "--workspace"]);
    cargo.args(["--exclude=xtask", "--exclude=slidebase-fuzz", "--exclude=slidebase-train"]);
    tools::run(without_optimising(&mut cargo))?;

    let mut dependencies = format!("slidebase = \"{VERSION}\"\n[patch.crates-io]\n");
    for name in LIBRARIES {
        let archive = fresh_target.join(format!("package/{name}-{VERSION}.crate"));
        tools::run(Command::new("tar").arg("-xzf").arg(archive).current_dir(outside))?;
        let licence = fs::read(outside.join(format!("{name}-{VERSION}/LICENSE-MIT")))?;
        ensure!(licence == fs::read(root().join("LICENSE-MIT"))?, "{name} lacks the licence");
        dependencies += &format!("{name} = {{ path = \"../{name}-{VERSION}\" }}\n");
    }
    run_readme_example(&outside.join("from-packages"), &dependencies)
}

/// Runs the README's example on a `git` dependency, and installs the command from the same clone.
fn use_from_git(outside: &Path) -> Result<()> {
    let repository = outside.join("repository");
    tools::run(Command::new("git").args(["clone", "--quiet"]).args([root(), &repository]))?;
    let url = format!("file://{}", repository.display());
    run_readme_example(&outside.join("from-git"), &format!("slidebase = {{ git = {url:?} }}\n"))?;

    let mut cargo = tools::cargo_in(outside, &build_directory());
    cargo.args(["install", "--quiet", "--debug", "--root=.", "--git", &url, "slidebase-cli"]);
    tools::run(without_optimising(&mut cargo))?;

    // The installed command must need nothing from the clone.
    fs::remove_dir_all(repository)?;
    let mut installed = Command::new(outside.join("bin/slidebase"));
    installed.args(["solve", "283104765", "--goal=snail", "--no-build", "--tables=tables"]);
    let printed = tools::output(installed.current_dir(outside))?;
    ensure!(printed == "uldr\n", "the installed command printed {printed:?}");
    Ok(())
}

/// The workspace optimises even its debug builds, which is wasted on one that answers a board or none.
fn without_optimising(cargo: &mut Command) -> &mut Command {
    cargo.env("CARGO_PROFILE_DEV_OPT_LEVEL", "0")
}

fn run_readme_example(project: &Path, dependencies: &str) -> Result<()> {
    let example = tools::example_in("README.md", "## In a Rust program", "rust")?;
    let manifest = "[package]\nname = \"newcomer\"\nedition = \"2024\"\n[dependencies]\n";
    fs::create_dir_all(project.join("src"))?;
    fs::write(project.join("Cargo.toml"), format!("{manifest}{dependencies}"))?;
    fs::write(project.join("src/main.rs"), example)?;
    let mut cargo = tools::cargo_in(project, &build_directory());
    tools::run(cargo.args(["run", "--quiet"]).env("SLIDEBASE_TABLES", "tables"))
}
