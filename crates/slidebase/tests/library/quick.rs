//! Quick paths, bounds and levels.

use slidebase::{
    Direction, Effort, Goal, Grid, Metric, Notation, Reply, Request, Size, Solution, Verdict,
};

use crate::{effort, end_of, grid, in_memory, shuffled, size, tablebase, tablebase_in};

fn odd_goal(size: Size, seed: u64) -> Grid {
    let mut tiles: Vec<_> = (0..=u8::MAX).take(size.cells()).collect();
    fastrand::Rng::with_seed(seed).shuffle(&mut tiles);
    Grid::new(size, &tiles).unwrap()
}

#[test]
fn the_least_effort_solves_every_size_and_needs_no_table() {
    for metric in [Metric::Stm, Metric::Mtm] {
        solve_every_size(metric);
    }
}

fn solve_every_size(metric: Metric) {
    let quick = Request::new(in_memory().build_missing(false)).metric(metric).open().unwrap();
    let sizes =
        (2..=16).flat_map(|rows| (2..=16).map(move |columns| Size::new(rows, columns).unwrap()));
    for (seed, size) in (0..).zip(sizes).filter(|(_, size)| size.cells() > 12) {
        let goal = odd_goal(size, seed);
        let tablebase = quick.for_goal(goal);
        for board in shuffled(&tablebase, 1) {
            let path = tablebase.quick(Effort::LEAST).solve(board).unwrap().unwrap();
            assert_eq!(end_of(&board, &path), goal.tiles(), "{board} to {goal}");
            assert!(path.at_least() <= path.len());
        }
    }
}

#[test]
fn more_effort_is_never_longer_and_threads_change_nothing() {
    // Effort 3 searches from the goal, so these paths were turned round.
    let mut found_backwards = 0;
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
            found_backwards += usize::from(paths[2].len() < paths[1].len());
        }
    }
    assert!(found_backwards > 0);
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
        let grader = tablebase.grader(Notation::Blank).quick(effort(2));
        let verdict = grader.grade(*board, Reply::Answer(&path.to_string())).unwrap().verdict;
        assert_eq!(verdict == Verdict::Optimal, path.is_shortest());
        assert!(verdict.is_accepted());
        unproved += usize::from(!path.is_shortest());
    }
    assert!((1..30).contains(&unproved));
}

#[test]
fn up_to_twelve_cells_it_is_exact_in_both_metrics() {
    for metric in [Metric::Stm, Metric::Mtm] {
        let tablebase = tablebase_in(metric, "2x5");
        let boards = shuffled(&tablebase, 50);
        assert_eq!(
            tablebase.quick(Effort::LEAST).solutions(&boards).unwrap(),
            tablebase.solutions(&boards).unwrap()
        );
        assert_eq!(tablebase.bounds(&boards).unwrap(), tablebase.distances(&boards).unwrap());
    }
}

#[test]
fn in_mtm_the_search_counts_runs_and_more_effort_is_never_longer() {
    let [stm, mtm] = [Metric::Stm, Metric::Mtm].map(|metric| tablebase_in(metric, "4x5"));
    let runs = |path: &Solution| path.to_string().as_bytes().chunk_by(|a, b| a == b).count();
    let mut recounted = 0;
    let mut searched = 0;
    for board in shuffled(&stm, 10) {
        let paths =
            [1, 2, 3].map(|number| mtm.quick(effort(number)).solve(board).unwrap().unwrap());
        for path in &paths {
            assert_eq!(end_of(&board, path), mtm.goal().unwrap().tiles());
            assert_eq!(path.len(), runs(path));
        }
        assert!(paths.is_sorted_by(|a, b| a.len() >= b.len() && a.at_least() <= b.at_least()));
        searched += paths[2].len();
        recounted += runs(&stm.quick(effort(3)).solve(board).unwrap().unwrap());
    }
    assert!(10 * searched < 9 * recounted, "{searched} against {recounted}");
}

#[test]
fn the_least_effort_is_sensible_near_any_goal() {
    const WALK: usize = 40;
    let mut rng = fastrand::Rng::with_seed(2);
    for (seed, text) in (0..).zip(["5x5", "7x9", "2x16", "16x16", "16x16"]) {
        let goal = odd_goal(size(text), seed);
        let quick = tablebase(in_memory(), text).for_goal(goal).quick(Effort::LEAST);
        for _ in 0..10 {
            let mut walk = vec![goal];
            while walk.len() <= WALK {
                let next = walk[walk.len() - 1].slide(rng.choice(Direction::ALL).unwrap());
                walk.extend(next.filter(|board| !walk.contains(board)));
            }
            let path = quick.solve(walk[WALK]).unwrap().unwrap();
            assert!(path.len() <= 2 * WALK, "{} to {goal} took {}", walk[WALK], path.len());
        }
    }
}

#[test]
fn above_49_cells_no_effort_needs_a_table() {
    let tablebase = tablebase(in_memory().build_missing(false), "8x8");
    let quick = tablebase.quick(effort(2));
    assert!(quick.solve(shuffled(&tablebase, 1)[0]).unwrap().is_some());
    assert!(quick.rebuild().unwrap().is_empty());
}

/// The lengths are those of the committed weights. Any platform that gives others breaks the promise of one path.
#[test]
fn an_effort_gives_the_same_paths_on_every_platform() {
    let mut lengths = Vec::new();
    for metric in [Metric::Stm, Metric::Mtm] {
        for text in ["5x5", "7x7", "16x16"] {
            let tablebase = tablebase_in(metric, text);
            let paths = tablebase.quick(Effort::LEAST).solutions(&shuffled(&tablebase, 3)).unwrap();
            lengths.push(paths.iter().flatten().map(Solution::len).sum::<usize>());
        }
    }
    assert_eq!(lengths, [344, 951, 17092, 190, 493, 7173]);
}

#[test]
fn an_unsolvable_board_needs_no_table() {
    let tablebase = Request::new(in_memory().build_missing(false)).open().unwrap();
    let board = grid("2 1 3 4 5 6/7 8 9 10 11 12/13 14 15 16 17 0");
    assert_eq!(tablebase.quick(Effort::MOST).solve(board).unwrap(), None);
    assert_eq!(tablebase.bound(board).unwrap(), None);
    assert!(tablebase.game(board).unwrap().is_none());
}
