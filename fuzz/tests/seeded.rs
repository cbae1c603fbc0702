//! The fuzz targets on seeded inputs, and on the hard ones in `findings`.

use std::{fs, path::Path};

use fastrand::Rng;
use slidebase_fuzz::{board_reader, move_reader, table_loader};

/// Two random bytes, then some of these pieces.
fn pieced(random: &mut Rng, pieces: &[&str]) -> Vec<u8> {
    let head = [random.u8(..), random.u8(..)];
    head.into_iter()
        .chain((0..random.usize(..14)).flat_map(|_| pieces[random.usize(..pieces.len())].bytes()))
        .collect()
}

#[test]
fn the_board_reader_holds() {
    let pieces: Vec<_> =
        include_str!("../board_reader.dict").lines().map(|line| line.trim_matches('"')).collect();
    let pieces = [&pieces[..], &["\n", "\n", "\n", "\r", "\t", "\"", "\u{ff11}", "\x1b"]].concat();
    let mut random = Rng::with_seed(1);
    (0..10_000).for_each(|_| board_reader(&pieced(&mut random, &pieces)[1..]));
}

#[test]
fn the_move_reader_holds() {
    let mut random = Rng::with_seed(2);
    for pieces in [
        &["d", "l", "r", "u"][..],
        &["R", "u", "2", "99999999999", ",", " ", "A", "é", "\x1b", "unsolvable"],
    ] {
        (0..50_000).for_each(|_| move_reader(&pieced(&mut random, pieces)));
    }
}

#[test]
fn the_table_loader_holds() {
    let mut random = Rng::with_seed(3);
    for trial in 0..1500 {
        // Every other trial edits the start of the header.
        let mut edit = |_| {
            [
                random.u8(..80),
                if trial % 2 == 0 { 0 } else { random.u8(..) },
                random.u8(..),
                random.u8(..8),
            ]
        };
        let edits: Vec<_> = (0..1 + trial % 3).flat_map(&mut edit).collect();
        table_loader(&[&[(trial / 2) as u8][..], &edits].concat());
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
            findings.unwrap().map(|it| fs::read(it.unwrap().path()).unwrap()).collect();
        assert!(!inputs.is_empty(), "{name} has no inputs");
        inputs.iter().for_each(|input| target(input));
    }
}
