//! Makes the files of a release for this platform. Each is then installed and tried outside the checkout.

mod archive;
mod c_library;
mod command;
mod javascript;
mod wheel;

use std::{
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Result, ensure};
use clap::ValueEnum;

use crate::tools;

/// The first board of Korf's hundred (1985), and its distance from the goal `blank-first`. It takes a
/// table's build and a search.
const BOARD: &str = "14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3";
const DISTANCE: &str = "57";

#[derive(clap::Args)]
pub struct Args {
    /// The parts to make [default: all]
    #[arg(value_enum)]
    parts: Vec<Part>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Part {
    /// The command, with the manual
    Command,
    /// The C library, with its header and its C# classes
    CLibrary,
    /// The Python package; needs Python 3.10
    Wheel,
    /// The JavaScript package; needs Node 20
    Npm,
    /// The page, for any static host; needs Node 20
    Site,
}

pub fn run(args: &Args) -> Result<()> {
    tools::empty_directory(&directory())?;
    let parts = if args.parts.is_empty() { Part::value_variants() } else { &args.parts };
    for part in parts {
        eprintln!("Making and trying {part:?}");
        let outside = tempfile::tempdir()?;
        let outside = outside.path();
        let file = match part {
            Part::Command => command::make_and_try(outside),
            Part::CLibrary => c_library::make_and_try(outside),
            Part::Wheel => wheel::make_and_try(outside),
            Part::Npm => javascript::make_and_try_package(outside),
            Part::Site => javascript::make_and_try_site(outside),
        }?;
        println!("{}", file.display());
    }
    Ok(())
}

/// Where the files go.
fn directory() -> PathBuf {
    tools::target().join("dist")
}

/// The target that Rust builds for here.
fn host() -> Result<String> {
    Ok(tools::output(Command::new("rustc").arg("--print=host-tuple"))?.trim().to_owned())
}

/// Runs a program outside the checkout, with its own tables, and checks the last line that it prints.
fn expect(program: &mut Command, outside: &Path, last_line: &str) -> Result<()> {
    program.current_dir(outside).env("SLIDEBASE_TABLES", outside.join("cache"));
    // Cargo points these at its own builds, where a library that was left out would be found.
    program.env_remove("LD_LIBRARY_PATH").env_remove("DYLD_FALLBACK_LIBRARY_PATH");
    let printed = tools::output(program)?;
    ensure!(printed.lines().last() == Some(last_line), "{program:?} printed {printed:?}");
    Ok(())
}
