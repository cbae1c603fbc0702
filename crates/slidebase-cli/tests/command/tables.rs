//! The `table` commands, and the flags that choose a table.

use std::fs;

use crate::Sandbox;

#[test]
fn a_given_table_sets_the_defaults() {
    let sandbox = Sandbox::new();
    sandbox.run("table build --goal 01/23/45 --metric mtm -o mine.slide.xz").prints("");
    sandbox.run("distance 214305 --table mine.slide.xz").prints("1\n");
    sandbox.run("distance 123405 --table mine.slide.xz --goal standard").prints("1\n");
    sandbox
        .run("distance 123045 --table mine.slide.xz --goal 123045")
        .ends(2, "")
        .says("mine.slide.xz is for the goal");
    sandbox.run("distance 123405 --table mine.slide.xz --metric stm").ends(2, "").says("mtm");
    sandbox.run("distance 123405 --table mine.slide.xz --size 2x3").ends(2, "").says("3x2");
    assert_eq!(sandbox.files("."), ["mine.slide.xz"]);
}

#[test]
fn no_build_names_the_command_that_builds() {
    let sandbox = Sandbox::new();
    sandbox.run("distance 724506831 --no-build").prints("20\n");
    let query = "distance 1234/5067 --goal 1234/0567 --compact --no-build --tables elsewhere";
    let refusal = sandbox.run(query).ends(2, "").err;
    let (_, advised_command) = refusal.split_once("with: ").unwrap();
    assert_eq!(sandbox.typed(advised_command).code, Some(0));
    sandbox.run(query).prints("1\n");
}

#[test]
fn remove_touches_only_what_slidebase_stored() {
    let sandbox = Sandbox::new();
    sandbox.run("distance 1230 12/34/50 123456780").prints("0\n0\n0\n");
    sandbox.run("table build --size 2x3 -o tables/mine.slide").prints("");
    fs::write(sandbox.path("tables/2x4-blank7-stm-full.slide"), "my notes").unwrap();
    assert_eq!(sandbox.run("table list --json").out.lines().count(), 3);

    assert_eq!(sandbox.run("table remove --size 3x2").out.lines().count(), 1);
    assert_eq!(sandbox.run("table remove --all").out.lines().count(), 2);
    assert_eq!(sandbox.files("tables"), ["2x4-blank7-stm-full.slide", "mine.slide"]);
}

#[test]
fn the_npy_export_has_every_distance_by_rank() {
    let sandbox = Sandbox::new();
    sandbox.run("table export --size 2x3 --goal snail --format npy -o out.npy").prints("");
    let file = fs::read(sandbox.path("out.npy")).unwrap();
    let (header, data) = file.split_at(128);
    assert!(header.ends_with(b"\n"));
    assert!(header.starts_with(b"\x93NUMPY\x01\x00"));

    let ranks: Vec<_> = (0..720).map(|rank| rank.to_string()).collect();
    let boards = sandbox.run(&format!("unrank --size 2x3 {}", ranks.join(" "))).out;
    let distances = sandbox.pipe("distance --goal snail", &boards).out;
    let to_byte = |line: &str| if line == "unsolvable" { 255 } else { line.parse().unwrap() };
    assert_eq!(data, distances.lines().map(to_byte).collect::<Vec<u8>>());
}
