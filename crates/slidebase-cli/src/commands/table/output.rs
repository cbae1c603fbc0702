//! What several `table` commands print in the same way.

use std::path::Path;

use serde_json::{Value, json};
use slidebase::Contents;

use crate::report;

/// A path with its control characters escaped.
pub fn printable_path(path: &Path) -> String {
    report::printable(&path.display().to_string())
}

/// What a table's header says, as a JSON object.
pub fn header_fields(file: &Path, contents: &Contents) -> Value {
    let mut fields = json!({
        "file": file.to_string_lossy(),
        "version": contents.version(),
        "size": contents.size().to_string(),
        "goal": contents.goal_text().to_string(),
        "metric": contents.metric().to_string(),
        "layout": contents.layout().to_string(),
        "bytes": contents.bytes(),
    });
    match contents.counts() {
        Some(counts) => {
            fields["boards"] = counts.iter().sum::<u32>().into();
            fields["radius"] = (counts.len() - 1).into();
            fields["counts"] = counts.into();
        }
        None => fields["split"] = report::split(contents).into(),
    }
    if contents.splits() > 1 {
        fields["splits"] = contents.splits().into();
    }
    fields
}

/// A line of JSON. JSON allows some control characters raw, but a terminal should not get them.
pub fn json_line(value: &Value) -> String {
    let mut line = String::new();
    for character in value.to_string().chars() {
        if character.is_control() {
            line += &format!("\\u{:04x}", u32::from(character));
        } else {
            line.push(character);
        }
    }
    line + "\n"
}
