//! Picks the boards out of JSON objects: one after another, or in a list.

use std::{
    cell::Cell,
    fmt,
    io::{self, Read},
};

use serde::de::{Deserializer, SeqAccess, Visitor};
use serde_json::Value;
use slidebase_core::{
    limits::MAX_LINE_BYTES,
    text::{Role, read_one},
};

use crate::{
    item::Problem,
    outbox::Record,
    settings::{Column, Goals, Settings, place_of},
    source::Source,
};

/// Whether the input starts as an object with a key does, or as a list of those.
pub fn are_next(source: &mut Source<'_, '_>) -> io::Result<bool> {
    let is_object = |text: &str| {
        let start = text.trim_start();
        let mut rest = start.strip_prefix('[').unwrap_or(start);
        for sign in ['{', '"'] {
            rest = Some(rest.trim_start()).filter(|rest| !rest.is_empty())?;
            let Some(after) = rest.strip_prefix(sign) else { return Some(false) };
            rest = after;
        }
        Some(rest.split_once('"').is_some_and(|(_, after)| after.trim_start().starts_with(':')))
    };
    Ok(source.peek(is_object)? == Some(true))
}

pub fn read(source: &mut Source<'_, '_>, settings: &Settings) -> io::Result<()> {
    let (outbox, line, bytes) = (source.outbox, &Cell::new(1), &Cell::new(0));
    let key = &settings.column.clone().unwrap_or_else(Column::board).name;
    let take = |value: Value| {
        let text = |key: &str| {
            let found = value.as_object().and_then(|it| it.values().nth(place_of(key, it.keys())?));
            let found = found.ok_or_else(|| Problem::NoSuchKey(key.to_owned()))?;
            Ok(found.as_str().map_or_else(|| found.to_string(), str::to_owned))
        };
        let field = |key: &str| text(key).and_then(|text| Ok(read_one(&text, settings.expected)?));
        let goal = match &settings.goals {
            Goals::Column(column) => Some(field(&column.name)),
            Goals::Labelled => value.as_object().and_then(|object| {
                let others =
                    object.keys().filter(|&name| place_of(key, [name].into_iter()).is_none());
                // A `target` may be a number to learn, and an `end` a time.
                others
                    .filter(|name| Role::of(name) == Role::Goal)
                    .map(|name| (name, field(name)))
                    .find(|(name, tiles)| tiles.is_ok() || name.eq_ignore_ascii_case("goal"))
                    .map(|(_, tiles)| tiles)
            }),
            _ => None,
        };
        let (line, tiles, mut outbox) = (line.get(), field(key), outbox.borrow_mut());
        match (goal, &settings.answers) {
            (goal, Some(answers)) => outbox.answered(line, tiles, goal, text(&answers.name)),
            (Some(goal), None) => outbox.pair(line, tiles, goal),
            (None, None) => outbox.record(Record { line, role: Role::Plain, tiles }),
        }
        bytes.set(0);
    };
    let is_list = source.peek(|text| text.trim_start().chars().next())? == Some('[');
    let mut json = serde_json::Deserializer::from_reader(Counted { source, line, bytes });
    let outcome = match is_list {
        true => json.deserialize_seq(EachItem(take)).and_then(|()| json.end()),
        false => json.into_iter().try_for_each(|value| value.map(take)),
    };
    match outcome {
        Err(error) if error.is_io() => return Err(error.into()),
        Err(_) if bytes.get() >= MAX_LINE_BYTES => {
            outbox.borrow_mut().fault(line.get(), Problem::LongLine)
        }
        Err(error) => outbox.borrow_mut().fault(line.get(), Problem::Json(error.to_string())),
        Ok(()) => {}
    }
    Ok(())
}

/// Takes a list's items as they come, so that it is never in memory whole.
struct EachItem<F>(F);

impl<'de, F: FnMut(Value)> Visitor<'de> for EachItem<F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<(), A::Error> {
        while let Some(item) = items.next_element()? {
            self.0(item);
        }
        Ok(())
    }
}

/// Counts the lines, and ends the input where one object is over the limit.
struct Counted<'f, 's, 'a> {
    source: &'f mut Source<'s, 'a>,
    line: &'f Cell<u64>,
    bytes: &'f Cell<usize>,
}

impl Read for Counted<'_, '_, '_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if self.bytes.get() >= MAX_LINE_BYTES
            || (self.source.unread().is_empty() && !self.source.fill()?)
        {
            return Ok(0);
        }
        let count = self.source.unread().read(out)?;
        self.source.consume(count);
        self.line.update(|line| {
            line + out[..count].iter().filter(|&&byte| byte == b'\n').count() as u64
        });
        self.bytes.update(|bytes| bytes + out[..count].trim_ascii().len());
        Ok(count)
    }
}
