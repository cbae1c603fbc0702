//! A table's bytes depend on neither the instructions nor the number of threads.

use std::io::{Write, stderr};

use slidebase_core::{
    Grid, Metric,
    format::{Groups, Split, Version},
    index::Shape,
};
use slidebase_gen::{Kernel, Plan};

fn plans() -> Vec<Plan> {
    let goals = ["1230", "12x345", "1 2 3 4/5 6 7 0", "123804765", "1 2/3 4/0 5/6 7/8 9"]
        .map(|goal| goal.parse::<Grid>().unwrap());
    let complete =
        |goal| [Plan::full(goal, Metric::Stm), Plan::full(goal, Metric::Mtm), Plan::compact(goal)];
    let patterns = |(version, goal, drawing): (Version, &str, &str)| {
        let goal: Grid = goal.parse().unwrap();
        let split = Split::drawn(Shape::of(&goal), drawing).unwrap();
        Plan::patterns(version, goal, Groups::new(version, Shape::of(&goal), &[split]).unwrap())
    };
    let splits = [
        (Version::One, "1234/5678/9ab0", "111 111 122 222"),
        (Version::Two, "1234/5678/9ab0", "111 111 222 333"),
    ];
    goals.into_iter().flat_map(complete).chain(splits.map(patterns)).collect()
}

fn build_all(kernel: Kernel, threads: usize) -> Vec<Vec<u8>> {
    let build = |plan: Plan| {
        let (plan, mut bytes) = (plan.with_kernel(kernel), Vec::new());
        plan.write(&mut bytes, &|_| true).unwrap();
        assert_eq!(bytes.len(), plan.header().file_bytes());
        bytes
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    pool.install(|| plans().into_iter().map(build).collect())
}

#[test]
fn every_kernel_and_thread_count_makes_the_same_bytes() {
    let kernels: Vec<_> = Kernel::all().collect();
    let expected = build_all(kernels[0], 1);
    if kernels.len() == 1 {
        // Unlike `eprintln!`, this gets past the test harness.
        writeln!(stderr(), "SKIPPED: this processor has no vector kernel to compare").unwrap();
    }
    for &kernel in &kernels[1..] {
        assert!(build_all(kernel, 1) == expected, "{kernel:?}");
    }
    assert!(build_all(Kernel::detect(), 5) == expected);
}
