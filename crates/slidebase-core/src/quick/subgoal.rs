//! One beam's piece of work, turned so that the weights need to know only one way of holding it.

use crate::{Direction, Grid, Size};

/// Which tiles a subgoal brings home.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Aim {
    WholeBoard,
    /// The top row, once the board is turned.
    Line,
}

/// A board and its goal, as a beam sees them.
pub struct Subgoal {
    pub(super) aim: Aim,
    pub(super) size: Size,
    /// For each cell, the home of what is in it.
    pub(super) homes: Vec<usize>,
    pub(super) blank: usize,
    orientation: Orientation,
}

impl Subgoal {
    /// The subgoal that solves a board. It is no wider than tall, and the blank's home is towards the bottom right.
    pub fn whole_board(board: &Grid, goal: &Grid) -> Self {
        let is_wide = goal.size().columns() > goal.size().rows();
        Self::new(Aim::WholeBoard, board, goal, Orientation::new(goal, is_wide))
    }

    /// The subgoal that brings home the outer line from which `inwards` leads into the board.
    pub fn line(board: &Grid, goal: &Grid, inwards: Direction) -> Self {
        let is_column = matches!(inwards, Direction::Left | Direction::Right);
        let flips_rows = matches!(inwards, Direction::Left | Direction::Up);
        Self::new(
            Aim::Line,
            board,
            goal,
            Orientation { flips_rows, ..Orientation::new(goal, is_column) },
        )
    }

    fn new(aim: Aim, board: &Grid, goal: &Grid, orientation: Orientation) -> Self {
        let size = goal.size();
        let mut home_of_tile = vec![0; size.cells()];
        for (cell, &tile) in goal.tiles().iter().enumerate() {
            home_of_tile[usize::from(tile)] = orientation.cell(size, cell);
        }
        let mut homes = vec![0; size.cells()];
        for (cell, &tile) in board.tiles().iter().enumerate() {
            homes[orientation.cell(size, cell)] = home_of_tile[usize::from(tile)];
        }
        Self {
            aim,
            size: orientation.size(size),
            homes,
            blank: orientation.cell(size, board.blank()),
            orientation,
        }
    }

    /// The row and the column of the blank's home.
    pub(super) fn blank_home(&self) -> [u8; 2] {
        let home = self.homes[self.blank];
        [(home / self.size.columns()) as u8, (home % self.size.columns()) as u8]
    }

    /// The rows and columns between each tile and its home, all told.
    pub(super) fn distance(&self) -> u16 {
        let of_tile = |cell: usize| self.size.distance(cell, self.homes[cell]) as u16;
        (0..self.size.cells()).filter(|&cell| cell != self.blank).map(of_tile).sum()
    }

    /// What a step of this subgoal is on the board that it was made from.
    pub(super) fn step_on_board(&self, step: Direction) -> Direction {
        self.orientation.undo(step)
    }
}

/// A symmetry of a rectangle. It transposes first, and then flips.
#[derive(Clone, Copy)]
struct Orientation {
    transposes: bool,
    flips_rows: bool,
    flips_columns: bool,
}

impl Orientation {
    /// The one that brings the goal's blank towards the bottom right.
    fn new(goal: &Grid, transposes: bool) -> Self {
        let unflipped = Self { transposes, flips_rows: false, flips_columns: false };
        let size = unflipped.size(goal.size());
        let blank = unflipped.cell(goal.size(), goal.blank());
        Self {
            transposes,
            flips_rows: blank / size.columns() < size.rows() / 2,
            flips_columns: blank % size.columns() < size.columns() / 2,
        }
    }

    fn size(self, size: Size) -> Size {
        if self.transposes { size.transposed() } else { size }
    }

    /// Where a cell of a board of this size goes.
    fn cell(self, size: Size, cell: usize) -> usize {
        let mut row = cell / size.columns();
        let mut column = cell % size.columns();
        if self.transposes {
            core::mem::swap(&mut row, &mut column);
        }
        let turned = self.size(size);
        if self.flips_rows {
            row = turned.rows() - 1 - row;
        }
        if self.flips_columns {
            column = turned.columns() - 1 - column;
        }
        row * turned.columns() + column
    }

    /// The direction that this turns into `turned`.
    fn undo(self, turned: Direction) -> Direction {
        let is_flipped = match turned {
            Direction::Down | Direction::Up => self.flips_rows,
            Direction::Left | Direction::Right => self.flips_columns,
        };
        let unflipped = if is_flipped { turned.opposite() } else { turned };
        if !self.transposes {
            return unflipped;
        }
        match unflipped {
            Direction::Down => Direction::Right,
            Direction::Right => Direction::Down,
            Direction::Up => Direction::Left,
            Direction::Left => Direction::Up,
        }
    }
}
