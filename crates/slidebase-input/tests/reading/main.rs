//! The reader, on whole inputs.

mod forms;
mod goals;
mod large;
mod records;

use std::io::{self, Read};

use slidebase::internal::Workers;
use slidebase_input::{Goals, Item, Note, Settings};

const A: &str = "8 1 3/4 0 2/7 6 5";
const B: &str = "1 2 3/0 4 6/7 5 8";
const FIFTEEN: &str = "1 2 3 0/5 6 7 4/9 10 12 8/13 14 11 15";

/// Gives its bytes a few at a time, as a pipe may.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let most = self.1.min(out.len());
        self.0.read(&mut out[..most])
    }
}

/// A string for each board, error or title. `flags` is a size, `header`, `no-header`, `pairs`, `column=C` or `goal=C`.
fn read(input: impl AsRef<[u8]>, flags: &str) -> Vec<String> {
    let mut settings = Settings::default();
    for flag in flags.split_whitespace() {
        match flag.strip_prefix("column=") {
            Some(column) => settings.column = Some(column.parse().unwrap()),
            None if flag == "pairs" => settings.goals = Goals::Paired,
            None if flag.starts_with("goal=") => {
                settings.goals = Goals::Column(flag[5..].parse().unwrap())
            }
            None if flag.ends_with("header") => settings.header = Some(flag == "header"),
            None => settings.expected.size = Some(flag.parse().unwrap()),
        }
    }
    let describe = |item| match item {
        Item::Boards(run) => run.boards.iter().map(ToString::to_string).collect(),
        Item::Case(case) => vec![
            case.goal.map_or(case.board.to_string(), |goal| format!("{} to {goal}", case.board)),
        ],
        Item::Note { note: Note::Title, .. } => vec!["title".to_owned()],
        Item::Note { .. } => Vec::new(),
        Item::Bad { line, problem } | Item::Fault { line, problem } => {
            vec![format!("line {line}: {problem}")]
        }
    };
    let [whole, trickled] = [usize::MAX, 1].map(|most| -> Vec<_> {
        let mut found = Vec::new();
        let deliver = &mut |items: Vec<Item>| {
            found.extend(items.into_iter().flat_map(describe));
            true
        };
        slidebase_input::read(
            &mut Trickle(input.as_ref(), most),
            &settings,
            &Workers::default(),
            deliver,
        )
        .unwrap();
        found
    });
    assert_eq!(whole, trickled);
    whole
}

/// An expectation that starts with `!` is part of an error.
fn check(cases: &[(&str, &str, &[&str])]) {
    let fits = |(found, expected): (&String, &&str)| {
        expected
            .strip_prefix('!')
            .map_or(found == expected, |part| found.starts_with("line") && found.contains(part))
    };
    let wrong = |&(input, flags, expected): &(&str, &str, &[&str])| {
        let found = read(input, flags);
        (found.len() != expected.len() || !found.iter().zip(expected).all(fits))
            .then(|| format!("{input:?} {flags}: {found:?}\n"))
    };
    let failures: String = cases.iter().filter_map(wrong).collect();
    assert!(failures.is_empty(), "\n{failures}");
}

fn all_read_as(board: &'static str, forms: &[&str]) {
    check(&forms.iter().map(|&form| (form, "", std::slice::from_ref(&board))).collect::<Vec<_>>());
}
