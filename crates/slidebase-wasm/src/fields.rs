//! What JavaScript asks: a JSON object, whose values are all texts.

use std::{collections::BTreeMap, str::FromStr};

use serde::Deserialize;

/// JavaScript gets little more than an error's message, so any kind of error will do.
pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// The fields of one request.
#[derive(Default, Deserialize)]
pub struct Fields(BTreeMap<String, String>);

impl Fields {
    /// A field's text, if it is given.
    pub fn text(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    /// A field's text, which is empty if it is not given.
    pub fn text_or_empty(&self, name: &str) -> &str {
        self.text(name).unwrap_or_default()
    }

    /// A field's value, if it is given.
    pub fn get<T: FromStr>(&self, name: &str) -> std::result::Result<Option<T>, T::Err> {
        self.text(name).map(str::parse).transpose()
    }

    /// A field's value, or its type's default if it is not given.
    pub fn get_or_default<T: FromStr + Default>(
        &self,
        name: &str,
    ) -> std::result::Result<T, T::Err> {
        Ok(self.get(name)?.unwrap_or_default())
    }

    /// Whether a field is given as `true`.
    pub fn is_true(&self, name: &str) -> bool {
        self.text(name) == Some("true")
    }
}
