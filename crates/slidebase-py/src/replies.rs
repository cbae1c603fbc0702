//! What someone handed in for a board, from Python.

use pyo3::{exceptions::PyTypeError, prelude::*, types::PyString};
use slidebase::Reply;

use crate::{memory, moves::MovesText};

/// A [`Reply`] that owns its text, so that it can go to another thread.
pub enum ReplyText {
    Answer(String),
    Prose { text: String, matches: Vec<Groups> },
    NoPath,
    Missing,
}

/// A match, and then each of its groups.
type Groups = Vec<Option<String>>;

impl ReplyText {
    /// `pattern` is a string or a compiled pattern of Python's `re`.
    pub fn new(reply: &Bound<'_, PyAny>, pattern: Option<&Bound<'_, PyAny>>) -> PyResult<Self> {
        if reply.is_none() {
            return Ok(if pattern.is_some() { Self::Missing } else { Self::NoPath });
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
        let mut matches = matches_in(text, pattern)?;
        if matches.is_empty() {
            // Then `$` also matches before the white space that a reply may end in.
            matches = matches_in(&text.call_method0("rstrip")?, pattern)?;
        }
        Ok(Self::Prose { text: text.to_string_lossy().into_owned(), matches })
    }

    pub fn as_reply(&self) -> Reply<'_> {
        match self {
            Self::Answer(answer) => Reply::Answer(answer),
            Self::Prose { text, matches } => {
                let borrowed =
                    matches.iter().map(|groups| groups.iter().map(Option::as_deref).collect());
                Reply::from_matches(text, borrowed)
            }
            Self::NoPath => Reply::NoPath,
            Self::Missing => Reply::MISSING,
        }
    }
}

/// The matches that are more than white space.
fn matches_in(text: &Bound<'_, PyAny>, pattern: &Bound<'_, PyAny>) -> PyResult<Vec<Groups>> {
    let matches = text.py().import("re")?.call_method1("finditer", (pattern, text))?;
    let mut matches = memory::collect(&matches, |_, found| groups(&found))?;
    matches.retain(|groups| groups[0].as_ref().is_some_and(|whole| !whole.trim().is_empty()));
    Ok(matches)
}

fn groups(found: &Bound<'_, PyAny>) -> PyResult<Groups> {
    let mut groups: Vec<Option<Bound<'_, PyString>>> = found.call_method0("groups")?.extract()?;
    groups.insert(0, found.call_method0("group")?.extract()?);
    Ok(groups.iter().map(|group| Some(group.as_ref()?.to_string_lossy().into_owned())).collect())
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
