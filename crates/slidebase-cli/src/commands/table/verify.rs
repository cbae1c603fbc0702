//! `table verify`.

use std::path::PathBuf;

use anyhow::Result;
use slidebase::{Contents, Error, TableError, TableFile};

use crate::{explain, flags::Work, report, setup, status::Status};

#[derive(clap::Args)]
pub struct Args {
    /// The table, plain or .xz
    file: PathBuf,
    #[command(flatten)]
    work: Work,
}

pub fn run(args: &Args) -> Result<Status> {
    match prove(args) {
        Ok(contents) => report::print(summary(&contents)),
        Err(error) if proves_table_wrong(&error) => {
            report::error(explain::describe(&error));
            Ok(Status::Rejected)
        }
        Err(error) => Err(error.into()),
    }
}

fn prove(args: &Args) -> Result<Contents, Error> {
    let table = TableFile::open(&args.file, &setup::options(args.work))?;
    let contents = table.contents();
    report::start_bar(&contents);
    table.verify()?;
    Ok(contents)
}

fn proves_table_wrong(error: &Error) -> bool {
    match error {
        // A table of a later version may be sound, but this program cannot judge it.
        Error::Damaged { fault: TableError::Version { .. }, .. } => false,
        Error::Damaged { .. } => true,
        _ => false,
    }
}

fn summary(contents: &Contents) -> String {
    let mut line = format!("ok: every entry of {} is proved", report::describe(contents));
    if let Some(counts) = contents.counts() {
        let boards: u32 = counts.iter().sum();
        let radius = counts.len() - 1;
        line += &format!(" ({boards} boards, radius {radius})");
    }
    line + "\n"
}
