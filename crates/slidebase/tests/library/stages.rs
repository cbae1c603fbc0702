//! Paths in stages, against the tests' own replay.

use fastrand::Rng;
use slidebase::{Effort, Error, Goal, Metric, Request, StagedSolution};

use crate::{
    grid, in_memory,
    plain_board::{PlainBoard, split_moves},
    shuffled, size, tablebase,
};

/// Checks all that is promised of a result.
#[track_caller]
fn check(
    start: &PlainBoard,
    goal: &PlainBoard,
    columns: usize,
    staged: &StagedSolution,
    metric: Metric,
) {
    let mut cells_left: Vec<usize> = (0..goal.tiles.len()).collect();
    let mut done: Vec<usize> = Vec::new();
    let mut board = start.clone();
    let mut all_moves = Vec::new();
    for (index, stage) in staged.stages.iter().enumerate() {
        assert_eq!(PlainBoard::of(&stage.board), board);
        let letters = stage.path.to_string();
        for letter in letters.chars() {
            board = board.after(&letter.to_string());
            assert!(done.iter().all(|&cell| board.tiles[cell] == goal.tiles[cell]), "{staged:?}");
        }
        all_moves.extend(split_moves(&letters, metric));

        let outer_lines = outer_lines(&cells_left, columns);
        let is_last = index + 1 == staged.stages.len();
        assert_eq!(is_last, outer_lines.iter().all(|line| line.len() <= 3));
        let choices = if is_last { vec![cells_left.clone()] } else { outer_lines };
        let is_brought_home = |cells: &Vec<usize>| {
            let tiles = cells.iter().map(|&cell| goal.tiles[cell]).filter(|&tile| tile != 0);
            tiles.eq(stage.tiles.iter().copied())
                && cells.iter().all(|&cell| board.tiles[cell] == goal.tiles[cell])
        };
        done.extend(choices.into_iter().find(is_brought_home).expect("a stage finishes its cells"));
        cells_left.retain(|cell| !done.contains(cell));
    }
    assert_eq!(&board, goal);
    assert_eq!(all_moves, split_moves(&staged.path.to_string(), metric));
    assert_eq!(all_moves.len(), staged.path.len());
    assert!(staged.path.at_least() <= staged.path.len());
}

/// The four sides of a rectangle, whose cells are in reading order.
fn outer_lines(cells: &[usize], columns: usize) -> Vec<Vec<usize>> {
    let mut lines = Vec::new();
    for corner in [cells[0], cells[cells.len() - 1]] {
        let cells = cells.iter().copied();
        lines.push(cells.clone().filter(|cell| cell / columns == corner / columns).collect());
        lines.push(cells.filter(|cell| cell % columns == corner % columns).collect());
    }
    lines
}

#[test]
fn every_stage_replays_on_odd_shapes_and_goals() {
    let mut rng = Rng::with_seed(1);
    for shape in ["2x2", "3x2", "2x4", "4x3", "4x4", "2x16", "9x2", "3x7", "6x5", "12x13"] {
        for metric in [Metric::Stm, Metric::Mtm] {
            for (steps, effort) in [(0, 1), (5, 2), (3000, 1), (3001, 1), (3002, 2)] {
                let size = size(shape);
                let goal = PlainBoard::random(size, &mut rng);
                let start = goal.after(&goal.wander(steps, &mut rng));
                let request =
                    Request::new(in_memory()).metric(metric).goal(Goal::from(goal.grid()));
                let quick = request.open().unwrap().quick(Effort::new(effort).unwrap());
                let staged = quick.solve_in_stages(start.grid()).unwrap().unwrap();
                check(&start, &goal, size.columns(), &staged, metric);
            }
        }
    }
}

#[test]
fn more_effort_is_never_longer() {
    let tablebase = tablebase(in_memory().build_missing(false), "5x5");
    for board in shuffled(&tablebase, 4) {
        let lengths = [4, 3, 2, 1].map(|effort| {
            let quick = tablebase.quick(Effort::new(effort).unwrap());
            quick.solve_in_stages(board).unwrap().unwrap().path.len()
        });
        assert!(lengths.is_sorted(), "{lengths:?}");
    }
}

#[test]
fn stages_take_at_most_half_as_many_moves_again() {
    let tablebase = tablebase(in_memory(), "5x5");
    let mut staged_moves = 0;
    let mut least_moves = 0;
    for board in shuffled(&tablebase, 8) {
        let quick = tablebase.quick(Effort::default());
        let shortener = tablebase.quick(Effort::new(5).unwrap());
        staged_moves += quick.solve_in_stages(board).unwrap().unwrap().path.len();
        // This is as short as the default quick path, without the wait for a table of lower bounds.
        let rough = tablebase.quick(Effort::LEAST).solve(board).unwrap().unwrap();
        least_moves +=
            shortener.shorten(board, &rough.to_string(), Default::default()).unwrap().path.len();
    }
    assert!(2 * staged_moves <= 3 * least_moves, "{staged_moves} against {least_moves}");
}

#[test]
fn identical_tiles_are_brought_home_in_stages() {
    let goal: Goal = "1 1 1 2/2 2 3 3/3 4 4 0".parse().unwrap();
    let tablebase = Request::new(in_memory()).goal(goal).open().unwrap();
    let goal = PlainBoard::of(&tablebase.goal().unwrap());
    for board in shuffled(&tablebase, 10) {
        let staged = tablebase.quick(Effort::LEAST).solve_in_stages(board).unwrap().unwrap();
        check(&PlainBoard::of(&board), &goal, 4, &staged, Metric::Stm);
    }
}

#[test]
fn an_unsolvable_board_has_no_stages() {
    let quick = tablebase(in_memory(), "4x4").quick(Effort::LEAST);
    assert_eq!(quick.solve_in_stages(grid("1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0")).unwrap(), None);
}

#[test]
fn a_goal_of_many_boards_and_a_stop_are_errors() {
    let tablebase = tablebase(in_memory(), "4x4");
    let board = shuffled(&tablebase, 1)[0];
    let rows = tablebase.for_goal("rows".parse::<Goal>().unwrap());
    let refusal = rows.quick(Effort::LEAST).solve_in_stages(board).unwrap_err();
    assert!(refusal.to_string().contains("stages"), "{refusal}");
    let stopped = tablebase.stop_when(|| true).quick(Effort::LEAST).solve_in_stages(board);
    assert!(matches!(stopped, Err(Error::Stopped)));
}
