//! Decides what each piece is: a board, a row of a grid, the size of one, or a count.

use core::mem::take;

use super::{
    cells,
    draft::Draft,
    heading::{Heading, diagnose},
    label::Role,
    scanner::Piece,
};
use crate::{
    InputError, Size,
    limits::{MAX_NESTING, MAX_PACKED_CELLS, MAX_SIDE, MAX_TITLES},
    puzzle::{Cause, Sides, TileSet, Tiles},
};

/// What is known of the boards before they are read.
#[derive(Clone, Copy, Debug, Default)]
pub struct Expected {
    /// Their size.
    pub size: Option<Size>,
    /// Their tiles.
    pub tile_set: TileSet,
}

/// What the grouper reports. Lines count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the variants explain their fields")]
#[expect(clippy::large_enum_variant, reason = "there is no allocator to box one in")]
pub enum Event {
    /// A board, or something in a board's place.
    Board { line: u64, role: Role, tiles: Result<Tiles, InputError> },
    /// A line of words above the first board.
    Title { line: u64 },
    /// Something wrong with the text as a whole. Nothing after it counts.
    Fault { line: u64, error: InputError },
}

type Emit<'e> = &'e mut dyn FnMut(Event);

/// Whether boards come one a line, or as grids. The first settles it for a text, or for a list.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Lines,
    Grids,
}

/// A draft, and where it stands.
struct Placed {
    draft: Draft,
    line: u64,
    /// The number of lists that it is in.
    depth: u8,
    /// Whether an empty line came before it or, in a grid, between its rows.
    is_spaced: bool,
}

/// What waits for the next piece.
#[derive(Default)]
enum Pending {
    #[default]
    Nothing,
    /// What may be a side, a size or a count.
    Number(Placed),
    /// The rows of a grid that may go on.
    Grid(Placed),
}

/// Makes boards of pieces, in constant memory.
#[derive(Default)]
pub struct Grouper {
    size: Option<Size>,
    tile_set: TileSet,
    /// The form of the text, and of each list that is open.
    forms: [Option<Form>; MAX_NESTING as usize + 1],
    pending: Pending,
    heading: Heading,
    /// The count of boards that the text states, and its line.
    stated: Option<(u64, u64)>,
    /// The boards so far. A caller that reads some lines itself adds them.
    pub found: u64,
    titles: u8,
}

impl Grouper {
    /// A grouper for such boards.
    pub fn new(Expected { size, tile_set }: Expected) -> Self {
        Self { size, tile_set, ..Self::default() }
    }

    /// Whether everything so far has been reported, so that nothing depends on the next line.
    pub fn is_at_rest(&self) -> bool {
        matches!(self.pending, Pending::Nothing) && self.heading.is_empty()
    }

    /// Whether a goal has begun, and is not yet reported.
    pub fn is_in_goal(&self) -> bool {
        self.heading.role(self.forms[0] != Some(Form::Lines)) == Role::Goal
    }

    /// Takes the next piece.
    pub fn take(&mut self, line: u64, piece: Piece<'_>, emit: Emit<'_>) {
        match piece {
            Piece::Cells(text, depth) => match self.read(text) {
                draft if draft.is_empty() && depth == 0 => self.heading.is_after_empty_line = true,
                draft if draft.is_empty() => {
                    self.place(Draft::faulty(Cause::NoBoard), line, depth, emit)
                }
                draft => self.place(draft, line, depth, emit),
            },
            Piece::Object(depth) => self.place(Draft::faulty(Cause::Object), line, depth, emit),
            Piece::EndOfList(depth) => {
                if matches!(&self.pending, Pending::Grid(grid) if grid.depth == depth) {
                    self.flush(self.forms[usize::from(depth)].is_none(), emit);
                }
                self.forms[usize::from(depth)] = None;
            }
            Piece::Comment(text) => self.heading.set_aside(text),
            Piece::Label(text) => {
                self.flush_above_words(emit);
                self.heading.label(text, line);
            }
            Piece::Prose(text) => {
                self.flush_above_words(emit);
                if self.found == 0 && self.titles < MAX_TITLES {
                    self.titles += 1;
                    emit(Event::Title { line });
                } else if self.found == 0 || self.forms[0] == Some(Form::Lines) {
                    return self.report(line, Role::Plain, Err(Cause::NoBoard), emit);
                }
                self.heading.prose(text, line);
            }
            Piece::Fault(error) => emit(Event::Fault { line, error }),
        }
    }

