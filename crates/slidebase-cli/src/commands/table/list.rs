//! `table list`.

use anyhow::Result;
use indicatif::DecimalBytes;
use serde_json::json;
use slidebase::StoredTable;

use super::{
    directory::table_dir,
    output::{header_fields, json_line, printable_path},
};
use crate::{
    flags::{Directory, Json},
    report,
    status::Status,
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    json: Json,
    #[command(flatten)]
    directory: Directory,
}

pub fn run(args: &Args) -> Result<Status> {
    let directory = table_dir(&args.directory)?;
    let tables = directory.list()?;
    if args.json.json {
        return report::print(tables.iter().map(as_json).collect::<String>());
    }
    let mut text: String = tables.iter().map(as_text).collect();
    let total = size_column(tables.iter().map(StoredTable::bytes).sum());
    text += &format!("{total}  in all, in {}\n", printable_path(directory.path()));
    report::print(text)
}

fn as_json(table: &StoredTable) -> String {
    let fields = match table.contents() {
        Ok(contents) => header_fields(table.path(), contents),
        Err(fault) => json!({ "file": table.path().to_string_lossy(), "error": fault.to_string() }),
    };
    json_line(&fields)
}

fn as_text(table: &StoredTable) -> String {
    let description = match table.contents() {
        Ok(contents) => report::describe(contents),
        Err(fault) => format!("unusable: {fault}"),
    };
    format!("{}  {}  ({description})\n", size_column(table.bytes()), printable_path(table.path()))
}

fn size_column(bytes: u64) -> String {
    format!("{:>10}", DecimalBytes(bytes).to_string())
}
