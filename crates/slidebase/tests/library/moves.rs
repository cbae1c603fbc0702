//! Moves as people write them.

use slidebase::{Metric, Moves, Notation, Request, Verdict};

use crate::{grid, in_memory};

fn read(text: &str) -> Result<String, String> {
    Moves::parse(text, Notation::Blank)
        .and_then(|moves| moves.spell(Notation::Blank))
        .map_err(|error| error.to_string())
}

#[test]
fn every_usual_list_gives_the_same_moves() {
    let lists = [
        "urrd",
        "U R2 D",
        "Up, Right, Right, Down.",
        "['Up', 'Right', 'Right', 'Down']",
        "(up;right;right;down)",
        "UpRightRightDown",
        "U -> R -> R -> D",
        "up → right → right → down",
        "U-R-R-D",
        "↑→→↓",
        "⬆\u{fe0f} ➡\u{fe0f} ➡\u{fe0f} ⬇\u{fe0f}",
        "up\r\nright\r\nright\r\ndown\r\n",
        "1. up\n2. right\n3) right\n4: down",
        "- up\n- right2\n- down",
    ];
    for text in lists {
        assert_eq!(read(text).as_deref(), Ok("urrd"), "{text}");
    }
    for text in ["upwards", "-h", "--help", "up 2", "north", "3.", "r2000000"] {
        assert!(read(text).is_err(), "{text}");
    }
    for ambiguous in ["Right (→), Up (↑)", "U → L →", "u→→d", "1.U2.L3.D"] {
        assert!(read(ambiguous).is_err(), "{ambiguous}");
    }
}

#[test]
fn inverting_undoes_and_simplifying_keeps_the_end() {
    let mut rng = fastrand::Rng::with_seed(1);
    let start = grid("1 2 3 4/5 6 0 7/8 9 10 11");
    let end = |moves: &Moves| moves.steps().iter().copied().try_fold(start, slidebase::Grid::slide);
    for _ in 0..500 {
        let moves: Moves = (0..8).map(|_| slidebase::Direction::ALL[rng.usize(..4)]).collect();
        let there_and_back: Moves =
            moves.steps().iter().chain(moves.inverted().steps()).copied().collect();
        assert_eq!(
            (there_and_back.simplified().count(Metric::Stm), moves.transposed().transposed()),
            (0, moves.clone())
        );
        assert!(end(&moves).is_none() || end(&moves) == end(&moves.simplified()));
        for notation in [Notation::Blank, Notation::Tile, Notation::Words] {
            assert_eq!(Moves::parse(&moves.spell(notation).unwrap(), notation).unwrap(), moves);
        }
    }
}

#[test]
fn any_judges_words_claim_that_there_is_no_path() {
    let tablebase = Request::new(in_memory()).open().unwrap();
    for claim in ["Unsolvable.", "This puzzle is not solvable.", "Impossible", "-1"] {
        let verdicts = ["213456780", "123456078"]
            .map(|board| tablebase.check(grid(board), claim, Notation::Blank).unwrap());
        assert_eq!(verdicts, [Verdict::Optimal, Verdict::Unsolved]);
    }
}

#[test]
fn a_review_lists_each_move_that_was_not_among_the_best() {
    for (metric, expected) in [
        (Metric::Stm, vec![(2, "u", "r"), (5, "l", "")]),
        (Metric::Mtm, vec![(1, "r", "rr"), (2, "u", "r"), (5, "l", "")]),
    ] {
        let tablebase = Request::new(in_memory()).metric(metric).open().unwrap();
        let review = tablebase.review(grid("123456078"), "rudrl", Notation::Blank).unwrap();
        let best =
            |moves: &[slidebase::Move]| moves.iter().map(ToString::to_string).collect::<String>();
        let found: Vec<_> = review
            .mistakes
            .iter()
            .map(|mistake| (mistake.number, mistake.played.to_string(), best(&mistake.best)))
            .collect();
        let borrowed = found.iter().map(|(number, played, best)| (*number, &**played, &**best));
        assert!(borrowed.eq(expected), "{found:?}");
        assert_eq!((review.length, review.left), (5, Some(1)));
    }
}
