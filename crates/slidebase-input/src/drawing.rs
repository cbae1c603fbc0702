//! Reads the boards that `show` draws, several side by side under their captions:
//!
//! ```text
//! start    1. r
//! ┌─────┐  ┌─────┐
//! │ 1 2 │  │ 1 2 │
//! │   3 │  │ 3   │
//! └─────┘  └─────┘
//! ```

use slidebase_core::{
    limits::MAX_SIDE,
    text::{Expected, Role, is_prose, read_one},
};

use crate::{
    record::Record,
    source::{NeedMore, Source},
    splitter::Splitter,
};

/// Whether the input starts as such a drawing does.
pub fn is_next(source: &Source) -> Result<bool, NeedMore> {
    let is_drawing = |text: &str| {
        if text.is_empty() {
            return None;
        }
        let after_start = text.strip_prefix("start").unwrap_or_default();
        if !after_start.trim_start_matches(' ').starts_with(['1', '\r', '\n']) {
            return Some(false);
        }
        let second_line = after_start.lines().nth(1)?;
        Some(second_line.starts_with('┌'))
    };
    Ok(source.peek(is_drawing)? == Some(true))
}

pub struct DrawingSplitter {
    expected: Expected,
    /// The line that is next, counted from 1.
    line: u64,
    /// The text of each board in the strip that is being read.
    panels: Vec<String>,
    /// The rows that each of those has so far.
    rows: usize,
}

impl Splitter for DrawingSplitter {
    fn split(&mut self, source: &mut Source) -> Result<Vec<Record>, NeedMore> {
        let length = source.line_end(0)?;
        let text = source.text(length);
        let mut records = Vec::new();
        // A lone `\n` below a row is the late half of that row's `\r\n`.
        if text.starts_with('│') && self.rows <= MAX_SIDE {
            self.add_row(text);
        } else if text != "\n" {
            records = self.end_strip();
        }
        if !is_part_of_drawing(text) {
            records.push(self.board(self.line, Role::Plain, text));
        }
        if length == 0 {
            records.push(Record::End);
        }
        self.line += u64::from(text.ends_with('\n'));
        source.consume(length);
        Ok(records)
    }
}

impl DrawingSplitter {
    pub fn new(expected: Expected) -> Self {
        Self { expected, line: 1, panels: Vec::new(), rows: 0 }
    }

    fn add_row(&mut self, line: &str) {
        let insides_of_frames = line.split('│').skip(1).step_by(2);
        for (panel, row) in insides_of_frames.enumerate() {
            if panel == self.panels.len() {
                self.panels.push(String::new());
            }
            self.panels[panel].push_str(row);
            self.panels[panel].push('\n');
        }
        self.rows += 1;
    }

    fn end_strip(&mut self) -> Vec<Record> {
        let top_line = self.line.saturating_sub(self.rows as u64);
        let panels = self.panels.iter().filter(|panel| !panel.trim().is_empty());
        let records = panels.map(|panel| self.board(top_line, Role::Labelled, panel)).collect();
        self.panels.clear();
        self.rows = 0;
        records
    }

    fn board(&self, line: u64, role: Role, text: &str) -> Record {
        Record::board(line, role, read_one(text, self.expected))
    }
}

/// Whether a line is empty, captions, frames or words, and so no board of its own.
fn is_part_of_drawing(line: &str) -> bool {
    let Some(first_word) = line.split_whitespace().next() else { return true };
    let is_caption = first_word == "start" || first_word.ends_with('.');
    is_caption || line.starts_with(['┌', '│', '└']) || is_prose(line)
}
