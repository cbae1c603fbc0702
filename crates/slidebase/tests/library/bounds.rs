//! What is promised of bounds: when they are the answer, what they may build, and what they keep.

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use fastrand::Rng;
use slidebase::{
    Effort, Error, Event, Goal, Grid, Metric, Notation, Options, Reply, Request, Share, Size,
    TableError, Tablebase, Verdict,
};
use slidebase_core::format::{Header, Version, block_checksum, header_checksum};

use crate::{
    METRICS,
    alike::class_table,
    effort,
    format::{HEADER, payload_length, seal},
    grid, in_memory,
    picture::Picture,
    plain_board::PlainBoard,
    shuffled, size, standard, stopping_after, table_bytes, table_file, tablebase, tablebase_in,
    with_ticking_clock,
};

fn request(options: Options, text: &str, goal: &str) -> Request {
    Request::new(options).size(size(text)).goal(goal.parse::<Goal>().unwrap())
}

/// The end of a random walk from the goal.
fn near_board(tablebase: &Tablebase, steps: usize, random: &mut Rng) -> Grid {
    let goal = PlainBoard::of(&tablebase.goal().unwrap());
    tablebase.board(&goal.after(&goal.wander(steps, random)).tiles).unwrap()
}

#[test]
fn a_table_whose_blank_may_end_anywhere_gives_true_bounds_for_one_board() {
    let complete = tablebase(in_memory(), "3x3");
    let table = class_table("3x3", "1 2 3/? ? ?/? ? ?", "123xxxxxx", Metric::Stm);
    let given = request(with_ticking_clock(in_memory()), "3x3", "standard").table(table);
    for board in [grid("860521374")].into_iter().chain(shuffled(&complete, 5)) {
        let distance = complete.distance(board).unwrap().unwrap() as usize;
        for milliseconds in [0, 10, 30, 100] {
            let hurried =
                given.clone().timeout(Duration::from_millis(milliseconds)).open().unwrap();
            let best = match hurried.solve(board) {
                Err(Error::TimedOut { best, .. }) => *best,
                outcome => outcome.unwrap().unwrap(),
            };
            assert!((best.at_least()..=best.len()).contains(&distance), "{board}: {best:?}");
        }
    }
}

#[test]
fn bounds_that_meet_are_the_answer_at_any_size() {
    let mut random = Rng::with_seed(1);
    let hurried = request(in_memory(), "10x10", "standard").timeout(Duration::ZERO).open().unwrap();
    let mut proved = 0;
    for tablebase in [
        hurried,
        tablebase_in(Metric::Mtm, "8x8"),
        request(in_memory(), "8x8", "rows").open().unwrap(),
    ] {
        for steps in [1, 2, 3, 20] {
            let board = near_board(&tablebase, steps, &mut random);
            let quick = tablebase.quick(Effort::LEAST).solve(board).unwrap().unwrap();
            if quick.is_shortest() {
                assert_eq!(tablebase.distance(board).unwrap(), Some(quick.len() as u32), "{board}");
                proved += 1;
            }
        }
    }
    assert!(proved >= 9, "{proved}");
}

#[test]
fn a_right_answer_solves_in_both_metrics_for_every_goal() {
    for goal in ["standard", "rows"] {
        for metric in METRICS {
            let request = request(in_memory(), "8x8", goal).metric(metric);
            let tablebase = request.timeout(Duration::ZERO).open().unwrap();
            let board = shuffled(&tablebase, 1)[0];
            let path = tablebase.quick(Effort::LEAST).solve(board).unwrap().unwrap().to_string();
            let grader = tablebase.grader(Notation::Blank);
            let grade = grader.grade(board, Reply::Answer(&path)).unwrap();
            assert!(grade.passes && matches!(grade.verdict, Verdict::Unproved { .. }));
            let refusal = grader.require_optimal(true).grade(board, Reply::Answer(&path));
            assert!(refusal.unwrap_err().best_path().is_some());
        }
    }
}

#[test]
fn a_path_that_is_shorter_than_a_proved_bound_blames_the_table() {
    // Each entry of this table says that its board is 40 moves away.
    let mut bytes = table_bytes(&Options::new(), standard("2x3"));
    let length = payload_length(&bytes);
    bytes[HEADER..][..length].fill(20 << 2);
    seal(&mut bytes);
    let tablebase = Request::default().table(table_file(bytes)).open().unwrap();
    let verdict = tablebase.check(grid("123405"), "r", Notation::Blank);
    assert!(matches!(verdict, Err(Error::Damaged { fault: TableError::Entries, .. })));
}

