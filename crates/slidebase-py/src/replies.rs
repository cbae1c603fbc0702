//! What someone handed in for a board, from Python.

use pyo3::{exceptions::PyTypeError, prelude::*, types::PyString};
use slidebase::Reply;

use crate::{memory, moves::MovesText};

/// A [`Reply`] that owns its text, so that it can go to another thread.
pub enum ReplyText {
    Answer(String),
    Prose { text: String, found: Option<String> },
    NoPath,
}

impl ReplyText {
    /// `pattern` is a string or a compiled pattern of Python's `re`.
    pub fn new(reply: &Bound<'_, PyAny>, pattern: Option<&Bound<'_, PyAny>>) -> PyResult<Self> {
        if reply.is_none() {
            return Ok(Self::NoPath);
        }
        let Some(pattern) = pattern else {
            let moves: MovesText = reply.extract()?;
            return Ok(Self::Answer(moves.text));
        };
        let Ok(text) = reply.cast::<PyString>() else {
            let found = reply.get_type().name()?;
            let message = format!("with answer_pattern, a reply is a string or None, not {found}");
            return Err(PyTypeError::new_err(message));
        };
        let found = find_answer(pattern, text)?;
        Ok(Self::Prose { text: text.to_string_lossy().into_owned(), found })
    }

    pub fn as_reply(&self) -> Reply<'_> {
        match self {
            Self::Answer(answer) => Reply::Answer(answer),
            Self::Prose { text, found } => Reply::Prose { text, found: found.as_deref() },
            Self::NoPath => Reply::NoPath,
        }
    }
}

/// The first group of the last match, or all of that match if the pattern has no group.
fn find_answer(pattern: &Bound<'_, PyAny>, text: &Bound<'_, PyString>) -> PyResult<Option<String>> {
    let matches = text.py().import("re")?.call_method1("finditer", (pattern, text))?;
    let mut last_match = None;
    for found in matches.try_iter()? {
        last_match = Some(found?);
    }
    let Some(last_match) = last_match else { return Ok(None) };

    let groups: Vec<Option<Bound<'_, PyString>>> = last_match.call_method0("groups")?.extract()?;
    let answer = if groups.is_empty() {
        Some(last_match.call_method0("group")?.cast_into::<PyString>()?)
    } else {
        // In `<a>(.*)</a>|=(.*)`, only one of the groups takes part.
        groups.into_iter().flatten().next()
    };
    Ok(answer.map(|answer| answer.to_string_lossy().into_owned()))
}

/// One string, or a collection of them.
pub struct Phrases {
    pub texts: Vec<String>,
}

impl FromPyObject<'_, '_> for Phrases {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if value.is_instance_of::<PyString>() {
            return Ok(Self { texts: vec![value.extract()?] });
        }
        let texts = memory::collect(&value, |_, item| item.extract())?;
        Ok(Self { texts })
    }
}
