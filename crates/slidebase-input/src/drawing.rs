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
    puzzle::Expected,
    text::{Role, is_prose},
};

use crate::{
    record::Record,
    source::{NeedMore, Source},
    splitter::Splitter,
    written::Written,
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
    /// The text of each board in the strip that is being read.
    panels: Vec<String>,
    /// The rows that each of those has so far.
    rows: usize,
}

impl Splitter for DrawingSplitter {
    fn split(&mut self, source: &mut Source) -> Result<Vec<Record>, NeedMore> {
        let line = source.next_line()?;
        let mut records = Vec::new();
        if line.text.starts_with('│') && self.rows <= MAX_SIDE {
            self.add_row(line.text);
        } else {
            records = self.end_strip(source.line());
        }
        if !is_part_of_drawing(line.text) {
            records.push(self.board(source.line(), Role::Plain, line.text));
        }
        if line.bytes == 0 {
            records.push(Record::End);
        }
        source.consume(line.bytes);
        Ok(records)
    }
}

impl DrawingSplitter {
    pub fn new(expected: Expected) -> Self {
        Self { expected, panels: Vec::new(), rows: 0 }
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

    fn end_strip(&mut self, line_below: u64) -> Vec<Record> {
        let top_line = line_below.saturating_sub(self.rows as u64);
        let panels = self.panels.iter().filter(|panel| !panel.trim().is_empty());
        let records = panels.map(|panel| self.board(top_line, Role::Labelled, panel)).collect();
        self.panels.clear();
        self.rows = 0;
        records
    }

    fn board(&self, line: u64, role: Role, text: &str) -> Record {
        Record::board(line, role, Written::read(text, self.expected))
    }
}

/// Whether a line is empty, captions, frames or words, and so no board of its own.
fn is_part_of_drawing(line: &str) -> bool {
    let Some(first_word) = line.split_whitespace().next() else { return true };
    let is_caption = first_word == "start" || first_word.ends_with('.');
    is_caption || line.starts_with(['┌', '│', '└']) || is_prose(line)
}
