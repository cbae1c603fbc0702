//! Reading an answer that lists the boards along its path.

use alloc::{string::String, vec::Vec};

use super::read::{Written, is_joining_word};
use crate::{
    Direction, Grid, Metric,
    puzzle::{Cause, TileSet},
    text::{Cells, label, symbol::Symbol},
};

/// The moves between the boards in a bare text. It may leave out `start`, whose size they all have.
pub fn read(text: &str, start: &Grid, metric: Metric) -> Result<Vec<Written>, Cause> {
    let size = start.size();
    let mut moves = Vec::new();
    let mut last = *start;
    let mut is_first = true;
    let mut cells = Vec::new();
    for word in text.lines().flat_map(words) {
        cells.extend(cells_of(word, size.cells())?);
        if cells.len() > size.cells() {
            break;
        }
        if cells.len() == size.cells() {
            let tiles = Cells::read(&cells.join(" ")).tiles(Some(size), TileSet::of(start));
            let board = tiles.ok().and_then(|tiles| tiles.grid().ok());
            if !is_first || board != Some(*start) {
                moves
                    .push(board.map_or(Written::Jump, |board| move_between(&last, &board, metric)));
            }
            last = board.unwrap_or(last);
            is_first = false;
            cells.clear();
        }
    }
    if cells.is_empty() {
        Ok(moves)
    } else {
        Err(Cause::CellCount { cells: cells.len(), size: size.into() })
    }
}

/// The words of a line after its label or its number.
fn words(line: &str) -> impl Iterator<Item = &str> {
    let labelled = label::find(line).filter(|found| found.before.is_empty());
    let line = labelled.map_or(line, |found| found.after).trim_start();
    let after_number = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let numbered = after_number.strip_prefix(". ").or(after_number.strip_prefix(") "));
    let is_numbered = line.len() - after_number.len() <= "999".len();
    let line = numbered.filter(|_| is_numbered).unwrap_or(line);
    let words = line.split(|c: char| c.is_whitespace() || ",;:/|[](){}\"$>→↓".contains(c));
    // A dash is the rest of an arrow, or a bullet.
    let words = words.map(|word| word.trim_end_matches(['-', '=']));
    let words = words.flat_map(|word| word.split("**"));
    words.filter(|word| !word.is_empty() && !is_joining_word(word))
}

/// A word is one cell of a board of this many, or else each of its characters is.
fn cells_of(word: &str, cells: usize) -> Result<Vec<String>, Cause> {
    let is_cell = |word: &str| match Symbol::read(word) {
        Symbol::Number(tile) => usize::from(tile) <= cells,
        symbol => symbol.fault().is_none(),
    };
    if is_cell(word) {
        return Ok(Vec::from([word.into()]));
    }
    match word.chars().find(|c| !c.is_ascii_alphanumeric() && !"*_.".contains(*c)) {
        Some(found) => Err(Cause::Unexpected { found }),
        None => Ok(word.chars().map(String::from).collect()),
    }
}

fn move_between(from: &Grid, to: &Grid, metric: Metric) -> Written {
    for direction in Direction::ALL {
        let mut board = *from;
        for tiles in 1..=metric.reach() {
            if board.step(direction).is_some() && board == *to {
                return Written::Steps(direction, tiles.into());
            }
        }
    }
    Written::Jump
}
