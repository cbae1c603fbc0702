//! Cuts a goal with alike tiles into subgoals, each of which asks for some more of its classes.
//!
//! A beam that is asked for very many tiles at once leaves a few of them stranded among the rest. So the
//! classes are taken from the edges of the board inwards, and the blank keeps room to work in.

use core::{cmp::Reverse, ops::Range};

use crate::{Grid, limits::MAX_CELLS, puzzle::Puzzle};

/// If no more cells than this lack their tile, one subgoal does them all.
const MOST_CELLS_AT_ONCE: usize = 24;
/// Otherwise a subgoal takes lines until it has this many such cells, since tiles that travel together share
/// the blank's steps.
const LEAST_CELLS_A_SUBGOAL: usize = 12;

/// The class, if any, that has at least twice the cells of every other, such as the `?` tiles or a picture's
/// sky. Its tiles are home once the others are, and need no care of their own.
pub(super) fn filler(goal: &Puzzle) -> Option<u8> {
    let mut counts = [0_u16; MAX_CELLS];
    for cell in 0..goal.size().cells() {
        counts[usize::from(goal.class_at(cell))] += 1;
    }
    let largest = (0..=u8::MAX).max_by_key(|&class| counts[usize::from(class)])?;
    let most = core::mem::take(&mut counts[usize::from(largest)]);
    counts.iter().all(|&count| 2 * count <= most).then_some(largest)
}

/// The subgoals of a goal.
pub(super) struct Subgoals<'a> {
    goal: &'a Puzzle,
    filler: Option<u8>,
    /// By class: whether a subgoal has asked for it.
    is_wanted: [bool; MAX_CELLS],
    /// What is left of the board, once the lines that have been asked for are cut off.
    rest: Rectangle,
}

impl<'a> Subgoals<'a> {
    pub fn new(goal: &'a Puzzle) -> Self {
        let rest = Rectangle { rows: 0..goal.size().rows(), columns: 0..goal.size().columns() };
        Self { goal, filler: filler(goal), is_wanted: [false; MAX_CELLS], rest }
    }

    /// The next goal for a board that has met the one before. The last is the whole goal.
    pub fn next(&mut self, board: &Grid) -> Puzzle {
        let goal = self.goal;
        let cells = 0..goal.size().cells();
        let unmet: Vec<_> =
            cells.filter(|&cell| self.is_named(cell) && !goal.is_met_at(board, cell)).collect();
        if unmet.len() <= MOST_CELLS_AT_ONCE {
            return *goal;
        }
        let mut wanted_cells = 0;
        while wanted_cells < LEAST_CELLS_A_SUBGOAL {
            let Some(cut) = self.best_cut() else { return *goal };
            for cell in self.cells_of(&cut.line) {
                self.is_wanted[usize::from(goal.class_at(cell))] = self.is_named(cell);
            }
            self.rest = cut.rest;
            wanted_cells = unmet.iter().filter(|&&cell| self.is_wanted_at(cell)).count();
        }
        // All the other tiles are alike for now, and the blank may end among them.
        let key_of =
            |cell| if self.is_wanted_at(cell) { goal.class_at(cell) } else { goal.class_of(0) };
        Puzzle::with_keys(*goal.example(), goal.metric(), key_of)
    }

    /// Whether a cell asks for more than the filler.
    fn is_named(&self, cell: usize) -> bool {
        Some(self.goal.class_at(cell)) != self.filler
    }

    fn is_wanted_at(&self, cell: usize) -> bool {
        self.is_wanted[usize::from(self.goal.class_at(cell))]
    }

    /// The outer line with the fewest cells of filler, and of those the shortest. The blank's home stays.
    fn best_cut(&self) -> Option<Cut> {
        let blank = self.goal.example().blank();
        let cuts = self.rest.cuts().into_iter();
        cuts.filter(|cut| !self.cells_of(&cut.line).contains(&blank)).max_by_key(|cut| {
            let cells = self.cells_of(&cut.line);
            let named = cells.iter().filter(|&&cell| self.is_named(cell)).count();
            (100 * named / cells.len(), Reverse(cells.len()))
        })
    }

    fn cells_of(&self, rectangle: &Rectangle) -> Vec<usize> {
        let mut cells = Vec::new();
        for row in rectangle.rows.clone() {
            let first = row * self.goal.size().columns();
            cells.extend(rectangle.columns.clone().map(|column| first + column));
        }
        cells
    }
}

struct Rectangle {
    rows: Range<usize>,
    columns: Range<usize>,
}

/// An outer row or column of a rectangle, and what is left without it.
struct Cut {
    line: Rectangle,
    rest: Rectangle,
}

impl Rectangle {
    /// Those that leave at least two rows and two columns.
    fn cuts(&self) -> Vec<Cut> {
        let mut cuts = Vec::new();
        let of_rows = |rows| Self { rows, columns: self.columns.clone() };
        for [line, rest] in ends_and_rests(&self.rows) {
            cuts.push(Cut { line: of_rows(line), rest: of_rows(rest) });
        }
        let of_columns = |columns| Self { rows: self.rows.clone(), columns };
        for [line, rest] in ends_and_rests(&self.columns) {
            cuts.push(Cut { line: of_columns(line), rest: of_columns(rest) });
        }
        cuts
    }
}

/// Each end of a range of three or more numbers, with the others.
fn ends_and_rests(range: &Range<usize>) -> impl Iterator<Item = [Range<usize>; 2]> {
    let Range { start, end } = *range;
    let splits = [[start..start + 1, start + 1..end], [end - 1..end, start..end - 1]];
    splits.into_iter().filter(|[_, rest]| rest.len() >= 2)
}
