//! Damage, crashes, races and oversized input: the promises of `docs/safety.md`.

use std::{
    fs::{self, File},
    io::{BufRead, BufReader, Write},
    process::Child,
    thread,
    time::{Duration, SystemTime},
};

use xz2::{
    stream::{Check, Filters, LzmaOptions, Stream},
    write::XzEncoder,
};

use crate::Sandbox;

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

#[cfg(unix)]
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
}

#[cfg(unix)]
#[test]
fn with_no_home_it_answers_from_memory() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("file"), "not a directory").unwrap();
    let mut homeless = sandbox.command("distance 724506831");
    homeless.env_clear().env("HOME", sandbox.path("file/nowhere"));
    crate::finish(homeless, "").prints("20\n");
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let sandbox = Sandbox::new();
    // Windows allows no escape character in a name.
    let file = if cfg!(windows) { "t\u{9b}2J" } else { "t\x1b[2J\u{9b}" };
    sandbox.run(&format!("table build --size 2x2 -o {file}")).prints("");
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
        &format!("table info {file}"),
        &format!("table info {file} --json"),
    ];
    for arguments in runs {
        let outcome = sandbox.pipe(arguments, "12345678\x1b[2J\u{9b}\x07\n");
        let printed = outcome.out + &outcome.err;
        assert!(!printed.is_empty(), "{arguments:?}");
        assert!(!printed.contains(|c: char| c.is_control() && c != '\n'), "{printed:?}");
    }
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

#[test]
fn a_waiter_takes_the_table_although_the_lock_is_never_let_go() {
    let sandbox = Sandbox::new();
    let name = "2x4-blank7-stm-full.slide";
    sandbox.run("table build --size 2x4 -o built").prints("");
    fs::create_dir(sandbox.path("tables")).unwrap();
    // A child that was forked during a build holds the lock like this, for as long as it lives.
    let lock = File::create(sandbox.path(&format!("tables/.{name}.lock"))).unwrap();
    lock.lock().unwrap();

    let mut waiter = sandbox.command("distance 1234/5607").spawn().unwrap();
    let mut notes = BufReader::new(waiter.stderr.take().unwrap()).lines();
    assert!(notes.next().unwrap().unwrap().contains("waiting"));
    fs::rename(sandbox.path("built"), sandbox.path("tables").join(name)).unwrap();
    assert_eq!(waiter.wait_with_output().unwrap().stdout, b"1\n");
}

#[test]
fn an_xz_file_that_cannot_be_judged_is_not_called_damaged() {
    let sandbox = Sandbox::new();
    sandbox.run("table build --size 2x3 -o plain").prints("");
    let mut options = LzmaOptions::new_preset(0).unwrap();
    options.dict_size(128 << 20);
    let stream = Stream::new_stream_encoder(Filters::new().lzma2(&options), Check::Crc32).unwrap();
    let mut packed = XzEncoder::new_stream(File::create(sandbox.path("wide.xz")).unwrap(), stream);
    packed.write_all(&fs::read(sandbox.path("plain")).unwrap()).unwrap();
    packed.finish().unwrap();
    sandbox.run("table verify wide.xz").ends(2, "").says("80 MiB");
}

#[test]
fn another_hosts_partial_file_is_left_until_it_is_old() {
    const TWO_DAYS: Duration = Duration::from_secs(2 * 24 * 60 * 60);
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("tables")).unwrap();
    // To a host that cannot see its lock, a live build's file looks just like this one.
    let partial = sandbox.path("tables/.slidebase-elsewhere-1.partial");
    for (age, files_left) in [(Duration::ZERO, 1), (TWO_DAYS, 0)] {
        File::create(&partial).unwrap().set_modified(SystemTime::now() - age).unwrap();
        sandbox.run("table list --json").prints("");
        assert_eq!(sandbox.files("tables").len(), files_left);
    }
}

#[test]
fn a_table_that_another_process_has_mapped_can_be_rebuilt_replaced_and_removed() {
    const TABLE: &str = "tables/2x4-blank7-stm-full.slide";
    for change in [
        "table build --size 2x4",
        &format!("table build --size 2x2 -o {TABLE}"),
        "table remove --all",
    ] {
        let sandbox = Sandbox::new();
        sandbox.run("distance 1234/5607").prints("1\n");
        let mut reader = sandbox.command("distance --size 2x4").spawn().unwrap();
        let mut boards = reader.stdin.take().unwrap();
        let mut answers = BufReader::new(reader.stdout.take().unwrap()).lines();
        let mut ask = |board: &str| {
            writeln!(boards, "{board}").unwrap();
            answers.next().unwrap().unwrap()
        };
        assert_eq!(ask("1234/5607"), "1");
        let changed = sandbox.run(change);
        assert_eq!(changed.code, Some(0), "{change}: {}", changed.err);
        assert_eq!(ask("1234/5067"), "2");
        drop(boards);
        assert!(reader.wait().unwrap().success());

        sandbox.run("distance 1234/5607").prints("1\n");
        assert_eq!(sandbox.files("tables"), ["2x4-blank7-stm-full.slide"], "{change}");
    }
}

#[test]
fn the_null_device_takes_any_output() {
    let sandbox = Sandbox::new();
    let names: &[_] = if cfg!(windows) { &["NUL", "nul", r"\\.\NUL"] } else { &["/dev/null"] };
    for name in names {
        for command in [
            "table build --size 2x2 -o",
            "table export --size 2x2 --format csv -o",
            "show 1203 --svg",
        ] {
            sandbox.run(&format!("{command} {name}")).prints("");
        }
    }
    assert_eq!(sandbox.files("."), ["tables"]);
}
