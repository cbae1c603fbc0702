//! Exact answers above 16 cells.

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use slidebase::{
    Direction, Effort, Error, Event, Notation, Options, Request, TableDir, TableFile, Verdict,
    Wanted,
};

use crate::{end_of, grid, in_memory, shuffled, size, tablebase};

/// Instance 40 of Korf and Felner, "Disjoint pattern database heuristics" (2002), turned to the
/// standard goal. It takes 82 moves.
const KORF_FELNER_40: &str = "2 24 19 14 3 16 11 6 10 5 7 20 17 1 4 9 0 22 15 13 18 12 21 8 23";

#[test]
fn a_published_5x5_has_one_path_for_any_thread_count() {
    let directory = tempfile::tempdir().unwrap();
    let board = grid(KORF_FELNER_40);
    let options = Options::new().directory(directory.path()).compact(true);
    let [one, three] = [1, 3].map(|threads| tablebase(options.clone().threads(threads), "5x5"));
    let path = one.solve(board).unwrap().unwrap();
    assert_eq!((path.len(), path.is_shortest()), (82, true));
    assert_eq!(end_of(&board, &path), one.goal().unwrap().tiles());
    assert_eq!(three.solve(board).unwrap().unwrap(), path);
    assert_eq!(TableDir::new(directory.path()).list().unwrap().len(), 1);
}

#[test]
fn a_near_board_needs_no_table_at_any_size() {
    for text in ["3x6", "5x5", "2x16", "7x7", "16x16"] {
        let tablebase = tablebase(in_memory().build_missing(false), text);
        let goal = tablebase.goal().unwrap();
        for board in tablebase.shuffles(Wanted::Distance(24..=24), 5).unwrap().take(3) {
            let board = board.unwrap();
            let paths = tablebase.all_solutions(board).unwrap();
            for path in &paths {
                assert_eq!(path.len(), 24);
                assert_eq!(end_of(&board, path), goal.tiles());
            }
            let hint = tablebase.hint(board).unwrap().unwrap();
            let mut firsts: Vec<_> = paths.iter().flat_map(|path| path.moves().next()).collect();
            firsts.dedup();
            assert_eq!(hint.moves().collect::<Vec<_>>(), firsts);
            assert_eq!(
                tablebase.check(board, &paths[0].to_string(), Notation::Blank).unwrap(),
                Verdict::Optimal
            );
        }
    }
}

#[test]
fn the_tables_of_a_3x6_are_proved_and_agree() {
    let directory = tempfile::tempdir().unwrap();
    let options = Options::new().directory(directory.path());
    let [small, large] =
        [true, false].map(|compact| tablebase(options.clone().compact(compact), "3x6"));
    let files = large.rebuild().unwrap();
    assert_eq!(files.len(), 2);
    for file in files {
        TableFile::open(file.unwrap(), &options).unwrap().verify().unwrap();
    }
    let boards: Vec<_> =
        small.shuffles(Wanted::Distance(56..=56), 1).unwrap().take(6).map(Result::unwrap).collect();
    assert_eq!(small.solutions(&boards).unwrap(), large.solutions(&boards).unwrap());
    assert_eq!(
        small.count_solutions(boards[0]).unwrap(),
        large.count_solutions(boards[0]).unwrap()
    );
}

#[test]
fn giving_up_states_the_bounds() {
    let large = tablebase(in_memory(), "9x9");
    let board = shuffled(&large, 1)[0];
    let Err(Error::TooHard { best: path, .. }) = large.solve(board) else { panic!() };
    assert!((300..path.len()).contains(&path.at_least()));
    assert_eq!(end_of(&board, &path), large.goal().unwrap().tiles());
    assert_eq!(path.len(), large.quick(Effort::default()).solve(board).unwrap().unwrap().len());

    let request = Request::new(in_memory().compact(true)).size(size("4x6"));
    let hurried = request.timeout(Duration::from_millis(1)).open().unwrap();
    let board = shuffled(&hurried, 1)[0];
    let Err(Error::TimedOut { best: path, .. }) = hurried.solve(board) else { panic!() };
    assert!((50..path.len()).contains(&path.at_least()));
    assert_eq!(end_of(&board, &path), hurried.goal().unwrap().tiles());
    assert!(matches!(
        hurried.stop_when(|| true).solve(shuffled(&hurried, 1)[0]),
        Err(Error::Stopped)
    ));
}

#[test]
fn a_beams_path_spares_the_last_round_and_gives_the_reports_a_bound() {
    let reports = Arc::new(Mutex::new(Vec::new()));
    let heard = reports.clone();
    let options = in_memory().compact(true).threads(1).on_event(move |event| {
        if let Event::Searching { at_least, at_most, nodes, .. } = event {
            heard.lock().unwrap().push((nodes, at_least, at_most));
        }
    });
    let tablebase = tablebase(options, "3x6");
    let board = grid("8 14 0 13 2 12/17 6 5 1 3 9/11 15 10 16 4 7");
    let (path, stats) = tablebase.solve_with_stats(board).unwrap();
    let distance = path.unwrap().len();
    assert_eq!(stats.rounds.last().unwrap().length, distance - 2);

    let reports = reports.lock().unwrap().clone();
    assert_eq!(reports.len() as u64, stats.nodes >> 19);
    assert!(reports.is_sorted_by_key(|&(nodes, ..)| nodes));
    let &(_, at_least, at_most) = reports.last().unwrap();
    assert!((at_least..=at_most.unwrap()).contains(&distance));
}

#[test]
fn a_beams_path_rules_out_no_first_move_that_is_earlier_in_the_alphabet() {
    let tablebase = tablebase(in_memory().compact(true), "3x6");
    let board = grid("13 1 3 12 16 5/0 10 15 4 2 17/9 7 14 6 8 11");
    let path = tablebase.solve(board).unwrap().unwrap();
    let is_best = |&step: &Direction| {
        let next = board.slide(step);
        next.is_some_and(|next| tablebase.distance(next).unwrap() == Some(path.len() as u32 - 1))
    };
    let best: Vec<_> = Direction::ALL.into_iter().filter(is_best).collect();
    assert_ne!(path.steps().next(), Some(best[0]));
    let hinted = tablebase.hint(board).unwrap().unwrap();
    assert!(hinted.moves().map(|best| best.direction()).eq(best));
}
