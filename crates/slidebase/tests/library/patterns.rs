//! The guided search against complete tables and published boards.

use std::sync::{
    Arc,
    atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed},
};

use slidebase::{
    Board, Error, Event, Goal, Grid, Metric, Options, Request, Table, TableFile, Wanted,
};
use slidebase_core::{
    format::{Groups, Split, Version},
    index::Shape,
};
use slidebase_gen::Plan;

use crate::{
    board, effort, every_board, goals, hardest, in_memory, scrambles, size, solvable, solver,
    standard, table_bytes, table_file, tablebase, try_solver,
};

/// One drawing makes a table of version 1, and several with commas between them one of version 2.
pub fn pattern_bytes(goal: impl Into<Grid>, drawings: &str) -> Vec<u8> {
    let goal = goal.into();
    let shape = Shape::of(&goal);
    let mut bytes = Vec::new();
    let splits: Vec<_> =
        drawings.split(',').map(|drawing| Split::drawn(shape, drawing).unwrap()).collect();
    let version = if splits.len() > 1 { Version::Two } else { Version::One };
    let groups = Groups::new(version, shape, &splits).unwrap();
    Plan::patterns(version, goal, groups).write(&mut bytes, &|_| true).unwrap();
    bytes
}

#[test]
fn the_search_agrees_with_complete_tables_for_every_cell_of_the_blank() {
    let splits = [
        ("2x3", "11 12 22"),
        ("4x2", "11 11 22 22"),
        ("2x4", "11 22 13 33"),
        ("3x3", "111 122 222"),
        ("3x3", "123 123 123"),
        ("2x5", "11 11 11 12 22"),
        ("5x2", "22 11 11 11 11"),
        ("3x3", "111 122 222, 112 112 222, 123 123 123"),
        ("2x5", "11 11 11 22 22, 22 22 11 11 11, 12 12 12 12 12"),
    ];
    for (text, drawing) in splits {
        for goal in goals(size(text)) {
            let search = Options::new().open_bytes(pattern_bytes(goal, drawing)).unwrap();
            let table = solver(in_memory(), goal);
            let random = solvable(goal, 2)
                .take(150)
                .chain(scrambles(table.tablebase(), Wanted::Unsolvable, 3).take(5));
            let boards: Vec<_> = random.chain(hardest(&table)).chain([goal]).collect();
            assert_eq!(
                search.solutions(&boards).unwrap(),
                table.solutions(&boards).unwrap(),
                "to {goal}"
            );
            for &board in boards.iter().rev().take(30) {
                assert_eq!(
                    search.hint(board).unwrap(),
                    table.hint(board).unwrap(),
                    "{board} to {goal}"
                );
                assert_eq!(
                    search.tablebase().all_solutions(board).unwrap(),
                    table.tablebase().all_solutions(board).unwrap(),
                    "{board} to {goal}"
                );
            }
        }
    }
}

/// Only half of such a board's tree is searched.
#[test]
fn a_board_that_is_its_own_mirror_image_keeps_its_first_path() {
    for goal in [standard("3x3"), Goal::SNAIL.board(size("3x3")).unwrap()] {
        let search = Options::new().open_bytes(pattern_bytes(goal, "111 122 222")).unwrap();
        let table = solver(in_memory(), goal);
        let homes = |board: Board| -> Vec<usize> {
            board.tiles().map(|tile| goal.tiles().position(|own| own == tile).unwrap()).collect()
        };
        let transposed = |cell: usize| cell % 3 * 3 + cell / 3;
        let flipped = |cell: usize| cell / 3 * 3 + 2 - cell % 3;
        let is_kept_by = |homes: &[usize], image: &dyn Fn(usize) -> usize| {
            (0..9).all(|cell| homes[image(cell)] == image(homes[cell]))
        };
        let is_symmetric = |&board: &Board| {
            let homes = homes(board);
            is_kept_by(&homes, &transposed) || is_kept_by(&homes, &flipped)
        };
        let boards: Vec<_> = every_board(size("3x3")).filter(is_symmetric).collect();
        assert!(boards.len() > 200);
        assert_eq!(search.solutions(&boards).unwrap(), table.solutions(&boards).unwrap());
    }
}

#[test]
fn a_given_table_refuses_a_goal_that_it_cannot_serve_before_any_board_is_asked() {
    let table =
        TableFile::from_bytes(pattern_bytes(standard("3x3"), "111 122 222"), &Options::new());
    let tablebase = Request::default().table(table.unwrap()).open().unwrap();
    assert!(tablebase.solver().is_ok());
    assert!(matches!(tablebase.for_goal(Goal::SNAIL).solver(), Err(Error::WrongGoal { .. })));
}

#[test]
fn a_pattern_table_of_long_lines_is_proved() {
    table_file(pattern_bytes(standard("2x5"), "11 11 11 12 22")).verify().unwrap();
}

