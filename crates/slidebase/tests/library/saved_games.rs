//! A saved game comes back whole, or not at all.

use slidebase::{Game, Goal, Metric, Notation, Tablebase};

use crate::{METRICS, effort, grid, shuffled, tablebase_in};

/// All that a game shows, now and after each undo.
fn history(mut game: Game) -> Vec<String> {
    let mut states = Vec::new();
    loop {
        let labels = game.plan().spell(game.board(), Notation::Labels).to_string();
        states.push(format!("{game:?} {labels}"));
        if game.undo().is_none() {
            return states;
        }
    }
}

#[test]
fn a_restored_game_has_the_same_plan_bounds_and_undo() {
    let mut random = fastrand::Rng::with_seed(1);
    for (text, goal) in [
        ("3x3", "snail"),
        ("4x4", "standard"),
        ("8x8", "standard"),
        ("5x5", "rows"),
        ("3x3", "1 2 3/? ? ?/? ? ?"),
        ("2x3", "1 1 2/1 2 0"),
        ("3x3", "1 2 3/4 0 6/7 8 9"),
    ] {
        for metric in METRICS {
            let tablebase = tablebase_in(metric, text).for_goal(goal.parse::<Goal>().unwrap());
            let mut game = tablebase.game(shuffled(&tablebase, 1)[0]).unwrap().unwrap();
            for turn in 0..6 {
                if turn % 3 == 0 {
                    game.think(effort(2)).unwrap();
                }
                let turns: Vec<_> = game.legal_moves().collect();
                game.play(random.choice(turns).unwrap()).unwrap();
            }
            let restored = tablebase.restore_game(&game.save()).unwrap();
            assert_eq!(restored.save(), game.save());
            assert_eq!(history(restored), history(game), "{text} {goal} {metric}");
        }
    }
}

#[test]
fn a_restored_board_keeps_its_labels() {
    let letters = "A B C D E/F G H I J/K L M N O/P Q R S T/U V W * X";
    for board in ["ABC/D*E", "a b c/d _ e", "0 1 2/3 -1 4", "1234/5678/9abc/de0f", letters] {
        let game = Tablebase::new().game(grid(board)).unwrap().unwrap();
        let restored = Tablebase::new().restore_game(&game.save()).unwrap();
        assert_eq!(history(restored), history(game), "{board}");
    }
}

/// Players keep these, so each must restore for ever.
const VERSION_1: [&str; 2] = [
    "slidebase game 1;3x3;stm;1 2 3/4 5 6/7 8 0;1 2 3/0 5 6/4 7 8;u:2:2;drr;3:3;050fa25b",
    "slidebase game 1;2x3;mtm;rows;0 3 2/4 5 1;ll:1:1;rrd;3:2;4b65fd6d",
];

#[test]
fn games_of_version_1_restore_as_people_save_them() {
    for saved in [VERSION_1[0].to_owned(), format!("\u{feff}{}\r\n", VERSION_1[0])] {
        let game = Tablebase::new().restore_game(&saved).unwrap();
        assert_eq!((game.plan().to_string(), game.at_least()), ("drr".to_owned(), 3));
        assert_eq!(history(game).len(), 2);
    }
    let rows = tablebase_in(Metric::Mtm, "2x3").for_goal("rows".parse::<Goal>().unwrap());
    let mut game = rows.restore_game(VERSION_1[1]).unwrap();
    assert_eq!((game.at_least(), game.at_most()), (2, 2));
    assert_eq!(game.undo().unwrap().to_string(), "ll");
}

#[test]
fn a_game_that_is_damaged_or_for_another_puzzle_is_refused() {
    let saved = VERSION_1[0];
    let refusal =
        |tablebase: Tablebase, text: &str| tablebase.restore_game(text).unwrap_err().to_string();
    for at in 0..saved.len() {
        refusal(Tablebase::new(), &saved[..at]);
        refusal(Tablebase::new(), &format!("{}é{}", &saved[..at], &saved[at + 1..]));
    }
    assert!(refusal(Tablebase::new(), &saved.replace("game 1", "game 2")).contains("newer"));
    assert!(refusal(Tablebase::new().for_goal(Goal::SNAIL), saved).contains("goal"));
    let of_another_size = refusal(tablebase_in(Metric::Stm, "4x3"), saved);
    assert_eq!(of_another_size, "the saved game is 3x3, and not 4x3");
    assert!(refusal(tablebase_in(Metric::Mtm, "3x3"), saved).contains("metric"));
    assert!(refusal(tablebase_in(Metric::Stm, "4x4"), saved).contains("4x4"));

    // With a right checksum, what it claims must still be possible.
    let (text, _) = saved.rsplit_once(';').unwrap();
    for (old, new) in [
        (";drr;", ";rr;"),
        (";3:3", ";5:3"),
        (";3:3", ";3:5"),
        (";u:", ";r:"),
        (";u:2:2", ";u:9:2"),
        (";u:2:2", ";u:2:9"),
        (";u:", ";:"),
    ] {
        let forged = text.replace(old, new);
        let forged = format!("{forged};{:08x}", crc32fast::hash(forged.as_bytes()));
        assert!(refusal(Tablebase::new(), &forged).contains("damaged"), "{forged}");
    }
}
