//! Limits on threads, disk space and memory, as shared machines and containers set them.

use std::fs;

use super::mock::{run_mocked, sandbox_with_mock, write_file};
use crate::{Outcome, Sandbox};

#[test]
fn under_a_limit_on_threads_a_batch_does_without_and_a_build_asks_for_fewer() {
    let sandbox = sandbox_with_mock();
    let run = |arguments: &str| run_mocked(&sandbox, "MOCK_THREADS=2", arguments);
    run("distance 123456708 123405 --threads 4").prints("1\n1\n");
    run("table build --size 2x5 -o built --threads 4").ends(2, "").says("ask for fewer");
    assert_eq!(sandbox.files("."), ["mock.c", "mock.so", "tables"]);
    run("table build --size 2x5 -o built --threads 1").prints("");
}

#[test]
fn a_proof_that_lacks_memory_says_how_much_it_needs() {
    let sandbox = Sandbox::new();
    sandbox.run("table build --size 3x4 --compact -o built").prints("");
    // The proof keeps three bits for each of 239,500,800 boards.
    sandbox
        .shell("ulimit -v 100000; slidebase table verify built --threads 1")
        .ends(2, "")
        .says("about 90 MB");
}

#[test]
fn a_quota_that_shows_only_at_close_is_an_error_and_leaves_nothing() {
    let sandbox = sandbox_with_mock();
    for arguments in
        ["distance 1234/5607", "distance 724506831", "table build --size 2x4 -o tables/out"]
    {
        run_mocked(&sandbox, "MOCK_QUOTA=1", arguments).ends(2, "").says("uota exceeded");
        assert_eq!(sandbox.files("tables"), [""; 0]);
    }
}

/// A build that needs between 100 and 200 MB, and writes to a device that stops it at its first byte.
const BUILD: &str = "table build --size 3x4 --compact -o /dev/full";

#[track_caller]
fn assert_build_is_refused(sandbox: &Sandbox) {
    let outcome = run_mocked(sandbox, "MOCK_ROOT=host", BUILD).ends(2, "").says("needs about");
    assert!(!outcome.err.contains("building"), "{}", outcome.err);
}

#[track_caller]
fn assert_build_runs(sandbox: &Sandbox) {
    run_mocked(sandbox, "MOCK_ROOT=host", BUILD).says("building").says("No space left");
}

#[test]
fn a_build_is_refused_if_its_container_has_no_room() {
    let sandbox = sandbox_with_mock();
    let set = |file: &str, text: &str| {
        write_file(&sandbox, &format!("host/sys/fs/cgroup/{file}"), text);
    };
    write_file(&sandbox, "host/proc/meminfo", "MemTotal:        8000000 kB\n");
    set("memory.current", "1000000\n");
    set("memory.stat", "anon 1000000\n");
    set("memory.max", "50000000\n");
    assert_build_is_refused(&sandbox);
    run_mocked(&sandbox, "MOCK_ROOT=host", "distance 1234/5607").prints("1\n");

    set("memory.max", "1000000000\n");
    set("memory.current", "995000000\n");
    set("memory.stat", "anon 950000000\nfile 0\n");
    assert_build_is_refused(&sandbox);

    // Cached files make way.
    set("memory.stat", "anon 1000000\nfile 990000000\n");
    assert_build_runs(&sandbox);
}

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
