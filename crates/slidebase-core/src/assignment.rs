//! Gives each of a class's tiles a home of its own, as cheaply as can be.

use alloc::{vec, vec::Vec};

use crate::{Grid, puzzle::Puzzle};

/// For each cell of a board, the home of what is in it. The sum of `cost(cell, home)` is least, among the
/// choices that leave a tile where it is if that is one of its homes. The blank costs nothing anywhere.
///
/// If the cost is a distance, no other choice is cheaper either: a tile that gave up its home to another
/// would only finish that one's journey.
pub(crate) fn assign_homes(
    board: &Grid,
    goal: &Puzzle,
    cost: impl Fn(usize, usize) -> usize,
) -> Vec<usize> {
    let mut homes: Vec<_> = (0..board.size().cells()).collect();
    let mut astray = homes.clone();
    astray.retain(|&cell| cell == board.blank() || !goal.is_met_at(board, cell));
    let mut vacant = astray.clone();

    // Each class has as many vacant homes as tiles astray, so the two lists fall into the same runs.
    let class_in = |cell: usize| goal.class_of(board.tiles()[cell]);
    astray.sort_by_key(|&cell| class_in(cell));
    vacant.sort_by_key(|&cell| goal.class_at(cell));
    let cells_by_class = astray.chunk_by(|&cell, &next| class_in(cell) == class_in(next));
    let homes_by_class = vacant.chunk_by(|&cell, &next| goal.class_at(cell) == goal.class_at(next));
    for (cells, vacant) in cells_by_class.zip(homes_by_class) {
        let mut costs = Vec::with_capacity(cells.len() * vacant.len());
        for &cell in cells {
            for &home in vacant {
                costs.push(if cell == board.blank() { 0 } else { cost(cell, home) as i32 });
            }
        }
        for (&home, row) in vacant.iter().zip(cheapest_assignment(&costs, cells.len())) {
            homes[cells[row]] = home;
        }
    }
    homes
}

/// For each column of a square matrix, a row of its own, such that the sum of their costs is least.
fn cheapest_assignment(costs: &[i32], side: usize) -> impl Iterator<Item = usize> {
    let mut matching = Matching {
        costs,
        row_of: vec![None; side],
        row_potentials: vec![0; side],
        column_potentials: vec![0; side],
    };
    for row in 0..side {
        matching.add(row);
    }
    matching.row_of.into_iter().flatten()
}

/// The state of the Hungarian method, which matches one row after another.
///
/// An entry's *slack* is its cost less the potentials of its row and its column. No slack is negative, and
/// that of a matched pair is 0, which proves the matching cheapest.
struct Matching<'a> {
    costs: &'a [i32],
    row_of: Vec<Option<usize>>,
    row_potentials: Vec<i32>,
    column_potentials: Vec<i32>,
}

/// The cheapest known way to free a column for the new row.
#[derive(Clone, Copy)]
struct Reach {
    slack: i32,
    /// The column whose row would move to this one, unless the new row itself would.
    after: Option<usize>,
    is_settled: bool,
}

impl Matching<'_> {
    /// Matches another row. Dijkstra's search finds the cheapest chain of rows that make way for it.
    fn add(&mut self, new_row: usize) {
        let side = self.row_of.len();
        let mut reaches = vec![Reach { slack: i32::MAX, after: None, is_settled: false }; side];
        let mut nearest = self.settle_nearest(&mut reaches, new_row, None);
        while let Some(row) = self.row_of[nearest] {
            nearest = self.settle_nearest(&mut reaches, row, Some(nearest));
        }

        let total = reaches[nearest].slack;
        self.row_potentials[new_row] += total;
        for (column, reach) in reaches.iter().enumerate().filter(|(_, reach)| reach.is_settled) {
            if let Some(row) = self.row_of[column] {
                self.row_potentials[row] += total - reach.slack;
                self.column_potentials[column] -= total - reach.slack;
            }
        }

        let mut free = nearest;
        while let Some(earlier) = reaches[free].after {
            self.row_of[free] = self.row_of[earlier];
            free = earlier;
        }
        self.row_of[free] = Some(new_row);
    }

    /// Tries moving a row from its column to each other one. Then it settles the nearest, and returns that.
    fn settle_nearest(&self, reaches: &mut [Reach], row: usize, from: Option<usize>) -> usize {
        let so_far = from.map_or(0, |column| reaches[column].slack);
        let costs = &self.costs[row * reaches.len()..];
        let mut nearest = 0;
        let mut least_slack = i32::MAX;
        for (column, reach) in reaches.iter_mut().enumerate().filter(|(_, reach)| !reach.is_settled)
        {
            let potentials = self.row_potentials[row] + self.column_potentials[column];
            let slack = so_far + costs[column] - potentials;
            if slack < reach.slack {
                reach.slack = slack;
                reach.after = from;
            }
            if reach.slack < least_slack {
                least_slack = reach.slack;
                nearest = column;
            }
        }
        reaches[nearest].is_settled = true;
        nearest
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The least sum over the rows from `row` on, found by trying every free column for each.
    fn by_trying_all(costs: &[i32], row: usize, is_taken: &mut [bool]) -> i32 {
        let side = is_taken.len();
        let mut least = if row == side { 0 } else { i32::MAX };
        for column in 0..side {
            if !is_taken[column] {
                is_taken[column] = true;
                least =
                    least.min(costs[row * side + column] + by_trying_all(costs, row + 1, is_taken));
                is_taken[column] = false;
            }
        }
        least
    }

    #[test]
    fn no_assignment_is_cheaper() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let side = random.usize(1..=6);
            let costs: Vec<_> = (0..side * side).map(|_| random.i32(0..12)).collect();
            let mut rows: Vec<_> = cheapest_assignment(&costs, side).collect();
            let sum: i32 = (0..side).map(|column| costs[rows[column] * side + column]).sum();
            assert_eq!(sum, by_trying_all(&costs, 0, &mut vec![false; side]), "{costs:?}");
            rows.sort_unstable();
            assert!(rows.into_iter().eq(0..side));
        }
    }
}
