//! A table's bytes depend on neither the instructions nor the number of threads.

use std::io::{Write, stderr};

use slidebase_core::{
    Grid, Metric,
    format::{Groups, Split, Version},
    index::Shape,
    puzzle::{Classes, Puzzle},
};
use slidebase_gen::{Kernel, Plan};

/// Full, compact and pattern tables, which are those that use a kernel.
fn plans_with_kernel(kernel: Kernel) -> Vec<Plan> {
    let mut plans = Vec::new();
    for goal in ["1230", "12x345", "1 2 3 4/5 6 7 0", "123804765", "1 2/3 4/0 5/6 7/8 9"] {
        let goal: Grid = goal.parse().unwrap();
        plans.push(Plan::full(goal, Metric::Stm));
        plans.push(Plan::full(goal, Metric::Mtm));
        plans.push(Plan::compact(goal));
    }

    let goal: Grid = "1234/5678/9ab0".parse().unwrap();
    let shape = Shape::of(&goal);
    for (version, drawing) in [(Version::One, "111 111 122 222"), (Version::Two, "111 111 222 333")]
    {
        let split = Split::drawn(shape, drawing).unwrap();
        let groups = Groups::new(version, shape, &[split]).unwrap();
        plans.push(Plan::patterns(version, goal, groups));
    }
    plans.into_iter().map(|plan| plan.with_kernel(kernel)).collect()
}

fn build(plan: &Plan, threads: usize) -> Vec<u8> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    let mut bytes = Vec::new();
    pool.install(|| plan.write(&mut bytes, &|_| true)).unwrap();
    assert_eq!(bytes.len(), plan.header().file_bytes());
    bytes
}

fn build_all(kernel: Kernel, threads: usize) -> Vec<Vec<u8>> {
    plans_with_kernel(kernel).iter().map(|plan| build(plan, threads)).collect()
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

#[test]
fn every_thread_count_makes_the_same_table_of_classes() {
    // In the first the blank has one home, and in the second it may end in any of three cells.
    for (size, text) in [("3x4", "11122233344x"), ("4x3", "111222333xxx")] {
        let classes = Classes::parse(size.parse().unwrap(), text).unwrap();
        // A task has 8,192 sequences, and with few tasks the threads would have nothing to share.
        assert!(classes.sequences() > 10 * 8192);
        for metric in [Metric::Stm, Metric::Mtm] {
            let plan = Plan::classes(&Puzzle::of_classes(classes, metric), classes);
            let expected = build(&plan, 1);
            for threads in [2, 5] {
                assert!(
                    build(&plan, threads) == expected,
                    "{text} in {metric} on {threads} threads"
                );
            }
        }
    }
}
