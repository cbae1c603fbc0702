//! Decides what each piece is: a board, a row of a grid, the size of one, or a count.

mod grids;
mod numbers;

use core::mem;

use arrayvec::ArrayVec;

use self::numbers::Meaning;
use super::{
    cells, diagnose,
    event::{Event, Expected},
    heading::Heading,
    label::Role,
    raw_board::RawBoard,
    scanner::Piece,
};
use crate::{
    Size,
    limits::{MAX_NESTING, MAX_TITLES},
    puzzle::{Cause, Sides, TileSet, Tiles},
};

/// One scan can end the pending cells, end a grid before a label and bring a board of its own, each
/// with a stray line of words above it, and then have a fault.
const MOST_QUEUED_EVENTS: usize = 8;

/// Whether boards come one a line, or as grids. The first settles it for a text, or for a list.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Lines,
    Grids,
}

/// Some cells, and where they stand in the text.
struct Located {
    board: RawBoard,
    line: u64,
    /// The number of lists that they are in.
    depth: u8,
    /// Whether an empty line came before them or, in a grid, between its rows.
    has_empty_line: bool,
}

/// What waits for the next piece.
enum Pending {
    /// What may be a side, a size or a count.
    Number(Located),
    /// The rows of a grid that may go on.
    Grid(Located),
}

/// A line that says how many boards follow.
#[derive(Clone, Copy)]
struct StatedCount {
    boards: u64,
    line: u64,
}

/// Makes boards of pieces, in constant memory.
#[derive(Default)]
pub(super) struct Grouper {
    size: Option<Size>,
    tile_set: TileSet,
    /// The form of the text, and of each list that is open.
    forms: [Option<Form>; MAX_NESTING as usize + 1],
    pending: Option<Pending>,
    heading: Heading,
    /// A label below a pending grid. It may be that of the grid's next row, or of the next board.
    undecided_label: Option<Heading>,
    stated_count: Option<StatedCount>,
    /// The boards so far, good or bad.
    boards: u64,
    titles: u8,
    events: ArrayVec<Event, MOST_QUEUED_EVENTS>,
}

impl Grouper {
    pub fn new(Expected { size, tile_set }: Expected) -> Self {
        Self { size, tile_set, ..Self::default() }
    }

    /// Whether everything so far has been reported, so that nothing depends on the next line.
    pub fn is_at_rest(&self) -> bool {
        self.pending.is_none() && self.heading.is_empty()
    }

    /// Whether a goal has begun, and is not yet reported.
    pub fn is_in_goal(&self) -> bool {
        self.heading.role(!self.is_in_lines(0)) == Role::Goal
    }

    /// Counts boards that were read elsewhere.
    pub fn add_boards(&mut self, count: u64) {
        self.boards += count;
    }

    /// The oldest event that has not been taken. All must be taken before the next scan.
    pub fn next_event(&mut self) -> Option<Event> {
        self.events.pop_at(0)
    }

    pub fn take(&mut self, line: u64, piece: Piece<'_>) {
        if !matches!(piece, Piece::Cells { .. } | Piece::Comment(_)) {
            self.end_grid_at_label();
        }
        match piece {
            Piece::Cells { text, depth } => {
                let board = self.read_cells(text);
                if !board.is_empty() {
                    self.take_cells(board, line, depth);
                } else if depth > 0 {
                    self.take_cells(RawBoard::faulty(Cause::NoBoard), line, depth);
                } else {
                    self.end_grid_at_label();
                    self.heading.is_after_empty_line = true;
                }
            }
            Piece::NoBoard { cause, depth } => {
                self.take_cells(RawBoard::faulty(cause), line, depth)
            }
            Piece::EndOfList { depth } => self.end_list(depth),
            Piece::Comment(text) => self.heading.add_comment(text),
            Piece::Label(text) => self.take_label(text, line),
            Piece::Prose(text) => match self.as_row_of_letters(text) {
                Some(row) => self.take_cells(row, line, 0),
                None => self.take_prose(text, line),
            },
            Piece::Fault(cause) => self.report_fault(line, cause),
        }
    }

    /// Ends the text.
    pub fn finish(&mut self) {
        self.end_grid_at_label();
        self.end_pending();
        if let Some(stated) = self.stated_count
            && stated.boards != self.boards
        {
            let cause = Cause::Count { stated: stated.boards, found: self.boards };
            return self.report_fault(stated.line, cause);
        }
        if self.boards > 0 {
            if let Some(line) = self.heading.waiting_line() {
                self.report_no_board(line);
            }
        } else if self.stated_count.is_none() {
            if let Some(line) = self.heading.waiting_line() {
                self.report_fault(line, Cause::NoBoard);
            } else if let Some(cause) = self.heading.board_in_comment() {
                self.report_fault(1, cause);
            }
        }
    }

