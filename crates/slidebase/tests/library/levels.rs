//! Boards that are about so hard, at any size.

use slidebase::{Effort, Goal, Metric, Wanted};

use crate::{METRICS, effort, in_memory, tablebase, tablebase_in};

#[test]
fn a_level_has_both_bounds_in_its_range() {
    for (text, range) in
        [("4x4", 30..=30), ("4x5", 50..=80), ("3x7", 5..=9), ("8x8", 60..=80), ("8x8", 250..=900)]
    {
        let tablebase = tablebase(in_memory(), text);
        let quick = tablebase.quick(effort(2));
        for board in tablebase.shuffles(Wanted::Level(range.clone(), effort(2)), 3).unwrap().take(3)
        {
            let path = quick.solve(board.unwrap()).unwrap().unwrap();
            assert!(
                [path.at_least(), path.len()].iter().all(|&bound| range.contains(&(bound as u32)))
            );
        }
    }
}

#[test]
fn levels_spread_over_their_whole_range() {
    for (text, metric, most) in
        [("5x5", Metric::Stm, 51), ("7x6", Metric::Stm, 150), ("5x5", Metric::Mtm, 39)]
    {
        let tablebase = tablebase_in(metric, text);
        let mut thirds = [0; 3];
        for board in tablebase.shuffles(Wanted::Level(1..=most, Effort::LEAST), 1).unwrap().take(60)
        {
            let path = tablebase.quick(Effort::LEAST).solve(board.unwrap()).unwrap().unwrap();
            thirds[(path.len() - 1) * 3 / most as usize] += 1;
        }
        assert!(thirds.iter().all(|&boards| boards >= 8), "{text} {metric}: {thirds:?}");
    }
}

#[test]
fn a_hopeless_range_is_refused_before_any_board_for_every_seed() {
    for (text, range) in [("4x4", 200..=210), ("16x16", 2000..=2100), ("6x6", u32::MAX..=u32::MAX)]
    {
        for seed in 0..2 {
            let wanted = Wanted::Level(range.clone(), Effort::LEAST);
            let refusal = tablebase(in_memory(), text).shuffles(wanted, seed).unwrap_err();
            assert!(refusal.to_string().contains(&format!("{}..", range.start())), "{refusal}");
        }
    }
}

#[test]
fn about_is_within_its_tolerance_from_one_move_up_to_the_usual_length() {
    let puzzles = [
        ("2x2", "standard"),
        ("3x3", "snail"),
        ("2x9", "standard"),
        ("4x4", "blank-first"),
        ("6x7", "standard"),
        ("5x5", "rows"),
        ("5x4", "1 ? ? ?/? ? ? ?/? ? ? ?/? ? ? ?/? ? ? 2"),
    ];
    for (text, goal) in puzzles {
        for metric in METRICS {
            let tablebase = tablebase_in(metric, text);
            let tablebase = tablebase.for_goal(goal.parse::<Goal>().unwrap());
            let about = |moves| tablebase.shuffles(Wanted::About(moves, Effort::LEAST), 2);
            let refusal = about(u32::MAX).unwrap_err().to_string();
            let usual: u32 = refusal.rsplit(' ').next().unwrap().parse().expect(&refusal);
            assert!(about(usual + 1).is_err() && about(0).is_err());
            for moves in [1, 2, usual.div_ceil(3), (2 * usual).div_ceil(3), usual] {
                for board in about(moves).unwrap().take(2) {
                    let path =
                        tablebase.quick(Effort::LEAST).solve(board.unwrap()).unwrap().unwrap();
                    let off_by = moves.abs_diff(path.len() as u32);
                    assert!(
                        off_by <= (moves / 20).max(2) && !path.is_empty(),
                        "{text} {goal} {moves}"
                    );
                }
            }
        }
    }
}

#[test]
fn one_level_is_exact_where_that_is_soon_proved_and_otherwise_about_right() {
    for (text, metric, moves, is_exact) in [
        ("3x3", Metric::Stm, 31, true),
        ("4x4", Metric::Stm, 40, true),
        ("6x6", Metric::Stm, 20, true),
        ("6x6", Metric::Stm, 140, false),
        ("5x5", Metric::Mtm, 30, false),
    ] {
        let tablebase = tablebase_in(metric, text);
        let level = tablebase.level(moves, 1).unwrap();
        assert_eq!(level.is_exact, is_exact, "{text} at {moves}");
        if is_exact {
            assert_eq!(tablebase.distance(level.board).unwrap(), Some(moves));
        } else {
            let path = tablebase.quick(Effort::default()).solve(level.board).unwrap().unwrap();
            assert!((path.len() as u32).abs_diff(moves) <= (moves / 20).max(2));
        }
    }
    let too_far = tablebase_in(Metric::Stm, "3x3").level(32, 1).unwrap_err();
    assert!(too_far.to_string().contains("31"), "{too_far}");
}
