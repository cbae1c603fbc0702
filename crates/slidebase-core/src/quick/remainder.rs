//! What is left of a board on its way to the goal. It shrinks as its outer lines are done.

use crate::{Direction, Grid, Metric, Size, limits::MAX_CELLS};

/// A board is near its goal if its tiles are at most this far from home on average. Those of a shuffled 8x8
/// board are over twice as far.
const NEAR_DISTANCE: usize = 2;

/// The part of a board and of its goal that is not done yet, and the steps so far.
#[derive(Clone)]
pub(super) struct Remainder {
    pub board: Grid,
    pub goal: Grid,
    pub steps: Vec<Direction>,
    metric: Metric,
}

/// An outer row or column.
#[derive(Clone)]
pub(super) struct Line {
    /// From one end to the other.
    pub cells: Vec<usize>,
    /// The direction from it into the board.
    pub inwards: Direction,
    /// What is left without it.
    rest: Size,
}

impl Line {
    /// The one to do next: it leaves the board as square as may be, and is far from the goal's blank.
    /// A 2x2 has none.
    pub fn next(goal: &Grid) -> Option<Self> {
        let size = goal.size();
        let inwards = if size.rows() >= size.columns() {
            let is_top = goal.blank() / size.columns() >= size.rows() / 2;
            if is_top { Direction::Down } else { Direction::Up }
        } else {
            let is_left = goal.blank() % size.columns() >= size.columns() / 2;
            if is_left { Direction::Right } else { Direction::Left }
        };
        Self::outer(size, inwards)
    }

    /// The one from which this direction leads into the board, unless too little would be left.
    pub fn outer(size: Size, inwards: Direction) -> Option<Self> {
        let rows = size.rows();
        let columns = size.columns();
        let row = |row: usize| (0..columns).map(|column| row * columns + column).collect();
        let column = |column: usize| (0..rows).map(|row| row * columns + column).collect();
        let (cells, rest) = match inwards {
            Direction::Down => (row(0), Size::new(rows - 1, columns)),
            Direction::Up => (row(rows - 1), Size::new(rows - 1, columns)),
            Direction::Right => (column(0), Size::new(rows, columns - 1)),
            Direction::Left => (column(columns - 1), Size::new(rows, columns - 1)),
        };
        Some(Self { cells, inwards, rest: rest.ok()? })
    }
}

impl Remainder {
    pub fn new(board: &Grid, goal: &Grid, metric: Metric) -> Self {
        Self { board: *board, goal: *goal, steps: Vec::new(), metric }
    }

    /// Makes legal steps. One that undoes the step before it cancels that step.
    pub fn play(&mut self, steps: impl IntoIterator<Item = Direction>) {
        for step in steps {
            self.board.step(step);
            if self.steps.last() == Some(&step.opposite()) {
                self.steps.pop();
            } else {
                self.steps.push(step);
            }
        }
    }

    /// The moves that it has made.
    pub fn moves(&self) -> usize {
        count_moves(&self.steps, self.metric)
    }

    /// The cell of the tile that belongs in `home`.
    pub fn find(&self, home: usize) -> usize {
        let wanted = self.goal.tiles()[home];
        self.board.tiles().iter().position(|&tile| tile == wanted).unwrap_or(home)
    }

    /// The rows and columns between two cells.
    pub fn distance(&self, from: usize, to: usize) -> usize {
        self.goal.size().distance(from, to)
    }

    pub fn is_near_goal(&self) -> bool {
        let cells = self.goal.size().cells();
        let total: usize = (0..cells).map(|home| self.distance(self.find(home), home)).sum();
        total <= NEAR_DISTANCE * cells
    }

    pub fn is_solved(&self) -> bool {
        self.board == self.goal
    }

    pub fn is_done(&self, cell: usize) -> bool {
        self.board.tiles()[cell] == self.goal.tiles()[cell]
    }

    pub fn is_line_done(&self, line: &Line) -> bool {
        line.cells.iter().all(|&cell| self.is_done(cell))
    }

    /// Cuts off a line that is done, and numbers the other tiles anew.
    pub fn crop(&mut self, line: &Line) {
        let cells = 0..self.goal.size().cells();
        let kept: Vec<_> = cells.filter(|cell| !line.cells.contains(cell)).collect();
        let tiles = kept.iter().map(|&cell| self.goal.tiles()[cell]).filter(|&tile| tile != 0);
        let mut new_names = [0; MAX_CELLS];
        for (name, tile) in (1..=u8::MAX).zip(tiles) {
            new_names[usize::from(tile)] = name;
        }
        let cropped = |grid: &Grid| {
            Grid::from_fn(line.rest, |cell| new_names[usize::from(grid.tiles()[kept[cell]])])
        };
        self.board = cropped(&self.board);
        self.goal = cropped(&self.goal);
    }

    /// Cuts off lines until the next is not done.
    pub fn crop_done_lines(&mut self) {
        while let Some(line) = Line::next(&self.goal)
            && self.is_line_done(&line)
        {
            self.crop(&line);
        }
    }
}

/// The moves that these steps make in a metric.
pub fn count_moves(steps: &[Direction], metric: Metric) -> usize {
    match metric {
        Metric::Stm => steps.len(),
        Metric::Mtm => steps.chunk_by(|step, next| step == next).count(),
    }
}
