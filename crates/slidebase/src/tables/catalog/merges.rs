//! Which classes a table stores for a goal with alike tiles.
//!
//! A class is a set of tiles that the table does not tell apart. If the goal's own classes make too many
//! boards, some are merged, and the table gives lower bounds that guide a search. The stored classes
//! are part of the table's file name, so a change here leaves stored tables unused.

use slidebase_core::{
    index::Shape,
    puzzle::{Classes, Puzzle},
};

use crate::Direction;

/// Tomas Rokicki's classes for multi-tile moves on the 15-puzzle.
const ROKICKI: &str = "112233223344344x";

/// The puzzle's classes, merged until they make at most this many boards or no more can be merged.
pub fn within(puzzle: &Puzzle, max_boards: u64) -> Classes {
    let mut classes = finest(puzzle);
    while classes.boards() > max_boards {
        let Some((one, other)) = best_pair_to_merge(&classes) else { break };
        classes = classes.merged(one, other);
    }
    classes
}

/// The classes that merging starts from.
pub fn finest(puzzle: &Puzzle) -> Classes {
    if !puzzle.is_one_board() {
        return puzzle.classes();
    }
    // Goals whose tiles all differ share one table for each shape.
    let shape = Shape::of(puzzle.example());
    let is_fifteen_puzzle = shape.size.rows() == 4 && shape.blank == 15;
    if is_fifteen_puzzle && let Some(classes) = Classes::parse(shape.size, ROKICKI) {
        return classes;
    }
    Puzzle::of_board(shape.goal(), puzzle.metric()).classes()
}

/// Of the classes that touch, the two that have the fewest cells between them. A tie goes to the pair
/// that lies closest together, and then to the first.
fn best_pair_to_merge(classes: &Classes) -> Option<(u8, u8)> {
    let columns = classes.size().columns();
    touching_pairs(classes).into_iter().min_by_key(|&(one, other)| {
        let is_member = |&cell: &usize| [one, other].contains(&classes.cells()[cell]);
        let members: Vec<_> = (0..classes.size().cells()).filter(is_member).collect();
        let height = spread(members.iter().map(|cell| cell / columns));
        let width = spread(members.iter().map(|cell| cell % columns));
        (members.len(), height + width)
    })
}

/// The pairs of classes that have neighbouring cells, row by row. The blank's 0 is no class.
fn touching_pairs(classes: &Classes) -> Vec<(u8, u8)> {
    let size = classes.size();
    let mut pairs = Vec::new();
    for cell in 0..size.cells() {
        for direction in [Direction::Right, Direction::Down] {
            let Some(next) = size.neighbour(cell, direction) else { continue };
            let one = classes.cells()[cell];
            let other = classes.cells()[next];
            if one != other && one != 0 && other != 0 {
                pairs.push((one, other));
            }
        }
    }
    pairs
}

/// The largest of some numbers, less the smallest.
fn spread(numbers: impl Iterator<Item = usize> + Clone) -> usize {
    let largest = numbers.clone().max().unwrap_or(0);
    let smallest = numbers.min().unwrap_or(0);
    largest - smallest
}
