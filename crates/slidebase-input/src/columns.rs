//! Picks the boards out of a spreadsheet's columns.

use std::{
    io::{self, Read},
    ops::Range,
};

use slidebase::{Board, Grid, Metric, Moves, Notation};
use slidebase_core::{
    limits::{MAX_LINE_BYTES, MAX_TITLES},
    puzzle::Tiles,
    text::{Expected, Role, is_prose, read_one, without_comment},
};

use crate::{
    header::{Header, Top},
    item::{Note, Problem},
    outbox::Record,
    settings::{Column, Goals, Settings, place_of},
    source::Source,
    template::Template,
};

/// Tried in this order, since a cell is likelier to hold the later ones.
const DELIMITERS: [u8; 5] = *b"\t;,| ";
/// Lines that are looked at for the delimiter.
const MOST_SAMPLED: usize = 64;

pub fn read(source: &mut Source<'_, '_>, column: &Column, settings: &Settings) -> io::Result<()> {
    let (outbox, delimiter) = (source.outbox, delimiter(source, column, settings.expected)?);
    let goal_column = if let Goals::Column(goal) = &settings.goals { Some(goal) } else { None };
    let wanted: Vec<_> = [column].into_iter().chain(goal_column).chain(&settings.answers).collect();
    let mut rows = Rows {
        csv: splitter(delimiter, Feed { source, lines: 0, bytes: 0, last: 0 }),
        delimiter,
        below: None,
    };
    let Some((mut places, names, mut first)) = find_top(&mut rows, &wanted, settings)? else {
        return Ok(());
    };

    let answers = places.pop_if(|_| settings.answers.is_some());
    let mut readers: Vec<_> = places
        .into_iter()
        .map(|places| Chosen { places, expected: settings.expected, template: None })
        .collect();
    while let Some(row) = first.take().map_or_else(|| rows.next(), |row| Ok(Some(row)))? {
        let cells = row.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
        let tiles = match readers[0].read(&row.cells) {
            // A row with every column is data, even if it starts with an id such as `#2`.
            Err(_) if row.is_comment() && (row.cells.len() == 1 || row.cells.len() != names) => {
                continue;
            }
            _ if names > 0 && cells > names => Err(Problem::WideRow { cells, names }),
            _ if readers[0].hides_rows(&row, delimiter) => Err(Problem::OpenQuote),
            tiles => tiles,
        };
        match (readers.get_mut(1).map(|goal| goal.read(&row.cells)), &answers) {
            (goal, Some(places)) => {
                let answer = read_answer(&row.cells, places, names > 0);
                outbox.borrow_mut().answered(row.line, tiles, goal, answer);
            }
            (Some(goal), None) => outbox.borrow_mut().pair(row.line, tiles, goal),
            (None, None) => {
                outbox.borrow_mut().record(Record { line: row.line, role: Role::Plain, tiles })
            }
        }
    }
    Ok(())
}

/// The places of the wanted columns, the header's width, and the first row of data if it was read.
type Layout = (Vec<Range<usize>>, usize, Option<Row>);

