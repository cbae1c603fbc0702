//! `shorten`, `review --quick` and `--stages`. The manual's examples show their usual output.

use serde_json::{Value, json};

use crate::Sandbox;

const BOARD: &str = "8,14,0,4/9,5,2,6/15,10,1,13/12,3,7,11";
const UNSOLVABLE: &str = "1,2,3,4/5,6,7,8/9,10,11,12/13,15,14,0";

fn json_of(sandbox: &Sandbox, arguments: &str) -> Value {
    serde_json::from_str(&sandbox.run(arguments).out).unwrap()
}

#[test]
fn shorten_counts_and_spells_as_it_is_told() {
    let sandbox = Sandbox::new();
    sandbox.run("shorten standard --size 6x6 uldr uldr").prints("lurd\n");
    sandbox.run("shorten standard --size 6x6 D3UR --moves tile --quick=1").prints("D2R\n");
    sandbox.run("shorten 123456078 7,8,8,8 --moves labels").prints("7,8\n");
    let shortened = json_of(&sandbox, "shorten standard --size 6x6 uuudl --metric mtm --json");
    assert_eq!(shortened["moves"], "uul");
    assert_eq!([&shortened["length"], &shortened["was"]], [2, 3]);
    assert!(sandbox.files("tables").is_empty());
}

#[test]
fn shorten_needs_no_goal() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("shorten {UNSOLVABLE} udl")).prints("l\n");
    sandbox.run("shorten 1,1,2/2,3,0 udl").prints("l\n");
    sandbox.run("shorten 1,1,2/2,3,0 udl --goal 1,1,2/2,0,3").prints("l\n");
}

#[test]
fn an_illegal_move_is_named() {
    let sandbox = Sandbox::new();
    sandbox.run("shorten 123456078 rrr").ends(2, "").says("move 3");
    sandbox.run("review --quick 123456078 rrr").ends(2, "").says("move 3");
}

#[test]
fn a_quick_review_says_how_the_moves_ended() {
    let sandbox = Sandbox::new();
    sandbox.run("review --quick 123456078 rr").prints("solved in 2; no shorter way was found\n");
    sandbox.run("review --quick 123456078 r").prints("not solved in 1; no shorter way was found\n");
    sandbox
        .run(&format!("review --quick {UNSOLVABLE} l"))
        .prints("unsolvable; 1 played; no shorter way was found\n");
    let review = json_of(&sandbox, "review --quick 123456078 rudr --json");
    assert_eq!(review["length"], 4);
    assert_eq!(
        review["stretches"],
        json!([{ "first": 2, "last": 3, "better": "", "played": "ud" }])
    );
}

#[test]
fn stages_print_alike_as_text_and_as_json() {
    let sandbox = Sandbox::new();
    for (notation, separator) in [("blank", " "), ("labels", " "), ("words", ", ")] {
        let solve = format!("solve --stages --quick=2 --moves {notation} {BOARD}");
        let answer = json_of(&sandbox, &format!("{solve} --json"));
        let stages = answer["stages"].as_array().unwrap();
        assert_eq!(stages[1]["tiles"], json!([5, 9, 13]));
        let moves: Vec<_> = stages.iter().map(|stage| stage["moves"].as_str().unwrap()).collect();
        let line = moves.join(separator);
        sandbox.run(&solve).prints(&format!("{line}\n"));

        let mut check = sandbox.command(&format!("check --quick=1 --moves {notation} {BOARD}"));
        assert!(check.arg(&line).output().unwrap().status.success(), "{line}");
    }
}

#[test]
fn stages_of_solved_and_unsolvable_boards() {
    let sandbox = Sandbox::new();
    sandbox.run("solve --stages 1,2,3,4/5,6,7,8/9,10,11,12/13,14,0,15").prints("r\n");
    sandbox.run(&format!("solve --stages {UNSOLVABLE}")).prints("unsolvable\n");
    sandbox.run(&format!("show --stages {UNSOLVABLE}")).prints("unsolvable\n");
    let answer = json_of(&sandbox, &format!("solve --stages --json {UNSOLVABLE}"));
    assert_eq!(answer.get("stages"), Some(&Value::Null));
    sandbox.run(&format!("solve --stages --goal rows {BOARD}")).ends(2, "error\n").says("stages");
}
