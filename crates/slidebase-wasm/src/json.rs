//! Writes answers. Most are the library's records.

use serde::Serialize;

use crate::fields::Result;

pub fn write(answer: impl Serialize) -> Result<String> {
    Ok(serde_json::to_string(&answer)?)
}
