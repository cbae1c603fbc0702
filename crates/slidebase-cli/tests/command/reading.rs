//! What the command prints, it reads; and what it cannot read, it explains.

use crate::{Sandbox, finish};

/// The boards that an input is read as, unless it is refused.
fn boards_in(sandbox: &Sandbox, flags: &str, input: &str) -> Option<Vec<String>> {
    let outcome = sandbox.pipe(format!("solvable --json {flags}").trim(), input);
    let board = |line| {
        serde_json::from_str::<serde_json::Value>(line).unwrap()["board"]
            .as_str()
            .unwrap()
            .to_owned()
    };
    (outcome.code == Some(0)).then(|| outcome.out.lines().map(board).collect())
}

#[test]
fn every_printed_board_reads_back_as_itself_or_is_refused() {
    let sandbox = Sandbox::new();
    let usual = "0xX*_?·";
    let sizes = [
        "2x2", "3x2", "2x3", "3x3", "2x5", "5x2", "6x2", "2x7", "4x4", "5x5", "2x13", "16x2",
        "16x16",
    ];
    for (seed, blank) in usual.chars().chain("-. ,;/|#:=\"'[)&`zO│１\u{200b}".chars()).enumerate()
    {
        let styles = ["rows", "flat", "digits", "grid"];
        for (size, style) in sizes.iter().flat_map(|size| styles.map(|style| (size, style))) {
            let scramble = format!("scramble --size {size} -n {} --seed {seed}", 1 + seed % 3);
            let mut command = sandbox.command(&format!("{scramble} --style {style} --blank"));
            command.arg(blank.to_string());
            let printed = finish(command, "");
            if printed.code != Some(0) {
                continue;
            }
            let expected: Vec<_> = sandbox.run(&scramble).out.lines().map(str::to_owned).collect();
            let context = format!("{size}:\n{}", printed.out);
            let sized = boards_in(&sandbox, &format!("--size {size}"), &printed.out);
            assert!(
                sized.as_ref().map_or(!usual.contains(blank), |read| *read == expected),
                "{context}"
            );
            // A flat list does not show its rows.
            let flat = |boards: Vec<String>| {
                if matches!(style, "rows" | "grid") {
                    boards.concat()
                } else {
                    boards.concat().replace('/', " ")
                }
            };
            let without_size = boards_in(&sandbox, "", &printed.out);
            assert!(without_size.is_none_or(|read| flat(read) == flat(expected)), "{context}");
        }
    }
}

#[test]
fn drawings_and_json_read_back() {
    let sandbox = Sandbox::new();
    let path = sandbox.run("solve 724506831").out;
    let along = sandbox.run(&format!("apply 724506831 --each {}", path.trim())).out;
    for flags in ["", " --moves labels", " --moves tile"] {
        let drawing = sandbox.run(&format!("show 724506831{flags}")).out;
        assert_eq!(boards_in(&sandbox, "", &drawing).unwrap(), along.lines().collect::<Vec<_>>());
    }
    let json = sandbox.run("scramble --goal 123804765 -n 3 --distance 9 --json").out;
    sandbox.pipe("distance", &json).prints("9\n9\n9\n");
}

#[test]
fn goals_come_from_arguments_too_and_never_clash_in_silence() {
    let sandbox = Sandbox::new();
    sandbox.run("solve --pairs 283104765 123804765").prints("uldr\n");
    sandbox.run("solve start=283104765 goal=123804765").prints("uldr\n");
    sandbox.pipe("solve", "283104765\ngoal: 123804765\n").prints("uldr\n").says_nothing();
    sandbox
        .pipe("solve --goal standard", "a: 283104765\ngoal: 123804765")
        .ends(2, "error\n")
        .says("--goal");
    sandbox.pipe("distance", "123456708\n123456780\n").prints("1\n0\n").says("--pairs");
    sandbox.pipe("distance --goal standard", "123456708\n123456780\n").says_nothing();
    sandbox.pipe("rank", "a: 123456708\ngoal: 123456780\n").prints("1\n0\n");
}

#[test]
fn ten_bad_boards_are_explained_and_the_rest_counted() {
    let outcome = Sandbox::new().pipe("distance", &"123456788\n".repeat(25));
    assert_eq!(outcome.ends(2, &"error\n".repeat(25)).says("15 more").err.lines().count(), 11);
}

#[test]
fn large_boards_are_shuffled_played_and_judged_with_no_table() {
    let sandbox = Sandbox::new();
    let board = sandbox
        .run("apply standard uul --size 3x6 --style flat --blank x")
        .prints("1 2 3 4 x 5 7 8 9 10 11 6 13 14 15 16 17 12\n")
        .out;
    let board = board.trim().replace(' ', ",");
    sandbox
        .run(&format!("check {board} u --size 3x6"))
        .ends(1, "illegal (move 1 cannot be made)\n");
    sandbox.run(&format!("check {board} rd --size 3x6")).ends(1, "unsolved\n");
    sandbox.run(&format!("apply {board} rdr --size 3x6")).ends(2, "").says("move 3");
    sandbox.run(&format!("rank {board} --size 3x6")).ends(2, "error\n").says("16 cells");
    let shuffled = sandbox.run("scramble --size 16x15 -n 3 --unsolvable").out;
    sandbox.pipe("solve", &shuffled).prints(&"unsolvable\n".repeat(3));
    assert_eq!(sandbox.files("tables"), [""; 0]);
}
