//! Writing moves, and judging them.

use slidebase::{Metric, Notation, Verdict};

use crate::{board, in_memory, solvable, solver, try_solver};

#[test]
fn paths_are_spelt_in_each_notation() {
    let cases = [
        (Metric::Stm, "12345678x", "123456x78", ["rr", "L2", "7,8"]),
        (Metric::Mtm, "12345678x", "x12453786", ["rrdd", "L2U2", "2,6"]),
        (Metric::Stm, "123804765", "283104765", ["uldr", "DRUL", "8,2,1,8"]),
        (Metric::Stm, "ABCDE*", "*abdec", ["rrd", "L2U", "a,b,c"]),
        (Metric::Stm, "1 2 3 4 5/6 7 8 9 0", "12345/67809", ["r", "L", "9"]),
    ];
    for (metric, goal, start, spellings) in cases {
        let path = try_solver(metric, in_memory(), board(goal))
            .unwrap()
            .solve(board(start))
            .unwrap()
            .unwrap();
        let spelt = [Notation::Blank, Notation::Tile, Notation::Labels]
            .map(|notation| path.spell(board(start), notation).to_string());
        assert_eq!(spelt, spellings);
    }
}

#[test]
fn every_spelling_of_a_shortest_path_is_optimal() {
    for metric in [Metric::Stm, Metric::Mtm] {
        let solver = try_solver(metric, in_memory(), board("1 2 3 4/5 0 6 7")).unwrap();
        for board in solvable(solver.goal(), 1).take(300) {
            for notation in [Notation::Blank, Notation::Tile, Notation::Labels] {
                for path in solver.tablebase().all_solutions(board).unwrap() {
                    assert_eq!(
                        solver
                            .tablebase()
                            .check(board, &path.spell(board, notation).to_string(), notation)
                            .unwrap(),
                        Verdict::Optimal
                    );
                }
            }
        }
    }
}

#[test]
fn verdicts_say_what_went_wrong() {
    use Notation::{Blank, Labels, Tile};
    let cases = [
        (Metric::Stm, " R r ", Blank, "optimal"),
        (Metric::Stm, "r2", Blank, "optimal"),
        (Metric::Stm, "ｌ２", Tile, "optimal"),
        (Metric::Stm, "7 8", Labels, "optimal"),
        (Metric::Stm, "rlrr", Blank, "solves (2 moves too long)"),
        (Metric::Mtm, "rlrr", Blank, "solves (2 moves too long)"),
        (Metric::Mtm, "7,8", Labels, "solves (1 move too long)"),
        (Metric::Stm, "8", Labels, "illegal (move 1 cannot be made)"),
        (Metric::Stm, "7,0", Labels, "illegal (move 2 cannot be made)"),
        (Metric::Stm, "r99999999999999999999", Blank, "illegal (move 3 cannot be made)"),
        (Metric::Stm, "", Blank, "unsolved"),
        (Metric::Stm, "Unsolvable", Blank, "unsolved"),
    ];
    for (metric, moves, notation, verdict) in cases {
        let solver = try_solver(metric, in_memory(), board("123456780")).unwrap();
        assert_eq!(
            solver.tablebase().check(board("123456078"), moves, notation).unwrap().to_string(),
            verdict,
            "{moves}"
        );
    }
    let solver = solver(in_memory(), board("123456780"));
    assert_eq!(
        solver.tablebase().check(board("213456780"), "unsolvable", Blank).unwrap(),
        Verdict::Optimal
    );
    for (moves, named) in
        [("rq", "'q'"), ("7,8", "labels"), ("r0", "count"), ("dddd\x1b", "\\u{1b}")]
    {
        assert!(
            solver
                .tablebase()
                .check(board("123456078"), moves, Blank)
                .unwrap_err()
                .to_string()
                .contains(named),
            "{moves}"
        );
    }
}
