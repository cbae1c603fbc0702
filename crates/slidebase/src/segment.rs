//! A path or a part of one, as a way from its own first board to its own last.

use std::iter;

use slidebase_core::{puzzle::raw, search::LinearConflict};

use crate::{Direction, Error, Grid, Metric, Move, Size, Solution};

/// The blank's directions in some moves, one for each cell that it crosses.
pub fn steps_of(moves: &[Move]) -> impl Iterator<Item = Direction> + Clone {
    moves.iter().flat_map(|slide| iter::repeat_n(slide.direction(), slide.tiles()))
}

/// The board that some moves lead to.
pub fn end_of(start: Grid, moves: &[Move]) -> Result<Grid, Error> {
    moves.iter().copied().try_fold(start, Grid::slide).ok_or_else(astray)
}

/// Moves as a solution, with a lower bound that needs no table, once they have been replayed to `end`.
pub fn replayed(
    start: &Grid,
    moves: &[Move],
    end: &Grid,
    metric: Metric,
) -> Result<Solution, Error> {
    if end_of(*start, moves)? != *end {
        return Err(astray());
    }
    Ok(raw::solution(steps_of(moves).collect(), metric, at_least(start, end, metric)))
}

/// The fewest moves that may lead from one board to another.
pub fn at_least(start: &Grid, end: &Grid, metric: Metric) -> usize {
    // The bound gives each tile one home, which is not true of identical tiles.
    if raw::has_identical_tiles(start) {
        return usize::from(start != end);
    }
    let bound = LinearConflict::new(end);
    bound.in_metric(start, bound.at_least(start), metric)
}

/// The board whose tiles are in order, with the blank in this cell. A beam needs tiles that all differ,
/// and moves do the same to any board that has its blank there.
pub fn numbered_board(size: Size, blank: usize) -> Result<Grid, Error> {
    let mut tiles: Vec<u8> = (1..=u8::MAX).take(size.cells() - 1).collect();
    tiles.insert(blank, 0);
    Ok(Grid::new(size, &tiles)?)
}

fn astray() -> Error {
    Error::unsupported("a path failed its replay, which is a bug in slidebase")
}
