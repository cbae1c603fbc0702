//! A game keeps its promises, whatever is played.

use slidebase::{Direction, Effort, Goal, Metric, Wanted};

use crate::{end_of, grid, in_memory, shuffled, tablebase, tablebase_in};

#[test]
fn the_plan_survives_any_play_and_following_it_counts_down() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (text, metric) in [
        ("3x3", Metric::Stm),
        ("3x3", Metric::Mtm),
        ("4x4", Metric::Stm),
        ("3x6", Metric::Mtm),
        ("16x16", Metric::Stm),
    ] {
        let tablebase = tablebase_in(metric, text);
        let start = shuffled(&tablebase, 1)[0];
        let mut game = tablebase.game(start).unwrap().unwrap();
        for turn in 0..60 {
            match rng.usize(..4) {
                0 => drop(game.undo()),
                1 if turn % 8 == 0 => drop(game.think(Effort::new(2).unwrap()).unwrap()),
                _ => {
                    let turns: Vec<_> = game.legal_moves().collect();
                    game.play_cell(rng.choice(turns).unwrap().cell()).unwrap();
                }
            }
            assert_eq!(end_of(&game.board(), &game.plan()), game.goal().tiles());
            assert_eq!(
                game.played().try_fold(start, |board, slide| board.slide(slide)),
                Some(game.board())
            );
            assert!(game.at_least() <= game.at_most() && game.at_most() == game.plan().len());
        }
        for left in (0..game.at_most()).rev() {
            let next = game.next_move().unwrap();
            assert_eq!(game.board().tiles()[next.cell()], next.tile());
            game.play(next).unwrap();
            assert_eq!(game.at_most(), left, "{text} {metric}");
        }
        assert!(game.is_solved() && game.is_proved() && game.next_move().is_none());
    }
}

#[test]
fn small_thoughts_add_up_to_a_proof_that_an_undo_keeps() {
    let tablebase = tablebase(in_memory().compact(true), "4x4");
    for board in shuffled(&tablebase, 4) {
        let mut game = tablebase.game(board).unwrap().unwrap();
        while game.think(Effort::new(2).unwrap()).unwrap() {}
        let distance = tablebase.distance(board).unwrap().unwrap() as usize;
        assert_eq!((game.at_least(), game.at_most()), (distance, distance));
        let astray = game.legal_moves().find(|&turn| Some(turn) != game.next_move());
        game.play(astray.unwrap()).unwrap();
        game.undo();
        assert_eq!((game.board(), game.at_least(), game.at_most()), (board, distance, distance));
    }
}

#[test]
fn thinking_after_a_step_away_from_a_proved_plan_proves_the_new_distance() {
    let tablebase = tablebase(in_memory().compact(true), "4x4");
    for board in tablebase.shuffles(Wanted::Distance(36..=36), 1).unwrap().take(10) {
        let mut game = tablebase.game(board.unwrap()).unwrap().unwrap();
        while game.think(Effort::new(2).unwrap()).unwrap() {}
        let astray = game.legal_moves().find(|&turn| Some(turn) != game.next_move());
        game.play(astray.unwrap()).unwrap();
        while game.think(Effort::new(2).unwrap()).unwrap() {}
        let distance = tablebase.distance(game.board()).unwrap().unwrap() as usize;
        assert_eq!((game.at_least(), game.at_most()), (distance, distance));
    }
}

#[test]
fn an_illegal_move_changes_nothing() {
    let board = grid("1 2 3/4 5 6/0 7 8");
    let mut game = tablebase(in_memory(), "3x3").game(board).unwrap().unwrap();
    assert!(game.play(Direction::Left).is_err());
    assert!([1, 6, 9].into_iter().all(|cell| game.play_cell(cell).is_err()));
    assert_eq!((game.board(), game.undo()), (board, None));
    game.play_cell(8).unwrap();
    assert!(game.is_solved());
}

#[test]
fn in_mtm_a_plan_is_adopted_for_its_moves_and_not_its_steps() {
    let [stm, mtm] = [Metric::Stm, Metric::Mtm].map(|metric| tablebase_in(metric, "4x5"));
    let effort = Effort::new(3).unwrap();
    let mut adopted_with_more_steps = 0;
    for board in shuffled(&mtm, 12) {
        let mut game = mtm.game(board).unwrap().unwrap();
        for tablebase in [&stm, &mtm] {
            let path = tablebase.quick(effort).solve(board).unwrap().unwrap();
            let moves = path.to_string().as_bytes().chunk_by(|a, b| a == b).count();
            let before = game.plan();
            let is_adopted = game.adopt(path.steps());
            assert_eq!(is_adopted, moves < before.len());
            assert_eq!(game.at_most(), moves.min(before.len()));
            adopted_with_more_steps +=
                usize::from(is_adopted && path.steps().len() > before.steps().len());
        }
    }
    assert!(adopted_with_more_steps > 0);
}

#[test]
fn in_mtm_thinking_ends_once_it_can_add_nothing() {
    // Above 16 cells only single steps are ever proved.
    let mut boards = tablebase(in_memory(), "3x6").shuffles(Wanted::Distance(30..=30), 1).unwrap();
    let board = boards.next().unwrap().unwrap();
    let mut game = tablebase_in(Metric::Mtm, "3x6").game(board).unwrap().unwrap();
    let thoughts = (0..100).take_while(|_| game.think(Effort::new(2).unwrap()).unwrap()).count();
    assert!(thoughts < 100 && !game.is_proved());
}

#[test]
fn what_thinking_has_proved_outlasts_a_move() {
    let mirrored = tablebase(in_memory(), "3x3").for_goal(Goal::BLANK_FIRST);
    for tablebase in [mirrored, tablebase_in(Metric::Mtm, "2x4")] {
        for board in shuffled(&tablebase, 3) {
            let mut game = tablebase.game(board).unwrap().unwrap();
            game.think(Effort::default()).unwrap();
            let detour = game.legal_moves().find(|&turn| Some(turn) != game.next_move());
            game.play(detour.unwrap()).unwrap();
            let distance = tablebase.distance(game.board()).unwrap().unwrap() as usize;
            assert_eq!((game.at_least(), game.at_most()), (distance, distance));
        }
    }
}

#[test]
fn thinking_proves_a_count_of_multi_tile_moves_on_4x4_and_following_the_plan_keeps_it() {
    let tablebase = tablebase_in(Metric::Mtm, "4x4");
    for board in ["1 2 3 4/5 10 6 0/9 14 11 7/13 15 12 8", "1 2 6 3/5 0 10 15/14 11 4 13/9 12 8 7"]
    {
        let mut game = tablebase.game(grid(board)).unwrap().unwrap();
        while game.think(Effort::new(2).unwrap()).unwrap() {}
        let fewest = tablebase.solve(grid(board)).unwrap().unwrap().len();
        for left in (1..=fewest).rev() {
            assert_eq!((game.at_least(), game.at_most()), (left, left), "{board}");
            game.play(game.next_move().unwrap()).unwrap();
        }
        while game.undo().is_some() {}
        assert_eq!(game.at_least(), fewest);
    }
}

#[test]
fn thinking_at_the_least_effort_ends_after_a_table_has_proved_more_than_it_could() {
    let board = grid("13 6 5 2/1 7 11 9/12 8 0 15/4 14 3 10");
    let mut game = tablebase_in(Metric::Mtm, "4x4").game(board).unwrap().unwrap();
    assert!(game.think(Effort::new(2).unwrap()).unwrap());
    assert!(!game.think(Effort::LEAST).unwrap());
    assert!(game.at_least() < game.at_most());
}
