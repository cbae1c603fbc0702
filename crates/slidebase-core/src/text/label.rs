//! Labels: finding one on a line, and what it says of its board.

use super::{
    chars::any_of,
    prose::{holds_a_board, opens_array},
    symbol::is_cell,
};
use crate::{Size, puzzle::Sides};

const GOAL_WORDS: [&str; 4] = ["goal", "target", "final", "end"];
/// Chinese for "goal". It needs no space around it.
const CHINESE_GOAL: &str = "目标";
const START_WORDS: [&str; 2] = ["start", "initial"];

/// What a board is to the others in its text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// It has no label, or one that names both a start and a goal.
    #[default]
    Plain,
    /// Its label does not call it a goal.
    Labelled,
    /// Its label calls it a goal.
    Goal,
}

impl Role {
    /// What a label makes its board.
    pub fn of(label: &str) -> Self {
        let label = without_java_modifier(label);
        let names_goal =
            GOAL_WORDS.iter().any(|word| has_word(label, word)) || label.contains(CHINESE_GOAL);
        if !names_goal {
            return Self::Labelled;
        }
        let names_start = START_WORDS.iter().any(|word| has_word(label, word));
        if names_start { Self::Plain } else { Self::Goal }
    }
}

/// In Java's `final int[] tiles`, the word `final` names no goal.
fn without_java_modifier(label: &str) -> &str {
    const TYPES: [&str; 6] = ["byte", "char", "int", "long", "String", "var"];
    let Some((_, after)) = label.split_once("final ") else { return label };
    let next_word = after.split_whitespace().next().unwrap_or_default();
    let is_type = next_word.contains(['[', '<']) || TYPES.contains(&next_word);
    if is_type { after } else { label }
}

/// Whether a word stands in the text, in any case, also as part of `goal_state` or `myGoalState`.
fn has_word(text: &str, word: &str) -> bool {
    text.char_indices().any(|(at, _)| {
        let (before, rest) = text.split_at(at);
        let Some((here, after)) = rest.split_at_checked(word.len()) else { return false };
        here.eq_ignore_ascii_case(word) && is_word_break(before, here) && is_word_break(here, after)
    })
}

fn is_word_break(before: &str, after: &str) -> bool {
    let is_letter = |c: char| c.is_ascii_alphabetic();
    if !before.ends_with(is_letter) || !after.starts_with(is_letter) {
        return true;
    }
    let is_camel_case =
        before.ends_with(char::is_lowercase) && after.starts_with(char::is_uppercase);
    is_camel_case
        || after.get(.."state".len()).is_some_and(|word| word.eq_ignore_ascii_case("state"))
}

/// A line, cut at its first label.
pub(super) struct LabelledLine<'a> {
    /// Cells that belong to an earlier label, as in `813402765, goal: 123046758`.
    pub before: &'a str,
    pub label: &'a str,
    pub after: &'a str,
}

/// Finds the text before a `:` or `=`, unless that could be part of a board.
pub(super) fn find(line: &str) -> Option<LabelledLine<'_>> {
    // The colons of `std::array` end no label.
    let is_path = |at: usize| line[..at].ends_with(':') || line[at..].starts_with("::");
    let (at, sign) = line.match_indices(any_of(":=")).find(|&(at, _)| !is_path(at))?;
    let left = &line[..at];
    let after = &line[at + sign.len()..];
    let (before, label) = left.split_at(start_of_label(left));
    if !is_name(left) || holds_a_board(label) || opens_array(left) {
        return None;
    }
    Some(LabelledLine { before, label, after })
}

/// A `*` is kept, since it may be a blank.
fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|c: char| !c.is_alphanumeric() && c != '*').filter(|word| !word.is_empty())
}

/// A label starts at its first word of text, if there is room for a board before that.
fn start_of_label(text: &str) -> usize {
    const FEWEST_CELLS: usize = 4;
    let is_text = |word: &&str| word.chars().all(char::is_alphabetic) && !is_cell(word);
    let Some(word) = words(text).find(is_text) else { return 0 };
    let start = word.as_ptr().addr() - text.as_ptr().addr();
    let characters_before = text[..start].matches(char::is_alphanumeric).count();
    if characters_before >= FEWEST_CELLS { start } else { 0 }
}

/// Whether the text is one word, or several that are not a row of cells.
fn is_name(text: &str) -> bool {
    match words(text).count() {
        0 => false,
        1 => true,
        _ => !words(text).all(is_cell) || text.trim().starts_with(char::is_alphabetic),
    }
}

/// The size that a label gives.
#[derive(Clone, Copy)]
pub(super) enum LabelledSize {
    /// As in `int board[3][2]`, where the rows come first.
    Declared(Sides),
    /// As in `3x2`, where either side may be the rows.
    EitherWay(Size),
}

impl LabelledSize {
    pub fn find(label: &str) -> Option<Self> {
        let dimension = |text: &str| text.split(']').next()?.trim().parse().ok();
        let mut dimensions = label.split('[').skip(1).map(dimension);
        let first_three = [dimensions.next(), dimensions.next(), dimensions.next()];
        if let [Some(Some(rows)), Some(Some(columns)), None] = first_three {
            return Some(Self::Declared(Sides(rows, columns)));
        }
        label.split([' ', '(', ')']).find_map(|word| word.parse().ok()).map(Self::EitherWay)
    }
}
