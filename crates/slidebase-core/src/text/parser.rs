//! Decides what each phrase is: a board, a row of a grid, the size of one, or a count.

use super::{
    Tiles,
    draft::{Dimensions, Draft, Symbol},
    lex::lex,
    scan::{Piece, Scanner},
    title, without_comment,
};
use crate::{
    InputError, Size,
    error::Cause,
    limits::{MAX_CELLS, MAX_TITLES},
};

/// What the parser reports. Lines count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the variants explain their fields")]
pub enum Event {
    /// A board, or something in a board's place.
    Board { line: u64, tiles: Result<Tiles, InputError> },
    /// A line that was skipped as a title.
    Title { line: u64 },
    /// Something wrong with the text as a whole. Nothing after it is read.
    Fault { line: u64, error: InputError },
}

type Emit<'e> = &'e mut dyn FnMut(Event);

/// Reads any number of boards from text that arrives a line at a time, in constant memory.
pub struct Parser {
    scanner: Scanner,
    boards: Assembler,
}

impl Parser {
    /// A parser for boards of this size, or of any. `header` says whether the first row names columns.
    pub fn new(size: Option<Size>, header: Option<bool>) -> Self {
        let boards = Assembler { size, header, titles_left: MAX_TITLES, ..Assembler::default() };
        Self { scanner: Scanner::new(), boards }
    }

    /// A parser that skips no line as a title or a header.
    pub(super) fn strict(size: Option<Size>) -> Self {
        Self {
            scanner: Scanner::new(),
            boards: Assembler { size, header: Some(false), ..Assembler::default() },
        }
    }

    /// Reads a line without its ending, or the next part of a very long one.
    pub fn feed(&mut self, text: &str, emit: Emit<'_>) {
        let is_heading = self.scanner.is_between_lines()
            && self.boards.skips_heading(text, self.scanner.line, emit);
        if !is_heading {
            self.scanner.feed(text, &mut |piece| self.boards.accept(piece, emit));
        }
    }

    /// Ends the line.
    pub fn end_line(&mut self, emit: Emit<'_>) {
        self.scanner.end_line(&mut |piece| self.boards.accept(piece, emit));
    }

    /// Ends the text, after its last line has ended.
    pub fn finish(&mut self, emit: Emit<'_>) {
        self.scanner.finish(&mut |piece| self.boards.accept(piece, emit));
        self.boards.finish(emit);
    }

    /// The current line, from 1.
    pub fn line(&self) -> u64 {
        self.scanner.line
    }

    /// Whether everything so far has been reported, so that nothing depends on the next line.
    pub fn is_at_rest(&self) -> bool {
        let Assembler { doubtful, grid, announced, failed, .. } = &self.boards;
        doubtful.is_none()
            && grid.is_none()
            && announced.is_none()
            && !failed
            && self.scanner.is_between_lines()
    }

    /// Counts lines that the caller has read itself, with one board on each.
    pub fn skip(&mut self, lines: u64) {
        self.scanner.line += lines;
        self.boards.found += lines;
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Lines,
    Grids,
}

/// A draft, and where it stands.
#[derive(Clone, Copy)]
struct Item {
    draft: Draft,
    line: u64,
    listed: bool,
    /// Whether an empty line came before it or, in a grid, between its rows.
    spaced: bool,
    /// The size that code declared for it.
    declared: Option<Size>,
}

#[derive(Default)]
struct Assembler {
    size: Option<Size>,
    /// What the first board settled for the text, and for the current list.
    form: Option<Form>,
    list_form: Option<Form>,
    /// A line whose meaning depends on the next.
    doubtful: Option<Item>,
    /// The rows of a grid that may go on.
    grid: Option<Item>,
    /// What the line above the next grid said of it.
    announced: Option<Dimensions>,
    /// The size that code has declared for the next phrase.
    declared: Option<Size>,
    /// The last comment since a board ended.
    comment: Option<Draft>,
    /// The count of boards that the text states, and its line.
    stated: Option<(u64, u64)>,
    found: u64,
    titles_left: u8,
    last_title: Option<u64>,
    /// Whether the first row names the columns, if the caller said.
    header: Option<bool>,
    /// The number of names in the last line that was skipped.
    names: usize,
    after_empty_line: bool,
    failed: bool,
}

impl Assembler {
    fn is_at_start(&self) -> bool {
        self.found == 0 && self.grid.is_none()
    }