    /// Ends the text.
    pub fn finish(&mut self, emit: Emit<'_>) {
        self.flush(false, emit);
        let error = match (self.stated, self.heading.unused(self.found == 0)) {
            (Some((stated, line)), _) if stated != self.found => {
                (line, Cause::Count { stated, found: self.found })
            }
            (_, Some((line, cause))) if self.found > 0 => {
                return self.report(line, Role::Plain, Err(cause), emit);
            }
            (None, Some(unused)) => unused,
            _ => return,
        };
        emit(Event::Fault { line: error.0, error: error.1.into() });
    }

    /// The draft of a piece. In a wide puzzle's narrow grid, `21 30` is a row and not a 2x2 board.
    fn read(&self, text: &str) -> Draft {
        let mut draft = cells::read(text, self.tile_set);
        let width = match &self.pending {
            Pending::Grid(grid) if !grid.draft.looks.is_packed => Some(grid.draft.rows()[0].width),
            _ => self.size.filter(|size| size.cells() != draft.cells).map(Size::columns),
        };
        if draft.looks.is_packed && draft.height > 1 && Some(draft.height) == width {
            draft = Some(cells::read_spaced(text).of(self.tile_set))
                .filter(|it| it.fault.is_none())
                .unwrap_or(draft);
        }
        if (draft.fault.is_some() || draft.looks.is_packed) && draft.tiles(None).is_err() {
            draft.fault = diagnose(text).or(draft.fault);
        }
        draft
    }

    fn place(&mut self, draft: Draft, line: u64, depth: u8, emit: Emit<'_>) {
        let is_spaced = take(&mut self.heading.is_after_empty_line);
        let next = Placed { draft, line, depth, is_spaced };
        if let Pending::Number(_) = self.pending
            && let Pending::Number(number) = take(&mut self.pending)
        {
            self.settle(number, &next.draft, emit);
        }
        if let Pending::Grid(grid) = &self.pending {
            let height = self.height_of(grid);
            if self.continues(grid, &next, height.is_some())
                && let Pending::Grid(grid) = &mut self.pending
            {
                grid.draft.append(&next.draft);
                grid.is_spaced |= next.is_spaced;
                if Some(grid.draft.height) == height {
                    self.flush(true, emit);
                }
                return;
            }
            self.flush(false, emit);
        }
        if self.is_doubtful(&next) {
            self.pending = Pending::Number(next)
        } else {
            self.begin(next, emit)
        }
    }

    fn is_whole(&self, draft: &Draft) -> bool {
        self.size.is_some_and(|size| draft.is_row_of(size.cells()))
    }

    /// Whether this may be a side, a size or a count.
    fn is_doubtful(&self, Placed { draft, depth, .. }: &Placed) -> bool {
        let may_be_count = self.found == 0 && self.stated.is_none();
        let is_surely_a_board = draft.cells > 8 || (draft.cells == 8 && !draft.has_repeats());
        let is_in_lines = self.forms[0] == Some(Form::Lines);
        match draft.looks.number {
            _ if *depth > 0 => false,
            // A dialogue must not wait on a slip.
            Some(_) if is_in_lines => draft.cells == 1 && self.size.is_none(),
            Some(_) => {
                draft.cells <= 2 || (may_be_count && !is_surely_a_board && !self.is_whole(draft))
            }
            None => draft.looks.sides.is_some() && self.heading.sides.is_none() && !is_in_lines,
        }
    }

