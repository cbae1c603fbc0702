//! What the text around a board says of it: its label, its size, and the likely cause of a fault.

use super::{
    cells,
    chars::plain,
    draft::Draft,
    label::{self, Role},
    prose::is_moves,
};
use crate::{
    Size,
    limits::MAX_CELLS,
    puzzle::{Alphabet, Cause, Sides, TileSet, Tiles},
};

/// How many numbers a text has, and their sum.
#[derive(Clone, Copy, Default)]
struct Tally {
    count: u64,
    sum: u64,
}

impl Tally {
    fn of(numbers: impl Iterator<Item = u32>) -> Self {
        numbers
            .fold(Self::default(), |it, n| Self { count: it.count + 1, sum: it.sum + u64::from(n) })
    }

    /// Whether the two together could be the tiles from 1 up.
    fn completes(self, other: Self) -> bool {
        let count = self.count + other.count;
        count >= 3 && self.sum + other.sum == count * (count + 1) / 2
    }
}

/// All that has come since the last board.
#[derive(Default)]
pub(super) struct Heading {
    /// What a line such as `3` or `3 4` said of the grid below it.
    pub sides: Option<Sides>,
    pub is_after_empty_line: bool,
    pub label_line: Option<u64>,
    pub prose_line: Option<u64>,
    label_role: Role,
    prose_role: Role,
    /// The size in a label, and whether its rows surely come first.
    label_sides: Option<(Sides, bool)>,
    /// The last comment or label as numbers, as hex digits and as letters, and its sign.
    aside: Option<([Tally; 3], char)>,
}

impl Heading {
    pub fn is_empty(&self) -> bool {
        self.sides.is_none() && self.label_line.is_none() && self.prose_line.is_none()
    }

    pub fn label(&mut self, text: &str, line: u64) {
        (self.label_line, self.label_role) = (Some(line), self.label_role.max(Role::of(text)));
        self.label_sides = label::sides(text).or(self.label_sides);
        self.set_aside(text);
    }

    pub fn prose(&mut self, text: &str, line: u64) {
        (self.prose_line, self.prose_role) = (Some(line), Role::of(text));
    }

    /// Remembers text that is no part of the board, in case it was meant to be.
    pub fn set_aside(&mut self, text: &str) {
        let digits = || plain(text).filter_map(|c| c.to_digit(36));
        let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let numbers = Tally::of(words.map(|word| word.parse().unwrap_or(0)));
        let tallies =
            [numbers, Tally::of(digits()), Tally::of(digits().map(|n| n.saturating_sub(9)))];
        self.aside =
            Some((tallies, plain(text).next().filter(|c| "#/".contains(*c)).unwrap_or(':')));
    }

    /// A line of words labels only a grid.
    pub fn role(&self, is_grid: bool) -> Role {
        self.label_role.max(if is_grid { self.prose_role } else { Role::Plain })
    }

    /// What is left over at the end of a text: its line, and why that is wrong.
    pub fn unused(&self, is_text_empty: bool) -> Option<(u64, Cause)> {
        match (self.label_line.or(self.prose_line), self.aside) {
            (Some(line), _) => Some((line, Cause::NoBoard)),
            (_, Some((tallies, found))) if is_text_empty => {
                let is_board = tallies.iter().any(|tally| tally.completes(Tally::default()));
                is_board.then_some((1, Cause::ReservedBlank { found }))
            }
            _ => None,
        }
    }

    /// The tiles of the board under this heading, which has `earlier` boards before it.
    pub fn tiles(&self, draft: &Draft, size: Option<Size>, earlier: u64) -> Result<Tiles, Cause> {
        let has_blank = draft.has_blank() || draft.rows().iter().any(|row| row.inner_gaps > 0);
        if let Some((tallies, found)) = self.aside.filter(|_| !has_blank && draft.fault.is_none()) {
            let own = Tally::of(draft.values());
            if tallies.iter().any(|tally| tally.completes(own))
                && size.is_none_or(|it| it.cells() != draft.cells)
            {
                return Err(Cause::ReservedBlank { found });
            }
        }
        let labelled = match self.label_sides {
            // Other dimensions are those of a list of boards.
            Some((Sides(rows, columns), true)) => {
                Size::new(rows, columns).ok().filter(|it| it.cells() == draft.cells)
            }
            Some((Sides(rows, columns), _)) if rows == columns => Size::new(rows, columns).ok(),
            Some((sides, _)) if size.is_none() && draft.height == 1 => {
                return Err(Cause::WhichSideFirst(sides));
            }
            _ => None,
        };
        if let Some((found, expected)) =
            labelled.zip(size).filter(|(found, expected)| found != expected)
        {
            return Err(Cause::SizesDisagree { found: found.into(), expected: expected.into() });
        }
        let tiles = draft.tiles(size.or(labelled));
        // Under names, an index that happens to be the next tile is likelier than a size left out.
        let is_unsized = self.prose_line.is_some() && tiles.is_ok_and(|it| it.grid().is_err());
        if is_unsized && has_board_beside_index(draft, size) {
            return Err(Cause::Columns);
        }
        tiles.map_err(|cause| match draft.cells {
            cells if cells > MAX_CELLS + 2 || draft.height > 1 || draft.fault.is_some() => cause,
            cells @ (9 | 16)
                if earlier == 1
                    && size.is_none()
                    && draft.values().all(|tile| tile == 0 || tile as usize > cells) =>
            {
                Cause::RowOfLarger { cells }
            }
            _ if has_board_beside_index(draft, size) => Cause::Columns,
            _ => cause,
        })
    }
}

/// Whether a row is a board but for a first cell, a last one, or both.
fn has_board_beside_index(draft: &Draft, size: Option<Size>) -> bool {
    let gap = draft.rows().first().filter(|row| row.inner_gaps == 1).map(|_| 0);
    [(1, 0), (0, 1), (1, 1)].into_iter().any(|(first, last)| {
        let tiles = draft.values().take(draft.cells.saturating_sub(last)).skip(first).chain(gap);
        let tiles = Tiles::new(tiles.take(MAX_CELLS), None, Alphabet::Numbers, TileSet::Distinct);
        let fits = |tiles: Tiles| size.map_or(tiles.grid(), |size| tiles.grid_of(size)).is_ok();
        draft.cells + usize::from(gap.is_some()) > 9
            && !draft.looks.is_packed
            && tiles.is_ok_and(fits)
    })
}

/// What a piece that is no board may be instead.
pub(super) fn diagnose(text: &str) -> Option<Cause> {
    let is_board = |field: &str| {
        cells::read(field, TileSet::Distinct).tiles(None).is_ok_and(|it| it.count() >= 6)
    };
    let has_board = |mark: char| {
        let mut fields = text.split(mark).filter(|field| !field.trim().is_empty());
        fields.clone().count() > 1 && fields.any(|field| field.len() >= 6 && is_board(field))
    };
    let has_columns = || [',', ';', '\t', '"', ' '].into_iter().any(has_board);
    is_moves(text).then_some(Cause::Moves).or_else(|| has_columns().then_some(Cause::Columns))
}
