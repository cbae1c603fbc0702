//! Reads boards from a command's arguments.

use std::io;

use slidebase::{Grid, Workers};
use slidebase_core::text::{Role, resembles_board_of};

use crate::{
    batches::Batches,
    item::{Item, Note},
    settings::{Goals, Settings},
    written::Written,
};

/// Arguments that are each a whole board are separate boards, and tiles or rows are one. With goals
/// among them they are read as the lines of a file.
pub fn items_in_arguments(
    arguments: &[String],
    settings: &Settings,
    workers: &Workers,
) -> io::Result<Vec<Item>> {
    let mut items = Vec::new();
    if settings.goals == Goals::Paired || arguments.iter().any(|text| labels_a_goal(text)) {
        for batch in Batches::new(arguments.join("\n").as_bytes(), settings, workers)? {
            items.extend(batch?);
        }
        return Ok(items);
    }
    for (line, written) in (1..).zip(boards(arguments, settings)) {
        items.extend(
            written
                .row_of_assumed_blank
                .map(|row| Item::Note { line, note: Note::BlankAtEndOfRow(row) }),
        );
        match written.alone() {
            Ok(board) => Item::push_board(&mut items, line, board, None),
            Err(problem) => items.push(Item::bad(line, problem)),
        }
    }
    Ok(items)
}

fn labels_a_goal(text: &str) -> bool {
    text.rsplit([':', '=']).skip(1).any(|label| Role::of(label) == Role::Goal)
}

fn boards(arguments: &[String], settings: &Settings) -> Vec<Written> {
    /// The cells of a 2x2 board, which may as well be a row of a 4x4.
    const FEWEST_CELLS: usize = 4;
    const CELLS_OF_3X3: usize = 9;
    let read = |text: &str| Written::read(text, settings.expected);
    let separate: Vec<_> = arguments.iter().map(|text| read(text)).collect();
    if arguments.len() == 1 || separate.iter().all(|board| board.alone().is_ok()) {
        return separate;
    }
    let has_several_words =
        |text: &String| text.trim_matches([',', ';', ' ']).contains([' ', ',', '\t']);
    let are_rows = arguments.iter().any(has_several_words);
    let joined = read(&arguments.join(if are_rows { "\n" } else { " " }));
    let would_comment_swallow_others =
        arguments[..arguments.len() - 1].iter().any(|text| text.contains('#'));
    if joined.alone().is_ok() && !would_comment_swallow_others {
        return vec![joined];
    }
    let is_surely_a_board =
        |board: Grid| board.size().cells() > FEWEST_CELLS || arguments.len() != FEWEST_CELLS;
    let is_no_row = |text: &String| {
        resembles_board_of(text, CELLS_OF_3X3)
            || text.contains(['/', '#'])
            || text.split([' ', ',']).any(|word| word.len() >= CELLS_OF_3X3)
    };
    let are_several = separate.iter().flat_map(Written::alone).any(is_surely_a_board)
        || arguments.iter().any(is_no_row);
    if are_several { separate } else { vec![joined] }
}
