//! Chooses how the text is split into records, by the settings and by its first lines.

use slidebase::Workers;

use crate::{
    columns::ColumnSplitter,
    drawing::{self, DrawingSplitter},
    lines::LineSplitter,
    objects::{self, ObjectSplitter},
    settings::Settings,
    solves::SolveSplitter,
    source::{NeedMore, Source},
    splitter::Splitter,
};

pub fn choose_splitter<'a>(
    source: &Source,
    settings: &'a Settings,
    workers: &'a Workers,
) -> Result<Box<dyn Splitter + 'a>, NeedMore> {
    if let Some(solves) = &settings.solve_lines {
        return Ok(Box::new(SolveSplitter::new(settings, solves)));
    }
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