    /// Skips a line above the first board if it is a title, or the header that the caller declared.
    fn skips_heading(&mut self, text: &str, line: u64, emit: Emit<'_>) -> bool {
        if !self.is_at_start() || self.doubtful.is_some() || self.titles_left == 0 {
            return false;
        }
        let fields = without_comment(text)
            .split([',', ';', '\t'])
            .filter(|field| field.chars().any(char::is_alphanumeric));

        let is_declared =
            self.header == Some(true) && self.names == 0 && fields.clone().count() > 0;
        if !is_declared && !title::is_title(text) {
            return false;
        }
        self.names = fields.count().max(1);
        if !is_declared {
            self.skip_title(line, emit);
        }
        true
    }

    fn skip_title(&mut self, line: u64, emit: Emit<'_>) {
        self.titles_left -= 1;
        self.last_title = Some(line);
        emit(Event::Title { line });
    }

    fn fail(&mut self, line: u64, cause: Cause, emit: Emit<'_>) {
        if !core::mem::replace(&mut self.failed, true) {
            emit(Event::Fault { line, error: cause.into() });
        }
    }

    fn accept(&mut self, piece: Piece<'_>, emit: Emit<'_>) {
        match piece {
            _ if self.failed => {}
            Piece::Fault { cause, line } => self.fail(line, cause, emit),
            Piece::EndOfList => {
                if self.grid.is_some_and(|grid| grid.listed) {
                    self.end_grid(emit);
                }
                self.list_form = None;
            }
            Piece::Declared(size) => self.declared = Some(size),
            Piece::Comment(text) => self.comment = (text.len() <= 4 * MAX_CELLS).then(|| lex(text)),
            Piece::Missing { line } => {
                let draft = Draft::faulty(Cause::NoBoard);
                self.take(Item { draft, line, listed: true, spaced: false, declared: None }, emit);
            }
            Piece::Phrase { text, line, listed } => {
                let draft = text.map_or(Draft::faulty(Cause::TooLong), lex);
                let spaced = core::mem::replace(&mut self.after_empty_line, draft.is_empty());
                if !draft.is_empty() {
                    let declared = self.declared.take();
                    self.take(Item { draft, line, listed, spaced, declared }, emit);
                }
            }
        }
    }

    fn take(&mut self, item: Item, emit: Emit<'_>) {
        if let Some(doubtful) = self.doubtful.take() {
            self.settle(doubtful, &item.draft, emit);
        }
        if self.failed || self.extend_grid(&item, emit) {
            return;
        }
        if self.is_doubtful(&item) { self.doubtful = Some(item) } else { self.begin(item, emit) }
    }

    /// Whether this may be a side, a size, a count, a header or a title.
    fn is_doubtful(&self, Item { draft, listed, .. }: &Item) -> bool {
        let is_surely_a_board = draft.cells > 8
            || (draft.cells == 8 && draft.seen.count_ones() == 8)
            || self.has_known_size(draft);
        match draft.number {
            _ if *listed => false,
            Some(_) => draft.cells <= 2 || (self.may_be_count() && !is_surely_a_board),
            None if draft.dimensions.is_some() => {
                self.announced.is_none() && self.form != Some(Form::Lines)
            }
            None => self.is_at_start() && (self.may_be_header(draft) || self.may_be_title(draft)),
        }
    }

    fn may_be_count(&self) -> bool {
        self.is_at_start() && self.stated.is_none()
    }

    fn may_be_header(&self, draft: &Draft) -> bool {
        let counts = draft.counts_from(Symbol::Blank) || draft.counts_from(Symbol::Number(1));
        self.header != Some(false)
            && self.names != draft.cells
            && counts
            && draft.tiles(None).is_ok()
    }

