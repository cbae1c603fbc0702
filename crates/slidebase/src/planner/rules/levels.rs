//! How a board is found that is some moves from the goal: exactly where that is cheap, and otherwise roughly.

use slidebase_core::{limits::MAX_COMPLETE_CELLS, puzzle::Puzzle};

use crate::{Effort, Metric, Wanted};

/// Up to this many moves for each cell, the least effort usually proves a board, with no table.
const NEAR_MOVES_A_CELL: usize = 2;
/// Beyond this many moves for each cell, quick bounds hardly ever meet.
const PROVED_MOVES_A_CELL: usize = 3;

/// The requests to try first, from the quickest, and the one whose refusal is final.
pub fn ways_to_a_level(puzzle: &Puzzle, moves: u32) -> (Vec<Wanted>, Wanted) {
    let between_bounds = |effort| Wanted::Level(moves..=moves, effort);
    let cells = puzzle.size().cells();
    if cells <= MAX_COMPLETE_CELLS {
        return (Vec::new(), between_bounds(Effort::default()));
    }
    let is_within = |moves_a_cell| moves as usize <= moves_a_cell * cells;
    let is_near = is_within(NEAR_MOVES_A_CELL);
    let slower_way = match (puzzle.metric(), puzzle.size().fits_board()) {
        (Metric::Stm, true) => Some(Wanted::Distance(moves..=moves)),
        (Metric::Stm, false) if is_within(PROVED_MOVES_A_CELL) => {
            Some(between_bounds(Effort::default()))
        }
        (_, true) if is_near => Some(between_bounds(Effort::default())),
        _ => None,
    };
    let quickest_way = is_near.then(|| between_bounds(Effort::LEAST));
    let exact_ways = quickest_way.into_iter().chain(slower_way).collect();
    (exact_ways, Wanted::About(moves, Effort::default()))
}

#[cfg(test)]
#[test]
fn a_level_is_tried_exactly_only_where_a_proof_is_likely() {
    use crate::Goal;

    let name = |way: Wanted| match way {
        Wanted::Level(_, effort) => format!("level {effort}"),
        Wanted::Distance(_) => "distance".to_owned(),
        _ => "about".to_owned(),
    };
    for (size, metric, moves, expected) in [
        ("3x4", Metric::Mtm, 30, "level 4"),
        ("4x4", Metric::Stm, 32, "level 1, distance, about"),
        ("4x4", Metric::Stm, 33, "distance, about"),
        ("4x4", Metric::Mtm, 32, "level 1, level 4, about"),
        ("4x4", Metric::Mtm, 33, "about"),
        ("5x5", Metric::Mtm, 50, "level 1, about"),
        ("5x5", Metric::Stm, 75, "level 4, about"),
        ("5x5", Metric::Stm, 76, "about"),
    ] {
        let goal = Goal::STANDARD.grid(size.parse().unwrap()).unwrap();
        let (first_ways, last_way) = ways_to_a_level(&Puzzle::of_board(goal, metric), moves);
        let ways: Vec<_> = first_ways.into_iter().chain([last_way]).map(name).collect();
        assert_eq!(ways.join(", "), expected, "{size} {metric} {moves}");
    }
}
