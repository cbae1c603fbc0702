//! Damage, crashes, races and oversized input: the promises of `docs/safety.md`.

use std::{fs, process::Child, thread, time::Duration};

use crate::{Outcome, Sandbox, finish};

/// The table for the standard 3x3 goal, whose blank is in a corner.
const CORNER: &str = "tables/3x3-blank8-stm-full.slide";

/// Waits until `child` has begun to write a file in `directory`.
pub fn wait_for_partial_file(sandbox: &Sandbox, directory: &str, child: &mut Child) {
    while !sandbox.files(directory).iter().any(|name| name.ends_with(".partial")) {
        assert_eq!(child.try_wait().unwrap(), None, "it ended before it wrote anything");
        thread::sleep(Duration::from_millis(1));
    }
}

#[test]
fn a_damaged_table_in_the_directory_is_rebuilt_and_a_given_one_is_left_alone() {
    let sandbox = Sandbox::new();
    sandbox.run("distance 123456780").prints("0\n");
    let sound = fs::read(sandbox.path(CORNER)).unwrap();
    let flipped = |place: usize, bits: u8| {
        let mut bytes = sound.clone();
        bytes[place] ^= bits;
        bytes
    };
    for (damaged, fault, verify_code) in [
        (flipped(100_000, 1), "checksum", 1),
        (flipped(20, 1), "header", 1),
        (flipped(8, 8), "version 9", 2),
        (sound[..5000].to_vec(), "5000 bytes", 1),
        (Vec::new(), "0 bytes", 1),
    ] {
        fs::write(sandbox.path(CORNER), &damaged).unwrap();
        sandbox
            .run(&format!("distance 724506831 --table {CORNER}"))
            .ends(2, "")
            .says(fault)
            .says("table build");
        sandbox.run(&format!("table verify {CORNER}")).ends(verify_code, "").says(fault);
        assert!(fs::read(sandbox.path(CORNER)).unwrap() == damaged);
        sandbox.run("distance 724506831").prints("20\n").says(fault).says("rebuilding");
        sandbox.run("distance 724506831").prints("20\n").says_nothing();
    }
    sandbox.run(&format!("table build --goal 123804765 -o {CORNER}")).prints("");
    sandbox.run("distance 724506831").prints("20\n").says("another table");
}

#[test]
fn damage_found_in_mid_batch_is_mended_once() {
    let sandbox = Sandbox::new();
    // The first boards read only a sound part of the table.
    let near_goal = "1 2 3 4 5/6 7 8 0 9\n".repeat(9000);
    let boards = near_goal + &sandbox.run("scramble --size 2x5 -n 30000 --seed 1").out;
    let expected = sandbox.pipe("solve", &boards).out;
    assert_eq!(expected.lines().count(), 39_000);

    let table = sandbox.path("tables/2x5-blank9-stm-full.slide");
    let mut bytes = fs::read(&table).unwrap();
    bytes[500_000] ^= 0xff;
    bytes[900_000] ^= 0xff;
    fs::write(&table, bytes).unwrap();
    let notes = sandbox.pipe("solve", &boards).prints(&expected).err;
    assert_eq!(notes.matches("rebuilding").count(), 1);
}

#[test]
fn a_killed_build_spoils_nothing_and_is_cleared_up() {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("out")).unwrap();
    fs::write(sandbox.path("out/kept"), "an older file").unwrap();
    for (build, directory) in
        [("table build --size 3x4 -o out/kept", "out"), ("table build --size 3x4", "tables")]
    {
        let mut child = sandbox.command(build).spawn().unwrap();
        wait_for_partial_file(&sandbox, directory, &mut child);
        child.kill().unwrap();
        child.wait().unwrap();
    }
    assert_eq!(fs::read(sandbox.path("out/kept")).unwrap(), b"an older file");
    sandbox.run("distance 1234/5678/9a0b --no-build").ends(2, "").says("missing");
    sandbox.run("table build --size 2x2 -o out/kept").prints("");
    assert_eq!(sandbox.files("out"), ["kept"]);
    assert_eq!(sandbox.files("tables"), [""; 0]);
}

#[test]
fn eight_processes_build_a_missing_table_once() {
    let sandbox = Sandbox::new();
    let query = || sandbox.run("distance 1234/5678/9a0b --compact").prints("1\n");
    let outcomes = thread::scope(|scope| {
        let runs: Vec<_> = (0..8).map(|_| scope.spawn(query)).collect();
        runs.into_iter().map(|run| run.join().unwrap()).collect::<Vec<_>>()
    });
    let builders = outcomes.iter().filter(|outcome| outcome.err.contains("slidebase: building"));
    assert_eq!(builders.count(), 1);
    assert_eq!(sandbox.files("tables"), ["3x4-blank11-stm-compact.slide"]);
}

#[test]
fn a_write_that_fails_leaves_nothing_behind() {
    let sandbox = Sandbox::new();
    for command in [
        "distance 12345/67809",
        "table build --size 2x5 -o tables/out",
        "table export --size 3x3 --format csv -o tables/out",
    ] {
        sandbox
            .shell(&format!("trap '' XFSZ; ulimit -f 100; slidebase {command}"))
            .ends(2, "")
            .says("File too large");
        assert_eq!(sandbox.files("tables"), [""; 0]);
    }
    if cfg!(target_os = "linux") {
        sandbox.run("table build --size 3x3 -o /dev/full").ends(2, "").says("No space left");
    }
}

