//! Labels: finding one on a line, and what it says of its board.

use crate::puzzle::TileSet;
use core::iter::successors;

use super::{
    cells::{self, is_cell},
    chars::any_of,
    prose::{holds_a_board, is_prose, opens_array},
};
use crate::{Size, puzzle::Sides};

/// What a board is to the others in its text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// It has no label.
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
        let label = without_modifier(label);
        match (
            has_word(label, &["goal", "target", "final", "end"]) || label.contains("目标"),
            has_word(label, &["start", "initial"]),
        ) {
            (true, false) => Self::Goal,
            (true, true) => Self::Plain,
            (false, _) => Self::Labelled,
        }
    }
}

/// In Java's `final int[] tiles`, that word names no goal.
fn without_modifier(label: &str) -> &str {
    let is_type = |word: &str| {
        word.contains(['[', '<'])
            || ["byte", "char", "int", "long", "String", "var"].contains(&word)
    };
    let after = label.split_once("final ").map(|(_, after)| after);
    after.filter(|after| after.split_whitespace().next().is_some_and(is_type)).unwrap_or(label)
}

/// Whether one of `words` stands in the text, also as part of `goal_state` or `myGoalState`.
fn has_word(text: &str, words: &[&str]) -> bool {
    let is_break =
        |before: &str, after: &str| match (before.chars().next_back(), after.chars().next()) {
            (Some(a), Some(b)) if a.is_ascii_alphabetic() && b.is_ascii_alphabetic() => {
                (a.is_lowercase() && b.is_uppercase())
                    || after.get(..5).is_some_and(|word| word.eq_ignore_ascii_case("state"))
            }
            _ => true,
        };
    text.char_indices().any(|(at, _)| {
        let (before, rest) = text.split_at(at);
        let mut cuts =
            words.iter().filter_map(|word| Some((word, rest.split_at_checked(word.len())?)));
        cuts.any(|(word, (here, after))| {
            here.eq_ignore_ascii_case(word) && is_break(before, here) && is_break(here, after)
        })
    })
}

/// A line, cut at its first label.
pub(super) struct Labelled<'a> {
    /// Cells that belong to an earlier label.
    pub before: &'a str,
    pub label: &'a str,
    pub after: &'a str,
}

/// Finds the text before a `:` or `=`, unless that could be part of a board.
pub(super) fn find(line: &str) -> Option<Labelled<'_>> {
    let is_path = |at: usize| line[..at].ends_with(':') || line[at..].starts_with("::");
    let (at, sign) = line.match_indices(any_of(":=")).find(|&(at, _)| !is_path(at))?;
    let (left, after) = (&line[..at], &line[at + sign.len()..]);
    let words = left.split(|c: char| !c.is_alphanumeric() && c != '*').filter(|it| !it.is_empty());
    let is_text = |word: &&str| word.chars().all(char::is_alphabetic) && !is_cell(word);
    let start = words.clone().find(is_text).map(|word| word.as_ptr().addr() - left.as_ptr().addr());
    let start = start.filter(|&start| left[..start].matches(char::is_alphanumeric).count() >= 4);
    let (before, label) = left.split_at(start.unwrap_or(0));
    let is_name = match words.clone().count() {
        0 => false,
        1 => true,
        _ => {
            words.clone().any(|word| !is_cell(word)) || left.trim().starts_with(char::is_alphabetic)
        }
    };
    (is_name && !holds_a_board(label) && !opens_array(left)).then_some(Labelled {
        before,
        label,
        after,
    })
}

/// Whether a whole line is words, with no board or row of one after any label in it.
pub(super) fn is_only_words(line: &str) -> bool {
    // `GOAL` and `end` could be rows of letters.
    let is_bare_name =
        || line.trim().chars().all(char::is_alphabetic) && Role::of(line) == Role::Goal;
    let Some(Labelled { before: "", after, .. }) = find(line) else {
        return is_prose(line) || is_bare_name();
    };
    let last = successors(find(after), |last| find(last.after)).take(4).last();
    let value = cells::read(last.map_or(after, |last| last.after), TileSet::Distinct);
    let is_row = value.fault.is_none() && value.cells > 1 && !value.looks.is_packed;
    let is_data = value.is_empty() || is_row || value.tiles(None).is_ok();
    let is_setting = value.looks.number.is_some_and(|side| side < 100);
    !is_data && (is_setting || is_prose(line))
}

/// The size that a label gives, and whether it is sure which side comes first: it is in
/// `int board[3][2]`, and is not in `3x2`.
pub(super) fn sides(label: &str) -> Option<(Sides, bool)> {
    let mut declared = label.split('[').skip(1).map(|it| it.split(']').next()?.trim().parse().ok());
    if let (Some(Some(rows)), Some(Some(columns)), None) =
        (declared.next(), declared.next(), declared.next())
    {
        return Some((Sides(rows, columns), true));
    }
    let size = label.split([' ', '(', ')']).find_map(|word| word.parse::<Size>().ok())?;
    Some((size.into(), false))
}