fn find_top(
    rows: &mut Rows<'_, '_, '_>,
    wanted: &[&Column],
    settings: &Settings,
) -> io::Result<Option<Layout>> {
    let (outbox, named) =
        (rows.csv.get_ref().source.outbox, wanted.iter().find(|it| it.places.is_none()));
    let (mut header, mut width, mut titles, mut line) =
        (Header { declared: settings.header, names: 0 }, 0, 0, 1);
    let mut missing = named;
    while let Some(row) = rows.next()? {
        line = row.line;
        let place = |column: &&Column| {
            column
                .places
                .clone()
                .or_else(|| place_of(&column.name, row.cells.iter()).map(|at| at..at + 1))
        };
        let places: Option<Vec<_>> = wanted.iter().map(place).collect();
        let top = match places {
            Some(places) if named.is_some() => {
                if let Some(note) = doubt_of_names(&row.cells, &places, settings) {
                    outbox.borrow_mut().note(line, note);
                }
                return Ok(Some((places, row.cells.len(), None)));
            }
            Some(places) => {
                let is_filled = |places| !chosen(&row, places).concat().is_empty();
                // An answer or a goal beside an empty cell is a row that lacks its board, and no title.
                let lacks_board = !is_filled(&places[0]) && places.iter().any(is_filled);
                let top = match judge(rows, &row, &places[0], &mut header, settings.expected)? {
                    Top::Words if lacks_board => Top::Data,
                    top => top,
                };
                let is_header =
                    top == Top::Declared || (top == Top::Words && is_filled(&places[0]));
                width = if is_header { row.cells.len() } else { width };
                if top == Top::Data {
                    return Ok(Some((places, width, Some(row))));
                }
                top
            }
            None => {
                missing = wanted
                    .iter()
                    .find(|it| place(it).is_none())
                    .filter(|_| place(&wanted[0]).is_some())
                    .or(missing);
                if row.is_comment() {
                    Top::Comment
                } else if is_prose(&row.cells.join(",")) {
                    Top::Words
                } else {
                    break;
                }
            }
        };
        match top {
            Top::Doubtful => outbox.borrow_mut().fault(line, Problem::HeaderOrBoard),
            Top::Words if titles == MAX_TITLES => break,
            Top::Words => (titles, _) = (titles + 1, outbox.borrow_mut().note(line, Note::Title)),
            _ => {}
        }
    }
    match missing {
        _ if line == 1 && titles == 0 && rows.csv.get_ref().lines == 0 => {}
        Some(column) if column.name.contains(',') => {
            outbox.borrow_mut().fault(line, Problem::TwoBoards)
        }
        Some(column) => outbox.borrow_mut().fault(line, Problem::NoSuchColumn(column.name.clone())),
        None if titles > 1 => outbox.borrow_mut().fault(line, Problem::NoBoards),
        None => {}
    }
    Ok(None)
}

/// What a header's other columns suggest that the user may have meant.
fn doubt_of_names(names: &[String], places: &[Range<usize>], settings: &Settings) -> Option<Note> {
    let is_used = |at: usize| places.iter().any(|places| places.contains(&at));
    let (used, unused): (Vec<_>, Vec<_>) = names.iter().enumerate().partition(|it| is_used(it.0));
    unused.into_iter().find_map(|(_, name)| match Role::of(name) {
        _ if !name.is_empty() && used.iter().any(|it| it.1 == name) => Some(Note::NamedTwice),
        Role::Goal if settings.goals == Goals::Labelled => Some(Note::UnusedGoals),
        _ => None,
    })
}

fn chosen<'a>(row: &'a Row, places: &Range<usize>) -> &'a [String] {
    row.cells.get(places.clone()).unwrap_or_default()
}

fn judge(
    rows: &mut Rows<'_, '_, '_>,
    row: &Row,
    places: &Range<usize>,
    header: &mut Header,
    expected: Expected,
) -> io::Result<Top> {
    let (cells, is_board) = (chosen(row, places), read_cells(&row.cells, places, expected).is_ok());
    if row.is_comment() && !is_board {
        let top = header.judge(&row.cells, Top::Comment, &mut || {
            Ok(rows.peek()?.map(|it| it.cells.clone()).unwrap_or_default())
        })?;
        let is_data =
            top == Top::Comment && header.names > 0 && row.cells.len() > 1 && !cells.is_empty();
        return Ok(if is_data { Top::Data } else { top });
    }
    if cells.concat().is_empty() && is_prose(&row.cells.join(",")) {
        return Ok(Top::Words);
    }
    let is_name = |cell: &str| cell.len() < 4 || cell.chars().all(char::is_alphabetic);
    let is_text =
        |cell: &String| is_prose(cell) || (cell.starts_with(char::is_alphabetic) && is_name(cell));
    let is_words = !is_board
        && cells.iter().any(is_text)
        && cells.iter().all(|cell| cell.is_empty() || is_text(cell));
    let seems = if is_words && header.declared != Some(false) { Top::Words } else { Top::Data };
    header.judge(cells, seems, &mut || {
        Ok(rows.peek()?.map(|it| chosen(it, places).to_vec()).unwrap_or_default())
    })
}

