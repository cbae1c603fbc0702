//! Complete tables against the plain search.

use slidebase::{Board, Error, Metric, Options, Path, Solver, Table};

use crate::{
    board, every_board, goals, hardest, in_memory, reference::Reference, size, solvable, solver,
    standard, table_bytes, try_solver,
};

fn strings<T: ToString>(items: impl IntoIterator<Item = T>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}

/// The most boards of a size whose hints and lists of paths are compared, which is slow.
const SAMPLED_BOARDS: usize = 700;

/// Every board gets the reference's answers, alone and in a batch, from each of these tables.
fn compare(goal: Board, metric: Metric, tables: &[Options]) {
    let reference = Reference::new(goal, metric);
    let first_path = reference.first_paths();
    let boards: Vec<_> = every_board(goal.size()).collect();
    let expected_paths: Vec<_> = boards.iter().map(|&board| first_path(board)).collect();
    let expected_distances: Vec<_> =
        boards.iter().map(|&board| reference.distance(board)).collect();
    for options in tables {
        let solver = try_solver(metric, options.clone(), goal).unwrap();
        assert_eq!(solver.tablebase().counts().unwrap().unwrap(), reference.counts());
        let distances = solver.distances(&boards).unwrap();
        let paths = solver.solutions(&boards).unwrap();
        for (at, &board) in boards.iter().enumerate() {
            let distance = expected_distances[at];
            assert_eq!(distances[at], distance, "{board} to {goal}");
            assert_eq!(
                paths[at].as_ref().map(Path::to_string),
                expected_paths[at],
                "{board} to {goal}"
            );
            assert_eq!(solver.distance(board).unwrap(), distance);
            assert_eq!(solver.solve(board).unwrap(), paths[at]);
            assert_eq!(board.can_reach(goal), distance.is_some());
            if let Some(path) = paths[at] {
                assert_eq!(path.moves().try_fold(board, Board::slide), Some(goal));
                assert_eq!(Some(path.len() as u32), distance);
            }
        }
        for &board in boards.iter().step_by(boards.len() / SAMPLED_BOARDS + 1) {
            compare_choices(&solver, &reference, board);
        }
    }
}

/// A board has the reference's best moves and shortest paths.
fn compare_choices(solver: &Solver, reference: &Reference, board: Board) {
    let hint = solver.hint(board).unwrap();
    assert_eq!(hint.map(|hint| hint.distance()), reference.distance(board));
    assert_eq!(strings(hint.iter().flat_map(|hint| hint.moves())), reference.hints(board));
    let paths = reference.all_paths(board);
    assert_eq!(
        strings(solver.tablebase().all_solutions(board).unwrap()),
        paths,
        "{board} to {}",
        solver.goal()
    );
    assert_eq!(solver.tablebase().count_solutions(board).unwrap(), paths.len() as u64);
}

fn compare_all_kinds(goal: Board) {
    compare(goal, Metric::Stm, &[in_memory(), in_memory().compact(true)]);
    compare(goal, Metric::Mtm, &[in_memory()]);
}

#[test]
fn the_three_bundled_goals_agree_on_every_board() {
    let directory = tempfile::tempdir().unwrap();
    for goal in ["ABCDE*", "12345678x", "123804765"] {
        compare(
            board(goal),
            Metric::Stm,
            &[Options::new().directory(directory.path()).build_missing(false)],
        );
    }
}

#[test]
fn oblong_boards_agree_for_every_cell_of_the_blank() {
    ["2x2", "2x3", "3x2", "2x4", "4x2"]
        .into_iter()
        .flat_map(|text| goals(size(text)))
        .for_each(compare_all_kinds);
}

#[test]
fn square_boards_agree_with_the_blank_in_a_corner() {
    goals(size("3x3"))
        .filter(|goal| [0, 2, 6, 8].contains(&goal.blank()))
        .for_each(compare_all_kinds);
}

#[test]
fn square_boards_agree_with_the_blank_elsewhere() {
    goals(size("3x3"))
        .filter(|goal| [1, 3, 4, 5, 7].contains(&goal.blank()))
        .for_each(compare_all_kinds);
}

#[test]
fn ten_cells_agree_with_the_plain_search() {
    let goal = goals(size("5x2")).nth(3).unwrap();
    let reference = Reference::new(goal, Metric::Stm);
    let solver = solver(in_memory(), goal);
    assert_eq!(solver.tablebase().counts().unwrap().unwrap(), reference.counts());
    for board in every_board(goal.size()).step_by(997) {
        assert_eq!(
            solver.solve(board).unwrap().map(|path| path.to_string()),
            reference.all_paths(board).first().cloned()
        );
    }
}

/// The radii and the counts are those that lightln2's SlidingTilesSolver publishes.
#[test]
fn twelve_cells_have_the_published_hardest_boards() {
    for (text, radius, count) in [("3x4", 53, 18), ("6x2", 80, 2)] {
        let goal = standard(text);
        let full = solver(in_memory(), goal);
        let compact = solver(in_memory().compact(true), goal);
        let mut boards = hardest(&full);
        assert_eq!(full.distances(&boards).unwrap(), vec![Some(radius); count]);

        boards.extend(solvable(goal, 1).take(2000));
        let paths = full.solutions(&boards).unwrap();
        assert_eq!(paths, compact.solutions(&boards).unwrap());
        for (&board, path) in boards.iter().zip(paths) {
            assert_eq!(path.unwrap().steps().try_fold(board, Board::slide), Some(goal));
        }
    }
}

fn has_blank_in_corner(goal: Board) -> bool {
    let columns = goal.size().columns();
    let cells = goal.size().cells();
    [0, columns - 1, cells - columns, cells - 1].contains(&goal.blank())
}

#[test]
fn a_table_built_for_one_goal_serves_its_mirror_images() {
    for built_for in goals(size("2x3")) {
        let bytes = table_bytes(&Options::new(), built_for);
        let table = Table::from_bytes(&bytes).unwrap();
        for goal in goals(size("2x3")).chain(goals(size("3x2"))) {
            assert_eq!(
                table.for_goal(goal).is_ok(),
                has_blank_in_corner(goal) == has_blank_in_corner(built_for)
            );
            let Ok(table) = table.for_goal(goal) else { continue };
            let reference = Reference::new(goal, Metric::Stm);
            for board in every_board(goal.size()) {
                assert_eq!(
                    table.solve(board).unwrap().map(|path| path.to_string()),
                    reference.all_paths(board).first().cloned()
                );
            }
        }
    }
}

#[test]
fn requests_beyond_a_limit_state_it() {
    let solver = solver(in_memory(), standard("2x3"));
    assert!(matches!(solver.distance(standard("3x2")), Err(Error::WrongSize { .. })));
    assert!(matches!(
        solver.solutions(&[standard("2x3"), standard("4x4")]),
        Err(Error::WrongSize { .. })
    ));
    let too_large = try_solver(Metric::Mtm, in_memory(), standard("4x4")).unwrap_err();
    assert!(too_large.to_string().contains("12 cells"));
    let not_compact =
        try_solver(Metric::Mtm, in_memory().compact(true), standard("3x3")).unwrap_err();
    assert!(not_compact.to_string().contains("stm"));
    assert!(matches!(
        try_solver(Metric::Stm, in_memory().build_missing(false), standard("2x4")),
        Err(Error::Missing { .. })
    ));
}

#[test]
fn a_solver_can_be_shared_between_threads() {
    let solver: Solver = solver(in_memory(), board("123804765"));
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| assert_eq!(solver.distance(board("283104765")).unwrap(), Some(4)));
        }
    });
}