/// Instances 1 and 2 of Korf, "Depth-first iterative-deepening" (1985).
#[test]
fn published_boards_have_one_answer_for_any_thread_count() {
    let goal = Goal::BLANK_FIRST.board(size("4x4")).unwrap();
    let bytes = table_bytes(&Options::new().compact(true), goal);
    for (text, distance) in [
        ("14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3", 57),
        ("13 5 4 10 9 12 8 14 2 3 7 1 0 15 11 6", 55),
    ] {
        let path = Table::from_bytes(&bytes).unwrap().solve(board(text)).unwrap().unwrap();
        assert_eq!(
            (path.len(), path.steps().try_fold(board(text), Board::slide)),
            (distance, Some(goal))
        );
        for threads in [1, 2, 7] {
            let solver = Options::new().threads(threads).open_bytes(bytes.clone()).unwrap();
            assert_eq!(solver.solve(board(text)).unwrap(), Some(path));
        }
    }
}

/// This search runs long enough to look for a quick path, which is another shortest one.
#[test]
fn up_to_16_cells_a_quick_path_does_not_replace_the_first_in_the_alphabet() {
    let weak = pattern_bytes(standard("2x7"), "12 34 12 34 12 34 12, 12 43 21 34 12 43 21");
    let search = Request::default().table(table_file(weak)).open().unwrap();
    let start = board("2 6 5 1 0 9 4/10 11 12 13 8 7 3");
    let first = tablebase(in_memory().compact(true), "2x7").all_solutions(start).unwrap().remove(0);
    let quick = search.quick(effort(2)).solve(start).unwrap().unwrap();
    assert!(quick.len() == first.len() && quick.to_string() != first.to_string());
    assert_eq!(search.solve(start).unwrap(), Some(first));
}

/// Groups this small make a search long enough for threads and for the deep automaton.
#[test]
fn with_every_pruning_the_search_still_finds_every_path() {
    let goal = standard("2x5");
    let most_nodes = Arc::new(AtomicU64::new(0));
    let heard = most_nodes.clone();
    let options = Options::new().threads(3).on_event(move |event| {
        if let Event::Searching { nodes, .. } = event {
            heard.fetch_max(nodes, Relaxed);
        }
    });
    let search = options.open_bytes(pattern_bytes(goal, "12 34 12 34 44, 12 43 21 34 11")).unwrap();
    let search = search.tablebase();
    let table = solver(in_memory(), goal);
    let random = solvable(goal, 2).take(60);
    for board in hardest(&table).into_iter().chain(random) {
        let paths = table.tablebase().all_solutions(board).unwrap();
        assert_eq!(search.all_solutions(board).unwrap(), paths, "{board}");
        assert_eq!(search.solve(board).unwrap().as_ref(), paths.first(), "{board}");
        assert_eq!(search.hint(board).unwrap(), table.hint(board).unwrap(), "{board}");
    }
    assert!(most_nodes.load(Relaxed) > 500_000);
}

#[test]
fn every_shape_of_13_to_16_cells_has_a_small_table_and_a_default_one_that_agree() {
    for text in ["3x5", "5x3", "2x7", "8x2", "4x4"] {
        let goal = goals(size(text)).nth(6).unwrap();
        let bytes = table_bytes(&Options::new().compact(true), goal);
        assert!(bytes.len() <= 10_000_000, "{text}: {}", bytes.len());
        let small = Options::new().open_bytes(bytes).unwrap();
        let boards: Vec<_> =
            scrambles(small.tablebase(), Wanted::Distance(41..=41), 4).take(4).collect();
        let paths = small.solutions(&boards).unwrap();
        for (&board, path) in boards.iter().zip(&paths) {
            let path = path.expect("a scramble at a distance is solvable");
            assert_eq!((path.len(), path.steps().try_fold(board, Board::slide)), (41, Some(goal)));
        }
        if !["5x3", "4x4"].contains(&text) {
            assert_eq!(solver(in_memory(), goal).solutions(&boards).unwrap(), paths);
        }
    }
}

#[test]
fn a_build_and_a_search_can_be_stopped() {
    let after = |calls: usize| {
        let made = Arc::new(AtomicUsize::new(0));
        move || made.fetch_add(1, Relaxed) >= calls
    };
    assert!(matches!(
        try_solver(Metric::Stm, in_memory().compact(true).stop_when(after(3)), standard("4x4")),
        Err(Error::Stopped)
    ));

    let solver = solver(in_memory().compact(true).threads(3), standard("4x4"));
    for calls in [0, 10, 500] {
        assert!(matches!(
            solver.tablebase().stop_when(after(calls)).solve(board("0c9dfbae37254861")),
            Err(Error::Stopped)
        ));
    }
    assert_eq!(
        solver.tablebase().stop_when(|| true).solve(board("213456789abcdef0")).unwrap(),
        None
    );
    assert_eq!(solver.distance(board("123456789abcde0f")).unwrap(), Some(1));
}
