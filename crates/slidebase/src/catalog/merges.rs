//! The classes that a table stores for a target. Their drawing is in the table's name.

use slidebase_core::{
    index::Shape,
    limits::MAX_CLASS_BOARDS,
    puzzle::{Classes, Target},
};

use crate::Direction;

/// Boards in a table that only guides a search, and in one that must be compact.
const MOST_FOR_A_BOUND: u64 = 320_000_000;
const MOST_COMPACT: u64 = 32_000_000;

/// Tomas Rokicki's classes for multi-tile moves on the 15-puzzle.
const ROKICKI: &str = "112233223344344x";

/// The target's own classes if they fit, and otherwise fewer.
pub fn stored(target: &Target, is_compact: bool) -> Classes {
    // Goals that are one board share the table of their shape.
    let mut classes = match target.is_one_board().then(|| Shape::of(&target.example)) {
        Some(shape) if shape.size.rows() == 4 && shape.blank == 15 => {
            Classes::parse(shape.size, ROKICKI).unwrap_or(target.classes)
        }
        Some(shape) => Target::reading(shape.goal()).classes,
        None => target.classes,
    };
    let most = match classes.boards() {
        _ if is_compact => MOST_COMPACT,
        ..=MAX_CLASS_BOARDS => MAX_CLASS_BOARDS,
        _ => MOST_FOR_A_BOUND,
    };
    while let Some((one, other)) = smallest_neighbours(&classes).filter(|_| classes.boards() > most)
    {
        classes = classes.merged(one, other);
    }
    classes
}

/// The two classes that touch and have the fewest cells between them, and of those the most compact.
fn smallest_neighbours(classes: &Classes) -> Option<(u8, u8)> {
    let (size, cells) = (classes.size(), classes.cells());
    let pairs = (0..size.cells()).flat_map(|cell| {
        let next = [Direction::Right, Direction::Down]
            .into_iter()
            .filter_map(move |it| size.neighbour(cell, it));
        next.map(move |next| (cells[cell], cells[next]))
    });
    let measures = |&(one, other): &(u8, u8)| {
        let members = (0..size.cells()).filter(|&cell| [one, other].contains(&cells[cell]));
        let span = |place: fn(usize, usize) -> usize| {
            let places = members.clone().map(|cell| place(cell, size.columns()));
            places.clone().max().unwrap_or(0) - places.min().unwrap_or(0)
        };
        (
            members.clone().count(),
            span(|cell, width| cell / width) + span(|cell, width| cell % width),
        )
    };
    pairs.filter(|&(one, other)| one != other && one.min(other) > 0).min_by_key(measures)
}
