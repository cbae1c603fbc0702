//! `SLIDEBASE_CPU` changes nothing but the speed.

use std::fs;

use crate::{Sandbox, finish};

#[test]
fn every_cap_on_the_instructions_gives_the_same_answers() {
    let sandbox = Sandbox::new();
    let boards = sandbox.run("scramble --size 3x3 -n 3000 --seed 1").out
        + &sandbox.run("scramble --size 3x3 -n 99 --seed 1 --unsolvable").out;
    fs::write(sandbox.path("boards"), boards).unwrap();
    for arguments in [
        "distance --input boards",
        "distance --input boards --goal 537048126",
        "solve --input boards --goal blank-first",
        "table build --size 2x5 -o -",
    ] {
        let output_with = |cap: &str| {
            let output = sandbox.command(arguments).env("SLIDEBASE_CPU", cap).output().unwrap();
            assert!(output.status.success(), "{arguments}, capped at {cap:?}: {}", output.status);
            output.stdout
        };
        let uncapped = output_with("");
        assert!(!uncapped.is_empty(), "{arguments}");
        for cap in ["portable", "avx2"] {
            assert!(output_with(cap) == uncapped, "{arguments}, capped at {cap}");
        }
    }
    let mut unknown = sandbox.command("distance 1230");
    unknown.env("SLIDEBASE_CPU", "sse9");
    finish(unknown, "").ends(2, "").says("portable, avx2");
}

/// An effort's budget counts nodes, so a search must expand the same ones on every CPU.
#[test]
fn every_cap_on_the_instructions_searches_the_same_nodes() {
    // A table of two groups has one view on 2x7, and two on 4x4.
    for size in ["2x7", "4x4"] {
        let sandbox = Sandbox::new();
        let boards = sandbox.run(&format!("scramble --size {size} -n 20 --seed 1")).out;
        fs::write(sandbox.path("boards"), boards).unwrap();
        sandbox.run(&format!("table build --size {size} --quiet -o two-groups")).prints("");
        let searches_with = |cap: &str| {
            let arguments = "solve --input boards --table two-groups --threads 1 --stats --json";
            let output = sandbox.command(arguments).env("SLIDEBASE_CPU", cap).output().unwrap();
            let answers = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
            let search =
                |answer: serde_json::Value| [answer["moves"].clone(), answer["rounds"].clone()];
            answers.map(|answer| search(answer.unwrap())).collect::<Vec<_>>()
        };
        let portable = searches_with("portable");
        assert_eq!(portable.iter().filter(|[_, rounds]| rounds.is_array()).count(), 20);
        assert_eq!(searches_with("avx2"), portable, "{size}");
    }
}
