//! Grading, reviewing and making test files.

use std::fs;

use crate::Sandbox;

const CHECK: &str = "check --input - --answer-column answer";

#[test]
fn a_contestants_answer_stays_text() {
    let sandbox = Sandbox::new();
    for answer in ["-h", "--help", "--json", "-q", "--goal=123456078", "-V"] {
        sandbox.run(&format!("check 123456078 {answer}")).ends(2, "");
    }
    sandbox.run("check 123456078 --").ends(1, "unsolved\n");
    sandbox.run("check 213456780 -1").prints("optimal\n");
    sandbox.run("check 283104765 --goal snail uldr -q").prints("optimal\n");
    sandbox.run("check -12345678 unsolvable --goal 012345687").prints("optimal\n");
    sandbox.run("check 123456078 udrr --require-optimal").ends(1, "solves (2 moves too long)\n");
}

#[test]
fn a_sheet_gets_a_verdict_for_each_row() {
    let sandbox = Sandbox::new();
    let sheet = "name,board,answer\nA,123456078,rr\n\"B, late\",123456078,\"Up, Down, Right, Right\"\nC,123456078,rrr\nD,123456078,\n";
    let check = "check --input - --answer-column answer";
    sandbox
        .pipe(check, sheet)
        .ends(1, "optimal\nsolves (2 moves too long)\nillegal (move 3 cannot be made)\nunsolved\n");
    sandbox
        .pipe(check, "board,answer\n12345678,rr\n123456078,no idea\n123456078\n123456078,rr")
        .ends(2, "error\nerror\nerror\noptimal\n");
    sandbox.pipe(&format!("{check} --json"), r#"{"board":"123456078","answer":["r","r","r"]}"#).ends(
        1,
        "{\"line\":1,\"board\":\"1 2 3/4 5 6/0 7 8\",\"goal\":\"1 2 3/4 5 6/7 8 0\",\"distance\":2,\"verdict\":\"illegal\",\"length\":3,\"illegal_move\":3,\"reached\":\"1 2 3/4 5 6/7 8 0\",\"left_at_least\":0,\"left_at_most\":0}\n",
    );
}

#[test]
fn a_list_of_moves_without_its_quotes_is_not_cut_short() {
    let sandbox = Sandbox::new();
    let check = "check --input - --column 2 --answer-column 3";
    sandbox
        .pipe(check, "A,123456078,Right,Right\nB,123456078,rr,12\nC,123456708,r,late\n")
        .ends(2, "error\noptimal\noptimal\n")
        .says("needs quotes");
    sandbox.pipe(&format!("{check} --moves labels"), "A,123456078,7,8\n").ends(2, "error\n");
}

#[test]
fn a_choice_between_readings_is_told() {
    let sandbox = Sandbox::new();
    sandbox
        .pipe("check --input - --answer-column answer", "board,answer,answer\n123456078,rr,u\n")
        .ends(0, "optimal\n")
        .says("the same name");
    sandbox.pipe("distance --column start", "start,goal\n123456078,123456708\n").prints("1\n");
    sandbox
        .pipe("distance", "Final:\n123456708\n123456078\n")
        .ends(0, "1\n")
        .says("the goal of the next");
}

#[test]
fn each_format_reads_its_own_test_files_and_judges_outputs() {
    let sandbox = Sandbox::new();
    let judged = |format: &str, input: &str, output: &str| {
        fs::write(sandbox.path("output"), output).unwrap();
        sandbox.pipe(&format!("judge {format} --compact --answers output"), input)
    };
    for format in ["reach2x3", "pairs", "p1379", "hdu1043", "hdu3567", "uva10181"] {
        let input = sandbox
            .run(&format!("scramble --judge {format} -n 3 --seed 1 --distance 9 --compact"))
            .out;
        let right = sandbox.pipe(&format!("judge {format} --compact"), &input).out;
        judged(format, &input, &right.replace('\n', " \r\n")).prints(&"accepted\n".repeat(3));
        for wrong in [&right[..right.len() - 2], &right.repeat(2), "-h", ""] {
            assert_eq!(judged(format, &input, wrong).code, Some(1), "{format}: {wrong}");
        }
    }
    judged("hdu1043", "1 2 3 4 5 6 x 7 8\n1 2 3 4 5 6 7 8 x", "udrr\n")
        .prints("accepted\naccepted\n");
    let uva = "1\n1 2 3 4\n5 6 7 8\n9 10 11 12\n13 14 0 15\n";
    judged("uva10181", uva, &format!("{}R", "LR".repeat(24))).prints("accepted\n");
    judged("uva10181", uva, &format!("{}R", "LR".repeat(25)))
        .ends(1, "wrong (the path has more than 50 moves)\n");
    judged("hdu3567", "1\n12X453786\n12345678X\n", "Case 1: 4\nlrdd\n")
        .ends(1, "wrong (expected \"Case 1: 2\")\n");
}

