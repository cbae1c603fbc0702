//! Picks the boards out of JSON objects: one after another, or in a list.

mod syntax;
mod values;

use serde_json::Value;
use slidebase_core::text::Role;

use self::values::{Next, Values, is_ignored_line};
use crate::{
    item::{Answer, Problem},
    record::{FullRow, Record},
    settings::{Goals, Settings, place_of},
    source::{NeedMore, Source},
    splitter::Splitter,
    written::Written,
};

/// The keys that an error lists.
const MOST_LISTED_KEYS: usize = 12;

/// Whether the input starts as an object with a key does, or as a list of those.
pub fn are_next(source: &Source) -> Result<bool, NeedMore> {
    Ok(source.peek(starts_with_key)? == Some(true))
}

/// `None` until the text shows it.
fn starts_with_key(text: &str) -> Option<bool> {
    let mut start = text.trim_start();
    while is_ignored_line(start) {
        let (_, below) = start.split_once(['\r', '\n'])?;
        start = below.trim_start();
    }
    let mut rest = start.strip_prefix('[').unwrap_or(start);
    for sign in ['{', '"'] {
        rest = rest.trim_start();
        if rest.chars().next()? != sign {
            return Some(false);
        }
        rest = &rest[1..];
    }
    let line = rest.split(['\r', '\n']).next()?;
    let after_key = line.split_once('"').map_or("", |(_, after)| after);
    Some(after_key.trim_start().starts_with(':'))
}

pub struct ObjectSplitter<'a> {
    settings: &'a Settings,
    values: Values,
}

impl Splitter for ObjectSplitter<'_> {
    fn split(&mut self, source: &mut Source) -> Result<Vec<Record>, NeedMore> {
        Ok(match self.values.next(source)? {
            Next::Object { line, object } => vec![self.record(line, &object)],
            Next::Bad { line, problem } => vec![self.bad_record(line, problem)],
            Next::Fault { line, problem } => vec![Record::Fault { line, problem }],
            Next::End => vec![Record::End],
        })
    }
}

impl<'a> ObjectSplitter<'a> {
    pub fn new(settings: &'a Settings) -> Self {
        Self { settings, values: Values::new() }
    }

    fn record(&self, line: u64, object: &Value) -> Record {
        let settings = self.settings;
        let mut start = self.board_under(object, &settings.board_column().name);
        let goal = match &settings.goals {
            Goals::Column(column) => Some(self.board_under(object, &column.name)),
            Goals::Labelled => self.goal_by_its_key(object, &start),
            Goals::Given | Goals::Paired | Goals::Unwanted => None,
        };
        let id = match settings.ids.as_ref().map(|column| find(object, &column.name)) {
            Some(Ok(id)) => Some(id.value.clone()),
            Some(Err(problem)) => {
                start = problem.into();
                None
            }
            None => None,
        };
        let answer = settings.answers.as_ref().map(|column| answer_under(object, &column.name));
        Record::row(FullRow { line, start, goal, answer, id })
    }

    fn bad_record(&self, line: u64, problem: Problem) -> Record {
        let answer = self.settings.answers.is_some().then(|| Err(problem.clone()));
        Record::row(FullRow { line, start: problem.into(), goal: None, answer, id: None })
    }

    fn board_under(&self, object: &Value, path: &str) -> Written {
        match find(object, path) {
            Ok(found) => self.board_in(found.value),
            Err(problem) => problem.into(),
        }
    }

    fn board_in(&self, value: &Value) -> Written {
        Written::read(&text_of(value), self.settings.expected)
    }

    /// The goal under a key such as `goal` or `target_state`, beside the board or at the top.
    fn goal_by_its_key(&self, object: &Value, start: &Written) -> Option<Written> {
        let board = find(object, &self.settings.board_column().name).ok()?;
        let beside_board = board.parent.as_object().into_iter().flatten();
        for (key, value) in beside_board.chain(object.as_object()?) {
            let holds_board = std::ptr::eq(value, board.value) || std::ptr::eq(value, board.parent);
            if holds_board || Role::of(key) != Role::Goal {
                continue;
            }
            // A `target` that is no goal may be a number to learn, and an `end` a time.
            let goal = self.board_in(value);
            let is_goal = goal.tiles.is_ok() || start.with_goal(&goal).is_ok();
            if is_goal || key.eq_ignore_ascii_case("goal") {
                return Some(goal);
            }
        }
        None
    }
}

fn answer_under(object: &Value, path: &str) -> Result<Answer, Problem> {
    Ok(match find(object, path)?.value {
        Value::Null => Answer::Null,
        value => Answer::Text(text_of(value)),
    })
}

/// A string's own text, or any other value as JSON.
fn text_of(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

/// A value, and the object or list that has it.
struct Found<'v> {
    parent: &'v Value,
    value: &'v Value,
}

/// Follows a path such as `task.grid` or `choices.0.text`. A key of just that name comes first.
fn find<'v>(parent: &'v Value, path: &str) -> Result<Found<'v>, Problem> {
    if let Some(value) = child(parent, path) {
        return Ok(Found { parent, value });
    }
    for (dot, _) in path.rmatch_indices('.') {
        if let Some(inner) = child(parent, &path[..dot]) {
            return find(inner, &path[dot + 1..]);
        }
    }
    Err(Problem::NoSuchKey { key: path.to_owned(), present: list_keys(parent) })
}

fn child<'v>(parent: &'v Value, key: &str) -> Option<&'v Value> {
    match parent {
        Value::Object(object) => object.values().nth(place_of(key, object.keys())?),
        Value::Array(items) => items.get(key.parse::<usize>().ok()?),
        _ => None,
    }
}

fn list_keys(value: &Value) -> String {
    let Some(object) = value.as_object().filter(|object| !object.is_empty()) else {
        return "none".to_owned();
    };
    let mut keys: Vec<_> =
        object.keys().take(MOST_LISTED_KEYS).map(|key| format!("{key:?}")).collect();
    if object.len() > MOST_LISTED_KEYS {
        keys.push("and more".to_owned());
    }
    keys.join(", ")
}
