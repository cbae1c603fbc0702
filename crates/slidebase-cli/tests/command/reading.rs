//! What the command prints, it reads; and what it cannot read, it explains.

use slidebase::{Grid, Request, Size, Workers};
use slidebase_input::{Batches, Item, Settings};

use crate::{Sandbox, finish};

const USUAL_BLANKS: &str = "0xX*_?·";
const ODD_BLANKS: &str = "-. ,;/|#:=\"'[)&`zO│１\u{200b}";
/// Boards are printed once, with this blank, and each other blank is put in its place.
const STAND_IN: char = '@';

/// The boards that the command's reader finds in an input, unless it refuses it.
fn boards_in(input: &str, size: Option<Size>) -> Option<Vec<String>> {
    let settings = Settings::for_tablebase(&Request::default().size(size).open().unwrap());
    let workers = Workers::default();
    let mut boards = Vec::new();
    for item in
        Batches::new(input.as_bytes(), &settings, &workers).unwrap().flat_map(Result::unwrap)
    {
        match item {
            Item::Boards(run) => boards.extend(run.boards.into_iter().map(Grid::from)),
            Item::Case(case) => boards.push(case.board),
            Item::Bad { .. } | Item::Fault { .. } => return None,
            Item::Note { .. } => {}
        }
    }
    Some(boards.iter().map(Grid::to_string).collect())
}

/// The characters that `--blank` takes. Each must print where the stand-in does.
fn accepted_blanks(sandbox: &Sandbox) -> Vec<char> {
    let print_with = |blank: char| {
        let mut command = sandbox.command("scramble --size 4x4 --seed 1 --style grid --blank");
        command.arg(blank.to_string());
        finish(command, "").out
    };
    let model = print_with(STAND_IN);
    let is_accepted = |&blank: &char| {
        let printed = print_with(blank);
        assert!(printed.is_empty() || printed == model.replace(STAND_IN, &blank.to_string()));
        !printed.is_empty()
    };
    USUAL_BLANKS.chars().chain(ODD_BLANKS.chars()).filter(is_accepted).collect()
}

#[test]
fn every_printed_board_reads_back_as_itself_or_is_refused() {
    let sandbox = Sandbox::new();
    let blanks = accepted_blanks(&sandbox);
    assert!(USUAL_BLANKS.chars().all(|blank| blanks.contains(&blank)));
    for size in [
        "2x2", "3x2", "2x3", "3x3", "2x5", "5x2", "6x2", "2x7", "4x4", "5x5", "2x13", "16x2",
        "16x16",
    ] {
        let scramble = format!("scramble --size {size} -n {} --seed 1", 3 * blanks.len());
        let boards = sandbox.run(&scramble).out;
        let boards: Vec<_> = boards.lines().collect();
        for style in ["rows", "flat", "digits", "grid"] {
            let all = sandbox.run(&format!("{scramble} --style {style} --blank {STAND_IN}")).out;
            let between = if style == "grid" { "\n\n" } else { "\n" };
            // Digits are refused above 16 cells, and then nothing is printed.
            let printed: Vec<_> = all.trim_end().split_terminator(between).collect();
            let threes = printed.chunks(3).zip(boards.chunks(3));
            for ((index, &blank), (printed, boards)) in blanks.iter().enumerate().zip(threes) {
                let count = 1 + index % 3;
                let text =
                    printed[..count].join(between).replace(STAND_IN, &blank.to_string()) + "\n";
                match boards_in(&text, size.parse().ok()) {
                    Some(read) => assert_eq!(read, boards[..count], "{size}:\n{text}"),
                    None => assert!(!USUAL_BLANKS.contains(blank), "{size}:\n{text}"),
                }
                let Some(read) = boards_in(&text, None) else { continue };
                // A flat list does not show its rows.
                let row_end = if matches!(style, "rows" | "grid") { "/" } else { " " };
                let [read, expected] =
                    [read.concat(), boards[..count].concat()].map(|all| all.replace('/', row_end));
                assert_eq!(read, expected, "{size}:\n{text}");
            }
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
        assert_eq!(boards_in(&drawing, None).unwrap(), along.lines().collect::<Vec<_>>());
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
