//! Long proofs: their progress, their shares and their work.

use std::{fs, thread, time::Duration};

use serde_json::{Value, json};

use crate::{Sandbox, interrupts::system};

/// With the compact table its search takes a million nodes.
const SLOW: &str = "2,11,1,14/8,5,7,10/4,3,13,0/12,6,15,9";
/// With the compact table this one takes minutes.
pub const ENDLESS: &str = "0,12,8,4/15,11,7,3/14,10,6,2/13,9,5,1";

fn json_of(sandbox: &Sandbox, arguments: &str) -> Value {
    let outcome = sandbox.run(&format!("{arguments} --json"));
    serde_json::from_str(&outcome.out).expect(&outcome.err)
}

#[test]
fn stats_count_each_round_and_go_to_standard_error_without_json() {
    let sandbox = Sandbox::new();
    let board = "15,14,1,6/9,11,4,12/0,10,7,3/13,8,5,2";
    let answer = json_of(&sandbox, &format!("solve {board} --compact --stats"));
    let rounds = answer["rounds"].as_array().unwrap();
    let nodes: u64 = rounds.iter().map(|round| round["nodes"].as_u64().unwrap()).sum();
    assert!(nodes > 0 && answer["nodes"] == nodes, "{answer}");
    assert_eq!(rounds.last().unwrap()["length"], 52);
    assert_eq!(answer["moves"].as_str().unwrap().len(), 52);
    assert!(answer["seconds"].is_f64());
    assert_eq!(answer["tables"], json!(["4x4-blank15-stm-small.slide"]));
    sandbox.run(&format!("distance {board} --compact --stats")).prints("52\n").says("at length 52");

    let looked_up = json_of(&sandbox, "distance 867254301 --stats");
    assert_eq!([&looked_up["nodes"], &looked_up["rounds"]], [&json!(0), &json!([])]);
    assert!(looked_up.get("moves").is_none());
}

#[test]
fn a_timeout_and_a_board_that_is_too_hard_give_their_bounds_and_best_path() {
    let sandbox = Sandbox::new();
    let large = sandbox.run("scramble --size 9x9 --seed 1").out.trim().replace(' ', ",");
    for (board, flags) in [(ENDLESS, "--compact --timeout 0.01"), (&large, "--quiet")] {
        let error = json_of(&sandbox, &format!("solve {board} {flags}"));
        let moves = error["moves"].as_str().unwrap();
        assert_eq!(error["board"], board.replace(',', " "));
        assert_eq!(error["at_most"], moves.len());
        assert!(error["at_least"].as_u64() < error["at_most"].as_u64(), "{error}");
        let verdict = json_of(&sandbox, &format!("check {board} {moves} --quick=1"));
        assert_eq!(verdict["verdict"], "solves");
    }
}

#[test]
fn bound_needs_no_search() {
    let sandbox = Sandbox::new();
    sandbox.run("bound 867254301 123456870 --quiet").prints("31\nunsolvable\n");
    let bound = json_of(&sandbox, &format!("bound {ENDLESS}"));
    assert!((40..72).contains(&bound["at_least"].as_u64().unwrap()), "{bound}");
    assert_eq!(bound["tables"], json!(["4x4-blank15-stm-small.slide"]));
}

#[test]
fn runs_and_shares_that_are_killed_at_random_give_the_plain_answer() {
    let sandbox = Sandbox::new();
    let solve = format!("solve {SLOW} --compact");
    let plain = sandbox.run(&solve).out;
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..12 {
        let shard = match random.usize(..3) {
            0 => String::new(),
            _ => format!(" --shard {}/{}", random.usize(1..4), random.usize(3..5)),
        };
        let arguments = format!("{solve} --checkpoint kept{shard}");
        let mut child = system::spawn_interruptible(&sandbox, &arguments);
        thread::sleep(Duration::from_millis(random.u64(5..60)));
        #[cfg(unix)]
        system::send([libc::SIGINT, libc::SIGTERM, libc::SIGKILL][random.usize(..3)], &child);
        // On Windows a process that is still starting cannot be interrupted safely.
        #[cfg(windows)]
        child.kill().unwrap();
        child.wait().unwrap();
    }
    sandbox.run(&format!("{solve} --checkpoint kept --shard 2/3")).prints("").says_nothing();
    sandbox.run(&format!("{solve} --checkpoint kept")).prints(&plain).says_nothing();
}

#[test]
fn a_damaged_progress_file_gets_a_note() {
    let sandbox = Sandbox::new();
    let command = "distance 1,2,3,4/5,6,7,8/9,10,11,12/0,13,14,15 --checkpoint kept";
    sandbox.run(command).prints("3\n");
    let folder = sandbox.path("kept").join(&sandbox.files("kept")[0]);
    fs::write(folder.join("whole.progress"), sandbox.progress("kept").replace("rrr", "rlr"))
        .unwrap();
    sandbox.run(command).prints("3\n").says("whole.progress, since it is damaged");
}

#[test]
fn flags_that_cannot_go_together_are_refused() {
    let sandbox = Sandbox::new();
    for (flags, cause) in [
        ("--shard 1/2", "--checkpoint"),
        ("--checkpoint kept --shard 3/2", "K/N"),
        ("--checkpoint kept --quick", "--quick"),
        ("--checkpoint kept --count", "--count"),
        ("--stats --all", "--all"),
    ] {
        sandbox.run(&format!("solve 1230 {flags}")).ends(2, "").says(cause);
    }
    fs::write(sandbox.path("file"), "").unwrap();
    sandbox.run(&format!("solve {SLOW} --checkpoint file")).ends(2, "").says("file");
}

#[test]
fn each_board_of_a_batch_that_times_out_keeps_its_own_answer() {
    let sandbox = Sandbox::new();
    sandbox.run("table build --goal 123?????? -o row.slide").prints("");
    let flags = "--table row.slide --goal standard --timeout 0.000001 --json";
    let printed =
        sandbox.pipe(&format!("distance {flags}"), "867254301\n123456708\n860521374\n").out;
    let lines: Vec<Value> =
        printed.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(lines[1]["distance"], 1);
    for (line, distance) in [(&lines[0], 31), (&lines[2], 26)] {
        let bound = |key| line.get(key).unwrap_or(&line["distance"]).as_u64().unwrap();
        assert!((bound("at_least")..=bound("at_most")).contains(&distance), "{line}");
    }
}