    fn is_in_lines(&self, depth: u8) -> bool {
        self.forms[usize::from(depth)] == Some(Form::Lines)
    }

    /// Whether these cells are a flat board of the expected size.
    fn fills_size(&self, board: &RawBoard) -> bool {
        self.size.is_some_and(|size| board.is_row_of(size.cells()))
    }

    fn read_cells(&self, text: &str) -> RawBoard {
        let mut board = cells::read(text, self.tile_set);
        let row_width = match &self.pending {
            Some(Pending::Grid(grid)) if !grid.board.spelling.is_unseparated => {
                Some(grid.board.top_row().width)
            }
            _ => self.size.filter(|size| size.cells() != board.cells).map(Size::columns),
        };
        // Where rows are two wide, `21 30` is a row of two tiles and not a 2x2 board.
        if board.spelling.is_unseparated && board.height > 1 && Some(board.height) == row_width {
            let row = cells::read_words(text, self.tile_set);
            if row.fault.is_none() {
                board = row;
            }
        }
        let may_be_other = board.fault.is_some() || board.spelling.is_unseparated;
        if may_be_other && board.tiles(None).is_err() {
            board.fault = diagnose::other_content(text).or(board.fault);
        }
        board
    }

    fn take_cells(&mut self, board: RawBoard, line: u64, depth: u8) {
        let has_empty_line = mem::take(&mut self.heading.is_after_empty_line);
        let next = Located { board, line, depth, has_empty_line };
        if let (Some(Pending::Grid(grid)), Some(label)) = (&self.pending, &self.undecided_label)
            && self.is_next_labelled_row(grid, label, &next)
        {
            self.undecided_label = None;
        }
        self.end_grid_at_label();
        if let Some(number) = self.take_pending_number() {
            self.settle_number(number, &next.board);
        }
        if let Some(mut grid) = self.take_pending_grid() {
            if self.is_next_row(&grid, &next) {
                grid.board.append(&next.board);
                grid.has_empty_line |= next.has_empty_line;
                if self.known_height(&grid) == Some(grid.board.height) {
                    self.report_grid(grid);
                } else {
                    self.pending = Some(Pending::Grid(grid));
                }
                return;
            }
            self.report_interrupted_grid(grid);
        }
        if self.may_be_size_or_count(&next) {
            self.pending = Some(Pending::Number(next));
        } else {
            self.begin_board(next);
        }
    }

    fn take_label(&mut self, text: &str, line: u64) {
        if matches!(self.pending, Some(Pending::Grid(_))) && Role::of(text) != Role::Goal {
            self.undecided_label.insert(Heading::default()).add_label(text, line);
            return;
        }
        self.end_pending_above_words();
        self.heading.add_label(text, line);
    }

    /// Takes the undecided label, if there is one, for that of the next board.
    fn end_grid_at_label(&mut self) {
        if let Some(label) = self.undecided_label.take() {
            self.end_pending();
            self.heading = label;
        }
    }

    fn take_prose(&mut self, text: &str, line: u64) {
        self.end_pending_above_words();
        if self.boards == 0 {
            if self.titles == MAX_TITLES {
                return self.report_fault(line, Cause::TooManyTitles);
            }
            self.titles += 1;
            self.events.push(Event::Title { line });
        } else if self.is_in_lines(0) {
            return self.report_no_board(line);
        }
        self.heading.add_prose(text, line);
    }

    fn take_pending_number(&mut self) -> Option<Located> {
        match self.pending.take_if(|pending| matches!(pending, Pending::Number(_))) {
            Some(Pending::Number(number)) => Some(number),
            _ => None,
        }
    }

    fn take_pending_grid(&mut self) -> Option<Located> {
        match self.pending.take_if(|pending| matches!(pending, Pending::Grid(_))) {
            Some(Pending::Grid(grid)) => Some(grid),
            _ => None,
        }
    }

    /// Acts on a doubtful number, now that the next cells are known.
    fn settle_number(&mut self, number: Located, next: &RawBoard) {
        let line = number.line;
        match self.meaning_of(&number.board, next) {
            Meaning::Size(sides) => self.heading.sides = Some(sides),
            Meaning::Count(boards) => self.stated_count = Some(StatedCount { boards, line }),
            Meaning::Cells => self.begin_board(number),
            Meaning::Ambiguous => self.report_fault(line, Cause::NumberOrRow),
        }
    }

