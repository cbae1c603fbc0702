//! Gives a finished board the role and the size that the text above it says.

use core::mem;

use super::{Event, Grouper, Heading};
use crate::{
    Size,
    puzzle::{Cause, TileSet},
    text::{
        cells::Cells,
        label::Role,
        sizes::{self, NamedSize},
        unchecked::Unchecked,
    },
};

/// A longer line is a sentence, which may speak of the goal and not label one.
const MOST_WORDS_OF_A_LABEL: usize = 5;

impl Grouper {
    /// Reports a board under its heading.
    pub(super) fn report(&mut self, cells: Result<Cells, Cause>, line: u64) {
        let heading = mem::take(&mut self.heading);
        let is_grid = cells.as_ref().is_ok_and(|cells| cells.is_grid);
        let mut role = Role::of(&heading.label);
        if is_grid && heading.words.split_whitespace().count() <= MOST_WORDS_OF_A_LABEL {
            role = role.max(Role::of(&heading.words));
        }
        if !is_grid && heading.label.is_empty() {
            // Words between two boards label a grid. Above a board on one line they are a bad line.
            heading.stray_lines.iter().for_each(|&line| self.report_stray_line(line));
        }
        let sized = cells.and_then(|cells| Ok((self.size_of(&cells, &heading)?, cells)));
        let size = sized.as_ref().ok().and_then(|(size, _)| *size);
        if let Ok((None, cells)) = &sized
            && cells.height() == 1
        {
            self.assumed_size = self.assumed_size.or(Size::usual(cells.len()).ok());
        }
        let board = Unchecked { size, cells: sized.map(|(_, cells)| cells) };
        self.boards += 1;
        self.events.push(Event::Board { line, role, board });
    }

    pub(super) fn report_stray_line(&mut self, line: u64) {
        let board = Unchecked { cells: Err(Cause::NoBoard), size: None };
        self.boards += 1;
        self.events.push(Event::Board { line, role: Role::Plain, board });
    }

    /// The size that the caller and the text above some cells give them, unless that text puts them in doubt.
    fn size_of(&self, cells: &Cells, heading: &Heading) -> Result<Option<Size>, Cause> {
        let mut size = self.expected.size;
        let fits = |count: usize| cells.height() == 1 && cells.len() == count;
        if let Some(stated) =
            self.stated_size.filter(|size| heading.has_size_line || fits(size.cells()))
        {
            size = sizes::agreed(stated, size)?;
        }
        if let Some(named) = NamedSize::find(&heading.label, cells.len()) {
            size = named.applied(cells.height() == 1, size)?;
        } else if cells.height() == 1 {
            size = sizes::size_in_words(&self.remarks, cells.len(), size)?;
        }
        if size.is_none() && is_row_in_comment(cells, &heading.last_comment) {
            return Err(Cause::ReservedBlank { found: '#' });
        }
        let names_both = !heading.words.is_empty() && Role::of(&heading.words) == Role::Plain;
        if names_both && !cells.is_unseparated && matches!(cells.width(), 6 | 8) {
            return Err(Cause::SideBySide);
        }
        Ok(size)
    }
}

/// `1 2 3`, `4 5 6` and `# 7 8` are no 2x3 board with 6 as its blank.
fn is_row_in_comment(cells: &Cells, comment: &str) -> bool {
    let tiles = Cells::read(comment).values(TileSet::Distinct);
    !comment.is_empty()
        && tiles.iter().min() == Some(&(cells.len() as u32 + 1))
        && !cells.has_blank()
}
