//! A board on its way to the goal, which shrinks as its outer lines are done.

use alloc::vec::Vec;

use crate::{Direction, Grid, Size, index::Shape, limits::MAX_CELLS};

#[derive(Clone)]
pub(super) struct Walk {
    pub board: Grid,
    pub goal: Grid,
    pub steps: Vec<Direction>,
}

/// An outer row or column.
pub(super) struct Line {
    /// From one end to the other.
    pub cells: Vec<usize>,
    /// From it into the board.
    pub inwards: Direction,
    /// What is left without it.
    rest: Size,
}

impl Line {
    /// The one to do next: it leaves the board as square as may be, and is far from the goal's blank.
    /// A 2x2 has none.
    pub fn next(goal: &Grid) -> Option<Self> {
        let (rows, columns) = (goal.size().rows(), goal.size().columns());
        Some(if rows >= columns {
            let (row, inwards) = if 2 * (goal.blank() / columns) + 1 >= rows {
                (0, Direction::Down)
            } else {
                (rows - 1, Direction::Up)
            };
            Self {
                cells: (row * columns..).take(columns).collect(),
                inwards,
                rest: Size::new(rows - 1, columns).ok()?,
            }
        } else {
            let (column, inwards) = if 2 * (goal.blank() % columns) + 1 >= columns {
                (0, Direction::Right)
            } else {
                (columns - 1, Direction::Left)
            };
            Self {
                cells: (column..).step_by(columns).take(rows).collect(),
                inwards,
                rest: Size::new(rows, columns - 1).ok()?,
            }
        })
    }
}

impl Walk {
    pub fn new(board: &Grid, goal: &Grid) -> Self {
        Self { board: *board, goal: *goal, steps: Vec::new() }
    }

    pub fn play(&mut self, steps: impl IntoIterator<Item = Direction>) {
        for step in steps {
            self.board.step(step);
            if self.steps.pop_if(|last| *last == step.opposite()).is_none() {
                self.steps.push(step);
            }
        }
    }

    /// The cell of the tile that belongs in `home`.
    pub fn find(&self, home: usize) -> usize {
        self.board.tiles().iter().position(|&tile| tile == self.goal.tiles()[home]).unwrap_or(home)
    }

    pub fn is_done(&self, cell: usize) -> bool {
        self.board.tiles()[cell] == self.goal.tiles()[cell]
    }

    /// Cuts off a line that is done, and numbers the other tiles anew.
    pub fn crop(&mut self, line: &Line) {
        let kept: Vec<_> =
            (0..self.goal.size().cells()).filter(|cell| !line.cells.contains(cell)).collect();
        let blank = kept.partition_point(|&cell| cell < self.goal.blank());
        let (goal, mut names) = (Shape { size: line.rest, blank }.goal(), [0; MAX_CELLS]);
        kept.iter()
            .zip(goal.tiles())
            .for_each(|(&cell, &name)| names[usize::from(self.goal.tiles()[cell])] = name);
        let board =
            Grid::from_fn(line.rest, |cell| names[usize::from(self.board.tiles()[kept[cell]])]);
        (self.board, self.goal) = (board, goal);
    }
}

/// How far tiles are from where they belong.
pub(super) struct Homes {
    /// A row and a column, by cell and by tile.
    places: [[u8; 2]; MAX_CELLS],
    homes: [[u8; 2]; MAX_CELLS],
}

impl Homes {
    pub fn new(goal: &Grid) -> Self {
        let width = goal.size().columns();
        let (places, mut homes) = (
            core::array::from_fn(|cell| [(cell / width) as u8, (cell % width) as u8]),
            [[0; 2]; _],
        );
        goal.tiles().iter().zip(places).for_each(|(&tile, place)| homes[usize::from(tile)] = place);
        Self { places, homes }
    }

    #[inline(always)]
    pub fn place(&self, cell: u8) -> [u8; 2] {
        self.places[usize::from(cell)]
    }

    /// The rows and the columns. The blank has none.
    #[inline(always)]
    fn away(&self, tile: u8, cell: u8) -> [u16; 2] {
        [0, 1].map(|axis| {
            u16::from(self.homes[usize::from(tile)][axis].abs_diff(self.place(cell)[axis]))
                * u16::from(tile != 0)
        })
    }

    #[inline(always)]
    pub fn distance(&self, tile: u8, cell: u8) -> u16 {
        self.away(tile, cell).iter().sum()
    }

    #[inline(always)]
    pub fn squared(&self, tile: u8, cell: u8) -> u32 {
        self.away(tile, cell).iter().map(|&away| u32::from(away * away)).sum()
    }
}