#[test]
fn identical_tiles_are_read_in_every_form_and_printed_as_they_are() {
    let sandbox = Sandbox::new();
    let boards = "1 1 2/1 2 2/3 0 3\n112122303\n1 1 2\n1 2 2\n3 0 3\n";
    sandbox.pipe("solve --goal 112122330", &boards[..28]).prints("r\nr\n");
    sandbox.pipe("solve --goal 112122330 --moves labels", &boards[28..].repeat(2)).prints("3\n3\n");
    let shuffled = sandbox.run("scramble --goal 112122330 -n 4 --distance 7 --style grid").out;
    sandbox.pipe("distance --goal 112122330", &shuffled).prints("7\n7\n7\n7\n");
    sandbox.run("distance 123456078 --goal 123?????? --json").prints(
        "{\"board\":\"1 2 3/4 5 6/0 7 8\",\"goal\":\"1 2 3/? ? ?/? ? ?\",\"distance\":0}\n",
    );
}

#[test]
fn bytes_of_another_encoding_get_no_verdict() {
    let sandbox = Sandbox::new();
    // A right arrow in GBK, and in Shift-JIS.
    for arrow in [b"\xa1\xfa", b"\x81\xa8"] {
        let sheet = [b"board,answer\n123456708,", &arrow[..], b"\n123456708,r\n"].concat();
        fs::write(sandbox.path("sheet.csv"), sheet).unwrap();
        let check = "check --input sheet.csv --answer-column answer";
        sandbox.run(check).ends(2, "error\noptimal\n").says("UTF-8");
        let check = format!("{check} --answer-pattern [→r]+");
        sandbox.run(&check).ends(1, "unreadable\noptimal\n").says("UTF-8");
    }
}

#[test]
fn a_pattern_finds_the_answer_in_prose() {
    let replies = r#"{"board":"123456078","answer":"Try <a>l</a>. No:\n<a>R, R</a>"}
{"board":"123456078","answer":"I cannot tell"}
{"board":"123456078","answer":"<a>perhaps</a>"}
{"board":"213456780","answer":"<a>stuck.</a>"}
{"board":"213456780","answer":null}
{"board":"123456078","answer":"<a>No solution</a>"}"#;
    let sandbox = Sandbox::new();
    sandbox
        .pipe(&format!("{CHECK} --answer-pattern <a>(.*?)</a> --unsolvable-answer Stuck"), replies)
        .ends(1, "optimal\nunreadable\nunreadable\noptimal\nunreadable\nunsolved\n")
        .says("2 optimal, 0 solves, 0 illegal, 1 unsolved, 3 unreadable, 0 error");
    sandbox.run("check 123456078 so: rr --answer-pattern [dlru]+$").prints("optimal\n");
}

