//! Gets boards from the arguments, from files or from standard input.

use std::{
    fmt,
    fs::File,
    io::{self, IsTerminal, Read},
    path::Path,
};

use anyhow::{Context, Result, bail};
use slidebase::{Board, InputError, Size};
use slidebase_input::{Item, Reader, Settings};

use crate::{flags::Boards, report};

/// Where a batch came from.
#[derive(Clone, Copy)]
pub enum Origin<'a> {
    Arguments,
    StandardInput,
    File(&'a Path),
}

impl Origin<'_> {
    /// Names a line, or an argument, in a message.
    pub fn at(self, line: u64) -> impl fmt::Display {
        match self {
            Self::Arguments => format!("board {line}"),
            Self::StandardInput => format!("line {line}"),
            Self::File(path) => format!("{}, line {line}", path.display()),
        }
    }
}

/// Passes on each batch as it arrives. Returns `false` if a file could not be read; the others still are.
pub fn each_batch(
    boards: &Boards,
    size: Option<Size>,
    mut take: impl FnMut(Origin<'_>, Vec<Item>) -> Result<()>,
) -> Result<bool> {
    if !boards.boards.is_empty() {
        let mut items = Vec::new();
        for (number, board) in (1..).zip(from_arguments(&boards.boards, size)?) {
            Item::push_board(&mut items, number, board);
        }
        return take(Origin::Arguments, items).map(|()| true);
    }
    let header = (boards.header || boards.no_header).then_some(boards.header);
    let settings = Settings { size, column: boards.column.clone(), header };
    let standard_input = ["-".into()];
    let mut all_read = true;
    for path in if boards.input.is_empty() { &standard_input[..] } else { &boards.input } {
        let origin =
            if path == Path::new("-") { Origin::StandardInput } else { Origin::File(path) };
        let mut is_empty = true;
        let unreadable = match open(origin).map(|source| Reader::new(source, settings.clone())) {
            Ok(mut reader) => loop {
                match reader.next().transpose() {
                    Ok(Some(items)) => {
                        is_empty = false;
                        take(origin, items)?;
                    }
                    end => break end.err(),
                }
            },
            Err(cause) => Some(cause),
        };
        if let Some(cause) = unreadable {
            report::error(format_args!("cannot read {}: {cause}", path.display()));
            all_read = false;
        } else if is_empty && let Origin::File(path) = origin {
            report::note(format_args!("{} has no boards", path.display()));
        }
    }
    Ok(all_read)
}

/// The board of a command that takes exactly one.
pub fn one_board(boards: &Boards, size: Option<Size>) -> Result<Board> {
    let mut found = None;
    let all_read = each_batch(boards, size, |origin, items| {
        for item in items {
            match item {
                Item::Boards(run) if found.is_none() && run.boards.len() == 1 => {
                    found = Some(run.boards[0])
                }
                Item::Boards(_) => bail!("found more than one board"),
                Item::Title { line } => note_title(origin, line),
                Item::Bad { line, problem } | Item::Fault { line, problem } => {
                    bail!("{}: {problem}", origin.at(line))
                }
            }
        }
        Ok(())
    })?;
    found.filter(|_| all_read).context("found no board")
}

pub fn note_title(origin: Origin<'_>, line: u64) {
    report::note(format_args!("{}: skipped as a title", origin.at(line)));
}

fn open(origin: Origin<'_>) -> io::Result<Box<dyn Read>> {
    if let Origin::File(path) = origin {
        return Ok(Box::new(File::open(path)?));
    }
    if io::stdin().is_terminal() {
        report::note("reading boards from the terminal, until the end of input");
    }
    Ok(Box::new(io::stdin().lock()))
}

/// Arguments that are each a whole board are separate boards. Tiles or rows are one.
fn from_arguments(
    arguments: &[String],
    size: Option<Size>,
) -> Result<Vec<Result<Board, InputError>>> {
    let separate: Vec<_> = arguments.iter().map(|text| Board::parse(text, size)).collect();
    if separate.iter().all(Result::is_ok) {
        return Ok(separate);
    }
    let is_row = |text: &String| text.trim_matches([',', ';', ' ']).contains([' ', ',', '\t']);
    let joined =
        Board::parse(&arguments.join(if arguments.iter().any(is_row) { "\n" } else { " " }), size);
    // A comment must not swallow the arguments after it.
    if joined.is_ok() && !arguments.iter().rev().skip(1).any(|text| text.contains('#')) {
        return Ok(vec![joined]);
    }
    let mut unread = arguments.iter().zip(&separate).filter(|(_, board)| board.is_err());
    if let Some((file, _)) = unread.find(|(text, _)| Path::new(text).is_file()) {
        bail!("{file} is a file; to read the boards in it, use --input {file}");
    }
    // Too many cells for one board, or a board among them, means that they were meant as several.
    let cells = |text: &String| {
        let words =
            text.split(|c: char| !c.is_alphanumeric() && c != '*').filter(|word| !word.is_empty());
        words.map(|word| if word.len() > 2 { word.len() } else { 1 }).sum::<usize>()
    };
    let has_board =
        separate.iter().flatten().any(|board| board.size().cells() > 4 || arguments.len() != 4);
    let are_several =
        arguments.len() == 1 || has_board || arguments.iter().any(|text| cells(text) > 8);
    Ok(if are_several { separate } else { vec![joined] })
}