    fn may_be_title(&self, draft: &Draft) -> bool {
        self.titles_left > 0 && draft.fault.is_none() && !draft.has_numbers() && !draft.has_blank()
    }

    /// Decides a doubtful line, now that the next is known.
    fn settle(&mut self, item: Item, next: &Draft, emit: Emit<'_>) {
        let draft = &item.draft;
        let next_is_board = self.has_known_size(next)
            || (next.cells > 4 && next.tiles(self.size).is_ok_and(|t| t.board().is_ok()));
        let next_fits = |cells| next.height == 1 && next.top().fits(cells);
        let is_next_board_not_row = next.tiles(None).is_ok() && next.seen & draft.seen != 0;
        match draft.number {
            // A spreadsheet pads a side or a count with empty cells, but only on its right.
            Some(number) if draft.is_half_row_above(next) => {
                if draft.top().leading_gaps == 0 && (number == 2 || self.may_be_count()) {
                    self.fail(item.line, Cause::NumberOrRow, emit)
                } else {
                    self.begin(item, emit)
                }
            }
            Some(side @ 2..=1000) if next_fits(side as usize) && !next_is_board => {
                self.announced = Some(Dimensions { rows: side as usize, columns: side as usize })
            }
            None if draft.is_size_above(next) && !next_is_board => {
                self.announced = draft.dimensions
            }
            Some(count)
                if self.may_be_count()
                    && (draft.cells == 1
                        || !(next.cells == draft.cells || next_fits(draft.cells))) =>
            {
                self.stated = Some((count, item.line));
            }
            None if self.may_be_title(draft) && title::names_columns(draft, next) => {
                self.skip_title(item.line, emit)
            }
            // `1,2,3,4` is a header only above boards that write their blank another way.
            None if self.may_be_header(draft)
                && (draft.has_blank() || next.has_blank())
                && (draft.cells > 8 || is_next_board_not_row) =>
            {
                // With a header declared, the line that was taken for it was only a title.
                if self.header.is_none() {
                    self.fail(item.line, Cause::HeaderOrBoard, emit);
                }
            }
            _ => self.begin(item, emit),
        }
    }

    fn has_known_size(&self, draft: &Draft) -> bool {
        self.size.is_some_and(|size| draft.height == 1 && draft.top().fits(size.cells()))
    }

    /// Whether this can only be a whole board, right or wrong.
    fn stands_alone(&self, draft: &Draft) -> bool {
        let is_too_wide = draft.cells > MAX_CELLS / 2 && self.announced.is_none();
        let is_too_narrow = draft.cells < 2 && !draft.top().has_gap();
        draft.height > 1
            || is_too_wide
            || is_too_narrow
            || draft.fault == Some(Cause::Columns)
            || self.has_known_size(draft)
    }

    /// Starts a board with this item.
    fn begin(&mut self, item: Item, emit: Emit<'_>) {
        let form = if item.listed { self.list_form } else { self.form };
        if self.stands_alone(&item.draft) || (form == Some(Form::Lines) && self.announced.is_none())
        {
            self.deliver(&item, Some(Form::Lines), emit);
        } else {
            self.grid = Some(Item { spaced: false, ..item });
        }
    }

    /// Adds a row to the grid if it belongs there, and ends the grid if not.
    fn extend_grid(&mut self, row: &Item, emit: Emit<'_>) -> bool {
        let Some(mut grid) = self.grid else { return false };
        let known_height =
            self.size.filter(|size| grid.draft.top().fits(size.columns())).map(Size::rows);
        let height = self.announced.map(|size| size.rows).or(known_height).filter(|_| !grid.listed);
        let belongs = grid.listed == row.listed
            && !self.stands_alone(&row.draft)
            && continues(&grid, row, height.is_some());
        if belongs {
            grid.draft.append(&row.draft);
            grid.spaced |= row.spaced;
            self.grid = Some(grid);
        }
        if !belongs || Some(grid.draft.height) == height {
            self.end_grid(emit);
        }
        belongs
    }

