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

/// A board that A* has yet to expand. The greatest comes first: the least estimate, and then the deepest.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct OpenNode {
    estimate: Reverse<u32>,
    cost: u32,
    board_index: usize,
}

/// A* with Manhattan distance, to the standard goal.
pub fn a_star(start: Board) -> Option<u32> {
    let mut boards = vec![start];
    let mut least_costs = HashMap::from([(start, 0)]);
    let mut open = BinaryHeap::new();
    open.push(OpenNode { estimate: Reverse(manhattan(start)), cost: 0, board_index: 0 });
    while let Some(node) = open.pop() {
        let is_goal = node.estimate == Reverse(node.cost);
        if is_goal {
            return Some(node.cost);
        }
        let cost = node.cost + 1;
        for next in neighbours(boards[node.board_index]) {
            let least_cost = least_costs.entry(next).or_insert(u32::MAX);
            if cost < *least_cost {
                *least_cost = cost;
                let estimate = Reverse(cost + manhattan(next));
                open.push(OpenNode { estimate, cost, board_index: boards.len() });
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
    let mut steps = 0;
    for (cell, tile) in (0_u8..).zip(board.tiles()) {
        if tile != 0 {
            let home = tile - 1;
            let rows = (cell / width).abs_diff(home / width);
            let columns = (cell % width).abs_diff(home % width);
            steps += u32::from(rows + columns);
        }
    }
    steps
}
