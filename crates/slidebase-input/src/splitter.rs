//! Chooses how the text is split into records, by the settings and by its first lines.

use slidebase::internal::Workers;

use crate::{
    columns::ColumnSplitter,
    drawing::{self, DrawingSplitter},
    lines::LineSplitter,
    objects::{self, ObjectSplitter},
    record::Record,
    settings::Settings,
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

pub fn choose<'a>(
    source: &Source,
    settings: &'a Settings,
    workers: &'a Workers,
) -> Result<Box<dyn Splitter + 'a>, NeedMore> {
    if objects::are_next(source)? {
        return Ok(Box::new(ObjectSplitter::new(settings)));
    }
    if settings.names_a_column() {
        return Ok(Box::new(ColumnSplitter::new(settings)));
    }
    if drawing::is_next(source)? {
        return Ok(Box::new(DrawingSplitter::new(settings.expected)));
    }
    Ok(Box::new(LineSplitter::new(settings, workers)))
}
