//! Keeps a batch's output in line with its input, whatever goes wrong with a board.

use std::io::{self, StdoutLock, Write};

use slidebase_input::Item;

use crate::{explain_input, input::Origin, json, report, status::Status};

/// Bad boards that standard error explains. It only counts the rest.
const MOST_EXPLAINED: u64 = 10;

pub struct Printer {
    pub out: StdoutLock<'static>,
    json: bool,
    errors: u64,
}

impl Printer {
    pub fn new(json: bool) -> Self {
        Self { out: io::stdout().lock(), json, errors: 0 }
    }

    /// Counts the errors that were not explained, and says how the batch went.
    pub fn finish(self, all_read: bool) -> Status {
        if self.errors > MOST_EXPLAINED {
            report::error(format_args!("and {} more", self.errors - MOST_EXPLAINED));
        }
        if all_read && self.errors == 0 { Status::Answered } else { Status::Failed }
    }

    /// Reports an item that is no board.
    pub fn report(&mut self, origin: Origin<'_>, item: &Item) -> io::Result<()> {
        match item {
            Item::Bad { line, problem } => {
                return self.error(origin, *line, &explain_input::problem(problem));
            }
            Item::Fault { line, problem } => {
                report::error(format_args!(
                    "{}: {}",
                    origin.at(*line),
                    explain_input::problem(problem)
                ));
                self.errors = self.errors.max(1);
            }
            Item::Note { line, note } => origin.note(*line, *note),
            Item::Boards(_) | Item::Case(_) => {}
        }
        Ok(())
    }

    /// Reports a board that has no answer, and keeps the lines aligned.
    pub fn error(&mut self, origin: Origin<'_>, line: u64, cause: &str) -> io::Result<()> {
        self.errors += 1;
        if self.errors <= MOST_EXPLAINED {
            report::error(format_args!("{}: {cause}", origin.at(line)));
        }
        let mut text = Vec::new();
        json::write_error(&mut text, self.json, line, cause)?;
        self.out.write_all(&text)
    }
}
