//! Quick paths, games and scrambles for goals with alike tiles, at every size.

use std::time::Duration;

use slidebase::{
    Direction, Effort, Error, Goal, Metric, Notation, Options, Remedy, Request, Share, Tablebase,
    Verdict, Wanted,
};

use crate::{METRICS, effort, in_memory, picture::Picture, size};

/// Every order of some tiles that reads differently, in ascending order.
fn orders(tiles: &[u8]) -> Vec<Vec<u8>> {
    if tiles.is_empty() {
        return vec![Vec::new()];
    }
    let mut all = Vec::new();
    for first in 0..tiles.len() {
        let mut others = tiles.to_vec();
        let tile = others.remove(first);
        all.extend(orders(&others).into_iter().map(|rest| [vec![tile], rest].concat()));
    }
    all.sort();
    all.dedup();
    all
}

#[test]
fn paths_meet_odd_goals_on_odd_shapes() {
    let mut random = fastrand::Rng::with_seed(1);
    for text in ["2x9", "16x2", "3x6", "5x5", "7x4", "3x16", "9x8"] {
        for metric in METRICS {
            for picture in Picture::odd_ones(size(text), &mut random) {
                let tablebase = picture.tablebase(metric);
                let board = picture.solvable_board(&tablebase, &mut random);
                let first = tablebase.quick(Effort::LEAST).solve(board).unwrap().unwrap();
                let second = tablebase.quick(effort(2)).solve(board).unwrap().unwrap();
                picture.assert_solves(&board, &first);
                picture.assert_solves(&board, &second);
                assert!(second.len() <= first.len());
                assert!(tablebase.bound(board).unwrap().unwrap() as usize <= second.at_least());
            }
        }
    }
}

#[test]
fn tile_255_is_a_tile_like_any_other() {
    let size = size("16x16");
    let mut random = fastrand::Rng::with_seed(2);
    let mut cells = vec![None; 256];
    cells[17] = Some(255);
    let mut twins: Vec<_> = (1..=255).chain([0]).collect();
    twins[0] = 255;
    let pictures = [
        Picture::partial(size, &cells),
        Picture::identical(size, twins),
        Picture::named(size, "rows"),
    ];
    for picture in pictures {
        let tablebase = picture.tablebase(Metric::Stm);
        assert_eq!(tablebase.goal_text(size).unwrap(), picture.text);
        let board = picture.solvable_board(&tablebase, &mut random);
        assert!(!tablebase.is_solved(board).unwrap());
        picture
            .assert_solves(&board, &tablebase.quick(Effort::LEAST).solve(board).unwrap().unwrap());
    }
    assert!("1 255/? ?".parse::<Goal>().unwrap_err().to_string().contains("255 is too large"));
}

/// With no table at hand, a game's first plan is a quick path at any size.
#[test]
fn bounds_and_solvability_agree_with_a_search_of_every_board() {
    let mut random = fastrand::Rng::with_seed(3);
    for text in ["2x2", "2x3", "3x2", "2x3", "3x2", "2x4"] {
        for picture in Picture::odd_ones(size(text), &mut random) {
            let mut boards = orders(&picture.tiles);
            let goals: Vec<_> =
                boards.iter().filter(|tiles| picture.is_met_by(tiles)).cloned().collect();
            random.shuffle(&mut boards);
            for metric in METRICS {
                let distances = picture.distances(goals.clone(), metric, 100);
                let tablebase = picture.tablebase(metric);
                for tiles in boards.iter().take(40) {
                    let board = picture.board(&tablebase, tiles);
                    let game = tablebase.game(board).unwrap();
                    assert_eq!(game.is_some(), distances.contains_key(tiles), "{board}");
                    let Some(game) = game else { continue };
                    picture.assert_solves(&board, &game.plan());
                    assert!(game.at_least() <= distances[tiles], "{board} to {}", picture.text);
                }
            }
        }
    }
}

#[test]
fn near_boards_of_a_large_picture_get_proved_paths() {
    let picture = Picture::in_threes(size("5x5"));
    let distances = picture.distances(vec![picture.tiles.clone()], Metric::Stm, 9);
    let mut boards: Vec<_> = distances.keys().collect();
    boards.sort();
    let tablebase = picture.tablebase(Metric::Stm);
    for tiles in boards.into_iter().step_by(40) {
        let board = picture.board(&tablebase, tiles);
        let path = tablebase.quick(effort(2)).solve(board).unwrap().unwrap();
        picture.assert_solves(&board, &path);
        assert_eq!([path.at_least(), path.len()], [distances[tiles]; 2], "{board}");
    }
}

#[test]
fn a_looser_goal_takes_fewer_moves() {
    let size = size("5x5");
    let mut random = fastrand::Rng::with_seed(4);
    let standard = Request::new(in_memory()).size(size).open().unwrap();
    let first_row = Picture::first_row(size).tablebase(Metric::Stm);
    let threes = Picture::in_threes(size);
    let in_threes = threes.tablebase(Metric::Stm);
    let moves = |tablebase: &Tablebase, board| {
        tablebase.quick(Effort::LEAST).solve(board).unwrap().unwrap().len()
    };
    let mut whole_moves = 0;
    let mut row_moves = 0;
    let mut picture_moves = 0;
    for board in standard.shuffles(Wanted::Solvable, random.u64(..)).unwrap().take(10) {
        let board = board.unwrap();
        let pieces: Vec<_> = board.tiles().iter().map(|tile| tile.div_ceil(3)).collect();
        whole_moves += moves(&standard, board);
        row_moves += moves(&first_row, board);
        picture_moves += moves(&in_threes, threes.board(&in_threes, &pieces));
    }
    assert!(2 * row_moves < whole_moves, "{row_moves} and {whole_moves}");
    assert!(picture_moves < whole_moves, "{picture_moves} and {whole_moves}");
}

