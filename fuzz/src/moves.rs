use std::sync::LazyLock;

use slidebase::{Board, Metric, Notation, Options, Solver, Verdict};

use crate::assert_printable;

static SOLVERS: LazyLock<[Solver; 2]> = LazyLock::new(|| {
    [Metric::Stm, Metric::Mtm].map(|metric| {
        Options::new().in_memory().metric(metric).open("ABCDE*".parse().unwrap()).unwrap()
    })
});

/// Any text gets a verdict or a clean error, and plain letters get the verdict that replaying them gives.
/// The first two bytes pick the board, the metric and the notation.
pub fn move_reader(data: &[u8]) {
    let [rank, choice, text @ ..] = data else { return };
    let (choice, text) = (usize::from(*choice), String::from_utf8_lossy(text));
    let (solver, notation) =
        (&SOLVERS[choice % 2], [Notation::Blank, Notation::Tile, Notation::Labels][choice / 2 % 3]);
    let numbered = Board::unrank(solver.goal().size(), u64::from(*rank) * 2).unwrap();
    let lettered = numbered
        .tiles()
        .map(|tile| char::from(b"*ABCDE"[usize::from(tile)]))
        .collect::<String>()
        .parse()
        .unwrap();
    let board = if choice < 128 { numbered } else { lettered };

    let verdict = solver.check(board, &text, notation).inspect_err(assert_printable).ok();
    let may_claim_no_path =
        ["solvable", "impossible", "-1"].iter().any(|words| text.to_lowercase().contains(words));
    if verdict.is_some_and(Verdict::is_accepted) && !may_claim_no_path {
        assert!(board.can_reach(solver.goal()));
    }
    if notation == Notation::Blank && text.chars().all(|c| "dlru".contains(c)) {
        let step = |board: Board, c| board.slide(slidebase::Direction::ALL["dlru".find(c)?]);
        let expected = match text.chars().try_fold(board, step) {
            None => "illegal",
            Some(end) if end != solver.goal() => "unsolved",
            Some(_)
                if solver.all_paths(board).unwrap().iter().any(|path| path.to_string() == text) =>
            {
                "optimal"
            }
            Some(_) => "solves",
        };
        assert_eq!(verdict.map(Verdict::name), Some(expected));
    }
}
