//! The fuzz targets on seeded inputs, and on the hard ones in `findings`.

use std::{fs, path::Path};

use fastrand::Rng;
use slidebase_fuzz::{board_reader, move_reader, table_loader};

/// Two random bytes, then some of these pieces.
fn pieced(random: &mut Rng, pieces: &[&str]) -> Vec<u8> {
    let mut input = vec![random.u8(..), random.u8(..)];
    for _ in 0..random.usize(..14) {
        input.extend(pieces[random.usize(..pieces.len())].bytes());
    }
    input
}

#[test]
fn the_board_reader_holds() {
    let pieces: Vec<_> =
        include_str!("../board_reader.dict").lines().map(|line| line.trim_matches('"')).collect();
    let pieces = [&pieces[..], &["\n", "\n", "\n", "\r", "\t", "\"", "\u{ff11}", "\x1b"]].concat();
    let mut random = Rng::with_seed(1);
    for _ in 0..10_000 {
        board_reader(&pieced(&mut random, &pieces)[1..]);
    }
}

#[test]
fn the_move_reader_holds() {
    let mut random = Rng::with_seed(2);
    for pieces in [
        &["d", "l", "r", "u"][..],
        &["R", "u", "2", "99999999999", ",", " ", "A", "é", "\x1b", "unsolvable"],
    ] {
        for _ in 0..50_000 {
            move_reader(&pieced(&mut random, pieces));
        }
    }
}

#[test]
fn the_table_loader_holds() {
    let mut random = Rng::with_seed(3);
    for trial in 0..1500 {
        let mut input = vec![(trial / 2) as u8];
        for _ in 0..1 + trial % 3 {
            let low = random.u8(..80);
            // Every other trial edits the start of the header.
            let high = if trial % 2 == 0 { 0 } else { random.u8(..) };
            input.extend([low, high, random.u8(..), random.u8(..8)]);
        }
        table_loader(&input);
    }
}

#[test]
fn past_findings_stay_fixed() {
    let targets = [
        ("board_reader", board_reader as fn(&[u8])),
        ("move_reader", move_reader),
        ("table_loader", table_loader),
    ];
    for (name, target) in targets {
        let findings =
            fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("findings").join(name));
        let inputs: Vec<_> =
            findings.unwrap().map(|entry| fs::read(entry.unwrap().path()).unwrap()).collect();
        assert!(!inputs.is_empty(), "{name} has no inputs");
        for input in &inputs {
            target(input);
        }
    }
}
