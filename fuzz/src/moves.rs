use std::sync::LazyLock;

use slidebase::{Board, Direction, Goal, Metric, Notation, Options, Request, Solver, Verdict};

use crate::{Choices, assert_printable};

static STM: LazyLock<Solver> = LazyLock::new(|| solver(Metric::Stm));
static MTM: LazyLock<Solver> = LazyLock::new(|| solver(Metric::Mtm));

fn solver(metric: Metric) -> Solver {
    let request = Request::new(Options::new().in_memory()).metric(metric);
    request.goal("ABCDE*".parse::<Goal>().unwrap()).open().unwrap().solver().unwrap()
}

/// Any text gets a verdict or a clean error, and plain letters get the verdict that replaying them gives.
/// The first two bytes pick the board, the metric and the notation.
pub fn move_reader(data: &[u8]) {
    let &[rank, choice, ref text @ ..] = data else { return };
    let text = String::from_utf8_lossy(text);
    let mut choices = Choices::new(choice);
    let solver: &Solver = choices.pick(&[&*STM, &*MTM]);
    let names = ["blank", "tile", "labels", "boards", "blank:w,s,a,d", "tile:0,1,2,-1"];
    let notation: Notation = choices.pick(&names).parse().unwrap();
    let numbered = Board::unrank(solver.goal().size(), u64::from(rank) * 2).unwrap();
    let board = choices.pick(&[numbered, in_letters(numbered)]);

    let verdict =
        solver.tablebase().check(board, &text, notation).inspect_err(assert_printable).ok();
    let has_moves = matches!(solver.tablebase().count_moves(board, &text, notation), Ok(Some(_)));
    if verdict.is_some_and(Verdict::is_accepted) && has_moves {
        assert!(board.can_reach(solver.goal()));
    }
    if notation == Notation::Blank && text.chars().all(|c| "dlru".contains(c)) {
        assert_eq!(verdict.map(Verdict::name), Some(replayed_verdict(solver, board, &text)));
    }
}

fn in_letters(board: Board) -> Board {
    let letters: String =
        board.tiles().map(|tile| char::from(b"*ABCDE"[usize::from(tile)])).collect();
    letters.parse().unwrap()
}

fn replayed_verdict(solver: &Solver, start: Board, letters: &str) -> &'static str {
    let mut board = start;
    for letter in letters.chars() {
        let direction = Direction::ALL["dlru".find(letter).unwrap()];
        let Some(next) = board.slide(direction) else { return "illegal" };
        board = next;
    }
    if board != solver.goal() {
        return "unsolved";
    }
    let shortest_paths = solver.tablebase().all_solutions(start).unwrap();
    if shortest_paths.iter().any(|path| path.to_string() == letters) { "optimal" } else { "solves" }
}
