//! Reads a board or an answer from the cells of a row.

use std::ops::Range;

use slidebase::{Metric, Moves, Notation};
use slidebase_core::{
    puzzle::{Expected, Tiles},
    text::read_one,
};

use super::rows::Row;
use crate::{
    item::{Answer, Problem},
    settings::Settings,
    template::Template,
    written::Written,
};

pub fn read_board(
    row: &[String],
    places: &Range<usize>,
    expected: Expected,
) -> Result<Tiles, Problem> {
    let cells = row.get(places.clone()).ok_or(Problem::ShortRow(places.end))?;
    match read_one(&cells.join(","), expected) {
        Ok(tiles) => Ok(tiles),
        Err(_) if are_two_boards(cells, expected) => Err(Problem::TwoBoards),
        Err(error) => Err(error.into()),
    }
}

/// Whether two of the cells are each a board, or both halves of them are.
fn are_two_boards(cells: &[String], expected: Expected) -> bool {
    if cells.len() < 2 {
        return false;
    }
    let is_board = |cells: &[String]| read_one(&cells.join(","), expected).is_ok();
    let (first_half, second_half) = cells.split_at(cells.len() / 2);
    cells.chunks(1).filter(|cell| is_board(cell)).count() > 1
        || (is_board(first_half) && is_board(second_half))
}

pub fn read_answer(
    row: &Row,
    places: &Range<usize>,
    has_header: bool,
    settings: &Settings,
) -> Result<Answer, Problem> {
    let Some(answer) = row.cells.get(places.clone()) else {
        return settings.lacking_answer(Problem::ShortRow(places.end));
    };
    // With no header's width to go by, only its look gives away a list that lacks its quotes.
    if !has_header
        && let Some(last_and_next) = row.cells.get(places.end - 1..=places.end)
        && are_items_of_one_answer(last_and_next)
    {
        return Err(Problem::CutAnswer);
    }
    Ok(Answer::Text(answer.join(",")))
}

fn are_items_of_one_answer(cells: &[String]) -> bool {
    let is_tile = |cell: &String| cell.parse::<u8>().is_ok();
    let is_move = |cell: &String| {
        Moves::parse(cell, Notation::Blank).is_ok_and(|moves| moves.count(Metric::Mtm) == 1)
    };
    cells.iter().all(is_tile) || cells.iter().all(is_move)
}

/// Reads the columns that hold one board, row after row.
pub struct BoardColumn {
    places: Range<usize>,
    expected: Expected,
    /// The last board that was read in full, and its template.
    known: Option<(Tiles, Template)>,
}

impl BoardColumn {
    pub fn new(places: Range<usize>, expected: Expected) -> Self {
        Self { places, expected, known: None }
    }

    pub fn read(&mut self, row: &Row) -> Written {
        let text = row.cells_in(&self.places).join(",");
        if let Some((known, template)) = &self.known
            && let Some(board) = template.read(text.as_bytes())
        {
            return known.with_tiles_of(&board.into()).into();
        }
        let mut written = Written::read(&text, self.expected);
        match &written.tiles {
            Ok(tiles) => {
                self.known = Template::learn(&text, tiles).map(|template| (*tiles, template))
            }
            // Its columns may say more of why.
            Err(_) => written.tiles = read_board(&row.cells, &self.places, self.expected),
        }
        written
    }
}
