//! Splits input that has no columns: lines, grids and lists.

use slidebase::Workers;
use slidebase_core::{
    puzzle::TileSet,
    text::{Event, Role, TextReader, is_prose, without_comment},
};

use crate::{
    header::{HeaderSearch, RowKind},
    item::{Note, Problem},
    record::Record,
    settings::{Goals, Settings},
    source::{Line, NeedMore, Skipped, Source},
    splitter::Splitter,
    template::Template,
    written::Written,
};

pub struct LineSplitter<'a> {
    reader: TextReader,
    tile_set: TileSet,
    workers: &'a Workers,
    /// `None` from the first row of data on.
    header: Option<HeaderSearch>,
    template: Option<Template>,
    /// Whether boards come with their goals, so that each must go to the pairing on its own.
    has_pairs: bool,
    /// The bytes so far of a line over the limit that is being skipped.
    skipped: usize,
    has_noted_encoding: bool,
}

impl Splitter for LineSplitter<'_> {
    fn split(&mut self, source: &mut Source) -> Result<Vec<Record>, NeedMore> {
        let number = source.line();
        if self.reader.is_skipping() {
            if let Skipped::TooMuch = source.skip_line(&mut self.skipped)? {
                return Ok(vec![Record::Fault { line: number, problem: Problem::EndlessRow }]);
            }
            self.skipped = 0;
            self.reader.read("", number, false);
            return Ok(self.found_records(None));
        }
        let mut records = self.read_by_template(source);
        if !records.is_empty() {
            return Ok(records);
        }
        let line = source.next_line()?;
        if line.bytes == 0 {
            self.reader.finish();
            records = self.found_records(None);
            records.push(Record::End);
            return Ok(records);
        }
        match self.classify(&line, source)? {
            RowKind::DeclaredHeader => {}
            RowKind::Words if !is_prose(line.text) => records.push(Record::title(number)),
            RowKind::HeaderOrBoard => {
                records.push(Record::Fault { line: number, problem: Problem::HeaderOrBoard });
            }
            _ => records = self.read_in_full(&line, number),
        }
        source.consume(line.bytes);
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
            tile_set: settings.expected.tile_set,
            workers,
            header: Some(HeaderSearch::new(settings.header)),
            template: None,
            has_pairs: settings.goals == Goals::Paired,
            skipped: 0,
            has_noted_encoding: false,
        }
    }

    /// The fast path, for lines that are written like an earlier one.
    fn read_by_template(&mut self, source: &mut Source) -> Vec<Record> {
        let Some(template) = &self.template else { return Vec::new() };
        if self.has_pairs || !self.reader.is_at_rest() {
            return Vec::new();
        }
        let (runs, bytes) = template.read_lines(source.unread(), source.line(), self.workers);
        let boards = runs.iter().map(|run| run.boards.len() as u64).sum();
        source.consume_lines(bytes, boards);
        self.reader.add_boards(boards);
        runs.into_iter().map(Record::Run).collect()
    }

    /// Gives a line to the reader that knows every form.
    fn read_in_full(&mut self, line: &Line<'_>, number: u64) -> Vec<Record> {
        let was_at_rest = self.reader.is_at_rest();
        if !was_at_rest {
            // A line above may have changed the size.
            self.template = None;
        }
        self.reader.read(line.text, number, line.is_cut);
        let mut records =
            self.found_records((was_at_rest && self.reader.is_at_rest()).then_some(line.text));
        if !self.has_noted_encoding
            && without_comment(line.text).contains(char::REPLACEMENT_CHARACTER)
        {
            self.has_noted_encoding = true;
            records.insert(0, Record::Note { line: number, note: Note::NotUtf8 });
        }
        records
    }

    /// What the reader has found. If that is a board which came of `only_line` alone, it is the new template.
    fn found_records(&mut self, only_line: Option<&str>) -> Vec<Record> {
        let record_of = |event| match event {
            Event::Board { line, role, board } => {
                self.has_pairs |= role == Role::Goal;
                Record::board(line, role, Written::new(board, self.tile_set))
            }
            Event::Title { line } => Record::title(line),
            Event::Fault { line, error } => Record::Fault { line, problem: error.into() },
        };
        let records: Vec<_> = self.reader.events().map(record_of).collect();
        if let ([Record::Board(board)], Some(line)) = (&records[..], only_line)
            && let (Role::Plain, Ok(tiles)) = (board.role, &board.written.tiles)
            && let Some(template) = Template::learn(line, tiles)
        {
            self.template = Some(template);
        }
        records
    }

    /// What the line that the source starts with is, while the header is still looked for.
    fn classify(&mut self, line: &Line<'_>, source: &Source) -> Result<RowKind, NeedMore> {
        let is_sought = !line.is_cut && !self.reader.is_in_list();
        let Some(header) = self.header.as_mut().filter(|_| is_sought) else {
            return Ok(RowKind::Data);
        };
        if !has_content(line.text) {
            return Ok(RowKind::Comment);
        }
        let below = || {
            let cells = source.peek(|text| {
                let mut lines =
                    text.get(line.text.len()..)?.split(['\r', '\n']).map(without_comment);
                lines.find(|line| has_content(line)).map(cells_of)
            })?;
            Ok(cells.unwrap_or_default())
        };
        let code = without_comment(line.text).trim_end_matches([',', ';', '\t', ' ']);
        let kind = match code {
            _ if !has_content(code) => {
                header.classify(&cells_of(line.text), RowKind::Comment, below)?
            }
            _ if is_prose(code) => header.classify(&cells_of(code), RowKind::Words, below)?,
            _ => header.classify(&cells_of(code), RowKind::Data, below)?,
        };
        if kind == RowKind::Data {
            self.header = None;
        }
        Ok(kind)
    }
}

fn has_content(line: &str) -> bool {
    line.contains(char::is_alphanumeric)
}

fn cells_of(line: &str) -> Vec<String> {
    line.split([',', ';', '\t']).map(|cell| cell.trim().trim_matches('"').to_owned()).collect()
}
