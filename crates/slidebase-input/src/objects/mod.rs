//! Picks the boards out of JSON objects: one after another, or in a list.

mod syntax;
mod values;

use std::{borrow::Cow, ptr};

use serde_json::Value;

use self::values::{Next, Values, is_ignored_line};
use crate::{
    item::{Answer, Problem},
    own_goal::{self, Field, Named},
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
            Next::Bad { line, problem, salvaged } => {
                vec![self.bad_record(line, problem, salvaged.as_ref())]
            }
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
        let read: Vec<_> =
            settings.columns().filter_map(|column| find(object, &column.name).ok()).collect();
        let mut others = Vec::new();
        collect_others(String::new(), object, &read, &mut others);
        let fields: Vec<_> = others
            .iter()
            .map(|(name, text)| Field { name, named: Named::of(name), text })
            .collect();
        let start = self.board_under(object, &settings.board_column().name);
        let mut start = start.sized_by(|| own_goal::short_fields(&fields));
        let goal = match &settings.goals {
            Goals::Column(column) => Ok(Some(self.board_under(object, &column.name))),
            Goals::Labelled => own_goal::find(&start, &fields, settings),
            Goals::Given | Goals::Paired | Goals::Unwanted => Ok(None),
        };
        let id = self.id_in(object);
        if let Some(problem) = goal.as_ref().err().or(id.as_ref().err()) {
            start = problem.clone().into();
        }
        let answer = settings.answers.as_ref().map(|column| match find(object, &column.name) {
            Ok(Value::Null) => Ok(Answer::Null),
            Ok(value) => Ok(Answer::Text(text_of(value).into_owned())),
            Err(problem) => settings.lacking_answer(problem),
        });
        Record::row(FullRow {
            line,
            start,
            goal: goal.ok().flatten(),
            answer,
            id: id.ok().flatten(),
        })
    }

    fn bad_record(&self, line: u64, problem: Problem, salvaged: Option<&Value>) -> Record {
        let answer = self.settings.answers.is_some().then(|| Err(problem.clone()));
        let id = salvaged.and_then(|object| self.id_in(object).ok()?);
        Record::row(FullRow { line, start: problem.into(), goal: None, answer, id })
    }

    fn id_in(&self, object: &Value) -> Result<Option<Value>, Problem> {
        self.settings.ids.as_ref().map(|column| find(object, &column.name).cloned()).transpose()
    }

    fn board_under(&self, object: &Value, path: &str) -> Written {
        match find(object, path) {
            Ok(value) => Written::read(&text_of(value), self.settings.expected),
            Err(problem) => problem.into(),
        }
    }
}

/// Lists the path and the text of each value that is not `read`, and is or is in `value`.
fn collect_others<'v>(
    path: String,
    value: &'v Value,
    read: &[&Value],
    others: &mut Vec<(String, Cow<'v, str>)>,
) {
    let is_read = |value: &Value| read.iter().any(|&known| ptr::eq(known, value));
    match value {
        _ if is_read(value) => {}
        Value::Object(members) => {
            for (key, member) in members {
                let inner = if path.is_empty() { key.clone() } else { format!("{path}.{key}") };
                collect_others(inner, member, read, others);
            }
        }
        // Of a list of tasks or of boards, only the one that is read counts.
        Value::Array(items) if holds_any(value, &is_read) => {
            for item in items.iter().filter(|item| holds_any(item, &is_read)) {
                collect_others(path.clone(), item, read, others);
            }
        }
        _ => others.push((path, text_of(value))),
    }
}

fn holds_any(value: &Value, is_wanted: &impl Fn(&Value) -> bool) -> bool {
    is_wanted(value)
        || match value {
            Value::Object(members) => members.values().any(|member| holds_any(member, is_wanted)),
            Value::Array(items) => items.iter().any(|item| holds_any(item, is_wanted)),
            _ => false,
        }
}

/// A string's own text, or any other value as JSON.
fn text_of(value: &Value) -> Cow<'_, str> {
    match value {
        Value::String(text) => text.into(),
        other => other.to_string().into(),
    }
}

/// Follows a path such as `task.grid` or `choices.0.text`. A key of just that name comes first.
fn find<'v>(parent: &'v Value, path: &str) -> Result<&'v Value, Problem> {
    if let Some(value) = child(parent, path) {
        return Ok(value);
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
