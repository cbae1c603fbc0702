//! The phases of a solve, and the credit for one that goes wrong.

use slidebase::{Effort, Goal, Grid, Metric, Notation, Phase, Reply, Summary, Tablebase};

use crate::{METRICS, end_of, grid, reference::Reference, shuffled, standard, tablebase_in};

fn phases(tablebase: &Tablebase, board: Grid, moves: &str) -> Vec<Phase> {
    tablebase.quick(Effort::LEAST).phases(board, moves, Notation::Blank).unwrap().unwrap()
}

#[test]
fn phases_follow_the_stages_of_a_solve_and_each_better_way_does_the_same() {
    let identical = "1 1 2 2/1 1 2 2/3 3 4 4/3 3 4 0";
    for (text, goal) in
        [("5x5", "standard"), ("4x6", "snail"), ("2x7", "blank-first"), ("4x4", identical)]
    {
        for metric in METRICS {
            let tablebase = tablebase_in(metric, text).for_goal(goal.parse::<Goal>().unwrap());
            let goal = tablebase.goal().unwrap();
            let board = shuffled(&tablebase, 1)[0];
            let staged = tablebase.quick(Effort::LEAST).solve_in_stages(board).unwrap().unwrap();
            let phases = phases(&tablebase, board, &staged.path.to_string());
            let played: String = phases.iter().map(|phase| phase.played.to_string()).collect();
            assert_eq!(played, staged.path.to_string());
            assert!(phases.len() >= staged.stages.len(), "{text} {metric}");

            let cells_home = |tiles: &[u8]| {
                let homes = tiles.iter().zip(goal.tiles());
                homes.filter(|&(tile, home)| tile == home && *tile != 0).count()
            };
            let mut done = Vec::new();
            for phase in &phases {
                done.extend(&phase.tiles);
                assert!(phase.better.len() <= phase.played.len());
                for path in [&phase.played, &phase.better] {
                    let end = end_of(&phase.board, path);
                    assert!(cells_home(&end) >= done.len());
                    let is_home =
                        |tile: &u8| end.iter().zip(goal.tiles()).any(|pair| pair == (tile, tile));
                    assert!(done.iter().all(is_home), "{text} {metric}");
                }
            }
            assert_eq!(done.len(), goal.size().cells() - 1);
        }
    }
}

#[test]
fn a_line_that_is_moved_again_is_not_done() {
    let tablebase = Tablebase::new();
    let board = grid("1 2 3 4/5 6 7 8/9 10 0 11/13 14 15 12");
    let outline = |moves| -> Vec<_> {
        let phases = phases(&tablebase, board, moves);
        phases
            .iter()
            .map(|phase| (phase.tiles.clone(), phase.played.len(), phase.better.len()))
            .collect()
    };
    let first_column = vec![1, 5, 9, 13];
    let second_column = vec![2, 6, 10, 14];
    assert_eq!(
        outline("uuddrd"),
        [
            (first_column, 0, 0),
            (second_column, 0, 0),
            (vec![3, 4], 3, 0),
            (vec![7, 8], 1, 1),
            (vec![11, 12, 15], 2, 2)
        ]
    );
    // Moves that stop short leave a last phase whose better way finishes.
    assert_eq!(outline("r").last(), Some(&(vec![11, 12, 15], 1, 2)));
    let quick = tablebase.quick(Effort::LEAST);
    assert_eq!(quick.phases(grid("213456780"), "u", Notation::Blank).unwrap(), None);
    assert!(quick.phases(board, "uuu", Notation::Blank).is_err());
}

#[test]
fn wrong_moves_are_credited_with_the_board_after_the_last_legal_one() {
    let board = grid("4 1 3/7 2 6/0 5 8");
    for (metric, moves, reached) in [
        (Metric::Stm, "uu", "0 1 3/4 2 6/7 5 8"),
        (Metric::Stm, "ruuu", "4 0 3/7 1 6/5 2 8"),
        // The whole slide is illegal, so none of it is made.
        (Metric::Mtm, "ruuu", "4 1 3/7 2 6/5 0 8"),
        (Metric::Mtm, "d", "4 1 3/7 2 6/0 5 8"),
    ] {
        let grader = tablebase_in(metric, "3x3").grader(Notation::Blank).find_distance(true);
        let grade = grader.grade(board, Reply::Answer(moves)).unwrap();
        let left = Reference::new(standard("3x3"), metric).distance(reached.parse().unwrap());
        let left = left.map(u64::from);
        assert_eq!(
            (grade.reached, grade.left_at_least, grade.left_at_most),
            (Some(grid(reached)), left, left)
        );
        for reply in [Reply::NoPath, Reply::MISSING, Reply::Answer("uurddr")] {
            assert_eq!(grader.grade(board, reply).unwrap().reached, None);
        }
    }
}

#[test]
fn a_summary_has_means_over_the_answers_that_solve() {
    let grader = Tablebase::new().grader(Notation::Blank).find_distance(true);
    let mut summary = Summary::default();
    for (board, moves) in [
        ("123456078", "rr"),
        ("123456708", "udr"),
        ("123456708", "l"),
        ("213456780", "unsolvable"),
        ("1203", "u"),
    ] {
        summary.add(grid(board).size(), &grader.grade(grid(board), Reply::Answer(moves)).unwrap());
    }
    let [small, large] = &summary.by_size()[..] else { panic!("there are two sizes") };
    assert_eq!(
        (&small.size[..], small.answers, small.solved, small.mean_length),
        ("2x2", 1, 0, None)
    );
    assert_eq!(
        (large.answers, large.solved, large.mean_length, large.mean_at_most),
        (4, 2, Some(2.5), Some(1.5))
    );
    assert_eq!(large.excess, [(0, 1), (2, 1)].into());
}
