//! Keeps a batch's output in line with its input, whatever goes wrong with a board.

use std::io::{self, StdoutLock, Write};

use serde_json::Value;
use slidebase_input::Item;

use crate::{
    explain,
    input::Origin,
    json::{self, write_json},
    report,
    status::Status,
};

/// Bad boards that standard error explains. It only counts the rest.
const MOST_EXPLAINED: u64 = 10;

/// How much of the output each board has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    OneLine,
    /// Each starts with the board's id, or else with the number of its line.
    SeveralLines,
    /// They are only summed up.
    NoLine,
}

pub struct Printer {
    pub out: StdoutLock<'static>,
    /// Whether each line has its row's id.
    pub has_ids: bool,
    layout: Layout,
    json: bool,
    errors: u64,
    /// Whether an input could not be read to its end.
    has_fault: bool,
}

impl Printer {
    pub fn new(json: bool) -> Self {
        Self::with_layout(json, Layout::OneLine)
    }

    pub fn with_layout(json: bool, layout: Layout) -> Self {
        Self { out: io::stdout().lock(), has_ids: false, layout, json, errors: 0, has_fault: false }
    }

    /// The number of boards that got `error`.
    pub fn bad_boards(&self) -> u64 {
        self.errors
    }

    /// Counts the errors that were not explained, and says how the batch went.
    pub fn finish(self, all_read: bool) -> Status {
        if self.errors > MOST_EXPLAINED {
            report::error(format_args!("and {} more", self.errors - MOST_EXPLAINED));
        }
        if all_read && self.errors == 0 && !self.has_fault {
            Status::Answered
        } else {
            Status::Failed
        }
    }

    /// Reports an item that is no board.
    pub fn report(&mut self, origin: Origin<'_>, item: &Item) -> io::Result<()> {
        match item {
            Item::Bad { line, id, problem } => {
                return self.error_with_id(origin, *line, id.as_ref(), &explain::problem(problem));
            }
            Item::Fault { line, problem } => {
                report::error(format_args!("{}: {}", origin.at(*line), explain::problem(problem)));
                self.has_fault = true;
            }
            Item::Note { line, note } => origin.note(*line, *note),
            Item::Boards(_) | Item::Case(_) => {}
        }
        Ok(())
    }

    /// Reports a board that has no answer, and keeps the lines aligned.
    pub fn error(&mut self, origin: Origin<'_>, line: u64, cause: &str) -> io::Result<()> {
        self.error_with_id(origin, line, None, cause)
    }

    /// Tells standard error of a board that has no answer. The caller prints its line.
    pub fn count_error(&mut self, origin: Origin<'_>, line: u64, cause: &str) {
        self.errors += 1;
        if self.errors <= MOST_EXPLAINED {
            report::error(format_args!("{}: {cause}", origin.at(line)));
        }
    }

    /// As [`Printer::error`], for a row whose id may be known.
    pub fn error_with_id(
        &mut self,
        origin: Origin<'_>,
        line: u64,
        id: Option<&Value>,
        cause: &str,
    ) -> io::Result<()> {
        self.count_error(origin, line, cause);
        if self.layout == Layout::NoLine {
            return Ok(());
        }
        let mut text = Vec::new();
        if self.has_ids && self.json {
            write_json!(&mut text, "line": line, "id": id, "error": cause)?;
        } else {
            if self.has_ids {
                write_id(&mut text, id.unwrap_or(&Value::Null))?;
            } else if self.layout == Layout::SeveralLines && !self.json {
                write_id(&mut text, &line.into())?;
            }
            json::write_error(&mut text, self.json, line, cause)?;
        }
        self.out.write_all(&text)
    }
}

/// Appends a row's id and a tab. Tabs and line ends in it are escaped, so that it stays one field.
pub fn write_id(out: &mut Vec<u8>, id: &Value) -> io::Result<()> {
    let text = match id {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    };
    // A spreadsheet would take it for a formula, or for the start of a quoted cell.
    let guard = if text.starts_with(['=', '+', '-', '@', '"']) { "'" } else { "" };
    write!(out, "{guard}{}\t", report::printable(&text))
}