    fn end_grid(&mut self, emit: Emit<'_>) {
        let Some(mut grid) = self.grid.take() else { return };
        let Draft { height, cells, .. } = grid.draft;
        if height == 1
            && !grid.listed
            && (self.form == Some(Form::Grids) || self.announced.is_some())
        {
            grid.draft.fault.get_or_insert(Cause::LoneRow { cells });
        }
        if let Some(Dimensions { rows, columns }) = self.announced
            && (rows != height
                || grid.draft.tiles(self.size).is_ok_and(|tiles| tiles.count() != rows * columns))
        {
            let misfit = Size::new(rows, columns)
                .map_or_else(|error| error.0, |size| Cause::CellCount { cells, size });
            grid.draft.fault = Some(misfit);
        }
        let form = if height == 1 { Form::Lines } else { Form::Grids };
        self.deliver(&grid, grid.draft.tiles(self.size).is_ok().then_some(form), emit);
    }

    fn deliver(&mut self, item: &Item, form: Option<Form>, emit: Emit<'_>) {
        let settled = if item.listed { &mut self.list_form } else { &mut self.form };
        *settled = settled.or(form);
        let tiles = self.tiles_of(item).map_err(|cause| {
            if self.wants_column(&item.draft) { Cause::Columns } else { cause }.into()
        });
        (self.found, self.announced, self.comment) = (self.found + 1, None, None);
        emit(Event::Board { line: item.line, tiles });
    }

    fn tiles_of(&self, Item { draft, declared, .. }: &Item) -> Result<Tiles, Cause> {
        if self.comment.is_some_and(|comment| draft.is_completed_by(&comment)) {
            return Err(Cause::HashAsBlank);
        }
        // Other dimensions are those of a list of boards.
        let declared = declared.filter(|size| size.cells() == draft.cells);
        let tiles = match (declared, self.size) {
            (Some(found), Some(expected)) if found != expected => {
                Err(Cause::SizesDisagree { found, expected })
            }
            _ => draft.tiles(self.size.or(declared)),
        }?;
        match tiles.board() {
            Err(InputError(cause)) if self.names > 1 => Err(cause),
            _ => Ok(tiles),
        }
    }

    /// Whether this is a spreadsheet's row with more in it than a board.
    fn wants_column(&self, draft: &Draft) -> bool {
        let has_extra_cells = draft.cells > 9
            && draft.cells != MAX_CELLS
            && self.size.is_none_or(|size| size.cells() < draft.cells);
        self.names > 1 && draft.delimited && draft.height == 1 && has_extra_cells
    }

    fn finish(&mut self, emit: Emit<'_>) {
        if self.failed {
            return;
        }
        if let Some(last) = self.doubtful.take() {
            self.begin(last, emit);
        }
        self.end_grid(emit);
        match (self.stated, self.last_title) {
            (Some((stated, line)), _) if stated != self.found => {
                self.fail(line, Cause::Count { stated, found: self.found }, emit)
            }
            (None, Some(line)) if self.found == 0 => self.fail(line, Cause::NoBoard, emit),
            _ => {}
        }
    }
}

/// Whether `row` is the next row of `grid`.
fn continues(grid: &Item, row: &Item, height_is_known: bool) -> bool {
    let (above, below) = (&grid.draft, &row.draft);
    let repeats_a_tile = above.seen & below.seen != 0;
    let brings_a_tile = below.seen & !above.seen & !1 != 0;
    let is_next_board = above.height == 1
        && below.tiles(None).is_ok()
        && (repeats_a_tile || !below.top().fits(above.cells));
    let is_set_apart = row.spaced && !grid.spaced && above.height > 1 && repeats_a_tile;
    if (is_next_board && above.cells >= 4 && !height_is_known) || is_set_apart {
        return false;
    }
    if height_is_known || grid.listed || above.cells < 4 {
        return true;
    }
    if above.tiles(None).is_ok() {
        return brings_a_tile;
    }
    // A mistyped grid ends once it has room for its tiles, so that it does not swallow the next.
    let lacks_room =
        above.largest().max(below.largest()) + usize::from(above.has_blank()) > above.cells;
    lacks_room && (brings_a_tile || above.largest() < MAX_CELLS)
}