#[test]
fn a_game_keeps_a_plan_through_any_moves() {
    let mut random = fastrand::Rng::with_seed(5);
    let pictures = [
        Picture::first_row(size("3x3")),
        Picture::odd_identical(size("4x4"), 15, &mut random),
        Picture::first_row(size("5x5")),
        Picture::named(size("6x4"), "fringe"),
    ];
    for picture in &pictures {
        for metric in METRICS {
            let tablebase = picture.tablebase(metric);
            let board = picture.solvable_board(&tablebase, &mut random);
            let mut game = tablebase.game(board).unwrap().unwrap();
            for _ in 0..20 {
                let turns: Vec<_> = game.legal_moves().collect();
                game.play(turns[random.usize(..turns.len())]).unwrap();
                picture.assert_solves(&game.board(), &game.plan());
            }
            game.think(effort(2)).unwrap();
            while let Some(next) = game.next_move() {
                let moves_left = game.at_most();
                assert!(!game.is_solved());
                game.play(next).unwrap();
                assert_eq!(game.at_most(), moves_left - 1);
                assert!(game.at_least() <= game.at_most());
            }
            assert!(game.is_solved() && picture.is_met_by(game.board().tiles()));
        }
    }
}

#[test]
fn a_game_stays_solved_while_only_unnamed_tiles_move() {
    let picture = Picture::first_row(size("5x5"));
    let tablebase = picture.tablebase(Metric::Stm);
    let mut game = tablebase.game(tablebase.goal().unwrap()).unwrap().unwrap();
    for _ in 0..3 {
        game.play(Direction::Up).unwrap();
        assert!(game.is_solved() && game.next_move().is_none());
    }
    game.play(Direction::Up).unwrap();
    assert!(!game.is_solved());
    assert_eq!([game.at_least(), game.at_most()], [1, 1]);
}

#[test]
fn levels_have_their_bounds_in_the_range() {
    let cases = [
        (Picture::first_row(size("5x5")), 6..=9),
        (Picture::first_row(size("8x8")), 20..=70),
        (Picture::in_threes(size("5x5")), 30..=45),
        (Picture::named(size("4x7"), "rows"), 20..=40),
    ];
    for (picture, distances) in cases {
        let tablebase = picture.tablebase(Metric::Stm);
        let quick = tablebase.quick(effort(2));
        for board in
            tablebase.shuffles(Wanted::Level(distances.clone(), effort(2)), 6).unwrap().take(3)
        {
            let board = board.unwrap();
            let path = quick.solve(board).unwrap().unwrap();
            picture.assert_solves(&board, &path);
            assert!(distances.contains(&(path.at_least() as u32)));
            assert!(distances.contains(&(path.len() as u32)));
        }
    }
}

#[test]
fn only_the_shortest_path_keeps_its_limit() {
    let picture = Picture::in_threes(size("5x5"));
    let tablebase = picture.tablebase(Metric::Stm);
    let board = tablebase.shuffles(Wanted::Solvable, 7).unwrap().next().unwrap().unwrap();
    assert_eq!(tablebase.solve(board).unwrap_err().remedy(), Some(Remedy::QuickPath));

    let path = tablebase.quick(Effort::LEAST).solve(board).unwrap().unwrap().to_string();
    let check = |moves: &str| tablebase.check(board, moves, Notation::Blank).unwrap();
    assert!(matches!(check(&path), Verdict::Unproved { .. }));
    assert!(!check(&path[..path.len() - 1]).is_accepted());
}

/// Its table has merged classes, so that a shortest path takes a search.
fn searched_picture() -> (Picture, Options) {
    let tiles = vec![1, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 0];
    (Picture::identical(size("3x4"), tiles), in_memory().compact(true))
}

#[test]
fn a_search_that_times_out_has_a_path() {
    let (picture, options) = searched_picture();
    let tablebase = picture.request(options, Metric::Stm).timeout(Duration::ZERO).open().unwrap();
    let board = picture.solvable_board(&tablebase, &mut fastrand::Rng::with_seed(8));
    let Err(Error::TimedOut { best: path, .. }) = tablebase.solve(board) else {
        panic!("{board} has no best path");
    };
    picture.assert_solves(&board, &path);
}

#[test]
fn shares_of_a_search_leave_the_same_answer() {
    let (picture, options) = searched_picture();
    let directory = tempfile::tempdir().unwrap();
    let request = picture.request(options, Metric::Stm).checkpoint(directory.path().to_owned());
    let tablebase = request.open().unwrap();
    let board = picture.solvable_board(&tablebase, &mut fastrand::Rng::with_seed(9));
    let mut shared_nodes = 0;
    for number in 1..=3 {
        shared_nodes +=
            tablebase.search_share(board, Share::new(number, 3).unwrap()).unwrap().nodes;
    }
    assert!(shared_nodes > 0);
    let path = tablebase.solve(board).unwrap().unwrap();
    picture.assert_solves(&board, &path);
    assert_eq!(path.to_string(), tablebase.all_solutions(board).unwrap()[0].to_string());
}
