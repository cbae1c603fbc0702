//! One of several equal shares of a search, for hosts that have only a directory in common.

use std::{fmt, str::FromStr};

use crate::{Error, refusal::Refusal};

/// More shares than this would get too few pieces each.
const MOST_SHARES: u32 = 10_000;

/// The `number`-th of `count` shares of a search, for
/// [`Tablebase::search_share`](crate::Tablebase::search_share). It parses from, and prints as, `3/16`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Share {
    number: u32,
    count: u32,
}

impl Share {
    /// The share of this number, from 1, among up to 10,000.
    pub fn new(number: u32, count: u32) -> Result<Self, Error> {
        if count > MOST_SHARES || !(1..=count).contains(&number) {
            return Err(Refusal::NotAShare { most: MOST_SHARES }.into());
        }
        Ok(Self { number, count })
    }

    /// Which it is, from 1.
    pub fn number(self) -> u32 {
        self.number
    }

    /// How many there are.
    pub fn count(self) -> u32 {
        self.count
    }
}

impl FromStr for Share {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (number, count) = text.split_once('/').unwrap_or_default();
        Self::new(number.trim().parse().unwrap_or(0), count.trim().parse().unwrap_or(0))
    }
}

impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}
