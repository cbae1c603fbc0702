use std::io::{self, Read};

use slidebase_core::{
    Size,
    text::{Event, Parser, Tiles, is_line_end},
};

use crate::{
    Column, Item, Problem, Utf8,
    columns::Columns,
    lines::{Lines, Next},
    template::Template,
};

/// Keeps a batch of very short lines from taking much memory.
const MOST_ITEMS: usize = 4096;

/// What the user has said about the input.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// The size of every board.
    pub size: Option<Size>,
    /// The column that has the boards.
    pub column: Option<Column>,
    /// Whether the first row names the columns.
    pub header: Option<bool>,
}

/// Yields the input in batches. It waits for the source only when a batch would otherwise be empty, so
/// a caller that answers each batch can hold a conversation over a pipe.
pub struct Reader<R> {
    source: Utf8<R>,
    lines: Lines,
    format: Format,
    is_done: bool,
}

enum Format {
    Text(Box<Text>),
    Columns(Box<Columns>),
}

impl<R: Read> Reader<R> {
    /// A reader of `source`.
    pub fn new(source: R, Settings { size, column, header }: Settings) -> Self {
        let format = match column {
            Some(column) => Format::Columns(Box::new(Columns::new(column, size, header))),
            None => Format::Text(Box::new(Text {
                parser: Parser::new(size, header),
                template: None,
                is_mid_line: false,
            })),
        };
        Self { source: Utf8::new(source), lines: Lines::new(), format, is_done: false }
    }

    /// Reads what has arrived, and says whether that was used up.
    fn drain(&mut self, items: &mut Vec<Item>) -> bool {
        while items.len() < MOST_ITEMS && !self.is_done {
            let before = items.len();
            if let Format::Text(text) = &mut self.format {
                let taken = text.read_alike(self.lines.unread(), items);
                self.lines.consume(taken);
            }
            match (self.lines.next(), &mut self.format) {
                (Next::Pending, _) => return true,
                (Next::Line(line), Format::Text(text)) => {
                    line.split(is_line_end).for_each(|line| text.read_line(line, items))
                }
                (Next::Part(part), Format::Text(text)) => text.read_part(&part, items),
                (Next::Line(line), Format::Columns(columns)) => columns.feed(&line, items),
                (Next::Part(_), Format::Columns(columns)) => {
                    items.push(Item::Fault { line: columns.line(), problem: Problem::LongLine })
                }
            }
            if let Some(fault) =
                items[before..].iter().position(|item| matches!(item, Item::Fault { .. }))
            {
                items.truncate(before + fault + 1);
                self.is_done = true;
            }
        }
        false
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = io::Result<Vec<Item>>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut items = Vec::new();
        while items.is_empty() && self.drain(&mut items) {
            if self.lines.is_at_end() {
                match &mut self.format {
                    Format::Text(text) => text.finish(&mut items),
                    Format::Columns(columns) => columns.finish(&mut items),
                }
                self.is_done = true;
            } else if items.is_empty()
                && let Err(error) = self.lines.fill(&mut self.source)
            {
                self.is_done = true;
                return Some(Err(error));
            }
        }
        (!items.is_empty()).then_some(Ok(items))
    }
}

/// Input that has no columns.
struct Text {
    parser: Parser,
    template: Option<Template>,
    is_mid_line: bool,
}

impl Text {
    /// Reads the lines that are like the last one, and returns how many bytes they took.
    fn read_alike(&mut self, text: &[u8], items: &mut Vec<Item>) -> usize {
        let Some(template) = self.template.as_ref().filter(|_| self.parser.is_at_rest()) else {
            return 0;
        };
        template.read_lines(text, self.parser.line(), |run| {
            self.parser.skip(run.boards.len() as u64);
            items.push(Item::Boards(run));
        })
    }

    fn read_line(&mut self, line: &str, items: &mut Vec<Item>) {
        let (was_at_rest, mut events, mut last) = (self.parser.is_at_rest(), 0, None);
        if let Some(board) = self
            .template
            .as_ref()
            .filter(|_| was_at_rest)
            .and_then(|template| template.read(line.as_bytes()))
        {
            Item::push_board(items, self.parser.line(), Ok(board));
            return self.parser.skip(1);
        }
        let mut emit = |event| {
            (events, last) = (events + 1, Some(event));
            record(event, items);
        };
        self.parser.feed(line, &mut emit);
        self.parser.end_line(&mut emit);
        self.is_mid_line = false;
        if let (true, 1, Some(Event::Board { tiles: Ok(tiles), .. })) =
            (was_at_rest && self.parser.is_at_rest(), events, last)
        {
            self.template = tiles.board().ok().and_then(|board| Template::learn(line, board));
        }
    }

    /// Reads the start of a very long line, which is fine as long as boards keep coming out of it.
    fn read_part(&mut self, part: &str, items: &mut Vec<Item>) {
        let mut has_board = false;
        self.parser.feed(part, &mut |event| {
            has_board |= matches!(event, Event::Board { tiles: Ok(_), .. });
            record(event, items);
        });
        self.is_mid_line = true;
        if !has_board {
            items.push(Item::Fault { line: self.parser.line(), problem: Problem::LongLine });
        }
    }

    fn finish(&mut self, items: &mut Vec<Item>) {
        if self.is_mid_line {
            self.read_line("", items);
        }
        self.parser.finish(&mut |event| record(event, items));
    }
}

fn record(event: Event, items: &mut Vec<Item>) {
    match event {
        Event::Board { line, tiles } => Item::push_board(items, line, tiles.and_then(Tiles::board)),
        Event::Title { line } => items.push(Item::Title { line }),
        Event::Fault { line, error } => items.push(Item::Fault { line, problem: error.into() }),
    }
}
