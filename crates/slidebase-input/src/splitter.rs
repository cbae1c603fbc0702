//! What every format of text has in common.

use crate::{
    record::Record,
    source::{NeedMore, Source},
};

/// Turns text of one format into records.
pub trait Splitter {
    /// Consumes a little of the source, and returns the records that this completes, if any.
    fn split(&mut self, source: &mut Source) -> Result<Vec<Record>, NeedMore>;

    /// Whether a goal has begun, and is not yet a record.
    fn is_in_goal(&self) -> bool {
        false
    }
}
