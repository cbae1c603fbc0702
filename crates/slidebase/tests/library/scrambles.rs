//! Fair shuffles.

use std::collections::HashMap;

use slidebase::{Board, Metric, Request, Tablebase, Wanted};

use crate::{
    alike::class_table, board, every_board, in_memory, reference::Reference, scrambles, solvable,
    solver, standard, try_solver,
};

/// Draws 200 times for each of `expected`, and applies a chi-squared test at five standard deviations.
fn assert_uniform(drawn: impl Iterator<Item = Board>, expected: impl Iterator<Item = Board>) {
    let mut seen: HashMap<Board, f64> = expected.map(|board| (board, 0.0)).collect();
    for board in drawn.take(200 * seen.len()) {
        *seen.get_mut(&board).expect("a board that qualifies") += 1.0;
    }
    let statistic = seen.values().map(|count| (count - 200.0).powi(2) / 200.0).sum::<f64>();
    let freedom = seen.len() as f64 - 1.0;
    assert!(
        (statistic - freedom).abs() < 5.0 * (2.0 * freedom).sqrt(),
        "{statistic} with {freedom} degrees of freedom"
    );
}

#[test]
fn each_half_is_uniform() {
    for goal in [board("1230"), board("ABC*DE"), board("3 1/0 2/5 4")] {
        let reference = Reference::new(goal, Metric::Stm);
        let at = |wanted: fn(Option<u32>) -> bool| {
            every_board(goal.size())
                .filter(|&board| wanted(reference.distance(board)))
                .collect::<Vec<_>>()
        };
        assert_uniform(solvable(goal, 1), at(|distance| distance > Some(0)).into_iter());
        assert_uniform(
            scrambles(&Tablebase::new().for_goal(goal), Wanted::Unsolvable, 2),
            at(|distance| distance.is_none()).into_iter(),
        );
    }
}

#[test]
fn a_range_of_distances_is_uniform() {
    let goal = board("2 0 1 3/4 5 6 7");
    for (options, metric) in [
        (in_memory(), Metric::Stm),
        (in_memory().compact(true), Metric::Stm),
        (in_memory(), Metric::Mtm),
    ] {
        let solver = try_solver(metric, options, goal).unwrap();
        let reference = Reference::new(goal, metric);
        let qualifying = every_board(goal.size())
            .filter(|&board| matches!(reference.distance(board), Some(1..=7)));
        assert_uniform(scrambles(solver.tablebase(), Wanted::Distance(0..=7), 3), qualifying);
    }
}

#[test]
fn a_wide_range_is_drawn_in_proportion_to_its_layers() {
    let solver = solver(in_memory(), standard("2x5"));
    let counts = solver.tablebase().counts().unwrap().unwrap()[28..=44].to_vec();
    let total = f64::from(counts.iter().sum::<u32>());
    let mut seen = [0.0; 17];
    assert!(total > 1.1e6, "the range is too small to be drawn by rejection");
    for board in scrambles(solver.tablebase(), Wanted::Distance(28..=44), 5).take(50_000) {
        seen[solver.distance(board).unwrap().unwrap() as usize - 28] += 1.0;
    }
    let expected = counts.iter().map(|&count| f64::from(count) / total * 50_000.0);
    assert!(
        expected
            .zip(seen)
            .map(|(expected, seen)| (seen - expected).powi(2) / expected)
            .sum::<f64>()
            < 45.0
    );
}

#[test]
fn a_distance_that_no_board_has_is_an_error() {
    let solver = solver(in_memory(), standard("3x3"));
    let at = |distances| solver.tablebase().shuffles(Wanted::Distance(distances), 1);
    assert!(at(32..=40).unwrap_err().to_string().contains("31"));
    assert!(at(0..=0).is_err());
    assert!(at(31..=40).is_ok());
}

#[test]
fn a_distance_far_beyond_the_usual_is_refused_after_a_few_boards() {
    let table = class_table("2x5", "1 2 3 4 5/6 7 8 9 0", "122341234x", Metric::Mtm);
    let tablebase = Request::default().table(table).open().unwrap();
    let first =
        |distance| tablebase.shuffles(Wanted::Distance(distance..=distance), 1)?.next().unwrap();
    let refusal = first(60).unwrap_err().to_string();
    assert!(refusal.contains("too rare") && refusal.contains("of 6 random"), "{refusal}");
    assert!(first(61).unwrap_err().to_string().contains("limited to 60"));
    assert_eq!(tablebase.distance(first(30).unwrap()).unwrap(), Some(30));
}

/// Users keep seeds, so these values must never change.
#[test]
fn a_seed_always_gives_the_same_boards() {
    assert_eq!(
        solvable(standard("4x4"), 1).nth(1).unwrap().to_string(),
        "1 6 5 12/0 11 7 4/8 2 3 9/14 10 15 13"
    );
    for options in [in_memory(), in_memory().compact(true)] {
        let solver = solver(options, standard("3x3"));
        assert_eq!(
            scrambles(solver.tablebase(), Wanted::Distance(20..=25), 1).nth(1).unwrap().to_string(),
            "3 0 4/6 5 1/8 7 2"
        );
    }
}
