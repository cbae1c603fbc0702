//! The methods that a course teaches, written with care but no tricks.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, HashMap, VecDeque},
};

use slidebase::{Board, Direction};

/// Breadth-first search with a queue, over ranked boards. Returns each rank's distance.
pub fn queue_search(goal: Board) -> Vec<u8> {
    let mut distances = vec![u8::MAX; (1..=goal.size().cells()).product()];
    distances[goal.rank() as usize] = 0;
    let mut queue = VecDeque::from([(goal, 0)]);
    while let Some((board, distance)) = queue.pop_front() {
        for next in neighbours(board) {
            let known = &mut distances[next.rank() as usize];
            if *known == u8::MAX {
                *known = distance + 1;
                queue.push_back((next, distance + 1));
            }
        }
    }
    distances
}

/// A* with Manhattan distance, to the standard goal.
pub fn a_star(start: Board) -> Option<u32> {
    let (mut boards, mut best) = (vec![start], HashMap::from([(start, 0)]));
    // Among equal estimates, the deepest comes first.
    let mut open = BinaryHeap::from([(Reverse(manhattan(start)), 0, 0)]);
    while let Some((Reverse(estimate), cost, at)) = open.pop() {
        if estimate == cost {
            return Some(cost);
        }
        for next in neighbours(boards[at]) {
            let known = best.entry(next).or_insert(u32::MAX);
            if cost + 1 < *known {
                *known = cost + 1;
                open.push((Reverse(cost + 1 + manhattan(next)), cost + 1, boards.len()));
                boards.push(next);
            }
        }
    }
    None
}

fn neighbours(board: Board) -> impl Iterator<Item = Board> {
    Direction::ALL.into_iter().filter_map(move |direction| board.slide(direction))
}

fn manhattan(board: Board) -> u32 {
    let width = board.size().columns() as u8;
    let steps = |(cell, tile): (u8, u8)| {
        (cell / width).abs_diff((tile - 1) / width) + (cell % width).abs_diff((tile - 1) % width)
    };
    (0..)
        .zip(board.tiles())
        .filter(|&(_, tile)| tile != 0)
        .map(|placed| u32::from(steps(placed)))
        .sum()
}
