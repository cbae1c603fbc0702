//! Labels: finding one on a line, and what it says of its board.

use super::{
    chars::{alphanumeric_words, any_of},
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
        // Among other words, as in "Learning goals", the plural names no board.
        let is_plural =
            label.trim_matches(|c: char| !c.is_alphanumeric()).eq_ignore_ascii_case("goals");
        let names_goal = is_plural
            || GOAL_WORDS.iter().any(|word| has_word(label, word))
            || label.contains(CHINESE_GOAL);
        if !names_goal {
            return Self::Labelled;
        }
        let names_start = START_WORDS.iter().any(|word| has_word(label, word));
        if names_start { Self::Plain } else { Self::Goal }
    }
}

/// Whether a label is that of one row of a grid, such as `Row 1` or `第1行`.
pub(super) fn names_a_row(label: &str) -> bool {
    has_word(label, "row") || label.trim_end().ends_with('行')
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
    let mut after = &line[at + sign.len()..];
    if left.matches("**").count() == 1 {
        // The label is bold in Markdown, as in `**Goal:**`.
        after = after.strip_prefix("**").unwrap_or(after);
    }
    let (before, label) = left.split_at(start_of_label(left));
    if !is_name(left)
        || is_among_tiles(left, sign, after)
        || holds_a_board(label)
        || opens_array(left)
    {
        return None;
    }
    Some(LabelledLine { before, label, after })
}

/// A `*` is kept, since it may be a blank.
fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|c: char| !c.is_alphanumeric() && c != '*').filter(|word| !word.is_empty())
}

/// A label starts at its first word of text, if there is room for a board or a row before that.
fn start_of_label(text: &str) -> usize {
    const CELLS_OF_A_BOARD: usize = 4;
    const CELLS_OF_A_ROW: usize = 3;
    let is_text = |word: &&str| word.chars().all(char::is_alphabetic) && !is_cell(word);
    let Some(word) = words(text).find(is_text) else { return 0 };
    let before = &text[..word.as_ptr().addr() - text.as_ptr().addr()];
    let has_cells = before.matches(char::is_alphanumeric).count() >= CELLS_OF_A_BOARD
        || words(before).count() >= CELLS_OF_A_ROW;
    if has_cells { before.len() } else { 0 }
}

/// Whether the text is words, a size or one number, and not a list of tiles.
fn is_name(text: &str) -> bool {
    let count = words(text).count();
    if count < 2 {
        return count == 1;
    }
    let is_tiles = |word: &str| {
        let is_digits = word.chars().all(|c| c.is_numeric() || "xX*".contains(c));
        is_cell(word) || (is_digits && word.parse::<Size>().is_err())
    };
    if !words(text).all(is_tiles) {
        return true;
    }
    let is_list = text.trim().contains(any_of(" ,;\t/|"));
    if text.trim().starts_with(char::is_alphabetic) {
        // Such as `A 1` or `b[3][3]`.
        return count == 2 || !is_list || text.contains('[');
    }
    // Such as the date `2026-01-05`.
    !is_list && !words(text).all(is_cell)
}

/// Whether a sign after one number stands among the tiles, as in `8746=1032` or the row `4 = 5`.
fn is_among_tiles(left: &str, sign: &str, after: &str) -> bool {
    let is_digits = |text: &str| text.trim().bytes().all(|byte| byte.is_ascii_digit());
    if !is_digits(left) {
        return false;
    }
    let is_wall_sign = sign.starts_with(any_of("="));
    let rest_of_row = alphanumeric_words(after);
    let is_too_short_for_board = (1..4).contains(&rest_of_row.clone().count());
    if is_wall_sign && is_too_short_for_board && rest_of_row.clone().all(is_cell) {
        return true;
    }
    // With the sign, eight different digits fill a 3x3 board.
    let has_digit = |&digit: &char| left.contains(digit) || after.contains(digit);
    let length = left.trim().len() + after.trim().len();
    is_digits(after) && length == 8 && ('0'..='9').filter(has_digit).count() == length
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
