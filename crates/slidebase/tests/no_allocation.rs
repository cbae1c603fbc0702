//! Queries allocate nothing. This is a program of its own, since it replaces the allocator.

use std::alloc::System;

use slidebase::{Options, Scrambles};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

fn main() {
    // A bundled table starts no threads, whose allocations would be counted too.
    let solver = Options::new().in_memory().open("0 1 2/3 4 5/6 7 8".parse().unwrap()).unwrap();
    let boards: Vec<_> =
        Scrambles::solvable(solver.goal(), 1).take(100).map(Result::unwrap).collect();
    let region = Region::new(ALLOCATOR);
    for &board in &boards {
        let distance = solver.distance(board).unwrap();
        assert_eq!(solver.solve(board).unwrap().map(|path| path.len() as u32), distance);
        assert_eq!(solver.hint(board).unwrap().map(|hint| hint.distance()), distance);
    }
    assert_eq!(region.change().allocations, 0);
}
