//! Following the advice of an error gets past it.

use std::fs;

use crate::Sandbox;

const FAR_4X4: &str = "'15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2'";
const FAR_5X5: &str = "'0 23 16 18 12/19 5 24 22 8/9 4 17 14 2/6 1 13 20 11/7 15 10 3 21'";

/// Runs a command that must fail, runs the build that it advises, and returns that advice.
fn follow_advice(sandbox: &Sandbox, command: &str) -> String {
    let refused = sandbox.typed(command).ends(2, "");
    let (_, advice) = refused.err.split_once("build it with: ").expect(&refused.err);
    assert_eq!(sandbox.typed(advice).code, Some(0), "{advice}");
    assert_eq!(sandbox.typed(command).code, Some(0), "{command} after {advice}");
    advice.trim().to_owned()
}

#[test]
fn the_advised_build_makes_the_table_that_was_missing() {
    for arguments in [
        "distance 867254301 --goal rows",
        "distance 867254301 --goal rows --metric mtm --tables \"it's mine\"",
        "distance 867254301 --goal '1 2 3/? ? ?/? ? ?'",
        "solve '2 1 1/2 0 3' --goal '1 1 2/2 3 0'",
        "distance 867254301 --metric mtm",
        "hint 867254301 --compact",
        "distance '1 2/3 4/5 6/0 7' --goal '1 2/3 4/0 6/5 7'",
        "solve '1 2 3 4 5/6 7 8 0 9' --quick",
        "scramble --size 2x4 --distance 9",
        "stats --size 2x4 --goal fringe",
        "check '1 2 3 4/5 6 0 7' r",
        &format!("distance {FAR_4X4} --compact"),
    ] {
        follow_advice(&Sandbox::new(), &format!("slidebase {arguments} --no-build"));
    }
}

#[test]
fn a_quick_path_is_advised_only_its_small_table() {
    let command = format!("slidebase distance {FAR_5X5} --quick=2 --no-build");
    let advice = follow_advice(&Sandbox::new(), &command);
    assert_eq!(advice, "slidebase table build --size 5x5 --compact");
}

#[test]
fn a_damaged_table_that_may_not_be_rebuilt_is_advised_its_build() {
    let sandbox = Sandbox::new();
    let command = "slidebase distance '1 2 3 4/5 6 0 7' --goal rows";
    sandbox.typed(command).prints("1\n");
    for table in sandbox.files("tables") {
        fs::write(sandbox.path("tables").join(table), "").unwrap();
    }
    follow_advice(&sandbox, &format!("{command} --no-build"));
}

#[test]
fn a_quick_path_answers_where_it_is_advised() {
    let sandbox = Sandbox::new();
    let board = sandbox.run("scramble --size 8x8 --seed 1").out;
    sandbox.pipe("solve --metric mtm", &board).ends(2, "error\n").says("solve --quick");
    assert_eq!(sandbox.pipe("solve --metric mtm --quick", &board).code, Some(0));
}
