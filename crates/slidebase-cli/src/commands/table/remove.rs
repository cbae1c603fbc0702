//! `table remove`.

use anyhow::Result;
use indicatif::DecimalBytes;
use slidebase::Size;

use super::{directory::table_dir, output::printable_path};
use crate::{flags::Directory, report, status::Status};

#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("which").required(true)))]
pub struct Args {
    /// The tables of this size, in either orientation
    #[arg(long, group = "which")]
    size: Option<Size>,
    /// Every table
    #[arg(long, group = "which")]
    all: bool,
    /// Do not list what was removed
    #[arg(long, short)]
    quiet: bool,
    #[command(flatten)]
    directory: Directory,
}

pub fn run(args: &Args) -> Result<Status> {
    let mut tables = table_dir(&args.directory)?.list()?;
    if let Some(size) = args.size {
        tables.retain(|table| sorted_sides(table.size()) == sorted_sides(size));
    }
    let mut removed = String::new();
    let mut has_failed = false;
    for table in tables {
        let line =
            format!("removed {} ({})\n", printable_path(table.path()), DecimalBytes(table.bytes()));
        // In a shared directory some tables may be other users'. The rest are still removed.
        match table.remove() {
            Ok(()) => removed += &line,
            Err(error) => {
                report::error(error);
                has_failed = true;
            }
        }
    }
    if !args.quiet {
        report::print(removed)?;
    }
    Ok(if has_failed { Status::Failed } else { Status::Answered })
}

/// The same for 3x4 and for 4x3.
fn sorted_sides(size: Size) -> [usize; 2] {
    let mut sides = [size.rows(), size.columns()];
    sides.sort_unstable();
    sides
}
