//! Picks the boards out of JSON objects: one after another, or in a list.

mod values;

use serde_json::Value;
use slidebase_core::{
    puzzle::Tiles,
    text::{Role, read_one},
};

use self::values::{Next, Values};
use crate::{
    item::Problem,
    record::{FullRow, Record},
    settings::{Goals, Settings, place_of},
    source::{NeedMore, Source},
    splitter::Splitter,
};

/// Whether the input starts as an object with a key does, or as a list of those.
pub fn are_next(source: &Source) -> Result<bool, NeedMore> {
    Ok(source.peek(starts_with_key)? == Some(true))
}

/// `None` until the text shows it.
fn starts_with_key(text: &str) -> Option<bool> {
    let start = text.trim_start();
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
            Next::Value { line, value } => vec![self.record(line, &value)],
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
        let goal = match &self.settings.goals {
            Goals::Column(column) => Some(self.board_under(object, &column.name)),
            Goals::Labelled => self.goal_by_its_key(object),
            Goals::Given | Goals::Paired | Goals::Unwanted => None,
        };
        Record::row(FullRow {
            line,
            start: self.board_under(object, &self.settings.board_column().name),
            goal,
            answer: self.settings.answers.as_ref().map(|column| text_under(object, &column.name)),
        })
    }

    fn board_under(&self, object: &Value, key: &str) -> Result<Tiles, Problem> {
        Ok(read_one(&text_under(object, key)?, self.settings.expected)?)
    }

    /// The goal under a key such as `goal` or `target_state`.
    fn goal_by_its_key(&self, object: &Value) -> Option<Result<Tiles, Problem>> {
        let board_key = self.settings.board_column().name.to_lowercase();
        for key in object.as_object()?.keys() {
            if Role::of(key) != Role::Goal || key.to_lowercase() == board_key {
                continue;
            }
            // A `target` that is no board may be a number to learn, and an `end` a time.
            let goal = self.board_under(object, key);
            if goal.is_ok() || key.eq_ignore_ascii_case("goal") {
                return Some(goal);
            }
        }
        None
    }
}

/// The value of a key: a string's own text, or any other value as JSON.
fn text_under(object: &Value, key: &str) -> Result<String, Problem> {
    match value_under(object, key) {
        Some(Value::String(text)) => Ok(text.clone()),
        Some(other) => Ok(other.to_string()),
        None => Err(Problem::NoSuchKey(key.to_owned())),
    }
}

fn value_under<'v>(object: &'v Value, key: &str) -> Option<&'v Value> {
    let object = object.as_object()?;
    object.values().nth(place_of(key, object.keys())?)
}