/// The first delimiter under which the top of the input has the column's name, or a board in it.
fn delimiter(source: &mut Source<'_, '_>, column: &Column, expected: Expected) -> io::Result<u8> {
    let (mut lines, mut widest) = (0, b',');
    let found = source.peek(|text| {
        let last_row = |delimiter| {
            let record = splitter(delimiter, text.as_bytes()).into_records().flatten().last();
            (delimiter, record.map(|record| cells_of(&record, delimiter)).unwrap_or_default())
        };
        let mut splits = DELIMITERS.map(last_row).to_vec();
        let is_delimited = splits[..4].iter().any(|(_, cells)| cells.len() > 1);
        splits.truncate(if is_delimited { 4 } else { 5 });
        let fits = |cells: &[String]| match &column.places {
            Some(places) => read_cells(cells, places, expected).is_ok(),
            None => {
                (cells.len() > 1 || !is_delimited) && place_of(&column.name, cells.iter()).is_some()
            }
        };
        let several = splits.iter().rev().filter(|(_, cells)| cells.len() > 1);
        widest = several.max_by_key(|(_, cells)| cells.len()).map_or(widest, |split| split.0);
        lines += 1;
        splits
            .iter()
            .find(|(_, cells)| fits(cells))
            .map(|split| split.0)
            .or((lines == MOST_SAMPLED).then_some(widest))
    })?;
    Ok(found.unwrap_or(widest))
}

fn splitter<R: Read>(delimiter: u8, text: R) -> csv::Reader<R> {
    csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text)
}

fn cells_of(record: &csv::StringRecord, delimiter: u8) -> Vec<String> {
    let cells = record.iter().filter(|cell| delimiter != b' ' || !cell.is_empty());
    cells.map(|cell| cell.trim().to_owned()).collect()
}

fn read_cells(
    cells: &[String],
    places: &Range<usize>,
    expected: Expected,
) -> Result<Tiles, Problem> {
    let cells = cells.get(places.clone()).ok_or(Problem::ShortRow(places.end))?;
    read_one(&cells.join(","), expected).map_err(|error| {
        let (first, second) = cells.split_at(cells.len() / 2);
        let is_board = |cells: &[String]| read_one(&cells.join(","), expected).is_ok();
        let boards = cells.chunks(1).filter(|cell| cells.len() > 1 && is_board(cell)).count();
        if boards > 1 || (is_board(first) && is_board(second)) {
            Problem::TwoBoards
        } else {
            error.into()
        }
    })
}

fn read_answer(
    cells: &[String],
    places: &Range<usize>,
    has_header: bool,
) -> Result<String, Problem> {
    let answer = cells.get(places.clone()).ok_or(Problem::ShortRow(places.end))?;
    let is_tile = |cell: &String| cell.parse::<u8>().is_ok();
    let is_move = |cell: &String| {
        Moves::parse(cell, Notation::Blank).is_ok_and(|it| it.count(Metric::Mtm) == 1)
    };
    // With no header's width to go by, only its look gives away a list that lacks its quotes.
    let edge = cells.get(places.end - 1..=places.end).filter(|_| !has_header);
    match edge.is_some_and(|edge| edge.iter().all(is_tile) || edge.iter().all(is_move)) {
        true => Err(Problem::CutAnswer),
        false => Ok(answer.join(",")),
    }
}

/// The columns that hold one board.
struct Chosen {
    places: Range<usize>,
    expected: Expected,
    /// The last board that was read in full, and its template.
    template: Option<(Tiles, Template)>,
}

