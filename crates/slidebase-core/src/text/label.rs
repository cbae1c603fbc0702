//! Labels: finding one on a line, and what it says of its board.

use alloc::{string::String, vec::Vec};

use super::{
    chars::{alphanumeric_words, is_balanced},
    symbol::is_cell,
    words::{is_text, may_hold_a_board},
};
use crate::Size;

const GOAL_WORDS: [&str; 5] = ["goal", "target", "final", "end", "destination"];
const START_WORDS: [&str; 9] =
    ["start", "starting", "initial", "init", "begin", "source", "from", "scramble", "scrambled"];
/// What those are joined to with nothing between, as in `GOALSTATE`.
const JOINED_WORDS: [&str; 10] =
    ["state", "board", "grid", "puzzle", "position", "pos", "config", "tiles", "layout", "matrix"];
/// Chinese for "goal" and for "initial". They need no space around them.
const CHINESE_GOAL: &str = "目标";
const CHINESE_START: &str = "初始";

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
    /// What a label, or the name of a column or a key, makes its board.
    pub fn of(label: &str) -> Self {
        let label = without_java_modifier(label);
        // Among other words, as in "Learning goals", the plural names no board.
        let names_goal = (has_word(label, &GOAL_WORDS) && !is_last_of_series(label))
            || label.contains(CHINESE_GOAL)
            || words_of(label) == ["goals"];
        match names_goal {
            true if names_a_start(label) => Self::Plain,
            true => Self::Goal,
            false if label.trim().is_empty() => Self::Plain,
            false => Self::Labelled,
        }
    }
}

/// Whether a name is such as `goal` or `target_state`, and so cannot be that of anything but a goal.
pub fn names_only_a_goal(name: &str) -> bool {
    match &words_of(name)[..] {
        [word] => {
            word == "goal" || (!GOAL_WORDS.contains(&word.as_str()) && has_word(word, &GOAL_WORDS))
        }
        [first, second] => {
            let is_kind = JOINED_WORDS.contains(&second.as_str())
                || (first == "goal" && ["type", "name"].contains(&second.as_str()));
            is_kind && Role::of(name) == Role::Goal
        }
        _ => false,
    }
}

/// In `Final exam` and `Final level`, the word `final` names no goal.
fn is_last_of_series(label: &str) -> bool {
    const ITEMS: [&str; 7] = ["exam", "level", "puzzle", "test", "round", "case", "question"];
    words_of(label).windows(2).any(|pair| pair[0] == "final" && ITEMS.contains(&pair[1].as_str()))
}

/// Whether a label or a name says that its board is where a path starts.
pub fn names_a_start(label: &str) -> bool {
    has_word(label, &START_WORDS) || label.contains(CHINESE_START)
}

/// Whether a label is that of one row of a grid, such as `Row 1` or `第1行`.
pub fn names_a_row(label: &str) -> bool {
    has_word(label, &["row"]) || label.trim_end().ends_with('行')
}

/// In Java's `final int[] tiles`, the word `final` names no goal.
fn without_java_modifier(label: &str) -> &str {
    const TYPES: [&str; 7] = ["byte", "char", "int", "long", "Integer", "String", "var"];
    let Some((_, after)) = label.split_once("final ") else { return label };
    let next_word = after.split_whitespace().next().unwrap_or_default();
    if next_word.contains(['[', '<']) || TYPES.contains(&next_word) { after } else { label }
}

fn has_word(text: &str, wanted: &[&str]) -> bool {
    let is_joined = |rest: &str| rest.is_empty() || JOINED_WORDS.contains(&rest);
    let is_wanted = |word: &String| {
        let mut rests =
            wanted.iter().flat_map(|one| [word.strip_prefix(one), word.strip_suffix(one)]);
        rests.any(|rest| rest.is_some_and(is_joined))
    };
    words_of(text).iter().any(is_wanted)
}

/// The words of `goal_state 2` or `myGoalState`, in lower case.
fn words_of(text: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut last = ' ';
    for c in text.chars() {
        if last.is_ascii_lowercase() && c.is_ascii_uppercase() {
            spaced.push(' ');
        }
        spaced.push(if c.is_ascii_alphabetic() { c.to_ascii_lowercase() } else { ' ' });
        last = c;
    }
    spaced.split_whitespace().map(String::from).collect()
}

/// A line, cut at its first label.
pub struct LabelledLine<'a> {
    /// Cells that belong to an earlier label, as in `813402765, goal: 123046758`.
    pub before: &'a str,
    pub label: &'a str,
    pub after: &'a str,
}

/// Finds a label before the first `:` or `=`. Anything else before that sign is part of a board.
pub fn find(line: &str) -> Option<LabelledLine<'_>> {
    // The colons of `std::array` end no label.
    let is_path = |at: usize| line[..at].ends_with(':') || line[at..].starts_with("::");
    let (at, sign) = line.match_indices([':', '=']).find(|&(at, _)| !is_path(at))?;
    let left = &line[..at];
    let mut after = &line[at + sign.len()..];
    if left.matches("**").count() == 1 {
        // The label is bold in Markdown, as in `**Goal:**`.
        after = after.strip_prefix("**").unwrap_or(after);
    }
    if !is_balanced(left) {
        return None;
    }
    if is_label(left) {
        // A number is a tile in `4 = 5` and in `1:2:3:0`.
        let is_number = left.trim().bytes().all(|byte| byte.is_ascii_digit());
        let is_among_tiles = sign == "=" || (after.contains(':') && !after.starts_with(' '));
        return (!is_number || !is_among_tiles).then_some(LabelledLine {
            before: "",
            label: left,
            after,
        });
    }
    let is_word = |word: &&str| word.chars().all(char::is_alphabetic) && is_text(word);
    let word = alphanumeric_words(left).filter(is_word).find(|word| !may_hold_a_board(word))?;
    let (before, label) = left.split_at(word.as_ptr().addr() - left.as_ptr().addr());
    let follows_cells = before.ends_with([' ', ',', ';', '\t']) && is_balanced(before);
    (follows_cells && is_label(label)).then_some(LabelledLine { before, label, after })
}

/// Whether a text is words, with at most a size or one number.
pub fn is_label(text: &str) -> bool {
    // The brackets of `int tiles[3][3]` hold its size.
    let outside_brackets = text.split('[').map(|part| match part.split_once(']') {
        Some((inside, rest)) if inside.trim().bytes().all(|byte| byte.is_ascii_digit()) => rest,
        _ => part,
    });
    let items: Vec<_> = outside_brackets.flat_map(alphanumeric_words).collect();
    let is_number = |item: &str| item.bytes().all(|byte| byte.is_ascii_digit());
    // Such as `goal`, `row2` or `第1行`, but not `B7A59`.
    let is_word = |item: &str| {
        !item.is_ascii()
            || item.trim_end_matches(|c: char| c.is_ascii_digit()).chars().all(char::is_alphabetic)
            || item.parse::<Size>().is_ok()
            || (is_text(item) && item.matches(char::is_numeric).count() <= 2)
    };
    let are_cells = items.len() > 1 && items.iter().all(|item| is_cell(item));
    !items.is_empty()
        && !are_cells
        && items.iter().all(|item| is_word(item))
        && items.iter().filter(|item| is_number(item)).count() <= 1
        && !may_hold_a_board(text)
}
