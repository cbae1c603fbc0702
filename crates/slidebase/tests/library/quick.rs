//! Quick paths, bounds and levels.

use slidebase::{Effort, Goal, Grid, Metric, Notation, Request, Size, Verdict};

use crate::{end_of, grid, in_memory, shuffled, size, tablebase};

fn effort(number: u32) -> Effort {
    Effort::new(number).unwrap()
}

fn odd_goal(size: Size, seed: u64) -> Grid {
    let mut tiles: Vec<_> = (0..=u8::MAX).take(size.cells()).collect();
    fastrand::Rng::with_seed(seed).shuffle(&mut tiles);
    Grid::new(size, &tiles).unwrap()
}

#[test]
fn the_least_effort_solves_every_size_and_needs_no_table() {
    let quick = Request::new(in_memory().build_missing(false)).open().unwrap();
    let sizes =
        (2..=16).flat_map(|rows| (2..=16).map(move |columns| Size::new(rows, columns).unwrap()));
    for (seed, size) in (0..).zip(sizes).filter(|(_, size)| size.cells() > 12) {
        let goal = odd_goal(size, seed);
        let tablebase = quick.for_goal(goal);
        for board in shuffled(&tablebase, 2) {
            let path = tablebase.quick(Effort::LEAST).solve(board).unwrap().unwrap();
            assert_eq!(end_of(&board, &path), goal.tiles(), "{board} to {goal}");
            assert!(path.at_least() <= path.len());
        }
    }
}

#[test]
fn more_effort_is_never_longer_and_threads_change_nothing() {
    for (seed, text) in (0..).zip(["4x4", "2x9", "12x2", "3x7", "4x5", "3x11", "5x7", "9x8"]) {
        let goal = odd_goal(size(text), seed);
        let [one, three] = [1, 3].map(|threads| {
            Request::new(in_memory().threads(threads)).goal(Goal::from(goal)).open().unwrap()
        });
        let backwards: Vec<_> = goal.tiles().iter().rev().copied().collect();
        let orderly =
            Grid::new(goal.size(), &backwards).ok().filter(|board| board.can_reach(&goal));
        let boards: Vec<_> = shuffled(&one, 2).into_iter().chain(orderly).chain([goal]).collect();
        let paths = [1, 2, 3].map(|number| one.quick(effort(number)).solutions(&boards).unwrap());
        assert_eq!(three.quick(effort(3)).solutions(&boards).unwrap(), paths[2]);
        for (at, board) in boards.iter().enumerate() {
            let paths = paths.each_ref().map(|paths| paths[at].clone().unwrap());
            assert!(paths.iter().all(|path| end_of(board, path) == goal.tiles()));
            assert!(paths.is_sorted_by(|a, b| a.len() >= b.len() && a.at_least() <= b.at_least()));
            assert!(one.bound(*board).unwrap().unwrap() as usize <= paths[2].at_least());
        }
    }
}

#[test]
fn the_distance_lies_between_the_bounds() {
    let tablebase = tablebase(in_memory().compact(true), "4x4");
    let (boards, mut unproved) = (shuffled(&tablebase, 30), 0);
    for (board, distance) in boards.iter().zip(tablebase.distances(&boards).unwrap()) {
        let (path, distance) = (
            tablebase.quick(effort(2)).solve(*board).unwrap().unwrap(),
            distance.unwrap() as usize,
        );
        assert!((path.at_least()..=path.len()).contains(&distance), "{board}");
        let verdict =
            tablebase.quick(effort(2)).check(*board, &path.to_string(), Notation::Blank).unwrap();
        assert_eq!(verdict == Verdict::Optimal, path.is_shortest());
        assert!(verdict.is_accepted());
        unproved += usize::from(!path.is_shortest());
    }
    assert!((1..30).contains(&unproved));
}

#[test]
fn up_to_twelve_cells_it_is_exact_in_both_metrics() {
    for metric in [Metric::Stm, Metric::Mtm] {
        let tablebase = tablebase(in_memory().metric(metric), "2x5");
        let boards = shuffled(&tablebase, 50);
        assert_eq!(
            tablebase.quick(Effort::LEAST).solutions(&boards).unwrap(),
            tablebase.solutions(&boards).unwrap()
        );
        assert_eq!(tablebase.bounds(&boards).unwrap(), tablebase.distances(&boards).unwrap());
    }
}

#[test]
fn in_mtm_it_is_the_same_path_counted_in_runs() {
    let [stm, mtm] =
        [Metric::Stm, Metric::Mtm].map(|metric| tablebase(in_memory().metric(metric), "4x6"));
    let board = shuffled(&stm, 1)[0];
    let [steps, runs] = [stm, mtm].map(|it| it.quick(Effort::LEAST).solve(board).unwrap().unwrap());
    assert_eq!(steps.to_string(), runs.to_string());
    assert_eq!(runs.len(), steps.to_string().as_bytes().chunk_by(|a, b| a == b).count());
    assert!(runs.at_least() < steps.at_least() && !runs.is_shortest());
}

#[test]
fn an_unsolvable_board_needs_no_table() {
    let tablebase = Request::new(in_memory().build_missing(false)).open().unwrap();
    let board = grid("2 1 3 4 5 6/7 8 9 10 11 12/13 14 15 16 17 0");
    assert_eq!(tablebase.quick(Effort::MOST).solve(board).unwrap(), None);
    assert_eq!(tablebase.bound(board).unwrap(), None);
    assert!(tablebase.game(board).unwrap().is_none());
}

#[test]
fn a_level_has_both_bounds_in_its_range() {
    for (text, range) in
        [("4x4", 30..=30), ("4x5", 50..=80), ("3x7", 5..=9), ("8x8", 60..=80), ("8x8", 250..=900)]
    {
        let quick = tablebase(in_memory(), text).quick(effort(2));
        for board in quick.shuffles(range.clone(), 3).unwrap().take(3) {
            let path = quick.solve(board.unwrap()).unwrap().unwrap();
            assert!(
                [path.at_least(), path.len()].iter().all(|&bound| range.contains(&(bound as u32)))
            );
        }
    }
    let too_far =
        tablebase(in_memory(), "4x4").quick(Effort::LEAST).shuffles(200..=210, 3).unwrap().next();
    assert!(too_far.unwrap().unwrap_err().to_string().contains("200..210"));
}
