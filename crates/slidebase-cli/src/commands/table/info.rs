//! `table info`.

use std::path::PathBuf;

use anyhow::Result;
use serde_json::Value;
use slidebase::{Options, TableFile};

use super::output::{header_fields, json_line};
use crate::{flags::Json, report, status::Status};

#[derive(clap::Args)]
pub struct Args {
    /// The table, plain or .xz
    file: PathBuf,
    #[command(flatten)]
    json: Json,
}

pub fn run(args: &Args) -> Result<Status> {
    let table = TableFile::open(&args.file, &Options::new())?;
    let fields = header_fields(&args.file, &table.contents());
    if args.json.json {
        return report::print(json_line(&fields));
    }
    let mut text = String::new();
    for (key, value) in fields.as_object().into_iter().flatten() {
        let value = match value {
            // The count at each distance is too long for a line.
            Value::Array(_) => continue,
            Value::String(words) => report::printable(words),
            number => number.to_string(),
        };
        text += &format!("{key:8}{value}\n");
    }
    report::print(text)
}
