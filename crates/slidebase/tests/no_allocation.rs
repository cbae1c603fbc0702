//! Queries allocate nothing. This is a program of its own, since it replaces the allocator.

use std::alloc::System;

use slidebase::{Board, Goal, Options, Request, Wanted};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

fn main() {
    // A bundled table starts no threads, whose allocations would be counted too.
    let goal: Goal = "0 1 2/3 4 5/6 7 8".parse().unwrap();
    let tablebase = Request::new(Options::new().in_memory()).goal(goal).open().unwrap();
    let solver = tablebase.solver().unwrap();
    let shuffles = tablebase.shuffles(Wanted::Solvable, 1).unwrap().take(100);
    let boards: Vec<Board> = shuffles.map(|board| board.unwrap().try_into().unwrap()).collect();
    let region = Region::new(ALLOCATOR);
    for &board in &boards {
        let distance = solver.distance(board).unwrap();
        assert_eq!(solver.solve(board).unwrap().map(|path| path.len() as u32), distance);
        assert_eq!(solver.hint(board).unwrap().map(|hint| hint.distance()), distance);
    }
    assert_eq!(region.change().allocations, 0);
}
