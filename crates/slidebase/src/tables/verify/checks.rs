//! What the proofs of all layouts check in the same way.

use rayon::prelude::*;
use slidebase_core::format::{Header, MAX_LAYERS};

use crate::{Error, TableError};

/// The number of boards at each distance.
pub type Counts = [u32; MAX_LAYERS];

/// Rejects the table unless `condition` holds.
pub fn require(condition: bool) -> Result<(), Error> {
    if condition { Ok(()) } else { Err(TableError::Entries.into()) }
}

/// Rejects the table unless every chunk of it is proved, and their counts add up to the header's.
pub fn require_counts(
    header: &Header,
    chunks: impl ParallelIterator<Item = Result<Counts, Error>>,
) -> Result<(), Error> {
    let add = |one: Counts, other: Counts| {
        Ok(std::array::from_fn(|distance| one[distance] + other[distance]))
    };
    let counts = chunks.try_reduce(|| [0; MAX_LAYERS], add)?;
    require(counts == *header.counts())
}
