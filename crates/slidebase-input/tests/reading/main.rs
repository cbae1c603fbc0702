//! The reader, on whole inputs.

mod changes;
mod forms;
mod goals;
mod json;
mod large;
mod records;

use std::io::{self, Read};

use slidebase::{Tablebase, Workers};
use slidebase_input::{Batches, Goals, Item, Note, Settings};

const A: &str = "8 1 3/4 0 2/7 6 5";
const B: &str = "1 2 3/0 4 6/7 5 8";
const FIFTEEN: &str = "1 2 3 0/5 6 7 4/9 10 12 8/13 14 11 15";

/// Gives its bytes a few at a time, as a pipe may.
struct Trickle<'a> {
    bytes: &'a [u8],
    per_read: usize,
}

impl Read for Trickle<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let most = self.per_read.min(out.len());
        self.bytes.read(&mut out[..most])
    }
}

/// `flags` has a size, `header`, `no-header`, `pairs`, `column=C` or `goal=C`.
fn settings(flags: &str) -> Settings {
    let mut settings = Settings::default();
    for flag in flags.split_whitespace() {
        match flag.split_once('=').unwrap_or((flag, "")) {
            ("column", column) => settings.column = Some(column.parse().unwrap()),
            ("goal", column) => settings.goals = Goals::Column(column.parse().unwrap()),
            ("pairs", _) => settings.goals = Goals::Paired,
            ("header", _) => settings.header = Some(true),
            ("no-header", _) => settings.header = Some(false),
            (size, _) => settings.expected.size = Some(size.parse().unwrap()),
        }
    }
    settings
}

fn describe(item: Item) -> Vec<String> {
    match item {
        Item::Boards(run) => run.boards.iter().map(ToString::to_string).collect(),
        Item::Case(case) => match case.goal {
            Some(goal) => {
                let goal = Tablebase::new().for_goal(goal).goal_text(case.board.size()).unwrap();
                vec![format!("{} to {goal}", case.board)]
            }
            None => vec![case.board.to_string()],
        },
        Item::Note { note: Note::Title, .. } => vec!["title".to_owned()],
        Item::Note { note: Note::NotUtf8, .. } => vec!["not UTF-8".to_owned()],
        Item::Note { note: Note::BlankAtEndOfRow(row), .. } => {
            vec![format!("blank after row {row}")]
        }
        Item::Note { .. } => Vec::new(),
        Item::Bad { line, problem, .. } | Item::Fault { line, problem } => {
            vec![format!("line {line}: {problem}")]
        }
    }
}

/// A string for each board, error or title. They must not depend on how the input arrives.
fn read(input: impl AsRef<[u8]>, flags: &str) -> Vec<String> {
    let bytes = input.as_ref();
    let settings = settings(flags);
    let workers = Workers::default();
    let read_by = |per_read| -> Vec<String> {
        let batches = Batches::new(Trickle { bytes, per_read }, &settings, &workers).unwrap();
        batches.flat_map(Result::unwrap).flat_map(describe).collect()
    };
    let whole = read_by(usize::MAX);
    // A long input comes in larger parts, to keep the test quick.
    assert_eq!(whole, read_by(1 + bytes.len() / 2000));
    whole
}

/// Each case is an input, flags, and what is expected. An expectation after a `!` is part of an error.
fn check(cases: &[(&str, &str, &[&str])]) {
    let fits = |found: &str, expected: &str| match expected.strip_prefix('!') {
        Some(part) => found.starts_with("line") && found.contains(part),
        None => found == expected,
    };
    let mut failures = String::new();
    for &(input, flags, expected) in cases {
        let found = read(input, flags);
        let is_right = found.len() == expected.len()
            && found.iter().zip(expected).all(|(found, expected)| fits(found, expected));
        if !is_right {
            failures += &format!("{input:.200?} {flags}: {found:?}\n");
        }
    }
    assert!(failures.is_empty(), "\n{failures}");
}

fn all_read_as(board: &'static str, forms: &[&str]) {
    let expected = [board];
    let cases: Vec<_> = forms.iter().map(|&form| (form, "", &expected[..])).collect();
    check(&cases);
}