/// Options that note the size of each table that would be built, and stop its build.
fn noting_builds() -> (Options, Arc<Mutex<Vec<u64>>>) {
    const MOST_BUILT_BYTES: u64 = 3_000_000;
    let built = Arc::new(Mutex::new(Vec::new()));
    let heard = built.clone();
    let watched = built.clone();
    let options = in_memory()
        .on_event(move |event| {
            if let Event::Generating { contents, .. } = event {
                heard.lock().unwrap().push(contents.bytes());
            }
        })
        .stop_when(move || watched.lock().unwrap().iter().any(|&bytes| bytes > MOST_BUILT_BYTES));
    (options, built)
}

#[test]
fn the_least_effort_and_a_bound_build_no_large_table() {
    let identical = "1 1 2 2/3 3 4 4/5 5 6 6/7 8 9 0";
    for (text, goal) in [
        ("3x4", "standard"),
        ("2x6", "1 1 2 3 4 5/6 7 8 9 10 0"),
        ("4x4", "standard"),
        ("4x4", "rows"),
        ("4x4", identical),
        ("3x5", "columns"),
        ("5x5", "snail"),
        ("6x6", "standard"),
        ("7x7", "standard"),
    ] {
        for metric in METRICS {
            let (options, built) = noting_builds();
            let tablebase = request(options, text, goal).metric(metric).open().unwrap();
            let board = shuffled(&tablebase, 1)[0];
            let path = tablebase.quick(Effort::LEAST).solve(board).map(drop);
            for outcome in [path, tablebase.bound(board).map(drop)] {
                assert!(matches!(outcome, Ok(()) | Err(Error::Stopped)), "{outcome:?}");
            }
            let built = built.lock().unwrap();
            assert!(built.iter().all(|&bytes| bytes <= 50_000_000), "{text} {goal}: {built:?}");
        }
    }
}

#[test]
fn a_looser_goal_never_takes_more_moves_than_the_board_that_it_names() {
    let mut random = Rng::with_seed(2);
    for (text, metric) in [("10x10", Metric::Stm), ("8x7", Metric::Mtm)] {
        let standard = tablebase_in(metric, text);
        for name in ["rows", "fringe", "checkerboard"] {
            let looser = Picture::named(size(text), name).tablebase(metric);
            for (steps, number) in [(60, 1), (60, 3), (200, 2)] {
                let board = near_board(&standard, steps, &mut random);
                let [strict, loose] = [&standard, &looser].map(|tablebase| {
                    tablebase.quick(effort(number)).solve(board).unwrap().unwrap()
                });
                assert!(loose.len() <= strict.len(), "{board} to {name}");
            }
        }
    }
}

#[test]
fn stages_with_identical_tiles_are_never_longer_at_a_higher_effort() {
    let tablebase = Picture::in_threes(Size::new(4, 5).unwrap()).tablebase(Metric::Stm);
    for board in shuffled(&tablebase, 12) {
        let lengths = [3, 2, 1].map(|number| {
            tablebase.quick(effort(number)).solve_in_stages(board).unwrap().unwrap().path.len()
        });
        assert!(lengths.is_sorted(), "{board}: {lengths:?}");
    }
}

#[test]
fn a_timeout_has_the_bounds_of_its_checkpoint() {
    let table = table_file(table_bytes(&Options::new().compact(true), standard("4x4")));
    let board = grid("0 12 8 4/15 11 7 3/14 10 6 2/13 9 5 1");
    let directory = tempfile::tempdir().unwrap();
    let keeping = Request::new(with_ticking_clock(in_memory())).table(table);
    let keeping = keeping.checkpoint(directory.path().to_owned());
    let within = |milliseconds| keeping.clone().timeout(Duration::from_millis(milliseconds)).open();
    let bounds_within = |milliseconds| {
        let error = within(milliseconds).unwrap().solve(board).unwrap_err();
        let best = error.best_path().unwrap();
        (best.at_least(), best.len())
    };
    let (first_bound, first_length) = bounds_within(0);
    let (later_bound, _) = bounds_within(300);
    assert!(later_bound > first_bound, "{later_bound}");
    assert_eq!(bounds_within(0).0, later_bound);

    // A share leaves a better path, though no more rounds are whole.
    within(0).unwrap().search_share(board, Share::new(1, 2).unwrap()).unwrap_err();
    let (_, later_length) = bounds_within(0);
    assert!(later_length < first_length, "{later_length}");
}

