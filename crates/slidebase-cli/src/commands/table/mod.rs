//! The `table` commands.

mod build;
mod directory;
mod export;
mod info;
mod list;
mod output;
mod remove;
mod verify;

use anyhow::Result;

use crate::status::Status;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Build a table into the table directory, or into a file
    #[command(after_help = "Example:\n  slidebase table build --size 3x3 --compact -o 3x3.slide")]
    Build(build::Args),
    /// List the stored tables
    #[command(after_help = "Example:\n  slidebase table list")]
    List(list::Args),
    /// Print a table's header
    #[command(after_help = "Example:\n  slidebase table info 3x3.slide")]
    Info(info::Args),
    /// Check a table's checksums, then prove every entry right
    #[command(after_help = "Example:\n  slidebase table verify 3x3.slide")]
    Verify(verify::Args),
    /// Write every board's distance for pandas or NumPy, or a C header
    #[command(
        after_help = "Example:\n  slidebase table export --size 3x3 --format npy -o distances.npy"
    )]
    Export(export::Args),
    /// Delete stored tables
    #[command(after_help = "Example:\n  slidebase table remove --size 3x4")]
    Remove(remove::Args),
}

pub fn run(command: Command) -> Result<Status> {
    match command {
        Command::Build(args) => build::run(&args),
        Command::List(args) => list::run(&args),
        Command::Info(args) => info::run(&args),
        Command::Verify(args) => verify::run(&args),
        Command::Export(args) => export::run(&args),
        Command::Remove(args) => remove::run(&args),
    }
}