#[test]
fn with_no_writable_directory_it_answers_from_memory() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("tables"), "not a directory").unwrap();
    sandbox.run("distance 724506831 1203").prints("20\n1\n").says_nothing();
    sandbox
        .run("distance 1234/5678/9a0b --compact")
        .prints("1\n")
        .says("cannot store tables")
        .says("in memory");
    sandbox.run("table build --size 2x2").ends(2, "").says("cannot write");
    let mut homeless = sandbox.command("distance 724506831");
    homeless.env_clear().env("HOME", sandbox.path("tables/nowhere"));
    finish(homeless, "").prints("20\n");
}

#[cfg(target_os = "linux")]
#[test]
fn too_little_memory_is_an_error_that_says_how_much() {
    let sandbox = Sandbox::new();
    for size in ["3x4", "4x4"] {
        sandbox
            .shell(&format!("ulimit -v 250000; slidebase table build --size {size} --threads 1"))
            .ends(2, "")
            .says("needs about");
    }
    assert_eq!(sandbox.files("tables"), [""; 0]);
}

#[cfg(target_os = "linux")]
#[test]
fn endless_input_is_refused_or_streamed_in_little_memory() {
    let sandbox = Sandbox::new();
    let capped = |script: &str| sandbox.shell(&format!("ulimit -v 300000; {script}"));
    capped("yes 1 | tr -d '\\n' | slidebase solve").ends(2, "error\n").says("64 KiB");
    capped("yes [ | slidebase solve").ends(2, "").says("nested");
    capped("yes 1 | tr -d '\\n' | slidebase judge pairs").ends(2, "").says("too long");
    capped("slidebase solve 1230 --table /dev/zero").ends(2, "").says("not a slidebase table");
    // This input is larger than the cap.
    let stream = "yes 123456708 | head -n 7000000 | slidebase distance --threads 1 | uniq -c";
    sandbox.shell(&format!("ulimit -v 60000; {stream} | tr -d ' '")).prints("70000001\n");
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let sandbox = Sandbox::new();
    sandbox.run("table build --size 2x2 -o t\x1b[2J\u{9b}").prints("");
    let runs = [
        "solve --json",
        "solve --column \x1b[2J",
        "solve --input \x1b[2J",
        "solve --goal \x1b[2J",
        "solve --\x1b[2J",
        "check 1230 \x1b[2J",
        "unrank \x1b[2J --size 2x2",
        "judge p1379",
        "table list --tables \x1b[2J",
        "table info t\x1b[2J\u{9b}",
        "table info t\x1b[2J\u{9b} --json",
    ];
    for arguments in runs {
        let outcome = sandbox.pipe(arguments, "12345678\x1b[2J\u{9b}\x07\n");
        let printed = outcome.out + &outcome.err;
        assert!(!printed.is_empty(), "{arguments:?}");
        assert!(!printed.contains(|c: char| c.is_control() && c != '\n'), "{printed:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn too_little_memory_is_not_taken_for_damage() {
    let sandbox = Sandbox::new();
    sandbox.run("table build --size 3x3 -o sound.xz").prints("");
    sandbox.shell("slidebase scramble --size 3x3 -n 50000 > boards").prints("");
    let program_bytes = fs::metadata(env!("CARGO_BIN_EXE_slidebase")).unwrap().len();
    let commands =
        ["table build --size 3x3 -o new.xz", "table verify sound.xz", "distance --input boards"];
    for command in commands {
        for spare_megabytes in [6, 15, 35] {
            let megabytes = program_bytes / 1_000_000 + spare_megabytes;
            let script =
                format!("ulimit -v {megabytes}000; slidebase {command} --threads 1 > /dev/null");
            let Outcome { code, err, .. } = sandbox.shell(&script);
            let is_explained = err.contains("needs about") || err.contains("cannot start");
            assert!(code == Some(0) || (code == Some(2) && is_explained), "{script}: {err}");
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn output_keeps_what_the_user_has_set_up() {
    let sandbox = Sandbox::new();
    let export = "slidebase table export --size 2x2 --format csv -o";
    sandbox
        .shell(&format!("echo old > log; {export} /dev/stdout >> log; head -2 log"))
        .prints("old\nrank,board,distance,move\n");
    sandbox.shell(&format!("chmod 600 log; {export} log; stat -c %a log")).prints("600\n");
    sandbox
        .shell("slidebase table build --size 2x2 -o - | slidebase solve 1203 --table /dev/stdin")
        .prints("r\n");
}

#[test]
fn a_table_torn_by_a_power_cut_can_be_removed() {
    let sandbox = Sandbox::new();
    sandbox.run("distance 724506831").prints("20\n");
    fs::write(sandbox.path(CORNER), [0; 5000]).unwrap();
    sandbox.run("table remove --all --quiet").prints("");
    assert_eq!(sandbox.files("tables"), [""; 0]);
}

#[test]
fn under_no_build_only_a_bundled_table_is_mended() {
    let sandbox = Sandbox::new();
    sandbox.run("distance 724506831 1234/5607").prints("20\n1\n");
    let sound = fs::read(sandbox.path(CORNER)).unwrap();
    for torn in [Vec::new(), vec![0; sound.len()], sound[..5000].to_vec()] {
        fs::write(sandbox.path(CORNER), torn).unwrap();
        sandbox.run("distance 724506831 --no-build").prints("20\n").says("unusable");
        assert!(fs::read(sandbox.path(CORNER)).unwrap() == sound);
    }
    fs::write(sandbox.path("tables/2x4-blank7-stm-full.slide"), "").unwrap();
    sandbox.run("distance 1234/5607 --no-build").ends(2, "").says("unusable");
}
