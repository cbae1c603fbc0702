//! Says whether a whole line is only words, before the scanner cuts it at its labels and brackets.

use super::{
    cells,
    label::{self, LabelledLine, Role},
    prose::is_prose,
};
use crate::puzzle::TileSet;

/// More labels than anyone puts before one board, as `Set 2: case 4:` has two.
const MOST_LABELS: usize = 5;

/// A number below this after a label is a setting, as in `n=3`, and no mistyped board.
const SETTING_LIMIT: u64 = 100;

/// Whether a line is words, with no board or row of one after any label in it.
pub(super) fn is_only_words(line: &str) -> bool {
    if !line.contains(char::is_alphabetic) {
        return false;
    }
    let Some(LabelledLine { before: "", label, after }) = label::find(line) else {
        // `GOAL` and `end` could be rows of letters, so they are not prose.
        let is_one_word = line.trim().chars().all(char::is_alphabetic);
        return is_prose(line) || (is_one_word && Role::of(line) == Role::Goal);
    };
    let mut text = after;
    for _ in 1..MOST_LABELS {
        let Some(next) = label::find(text) else { break };
        text = next.after;
    }

    let value = cells::read(text, TileSet::Distinct);
    let is_spelt_as_row = !value.spelling.is_unseparated || label::names_a_row(label);
    let is_row = value.fault.is_none() && value.cells > 1 && is_spelt_as_row;
    if value.is_empty() || is_row || value.tiles(None).is_ok() {
        return false;
    }
    let is_setting = value.spelling.number.is_some_and(|number| number < SETTING_LIMIT);
    is_setting || is_prose(line)
}