    /// Decides a doubtful line, now that the next is known.
    fn settle(&mut self, placed: Placed, next: &Draft, emit: Emit<'_>) {
        let (draft, top) = (&placed.draft, placed.draft.rows()[0]);
        let may_be_count = self.found == 0 && self.stated.is_none();
        let is_board = next.cells > 4 && next.tiles(self.size).is_ok_and(|it| it.grid().is_ok());
        let is_below = |columns| next.is_row_of(columns) && !is_board && !self.is_whole(next);
        let is_rest_of_2x2 = next.is_row_of(2) && !next.rows()[0].has_gap() && !next.has_blank();
        let has_hole =
            next.cells > 1 && next.is_row_of(draft.cells - 1) && !next.looks.is_packed && !is_board;
        let is_as_wide = next.cells == draft.cells || next.is_row_of(draft.cells) || has_hole;
        match (draft.looks.number, draft.looks.sides) {
            // A spreadsheet pads a side or a count with empty cells, but only on its right.
            (Some(number), _)
                if draft.cells == 1
                    && top.has_gap()
                    && is_rest_of_2x2
                    && draft.shared_with(next) == 0 =>
            {
                match top.leading_gaps == 0 && (number == 2 || may_be_count) {
                    true => {
                        emit(Event::Fault { line: placed.line, error: Cause::NumberOrRow.into() })
                    }
                    false => self.begin(placed, emit),
                }
            }
            (Some(side @ 2..=1000), _) if is_below(side as usize) => {
                self.heading.sides = Some(Sides(side as usize, side as usize));
            }
            (None, Some(sides @ Sides(rows, columns)))
                if is_below(columns)
                    && (rows == columns
                        || !(next.is_row_of(draft.cells) || top.fits(next.cells))) =>
            {
                self.heading.sides = Some(sides);
            }
            (Some(count), _) if may_be_count && (draft.cells == 1 || !is_as_wide) => {
                self.stated = Some((count, placed.line));
            }
            _ => self.begin(placed, emit),
        }
    }

    /// Whether this can only be a whole board, right or wrong.
    fn stands_alone(&self, draft: &Draft) -> bool {
        let is_expected = self.heading.sides.is_some()
            || self.size.is_some_and(|size| draft.is_row_of(size.columns()));
        let is_flat = || {
            let is_board = draft.tiles(None).is_ok_and(|tiles| tiles.grid().is_ok());
            is_board
                || self.size.is_some()
                || draft.looks.is_packed
                || draft.has_repeats()
                || draft.fault.is_some()
        };
        draft.height > 1
            || draft.cells > MAX_SIDE && self.heading.sides.is_none()
            || draft.cells > MAX_PACKED_CELLS / 2 && !is_expected && is_flat()
            || draft.cells == 1 && !draft.rows()[0].has_gap()
            || matches!(draft.fault, Some(Cause::Columns | Cause::Moves | Cause::Object))
            || self.is_whole(draft)
    }

    fn begin(&mut self, placed: Placed, emit: Emit<'_>) {
        let is_in_lines = self.forms[usize::from(placed.depth)] == Some(Form::Lines);
        if self.stands_alone(&placed.draft) || (is_in_lines && self.heading.sides.is_none()) {
            self.deliver(&placed, Some(Form::Lines), emit);
        } else {
            self.pending = Pending::Grid(Placed { is_spaced: false, ..placed });
        }
    }

    /// The number of rows that a grid is known to have.
    fn height_of(&self, grid: &Placed) -> Option<usize> {
        let (top, sides) = (grid.draft.rows()[0], self.heading.sides);
        let sized =
            self.size.filter(|size| top.fits(size.columns()) || top.width + 1 == size.columns());
        sides.map(|Sides(rows, _)| rows).or(sized.map(Size::rows)).filter(|_| grid.depth == 0)
    }