    /// Reports cells as a board, or keeps them as the top row of a grid.
    fn begin_board(&mut self, cells: Located) {
        let is_one_of_lines = self.is_in_lines(cells.depth) && self.heading.sides.is_none();
        if is_one_of_lines || self.stands_alone(&cells.board) {
            self.report_board(&cells, Some(Form::Lines));
        } else {
            self.pending = Some(Pending::Grid(Located { has_empty_line: false, ..cells }));
        }
    }

    fn end_list(&mut self, depth: u8) {
        if matches!(&self.pending, Some(Pending::Grid(grid)) if grid.depth == depth)
            && let Some(grid) = self.take_pending_grid()
        {
            let is_whole_list = self.forms[usize::from(depth)].is_none();
            if is_whole_list {
                self.report_grid(grid);
            } else {
                self.report_interrupted_grid(grid);
            }
        }
        self.forms[usize::from(depth)] = None;
    }

    /// Above a label or prose, a first number that is too short for a board can only be a count.
    fn end_pending_above_words(&mut self) {
        if let Some(Pending::Number(number)) = &self.pending
            && let Some(boards) = number.board.spelling.number
            && self.boards == 0
            && number.board.cells < 4
        {
            self.stated_count = Some(StatedCount { boards, line: number.line });
            self.pending = None;
        }
        self.end_pending();
    }

    fn end_pending(&mut self) {
        if let Some(number) = self.take_pending_number() {
            self.begin_board(number);
        }
        if let Some(grid) = self.take_pending_grid() {
            self.report_interrupted_grid(grid);
        }
    }

    /// Reports rows that were ended by what came next, and not by their list or their known height.
    fn report_interrupted_grid(&mut self, grid: Located) {
        let count = grid.board.height;
        if grid.depth > 0 && count > 1 && grid.board.tiles(self.size).is_err() {
            // Among whole boards, each item that is none keeps its place.
            self.boards += count as u64;
            let error = Cause::NoBoard.into();
            self.events.push(Event::BadItems { line: grid.line, count, error });
        } else {
            self.report_grid(grid);
        }
    }

    fn report_grid(&mut self, mut grid: Located) {
        let RawBoard { height, cells, .. } = grid.board;
        let tiles = grid.board.tiles(self.size);
        if let Some(size @ Sides(rows, columns)) = self.heading.sides {
            if rows != height || tiles.is_ok_and(|tiles| tiles.count() != rows * columns) {
                grid.board.fault = Some(match Size::new(rows, columns) {
                    Ok(_) => Cause::CellCount { cells, size },
                    Err(error) => error.into(),
                });
            }
        } else if height == 1 && grid.depth == 0 && self.forms[0] == Some(Form::Grids) {
            grid.board.fault.get_or_insert(Cause::LoneRow { cells });
        }
        let is_sound = tiles.is_ok() && grid.board.fault.is_none();
        let form = if height == 1 { Form::Lines } else { Form::Grids };
        self.report_board(&grid, is_sound.then_some(form));
    }

    /// Reports a board under its heading. `form` is what it shows of the form of its text or list.
    fn report_board(&mut self, cells: &Located, form: Option<Form>) {
        let settled_form = &mut self.forms[usize::from(cells.depth)];
        *settled_form = settled_form.or(form);

        let heading = mem::take(&mut self.heading);
        let is_grid = form != Some(Form::Lines);
        // Words between two boards label a grid. Above a board on one line they are a bad line.
        if let Some(line) = heading.prose_line
            && !is_grid
            && self.boards > 0
            && heading.label_line.is_none()
        {
            self.report_no_board(line);
        }
        let tiles = heading.tiles(&cells.board, self.size, self.boards);
        let alike = match tiles {
            Ok(_) => None,
            Err(_) => cells.board.as_goal().tiles(self.size).ok().filter(Tiles::is_alike),
        };
        let tiles = tiles.map_err(Into::into);
        self.boards += 1;
        self.events.push(Event::Board {
            line: cells.line,
            role: heading.role(is_grid),
            tiles,
            alike,
        });
    }

    fn report_no_board(&mut self, line: u64) {
        let tiles = Err(Cause::NoBoard.into());
        self.boards += 1;
        self.events.push(Event::Board { line, role: Role::Plain, tiles, alike: None });
    }

    fn report_fault(&mut self, line: u64, cause: Cause) {
        self.events.push(Event::Fault { line, error: cause.into() });
    }
}
