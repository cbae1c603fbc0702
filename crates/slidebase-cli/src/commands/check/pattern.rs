//! Finds the answer in a longer reply, in a time that grows in step with the reply.

use std::str::FromStr;

use regex_lite::Regex;
use slidebase::Reply;

/// The user's pattern, inside one that goes through a whole reply.
///
/// Asking for one match after another may read to the end of the reply for each. This repeats the user's
/// pattern within a single search, and steps over a character wherever that has no match or an empty one.
#[derive(Clone)]
pub struct Pattern(Regex);

impl FromStr for Pattern {
    type Err = regex_lite::Error;

    fn from_str(pattern: &str) -> Result<Self, Self::Err> {
        // Its brackets must match by themselves.
        Regex::new(pattern)?;
        Regex::new(&format!(r"\A(?:({pattern})|(?s:.))*\z")).map(Self)
    }
}

impl Pattern {
    pub fn reply<'a>(&self, text: &'a str) -> Reply<'a> {
        // Then `$` also matches before the line end that a reply may have, as it does in Python.
        let last_match = self.last_match(text).or_else(|| self.last_match(text.trim_end()));
        Reply::from_matches(text, last_match)
    }

    /// The whole of the last match that is not empty, and then each of its groups.
    fn last_match<'a>(&self, text: &'a str) -> Option<Vec<Option<&'a str>>> {
        let captures = self.0.captures(text)?;
        let whole = captures.get(1).filter(|whole| !whole.as_str().trim().is_empty())?;
        // A group that took no part in the last match still has its text from an earlier one.
        let groups = captures
            .iter()
            .skip(1)
            .map(|group| group.filter(|group| group.start() >= whole.start()));
        Some(groups.map(|group| Some(group?.as_str())).collect())
    }
}