#[test]
fn a_bound_reads_the_stored_table_of_a_search_and_both_name_it() {
    let directory = tempfile::tempdir().unwrap();
    let open = || tablebase(Options::new().directory(directory.path()), "2x7");
    let board = shuffled(&open(), 1)[0];
    let (weak, stats) = open().bound_with_stats(board).unwrap();
    assert_eq!(stats.tables, ["2x7-blank13-stm-small.slide"]);

    let (_, search) = open().solve_with_stats(board).unwrap();
    let (strong, stats) = open().bound_with_stats(board).unwrap();
    assert_eq!(search.tables, ["2x7-blank13-stm-full.slide"]);
    assert_eq!(stats.tables.last(), search.tables.last());
    assert!(strong >= weak && weak > Some(30), "{weak:?} {strong:?}");
}

#[test]
fn a_search_that_meets_a_path_below_its_bound_blames_the_table() {
    let row = request(in_memory(), "3x3", "1 2 3/? ? ?/? ? ?").open().unwrap();
    let mut bytes = Vec::new();
    row.build_into(&mut bytes).unwrap();
    let length = Header::decode(&bytes).unwrap().payload_bytes();
    let (head, rest) = bytes.split_at_mut(Version::Two.header_bytes());
    let (entries, checksum) = rest.split_at_mut(length);
    entries.iter_mut().filter(|entry| **entry > 0).for_each(|entry| *entry = 20);
    checksum.copy_from_slice(&block_checksum(header_checksum(head), 0, entries));
    let lying = request(in_memory(), "3x3", "standard").table(table_file(bytes));
    let outcome = lying.timeout(Duration::ZERO).open().unwrap().solve(grid("120453786"));
    assert!(
        matches!(outcome, Err(Error::Damaged { fault: TableError::Entries, .. })),
        "{outcome:?}"
    );
}

#[test]
fn a_stop_is_no_timeout_and_a_timeout_does_not_limit_a_quick_path() {
    let hurried = request(in_memory().compact(true), "4x4", "standard").timeout(Duration::ZERO);
    let hurried = hurried.open().unwrap();
    let board = shuffled(&hurried, 1)[0];
    assert!(matches!(hurried.solve(board), Err(Error::TimedOut { .. })));
    assert!(matches!(hurried.stop_when(|| true).solve(board), Err(Error::Stopped)));

    let slides = request(in_memory().build_missing(false), "3x4", "standard").metric(Metric::Mtm);
    let slides = slides.timeout(Duration::ZERO).open().unwrap();
    let board = near_board(&slides, 40, &mut Rng::with_seed(3));
    assert!(slides.quick(Effort::LEAST).solve(board).unwrap().unwrap().is_shortest());
}

#[test]
fn a_quick_path_that_is_stopped_anywhere_is_an_error_and_never_a_weaker_answer() {
    let tablebase = tablebase(in_memory(), "5x5");
    for board in shuffled(&tablebase, 5) {
        let bounds = |tablebase: &Tablebase| {
            let path = tablebase.quick(Effort::LEAST).solve(board)?.unwrap();
            Ok::<_, Error>((path.at_least(), path.len()))
        };
        let mut outcomes = (0..).map(|looks| bounds(&stopping_after(&tablebase, looks)));
        let first_answer = outcomes.find(|outcome| !matches!(outcome, Err(Error::Stopped)));
        assert_eq!(first_answer.unwrap().unwrap(), bounds(&tablebase).unwrap(), "{board}");
    }
}

#[test]
fn a_board_that_the_least_effort_proves_names_no_table() {
    let tablebase = tablebase_in(Metric::Mtm, "5x5");
    let board = near_board(&tablebase, 1, &mut Rng::with_seed(1));
    assert_eq!(tablebase.solve_with_stats(board).unwrap().1.tables, [""; 0]);
}

#[test]
fn a_checkpoint_does_not_change_the_path_of_a_search_that_stands_in_for_a_look_up() {
    let directory = tempfile::tempdir().unwrap();
    let unbuilt = request(in_memory().build_missing(false), "4x4", "fringe").metric(Metric::Mtm);
    let keeping = unbuilt.clone().checkpoint(directory.path().to_owned()).open().unwrap();
    let plain = unbuilt.open().unwrap();
    let mut random = Rng::with_seed(4);
    for _ in 0..20 {
        let board = near_board(&plain, 12, &mut random);
        assert_eq!(keeping.solve(board).unwrap(), plain.solve(board).unwrap());
    }
    assert_eq!(directory.path().read_dir().unwrap().count(), 0);
}
