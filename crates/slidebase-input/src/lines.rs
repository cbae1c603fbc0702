//! Splits input that has no columns: lines, grids and lists.

use slidebase::Workers;
use slidebase_core::{
    limits::MAX_LINE_BYTES,
    text::{Event, Role, TextReader, is_line_end, is_prose, without_comment},
};

use crate::{
    header::{HeaderSearch, RowKind},
    item::{Note, Problem},
    record::Record,
    settings::{Goals, Settings},
    source::{NeedMore, Skipped, Source},
    splitter::Splitter,
    template::Template,
    written::{OtherGoal, Written},
};

pub struct LineSplitter<'a> {
    reader: TextReader,
    workers: &'a Workers,
    /// `None` from the first row of data on.
    header: Option<HeaderSearch>,
    template: Option<Template>,
    /// Whether boards come with their goals, so that each must go to the pairing on its own.
    has_pairs: bool,
    /// The unread bytes that the reader has seen, and found too few.
    seen: usize,
    /// The bytes so far of a line over the limit, while it is being skipped.
    skipped: Option<usize>,
    has_noted_encoding: bool,
}

impl Splitter for LineSplitter<'_> {
    fn split(&mut self, source: &mut Source) -> Result<Vec<Record>, NeedMore> {
        if let Some(skipped) = &mut self.skipped {
            if let Skipped::TooMuch = source.skip_to_line_ending(skipped)? {
                return Ok(vec![self.fault(Problem::EndlessRow)]);
            }
            self.skipped = None;
            self.seen = 0;
            self.reader.skip_long_line();
        }
        let mut records = self.read_by_template(source);
        if !records.is_empty() {
            return Ok(records);
        }
        let mut length = source.line_end(self.seen)?;
        if self.seen > 0 {
            // An array over many lines is scanned again with all that has come, not once for each.
            length = length.max(source.ended_lines());
        }
        if self.reader.is_at_line_start() && length < MAX_LINE_BYTES {
            let skipped = self.skip_header(source, length, &mut records)?;
            source.consume(skipped);
            length -= skipped;
        }
        self.read_in_full(source, length, &mut records);
        Ok(records)
    }

    fn is_in_goal(&self) -> bool {
        self.reader.is_in_goal()
    }
}

impl<'a> LineSplitter<'a> {
    pub fn new(settings: &Settings, workers: &'a Workers) -> Self {
        Self {
            reader: TextReader::new(settings.expected),
            workers,
            header: Some(HeaderSearch::new(settings.header)),
            template: None,
            has_pairs: settings.goals == Goals::Paired,
            seen: 0,
            skipped: None,
            has_noted_encoding: false,
        }
    }

    /// The fast path, for lines that are written like an earlier one.
    fn read_by_template(&mut self, source: &mut Source) -> Vec<Record> {
        let Some(template) = &self.template else { return Vec::new() };
        if self.has_pairs || !self.reader.is_at_rest() {
            return Vec::new();
        }
        let (runs, bytes) = template.read_lines(source.unread(), self.reader.line(), self.workers);
        source.consume(bytes);
        for run in &runs {
            self.reader.skip_boards(run.boards.len() as u64);
        }
        runs.into_iter().map(Record::Run).collect()
    }

    /// The bytes to skip of the next `length`: a line's, if it is a header that the reader would
    /// take for a board.
    fn skip_header(
        &mut self,
        source: &Source,
        length: usize,
        records: &mut Vec<Record>,
    ) -> Result<usize, NeedMore> {
        let Some(header) = &mut self.header else { return Ok(0) };
        let text = source.text(length);
        let line = &text[..text.find(is_line_end).unwrap_or(text.len())];
        match classify(line, source, header)? {
            RowKind::DeclaredHeader => return Ok(line.len()),
            RowKind::Words if !is_prose(line) => {
                records.push(Record::title(self.reader.line()));
                return Ok(line.len());
            }
            RowKind::Words | RowKind::Comment => {}
            RowKind::HeaderOrBoard => records.push(self.fault(Problem::HeaderOrBoard)),
            RowKind::Data => self.header = None,
        }
        Ok(0)
    }

    /// Gives the next `length` bytes to the reader that knows every form.
    fn read_in_full(&mut self, source: &mut Source, length: usize, records: &mut Vec<Record>) {
        let text = source.text(length);
        let is_all = source.ends_at(length);
        let was_at_rest = self.reader.is_at_rest();
        if !self.has_noted_encoding && without_comment(text).contains(char::REPLACEMENT_CHARACTER) {
            self.has_noted_encoding = true;
            records.push(Record::Note { line: self.reader.line(), note: Note::NotUtf8 });
        }
        let mut reading = self.reader.read(text, is_all);
        let mut events: Vec<Event> = reading.by_ref().collect();
        let taken = text.len() - reading.unread_bytes();

        if let [Event::Board { tiles: Ok(tiles), role: Role::Plain, .. }] = &events[..]
            && was_at_rest
            && self.reader.is_at_rest()
            && let Some(template) = Template::learn(text.trim_end_matches(['\r', '\n']), tiles)
        {
            self.template = Some(template);
        }
        if is_all {
            events.extend(self.reader.finish());
        }
        for event in events {
            self.has_pairs |= matches!(event, Event::Board { role: Role::Goal, .. });
            push_event(event, records);
        }
        if is_all {
            records.push(Record::End);
        } else if taken == 0 && length == MAX_LINE_BYTES {
            if self.reader.is_in_list() {
                records.push(self.fault(Problem::LongItem));
            } else {
                self.skipped = Some(0);
            }
        }
        source.consume(taken);
        self.seen = length - taken;
    }

    fn fault(&self, problem: Problem) -> Record {
        Record::Fault { line: self.reader.line(), problem }
    }
}

fn push_event(event: Event, records: &mut Vec<Record>) {
    match event {
        Event::Board { line, role, tiles, alike } => {
            let written = Written { as_goal: alike.map(OtherGoal::Alike), ..tiles.into() };
            records.push(Record::board(line, role, written));
        }
        Event::BadItems { line, count, error } => {
            for _ in 0..count {
                records.push(Record::board(line, Role::Plain, Problem::from(error)));
            }
        }
        Event::Title { line } => records.push(Record::title(line)),
        Event::Fault { line, error } => records.push(Record::Fault { line, problem: error.into() }),
    }
}

/// Classifies the line that the source starts with.
fn classify(line: &str, source: &Source, header: &mut HeaderSearch) -> Result<RowKind, NeedMore> {
    if !has_content(line) {
        return Ok(RowKind::Comment);
    }
    let below = || {
        let cells = source.peek(|text| {
            let mut lines = text.get(line.len()..)?.split(is_line_end).map(without_comment);
            lines.find(|line| has_content(line)).map(cells_of)
        })?;
        Ok(cells.unwrap_or_default())
    };
    let code = without_comment(line).trim_end_matches([',', ';', '\t', ' ']);
    if !has_content(code) {
        return header.classify(&cells_of(line), RowKind::Comment, below);
    }
    let seems = if is_prose(code) { RowKind::Words } else { RowKind::Data };
    header.classify(&cells_of(code), seems, below)
}

fn has_content(line: &str) -> bool {
    line.contains(char::is_alphanumeric)
}

fn cells_of(line: &str) -> Vec<String> {
    line.split([',', ';', '\t']).map(|cell| cell.trim().trim_matches('"').to_owned()).collect()
}