impl Chosen {
    fn read(&mut self, cells: &[String]) -> Result<Tiles, Problem> {
        let text = cells.get(self.places.clone()).unwrap_or_default().join(",");
        if let Some((like, template)) = &self.template
            && let Some(board) = template.read(text.as_bytes())
        {
            return Ok(like.with_tiles_of(&board.into()));
        }
        let tiles = read_cells(cells, &self.places, self.expected)?;
        let board = tiles.grid().and_then(<Board as TryFrom<Grid>>::try_from).ok();
        self.template = board.and_then(|board| Some((tiles, Template::learn(&text, board)?)));
        Ok(tiles)
    }

    /// Whether a quote that was left open has swallowed rows, up to another quote.
    fn hides_rows(&self, row: &Row, delimiter: u8) -> bool {
        let inner_lines = row.cells.iter().flat_map(|cell| cell.lines().skip(1));
        let mut inner_rows = inner_lines
            .map(|line| line.split(char::from(delimiter)).map(str::to_owned).collect::<Vec<_>>());
        inner_rows.any(|cells| {
            cells.len() > 1
                && read_cells(&cells, &self.places, self.expected).is_ok_and(|it| it.count() > 4)
        })
    }
}

struct Row {
    line: u64,
    cells: Vec<String>,
}

impl Row {
    fn is_comment(&self) -> bool {
        !self.cells[0].is_empty() && without_comment(&self.cells[0]).is_empty()
    }
}

/// The rows that have anything in them.
struct Rows<'f, 's, 'a> {
    csv: csv::Reader<Feed<'f, 's, 'a>>,
    delimiter: u8,
    below: Option<Row>,
}

impl Rows<'_, '_, '_> {
    fn peek(&mut self) -> io::Result<Option<&Row>> {
        self.below = self.next()?;
        Ok(self.below.as_ref())
    }

    fn next(&mut self) -> io::Result<Option<Row>> {
        let mut record = csv::StringRecord::new();
        while self.below.is_none() && self.csv.read_record(&mut record)? {
            let (feed, breaks) =
                (self.csv.get_mut(), record.as_slice().matches('\n').count() as u64);
            let (bytes, has_ended) = (std::mem::take(&mut feed.bytes), feed.last == 0);
            let line = feed.lines + u64::from(has_ended) - breaks;
            if has_ended {
                let problem = if breaks == 0 && bytes >= MAX_LINE_BYTES {
                    Problem::LongLine
                } else {
                    Problem::OpenQuote
                };
                feed.source.outbox.borrow_mut().fault(line, problem);
                break;
            }
            // `""` is how an empty cell is written where there is no other column.
            let is_missing = record.len() == 1 && record.as_slice().is_empty();
            if is_missing || record.as_slice().contains(char::is_alphanumeric) {
                self.below = Some(Row { line, cells: cells_of(&record, self.delimiter) })
                    .filter(|row| !row.cells.is_empty());
            }
        }
        Ok(self.below.take())
    }
}

/// Gives the splitter a line at a time, each ended by `\n`, so that it never waits with a row in hand.
struct Feed<'f, 's, 'a> {
    source: &'f mut Source<'s, 'a>,
    lines: u64,
    /// Bytes since the last row ended.
    bytes: usize,
    /// The last byte of the input that was given, or 0 after its end.
    last: u8,
}

impl Read for Feed<'_, '_, '_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let mut length = self.source.line_end(0)?;
        if self.last == b'\r' && self.source.unread().starts_with(b"\n") {
            self.source.consume(1);
            length = self.source.line_end(0)?;
        }
        let line = &self.source.unread()[..length.min(out.len() - 1)];
        let Some(&last) = line.last().filter(|_| self.bytes < MAX_LINE_BYTES) else {
            self.last = 0;
            return Ok(0);
        };
        let text = line.len() - line.iter().rev().take_while(|byte| b"\r\n".contains(byte)).count();
        let (taken, is_whole) = (line.len(), text < line.len() || self.source.ends_at(line.len()));
        out[..text].copy_from_slice(&line[..text]);
        out[text] = b'\n';
        self.source.consume(taken);
        (self.lines, self.bytes, self.last) =
            (self.lines + u64::from(is_whole), self.bytes + text, last.max(1));
        Ok(text + usize::from(is_whole))
    }
}
