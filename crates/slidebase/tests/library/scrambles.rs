//! Fair shuffles.

use std::collections::{HashMap, HashSet};

use slidebase::{Board, Effort, Error, Goal, Grid, Metric, Request, Scramble, Tablebase, Wanted};

use crate::{
    alike::class_table, board, every_board, in_memory, reference::Reference, scrambles, solvable,
    solver, standard, tablebase_in, try_solver,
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
    assert!(refusal.contains("too rare") && refusal.contains("of 16 random"), "{refusal}");
    assert!(first(61).unwrap_err().to_string().contains("limited to 60"));
    assert_eq!(tablebase.distance(first(30).unwrap()).unwrap(), Some(30));
}

fn goal(text: &str) -> Goal {
    text.parse().unwrap()
}

fn draw(tablebase: &Tablebase, scramble: &Scramble) -> Result<Vec<Grid>, Error> {
    Ok(tablebase.scramble(scramble)?.map(Result::unwrap).collect())
}

#[test]
fn kept_and_mixed_boards_are_uniform() {
    let snail = board("1 2 3/0 5 4");
    let reference = Reference::new(snail, Metric::Stm);
    let tablebase = Tablebase::new().for_goal(snail);
    let boards = || every_board(snail.size()).filter(|&board| board != snail);
    let solvable = || boards().filter(|&board| reference.distance(board).is_some());
    let keeping = |text| scrambles(&tablebase, Wanted::Keeping(goal(text).into()), 1);
    assert_uniform(
        keeping("? 4 ?/? ? ?"),
        solvable().filter(|board| board.tiles().nth(1) == Some(4)),
    );
    let has_rows =
        |board: &Board| board.blank() == 5 && board.tiles().take(3).all(|tile| tile <= 3);
    assert_uniform(keeping("rows"), solvable().filter(has_rows));
    assert_uniform(scrambles(&tablebase, Wanted::Mixed, 1), boards());
}

#[test]
fn a_request_that_cannot_be_met_is_refused_with_its_cause() {
    let one = Scramble::default;
    let distinct = |count| Scramble { count, distinct: true, ..one() };
    for (scramble, cause) in [
        (Scramble { keep: Some(goal("standard")), ..one() }, "solved or unsolvable"),
        (Scramble { keep: Some(goal("2 1 3/4 5 6/7 8 ?")), ..one() }, "solved or unsolvable"),
        (Scramble { keep: Some(goal("1 ?/? ?")), ..one() }, "2x2"),
        (Scramble { keep: Some(goal("1 1 2/2 3 3/4 4 0")), ..one() }, "tile"),
        (Scramble { keep: Some(goal("rows")), about: Some(5), ..one() }, "`keep` and `about`"),
        (Scramble { mixed: true, unsolvable: true, ..one() }, "`unsolvable` and `mixed`"),
        (Scramble { each: true, ..one() }, "needs a distance"),
        (Scramble { each: true, distance: Some(1..=u32::MAX), ..one() }, "is at 31"),
        (Scramble { mixed: true, ..distinct(362_880) }, "only 362879"),
        (Scramble { keep: Some(goal("1 2 3/4 ? ?/7 ? ?")), ..distinct(12) }, "only 11 were"),
        (
            Scramble { keep: Some(goal("1 2 3/? ? ?/? ? ?")), ..distinct(u64::MAX) },
            "fewer than 720",
        ),
    ] {
        let refusal = draw(&tablebase_in(Metric::Stm, "3x3"), &scramble).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{scramble:?}: {refusal}");
    }
}

#[test]
fn each_distance_gives_its_share_or_all_that_it_has() {
    // The boards at each distance from a corner, where the walls are too far to matter.
    let large = [(1, 2), (2, 4), (3, 10), (4, 20)];
    for (text, metric, quick, layers) in [
        ("3x3", Metric::Stm, None, [(1, 2), (2, 4), (3, 8), (4, 16)]),
        ("2x2", Metric::Mtm, None, [(4, 2), (5, 2), (6, 1), (7, 0)]),
        ("5x5", Metric::Stm, None, large),
        ("6x6", Metric::Stm, Some(Effort::LEAST), large),
    ] {
        let tablebase = tablebase_in(metric, text);
        let distance = Some(layers[0].0..=layers[3].0);
        let strata = Scramble {
            count: 20,
            distance,
            quick,
            each: true,
            distinct: true,
            ..Scramble::default()
        };
        let boards = draw(&tablebase, &strata).unwrap();
        let expected: Vec<_> =
            layers.iter().flat_map(|&(distance, count)| vec![Some(distance); count]).collect();
        assert_eq!(tablebase.distances(&boards).unwrap(), expected, "{text}");
        assert_eq!(HashSet::<_>::from_iter(&boards).len(), boards.len());
        assert_eq!(tablebase.scramble(&strata).unwrap().remaining(), boards.len() as u64);
    }
}

#[test]
fn near_a_large_goal_every_board_can_be_had_and_no_more() {
    let tablebase = tablebase_in(Metric::Stm, "5x5");
    let at_four =
        |count| Scramble { count, distance: Some(4..=4), distinct: true, ..Scramble::default() };
    let boards = draw(&tablebase, &at_four(26)).unwrap();
    assert_eq!(HashSet::<_>::from_iter(&boards).len(), 26);
    assert!(draw(&tablebase, &at_four(27)).unwrap_err().to_string().contains("only 26"));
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
