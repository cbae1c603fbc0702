//! The way that people solve a line, which is long but cannot fail: each tile in turn, and the last two
//! together in the six cells at the line's end.

use alloc::{collections::BTreeSet, vec, vec::Vec};

use super::walk::{Line, Walk};
use crate::{Direction, limits::MAX_CELLS};

impl Walk {
    /// Brings home the first tile of a line that is not there yet, or its last two.
    pub(super) fn place_next(&mut self, line: &Line) {
        let (done, last) = (
            line.cells.iter().take_while(|&&cell| self.is_done(cell)).count(),
            line.cells.len() - 2,
        );
        let mut fixed = line.cells[..done.min(last)].to_vec();
        if done < last {
            return self.bring(line.cells[done], &line.cells[done..=done], &fixed);
        }
        let (size, pair) = (self.board.size(), &line.cells[last..]);
        let inwards = |&cell: &usize| {
            core::iter::successors(Some(cell), move |&cell| size.neighbour(cell, line.inwards))
                .take(3)
        };
        let room: Vec<_> = pair.iter().flat_map(inwards).collect();
        // In the corner, the first tile is in no way that the second or the blank must take.
        if ![self.find(pair[0]), self.find(pair[1]), self.board.blank()]
            .iter()
            .all(|cell| room.contains(cell))
        {
            self.bring(pair[0], &pair[1..], &fixed);
            fixed.push(pair[1]);
            self.bring(pair[1], &room, &fixed);
            fixed.push(self.find(pair[1]));
            self.send_blank(|cell| room.contains(&cell), &fixed);
        }
        self.arrange(pair, &room);
    }

    /// Moves the tile that belongs in `home` to the nearest of `targets`, around the `fixed` cells.
    fn bring(&mut self, home: usize, targets: &[usize], fixed: &[usize]) {
        let (size, width) = (self.board.size(), self.board.size().columns());
        let apart =
            |a: usize, b: usize| (a / width).abs_diff(b / width) + (a % width).abs_diff(b % width);
        let away =
            |cell: usize| targets.iter().map(|&target| apart(cell, target)).min().unwrap_or(0);
        let (mut cell, mut fixed) = (self.find(home), fixed.to_vec());
        for left in (0..away(cell)).rev() {
            fixed.push(cell);
            self.send_blank(|next| apart(next, cell) == 1 && away(next) == left, &fixed);
            fixed.pop();
            let blank = self.board.blank();
            self.play(
                Direction::ALL.into_iter().find(|&it| size.neighbour(blank, it) == Some(cell)),
            );
            cell = blank;
        }
    }

    fn send_blank(&mut self, is_target: impl Fn(usize) -> bool, fixed: &[usize]) {
        let (size, mut is_seen) = (self.board.size(), [false; MAX_CELLS]);
        fixed.iter().for_each(|&cell| is_seen[cell] = true);
        let step = |cell, direction| {
            size.neighbour(cell, direction)
                .filter(|&next| !core::mem::replace(&mut is_seen[next], true))
        };
        self.play(shortest(self.board.blank(), step, is_target));
    }

    /// Brings home the tiles of up to three cells, which are in `room` with the blank, without leaving it.
    pub(super) fn arrange(&mut self, homes: &[usize], room: &[usize]) {
        let (size, mut seen) = (self.board.size(), BTreeSet::new());
        let start =
            (self.board.blank(), [0, 1, 2].map(|at| homes.get(at).map(|&home| self.find(home))));
        let step = |(blank, cells): (usize, [Option<usize>; 3]), direction| {
            let from = size.neighbour(blank, direction).filter(|from| room.contains(from))?;
            Some((from, cells.map(|cell| if cell == Some(from) { Some(blank) } else { cell })))
                .filter(|&next| seen.insert(next))
        };
        self.play(shortest(start, step, |(_, cells)| cells.iter().flatten().eq(homes)));
    }
}

/// A breadth-first search, whose `step` gives only what it has not given before.
fn shortest<S: Copy>(
    start: S,
    mut step: impl FnMut(S, Direction) -> Option<S>,
    is_end: impl Fn(S) -> bool,
) -> Vec<Direction> {
    let (mut found, mut at) = (vec![(start, 0, Direction::Down)], 0);
    while let Some(&(state, ..)) = found.get(at).filter(|it| !is_end(it.0)) {
        found.extend(Direction::ALL.into_iter().filter_map(|it| Some((step(state, it)?, at, it))));
        at += 1;
    }
    let mut steps = Vec::new();
    while let Some(&(_, parent, direction)) = found.get(at).filter(|_| at > 0) {
        steps.push(direction);
        at = parent;
    }
    steps.reverse();
    steps
}