#[test]
fn a_line_that_is_no_json_keeps_its_place() {
    let rows = r#"{"board":"123456078","answer":"rr","score":NaN}
{"board":"123456078","answer":
{"board":"123456078","answer":"r"}"#;
    Sandbox::new().pipe(CHECK, rows).ends(2, "optimal\nerror\nunsolved\n").says("line 2");
}

#[test]
fn every_line_has_its_id() {
    let sandbox = Sandbox::new();
    let long = "rl".repeat(9 << 20);
    let sheet = format!(
        "id,board,answer\n\"A\tB\",123456078,rr\nC,1,rr\nD,123456078,?\nE,123456078,{long}\n"
    );
    sandbox
        .pipe(&format!("{CHECK} --id-column id"), &sheet)
        .ends(2, "A\\tB\toptimal\nC\terror\nD\terror\nE\terror\n")
        .says("3 error");
    let rows = "{\"id\":7,\"board\":\"1230\",\"answer\":\"\"}\n{\"id\":8,\"board";
    let printed = sandbox.pipe(&format!("{CHECK} --id-column id --json"), rows).out;
    let lines: Vec<_> = printed.lines().collect();
    assert!(lines[0].starts_with(r#"{"line":1,"id":7,"board""#), "{printed}");
    assert!(lines[1].starts_with(r#"{"line":2,"id":8,"error""#), "{printed}");
}

#[test]
fn the_output_of_solve_is_graded_as_optimal_for_any_goal() {
    let sandbox = Sandbox::new();
    for puzzle in [
        "867254301 213456780",
        "867254301 --goal rows",
        "867254301 --goal 123??????",
        "211322031 --goal 112122330",
    ] {
        let solved = sandbox.run(&format!("solve {puzzle} --json")).out;
        sandbox
            .pipe("check --input - --answer-column moves", &solved)
            .prints(&"optimal\n".repeat(solved.lines().count()));
    }
}

#[test]
fn a_right_answer_on_a_large_board_needs_no_proof() {
    let sandbox = Sandbox::new();
    let board =
        sandbox.run("scramble --size 8x8 --seed 1 --style flat").out.trim().replace(' ', ",");
    let path = sandbox.run(&format!("solve --quick=1 {board}")).out;
    let check = format!("check {board} {} --timeout 0.05", path.trim());
    let graded: serde_json::Value =
        serde_json::from_str(&sandbox.run(&format!("{check} --json")).out).unwrap();
    assert_eq!(graded["verdict"], "solves");
    assert!(graded["at_least"].as_u64().unwrap() < graded["at_most"].as_u64().unwrap());
    sandbox.run(&format!("{check} --require-optimal")).ends(2, "");
    assert!(sandbox.run(&format!("check {board} ud --json")).out.contains("\"at_most\":"));
}

#[test]
fn moves_are_read_from_each_line() {
    let lines = format!("R2DLUL\r\n\r\nnorth\r{}\nDRUL", "UD".repeat(40_000));
    Sandbox::new()
        .pipe("moves --moves tile --invert", &lines)
        .ends(2, "RDRUL2\n\nerror\nerror\nRDLU\n")
        .says("line 4: this line is over the limit");
}

#[test]
fn a_slip_in_the_flags_is_named() {
    let sandbox = Sandbox::new();
    sandbox.run("check 123456078 rr --jsn").ends(2, "").says("--json");
    sandbox.run("solve --quick 4 123456078").ends(2, "error\nrr\n").says("--quick=4");
    sandbox.run("hint 123456078 --quick").ends(2, "").says("solve --quick");
    sandbox.run("hint 123456078 --quick=2").ends(2, "").says("solve --quick");
}

/// Python's and JavaScript's tests grade the same file.
#[test]
fn each_reply_gets_its_verdict() {
    let sandbox = Sandbox::new();
    let cases: Vec<serde_json::Value> = include_str!("../replies.jsonl")
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    let rules = |case: &serde_json::Value| [case["pattern"].clone(), case["notation"].clone()];
    for alike in cases.chunk_by(|one, next| rules(one) == rules(next)) {
        let mut command = sandbox.command("check --input - --answer-column reply");
        for (flag, value) in ["--answer-pattern", "--moves"].into_iter().zip(rules(&alike[0])) {
            command.args(value.as_str().map(|value| [flag, value]).into_iter().flatten());
        }
        let rows: String = alike.iter().map(|case| format!("{case}\n")).collect();
        let printed = crate::finish(command, &rows).out;
        assert_eq!(printed.lines().count(), alike.len());
        for (line, case) in printed.lines().zip(alike) {
            assert_eq!(line.split(' ').next(), case["verdict"].as_str(), "{case}");
        }
    }
}

#[test]
fn any_text_is_a_reply_and_a_missing_one_claims_nothing() {
    let long = "想".repeat(100_000);
    let replies = format!(
        r#"{{"id":12345678901234567890123,"board":"123456078","answer":"\ud83d <a>rr</a> \ud83d\ude00"}}
{{"id":"=1+1","board":"123456078","answer":"{long}<a>rr</a>"}}
{{"id":-1,"board":"213456780"}}"#
    );
    Sandbox::new()
        .pipe(&format!("{CHECK} --id-column id --answer-pattern <a>([^<]*)</a>"), &replies)
        .ends(1, "12345678901234567890123\toptimal\n'=1+1\toptimal\n'-1\tunreadable\n");
}

#[test]
fn input_with_no_row_to_grade_is_an_error() {
    let sandbox = Sandbox::new();
    for input in ["", "\n\n", "board,answer\n", "board,answer\n,\n", "[]"] {
        sandbox.pipe(CHECK, input).ends(2, "");
    }
}

#[test]
fn moves_that_are_right_in_another_reading_get_a_word_about_it() {
    let sandbox = Sandbox::new();
    sandbox.run("apply standard lllll --size 6x3").ends(2, "").says("--size 3x6");
    sandbox.run("shorten standard lllll --size 6x3").ends(2, "").says("--size 3x6");
    assert!(sandbox.run("check 123045 rr --size 3x2").out.contains("--size 2x3"));
    sandbox.run("review 123456078 ll").ends(2, "").says("--moves tile");
    sandbox.run("review 123405786 lu --quick").says("--moves tile");
}

#[test]
fn a_pictures_own_numbers_are_printed_as_they_were_read() {
    let sandbox = Sandbox::new();
    sandbox.run("apply 123406789 r").prints("1 2 3/4 6 0/7 8 9\n");
    let boards = sandbox.run("scramble --goal 123406789 -n 3 --distance 9").out;
    assert!(boards.contains('9') && !boards.contains('5'), "{boards}");
    sandbox.pipe("distance --goal 123406789", &boards).prints("9\n9\n9\n");
    sandbox.run("distance 123450678 --goal 123406789").ends(2, "error\n").says("tile 5");
    sandbox.run("check 123460789 6 --goal 123406789 --moves labels").prints("optimal\n");
}
