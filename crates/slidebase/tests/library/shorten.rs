//! Shortening, against the tests' own replay and their queue search.

use fastrand::Rng;
use slidebase::{Board, Effort, Error, Goal, Metric, Notation, Options, Quick, Request, Shortened};

use crate::{
    grid, in_memory,
    plain_board::{PlainBoard, split_moves},
    reference::Reference,
    size,
};

/// It may build no table, since shortening needs none.
fn quick(options: Options, effort: u32) -> Quick {
    quick_in(Metric::Stm, options, effort)
}

fn quick_in(metric: Metric, options: Options, effort: u32) -> Quick {
    let tablebase = Request::new(options.build_missing(false)).metric(metric).open().unwrap();
    tablebase.quick(Effort::new(effort).unwrap())
}

/// Checks all that is promised of a result.
#[track_caller]
fn check(start: &PlainBoard, played: &str, metric: Metric, shortened: &Shortened) {
    let moves = split_moves(played, metric);
    let path = shortened.path.to_string();
    assert_eq!(shortened.original_length, moves.len());
    assert_eq!(start.after(&path), start.after(played), "{played} became {path}");
    assert_eq!(shortened.path.len(), split_moves(&path, metric).len());
    assert!(shortened.path.at_least() <= shortened.path.len());

    let mut mended_length = moves.len();
    let mut board = start.clone();
    let mut done = 0;
    for stretch in &shortened.stretches {
        assert!(done < stretch.first, "stretches overlap in {played}");
        board = board.after(&moves[done..stretch.first - 1].concat());
        assert_eq!(PlainBoard::of(&stretch.board), board);

        let replaced = &moves[stretch.first - 1..stretch.last];
        let better = split_moves(&stretch.better.to_string(), metric);
        assert_eq!(board.after(&better.concat()), board.after(&replaced.concat()));
        assert!(better.len() < replaced.len());
        mended_length -= replaced.len() - better.len();
        board = board.after(&replaced.concat());
        done = stretch.last;
    }
    assert!(shortened.path.len() <= mended_length);
}

#[test]
fn every_result_replays_on_odd_shapes() {
    let mut rng = Rng::with_seed(1);
    for shape in ["2x2", "2x3", "7x2", "2x16", "3x5", "4x4", "6x5", "13x3", "9x11", "16x16"] {
        for metric in [Metric::Stm, Metric::Mtm] {
            for (steps, effort) in [(0, 4), (1, 4), (2, 4), (9, 4), (70, 4), (300, 3), (900, 1)] {
                let start = PlainBoard::random(size(shape), &mut rng);
                let played = start.wander(steps, &mut rng);
                let quick = quick_in(metric, in_memory(), effort);
                let shortened = quick.shorten(start.grid(), &played, Notation::Blank).unwrap();
                check(&start, &played, metric, &shortened);
                if steps >= 300 {
                    assert!(shortened.path.len() < shortened.original_length * 2 / 3, "{shape}");
                }
            }
        }
    }
}

#[test]
fn a_small_board_gets_a_shortest_way() {
    let mut rng = Rng::with_seed(2);
    for metric in [Metric::Stm, Metric::Mtm] {
        let start = PlainBoard::random(size("2x4"), &mut rng);
        let reference = Reference::new(start.grid().try_into().unwrap(), metric);
        let quick = quick_in(metric, in_memory(), 5);
        for _ in 0..20 {
            let played = start.wander(200, &mut rng);
            let end = Board::try_from(start.after(&played).grid()).unwrap();
            let shortened = quick.shorten(start.grid(), &played, Notation::Blank).unwrap();
            assert_eq!(Some(shortened.path.len() as u32), reference.distance(end), "{played}");
        }
    }
}

#[test]
fn a_stretch_holds_only_the_moves_that_were_lost() {
    let start = Goal::STANDARD.grid(size("9x9")).unwrap();
    // Twice round four cells is the same as once round them the other way.
    let played = format!("uuuulll{}lllluuuu", "uldr".repeat(2));
    let shortened = quick(in_memory(), 4).shorten(start, &played, Notation::Blank).unwrap();
    let [stretch] = &shortened.stretches[..] else { panic!("{shortened:?}") };
    assert_eq!((stretch.first, stretch.last), (8, 15));
    assert_eq!(stretch.better.to_string(), "lurd");
}

#[test]
fn a_long_way_there_and_back_is_one_stretch() {
    let start = Goal::STANDARD.grid(size("16x16")).unwrap();
    let there = ["u".repeat(15), "l".repeat(15), "d".repeat(15), "r".repeat(15)].concat();
    let back = ["l".repeat(15), "u".repeat(15), "r".repeat(15), "d".repeat(15)].concat();
    let played = there.repeat(3) + &back.repeat(3);
    let shortened = quick(in_memory(), 1).shorten(start, &played, Notation::Blank).unwrap();
    let [stretch] = &shortened.stretches[..] else { panic!("{shortened:?}") };
    assert_eq!((stretch.first, stretch.last, stretch.better.len()), (1, 360, 0));
    assert!(shortened.path.is_empty());
}

#[test]
fn the_thread_count_changes_nothing() {
    let mut rng = Rng::with_seed(3);
    let start = PlainBoard::random(size("6x7"), &mut rng);
    let played = start.wander(1000, &mut rng);
    let [one, three] = [1, 3].map(|threads| {
        let quick = quick(in_memory().threads(threads), 2);
        quick.shorten(start.grid(), &played, Notation::Blank).unwrap()
    });
    assert_eq!(one, three);
}

#[test]
fn identical_tiles_end_where_they_did() {
    let goal: Goal = "1 1 1 2/2 2 3 3/3 4 4 0".parse().unwrap();
    let tablebase = Request::new(in_memory()).goal(goal).open().unwrap();
    let board = tablebase.goal().unwrap();
    let start = PlainBoard::of(&board);
    let played = start.wander(300, &mut Rng::with_seed(4));
    let shortened = tablebase.quick(Effort::LEAST).shorten(board, &played, Notation::Blank);
    check(&start, &played, Metric::Stm, &shortened.unwrap());
}

#[test]
fn two_labels_in_one_line_are_two_moves() {
    let quick = quick_in(Metric::Mtm, in_memory(), 1);
    let shortened = quick.shorten(grid("123456078"), "7,8", Notation::Labels).unwrap();
    assert_eq!((shortened.original_length, shortened.path.len()), (2, 1));
    assert_eq!(shortened.stretches[0].better.to_string(), "rr");
}

#[test]
fn bad_moves_and_a_stop_are_errors() {
    let board = grid("123456078");
    let error =
        |options, moves| quick(options, 4).shorten(board, moves, Notation::Blank).unwrap_err();
    assert!(error(in_memory(), "rrr").to_string().contains("move 3"));
    assert!(error(in_memory(), "r1000001").to_string().contains("1000000"));
    assert!(matches!(error(in_memory().stop_when(|| true), "rudr"), Error::Stopped));
}