    /// Whether `row` is the next row of `grid`.
    fn continues(&self, grid: &Placed, row: &Placed, is_height_known: bool) -> bool {
        let (above, below) = (&grid.draft, &row.draft);
        let (width, shared) = (above.rows()[0].width, below.shared_with(above));
        let has_hole = below.cells + 1 == width && !above.has_blank();
        let is_clean_row = below.height == 1 && (below.is_row_of(width) || has_hole) && shared == 0;
        let is_next_board = above.height == 1
            && above.cells >= 4
            && !is_height_known
            && below.tiles(None).is_ok()
            && (shared > 0 || !below.is_row_of(above.cells));
        let is_set_apart = row.is_spaced && !grid.is_spaced && above.height > 1 && shared > 0;
        if grid.depth != row.depth || is_next_board || is_set_apart {
            return false;
        }
        if self.stands_alone(below) || width > MAX_PACKED_CELLS / 2 && !is_height_known {
            let is_slip = below.is_row_of(width) && 2 * shared < width && !self.is_whole(below);
            return is_clean_row && (width > 2 || !row.is_spaced) && !self.is_whole(below)
                || width > 8 && is_slip;
        }
        let brings_a_tile =
            below.cells > shared + usize::from(below.has_blank() && !above.has_blank());
        if is_height_known || grid.depth > 0 || above.cells < 4 {
            return true;
        }
        if above.tiles(None).is_ok() {
            return brings_a_tile;
        }
        // A mistyped grid ends once it has room for its tiles, so that it does not swallow the next.
        let largest = above.values().chain(below.values()).max().unwrap_or(0) as usize;
        let lacks_room = largest + usize::from(above.has_blank()) > above.cells;
        lacks_room && (brings_a_tile || largest < MAX_PACKED_CELLS)
    }

    /// Ends what is pending at a label or at prose, above which a first number can only be a count.
    fn flush_above_words(&mut self, emit: Emit<'_>) {
        if let Pending::Number(Placed { draft, line, .. }) = &self.pending
            && let Some(count) = draft.looks.number.filter(|_| self.found == 0 && draft.cells < 4)
        {
            (self.stated, self.pending) = (Some((count, *line)), Pending::Nothing);
        }
        self.flush(false, emit);
    }

    /// Delivers what is pending. `is_complete` says that its list or its known height ends here.
    fn flush(&mut self, is_complete: bool, emit: Emit<'_>) {
        if let Pending::Number(_) = self.pending
            && let Pending::Number(number) = take(&mut self.pending)
        {
            self.begin(number, emit);
        }
        let Pending::Grid(mut grid) = take(&mut self.pending) else { return };
        let Draft { height, cells, .. } = grid.draft;
        let tiles = grid.draft.tiles(self.size);
        if grid.depth > 0 && !is_complete && tiles.is_err() && height > 1 {
            // Among whole boards, each item that is none keeps its place.
            return (0..height)
                .for_each(|_| self.report(grid.line, Role::Plain, Err(Cause::NoBoard), emit));
        }
        match self.heading.sides {
            Some(size @ Sides(rows, columns))
                if rows != height || tiles.is_ok_and(|it| it.count() != rows * columns) =>
            {
                let misfit = Size::new(rows, columns)
                    .map_or_else(|error| error.0, |_| Cause::CellCount { cells, size });
                grid.draft.fault = Some(misfit);
            }
            None if height == 1 && grid.depth == 0 && self.forms[0] == Some(Form::Grids) => {
                grid.draft.fault.get_or_insert(Cause::LoneRow { cells });
            }
            _ => {}
        }
        let form = if height == 1 { Form::Lines } else { Form::Grids };
        self.deliver(
            &grid,
            Some(form).filter(|_| tiles.is_ok() && grid.draft.fault.is_none()),
            emit,
        );
    }

    fn deliver(
        &mut self,
        Placed { draft, line, depth, .. }: &Placed,
        form: Option<Form>,
        emit: Emit<'_>,
    ) {
        let settled = &mut self.forms[usize::from(*depth)];
        *settled = settled.or(form);
        let (heading, is_grid) = (take(&mut self.heading), form != Some(Form::Lines));
        if let Some(line) = heading
            .prose_line
            .filter(|_| !is_grid && self.found > 0 && heading.label_line.is_none())
        {
            self.report(line, Role::Plain, Err(Cause::NoBoard), emit);
        }
        self.report(
            *line,
            heading.role(is_grid),
            heading.tiles(draft, self.size, self.found),
            emit,
        );
    }

    fn report(&mut self, line: u64, role: Role, tiles: Result<Tiles, Cause>, emit: Emit<'_>) {
        self.found += 1;
        emit(Event::Board { line, role, tiles: tiles.map_err(Into::into) });
    }
}
