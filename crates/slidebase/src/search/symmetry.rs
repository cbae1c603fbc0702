//! A board that is its own mirror image needs only half of each round.

use slidebase_core::{index::Symmetry, limits::MAX_SEARCHED_STEPS, search::Steps};

use super::job::{Job, Refuted};
use crate::{Direction, Grid};

/// The stretches of every round that cannot hold the first shortest path.
///
/// If a symmetry turns the problem into itself, it turns each path into another as long. So the first
/// path does not start with a step whose image is earlier in the alphabet.
pub fn mirrored_stretches(board: &Grid, goal: &Grid) -> Refuted {
    let mut stretches = Refuted::default();
    for symmetry in Symmetry::ALL.into_iter().skip(1) {
        if !is_unchanged_by(symmetry, board, goal) {
            continue;
        }
        for (at, step) in Direction::ALL.into_iter().enumerate() {
            if symmetry.direction(step) < step {
                let start = Steps::from_iter([step]);
                let end = Direction::ALL.get(at + 1).map(|&next| Steps::from_iter([next]));
                stretches.add(Job { length: MAX_SEARCHED_STEPS, start, end });
            }
        }
    }
    stretches
}

/// Whether the blank stays put, and each tile's image has the image of its home as its own home.
fn is_unchanged_by(symmetry: Symmetry, board: &Grid, goal: &Grid) -> bool {
    let size = board.size();
    let image = |cell| symmetry.cell(size, cell);
    if symmetry.size(size) != size || image(board.blank()) != board.blank() {
        return false;
    }
    let mut homes = vec![0; size.cells()];
    for (cell, &tile) in goal.tiles().iter().enumerate() {
        homes[usize::from(tile)] = cell;
    }
    let home_of = |cell: usize| homes[usize::from(board.tiles()[cell])];
    (0..size.cells()).all(|cell| home_of(image(cell)) == image(home_of(cell)))
}

#[cfg(test)]
#[test]
fn a_mirror_image_spares_just_the_later_of_each_two_first_steps() {
    let goal: Grid = "123456780".parse().unwrap();
    let spared = |board: &str| {
        let stretches = mirrored_stretches(&board.parse().unwrap(), &goal);
        let letters = |job: Job| (job.start.to_string(), job.end.map(|end| end.to_string()));
        stretches.jobs().map(letters).collect::<Vec<_>>()
    };
    // Exchanging rows and columns turns down into right, and left into up.
    assert_eq!(spared("523406781"), [("r".to_owned(), None)]);
    assert_eq!(spared("123406758"), []);
}
