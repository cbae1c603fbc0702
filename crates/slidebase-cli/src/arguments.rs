//! Reads boards from the command's arguments.

use std::path::Path;

use anyhow::{Result, bail};
use slidebase::{Grid, InputError};
use slidebase_input::{Item, Settings};

/// Arguments that are each a whole board are separate boards. Tiles or rows are one.
pub fn items(arguments: &[String], settings: &Settings) -> Result<Vec<Item>> {
    let mut items = Vec::new();
    for (line, board) in (1..).zip(boards(arguments, settings)?) {
        match board {
            Ok(board) => Item::push_board(&mut items, line, board, None),
            Err(error) => items.push(Item::bad(line, error)),
        }
    }
    Ok(items)
}

fn boards(arguments: &[String], settings: &Settings) -> Result<Vec<Result<Grid, InputError>>> {
    let read = |text: &str| slidebase_input::read_one(text, settings.expected)?.grid();
    let separate: Vec<_> = arguments.iter().map(|text| read(text)).collect();
    if separate.iter().all(Result::is_ok) {
        return Ok(separate);
    }
    let are_rows = arguments.iter().any(|text| has_several_words(text));
    let joined = read(&arguments.join(if are_rows { "\n" } else { " " }));
    let all_but_last = &arguments[..arguments.len() - 1];
    let would_comment_swallow_others = all_but_last.iter().any(|text| text.contains('#'));
    if joined.is_ok() && !would_comment_swallow_others {
        return Ok(vec![joined]);
    }
    for (text, board) in arguments.iter().zip(&separate) {
        if board.is_err() && Path::new(text).is_file() {
            bail!("{text} is a file; to read the boards in it, use --input {text}");
        }
    }

    // Four arguments may be the rows of a 4x4 board, though the first of them reads as a 2x2.
    let is_surely_a_board = |board: &Grid| board.size().cells() > 4 || arguments.len() != 4;
    let were_meant_as_several = arguments.len() == 1
        || separate.iter().flatten().any(is_surely_a_board)
        || arguments.iter().any(|text| is_too_long_for_a_row(text));
    Ok(if were_meant_as_several { separate } else { vec![joined] })
}

fn has_several_words(text: &str) -> bool {
    text.trim_matches([',', ';', ' ']).contains([' ', ',', '\t'])
}

/// Whether the text has about as many cells as a 3x3 board, or more.
fn is_too_long_for_a_row(text: &str) -> bool {
    let mut cells = 0;
    for word in text.split(|c: char| !c.is_alphanumeric() && c != '*') {
        cells += match word.len() {
            0 => 0,
            1 | 2 => 1,
            characters => characters,
        };
    }
    cells >= 9
}
