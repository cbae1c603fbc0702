//! The way that people solve a line, which is long but cannot fail: each tile in turn, and the last two
//! together in the six cells at the line's end.

use std::{collections::BTreeSet, iter::successors};

use super::remainder::{Line, Remainder};
use crate::Direction;

/// The last two tiles of a line are arranged in a room that reaches this far into the board.
const ROOM_DEPTH: usize = 3;

impl Remainder {
    /// Brings home the first tile of a line that is not there yet, or its last two. As a beam does, it starts at
    /// the end that is farther from the blank's home.
    pub(super) fn place_next(&mut self, line: &Line) {
        let mut line = line.clone();
        let to_blank_home =
            |cell: Option<&usize>| cell.map(|&cell| self.distance(cell, self.goal.blank()));
        if to_blank_home(line.cells.first()) < to_blank_home(line.cells.last()) {
            line.cells.reverse();
        }
        let done = line.cells.iter().take_while(|&&cell| self.is_done(cell)).count();
        if done < line.cells.len() - 2 {
            let home = line.cells[done];
            self.bring(home, &[home], &line.cells[..done]);
        } else {
            self.place_last_two(&line);
        }
    }

    fn place_last_two(&mut self, line: &Line) {
        let size = self.board.size();
        let (done, pair) = line.cells.split_at(line.cells.len() - 2);
        let mut room = Vec::new();
        for &home in pair {
            let inwards = successors(Some(home), |&cell| size.neighbour(cell, line.inwards));
            room.extend(inwards.take(ROOM_DEPTH));
        }

        let needed = [self.find(pair[0]), self.find(pair[1]), self.board.blank()];
        if !needed.iter().all(|cell| room.contains(cell)) {
            // The first tile waits in the corner, where it blocks neither the second nor the blank.
            let corner = pair[1];
            let mut fixed = done.to_vec();
            self.bring(pair[0], &[corner], &fixed);
            fixed.push(corner);
            self.bring(pair[1], &room, &fixed);
            fixed.push(self.find(pair[1]));
            self.send_blank(&room, &fixed);
        }
        self.arrange(pair, &room);
    }

    /// Solves a board of four cells.
    pub(super) fn solve_two_by_two(&mut self) {
        let room = [0, 1, 2, 3];
        let homes: Vec<_> = room.into_iter().filter(|&cell| cell != self.goal.blank()).collect();
        self.arrange(&homes, &room);
    }

    /// Moves the tile that belongs in `home` to the nearest of `targets`, around the `fixed` cells.
    fn bring(&mut self, home: usize, targets: &[usize], fixed: &[usize]) {
        let size = self.board.size();
        let to_targets = |remainder: &Self, cell: usize| {
            targets.iter().map(|&target| remainder.distance(cell, target)).min().unwrap_or(0)
        };
        let mut cell = self.find(home);
        for cells_left in (0..to_targets(self, cell)).rev() {
            let neighbours =
                Direction::ALL.into_iter().filter_map(|step| size.neighbour(cell, step));
            let nearer: Vec<_> =
                neighbours.filter(|&next| to_targets(self, next) == cells_left).collect();
            self.send_blank(&nearer, &[fixed, &[cell]].concat());

            let blank = self.board.blank();
            let onto_tile =
                Direction::ALL.into_iter().find(|&step| size.neighbour(blank, step) == Some(cell));
            self.play(onto_tile);
            cell = blank;
        }
    }

    /// Moves the blank to the nearest of `targets`, around the `fixed` cells.
    fn send_blank(&mut self, targets: &[usize], fixed: &[usize]) {
        let size = self.board.size();
        let after =
            |&blank: &usize, step| size.neighbour(blank, step).filter(|next| !fixed.contains(next));
        self.play(shortest_steps(self.board.blank(), after, |blank| targets.contains(blank)));
    }

    /// Brings home the tiles of a few cells, which are in `room` with the blank, without leaving it.
    fn arrange(&mut self, homes: &[usize], room: &[usize]) {
        #[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
        struct Placing {
            blank: usize,
            tiles: Vec<usize>,
        }

        let size = self.board.size();
        let tiles = homes.iter().map(|&home| self.find(home)).collect();
        let start = Placing { blank: self.board.blank(), tiles };
        let after = |placing: &Placing, step| {
            let blank = size.neighbour(placing.blank, step).filter(|cell| room.contains(cell))?;
            let moved = |&cell: &usize| if cell == blank { placing.blank } else { cell };
            Some(Placing { blank, tiles: placing.tiles.iter().map(moved).collect() })
        };
        self.play(shortest_steps(start, after, |placing| placing.tiles == homes));
    }
}

/// A breadth-first search. It gives no steps if it can reach no end.
fn shortest_steps<S: Clone + Ord>(
    start: S,
    after: impl Fn(&S, Direction) -> Option<S>,
    is_end: impl Fn(&S) -> bool,
) -> Vec<Direction> {
    let mut seen = BTreeSet::from([start.clone()]);
    let mut layer = vec![(start, Vec::new())];
    while !layer.is_empty() {
        let mut next_layer = Vec::new();
        for (state, steps) in layer {
            if is_end(&state) {
                return steps;
            }
            for step in Direction::ALL {
                let Some(next) = after(&state, step) else { continue };
                if seen.insert(next.clone()) {
                    next_layer.push((next, [steps.as_slice(), &[step]].concat()));
                }
            }
        }
        layer = next_layer;
    }
    Vec::new()
}
