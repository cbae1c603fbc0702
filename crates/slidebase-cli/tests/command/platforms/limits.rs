//! Limits on threads, disk space and memory, as shared machines and containers set them.

use std::fs;

use super::mock::{run_mocked, sandbox_with_mock, write_file};
use crate::Sandbox;

#[test]
fn under_a_limit_on_threads_it_uses_fewer() {
    let sandbox = sandbox_with_mock();
    sandbox.run("table build --size 2x5 -o expected").prints("");
    let expected = fs::read(sandbox.path("expected")).unwrap();
    for limit in [0, 1, 2, 3] {
        let run = |arguments: &str| {
            let setting = format!("MOCK_THREADS={limit}");
            run_mocked(&sandbox, &setting, &format!("{arguments} --threads 4"))
        };
        run("table build --size 2x5 -o built").prints("");
        assert!(fs::read(sandbox.path("built")).unwrap() == expected, "{limit} threads");

        run("table build --size 2x4 -o packed.xz").prints("");
        assert!(run("table verify packed.xz").out.starts_with("ok"), "{limit} threads");

        // The batch takes every thread, and its tasks then need tables built.
        let batch = "distance 1234/5607 12345/67809 12/34/56/07 12345/67089";
        run(&format!("{batch} --tables for-{limit}")).prints("1\n1\n1\n2\n");
    }
}

#[test]
fn threads_leave_address_space_for_the_work() {
    let sandbox = Sandbox::new();
    for megabytes in [80, 150, 300] {
        let build = "slidebase table build --size 2x5 --threads 64 -o built";
        sandbox.shell(&format!("ulimit -v {megabytes}000; {build}")).prints("");
    }
}

#[test]
fn a_proof_that_lacks_memory_says_how_much_it_needs() {
    let sandbox = Sandbox::new();
    sandbox.run("table build --size 3x4 --compact -o built").prints("");
    // The proof keeps three bits for each of 239,500,800 boards.
    sandbox.shell("ulimit -v 100000; slidebase table verify built").ends(2, "").says("about 90 MB");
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
fn a_build_is_refused_if_a_control_group_above_it_has_no_room() {
    let sandbox = sandbox_with_mock();
    let set = |file: &str, text: &str| {
        write_file(&sandbox, &format!("host/sys/fs/cgroup/job/{file}"), text);
    };
    write_file(&sandbox, "host/proc/self/cgroup", "0::/job/step\n");
    set("step/memory.max", "max\n");
    set("memory.max", "50000000\n");
    assert_build_is_refused(&sandbox);
    run_mocked(&sandbox, "MOCK_ROOT=host", "distance 1234/5607").prints("1\n");

    set("memory.max", "1000000000\n");
    set("memory.stat", "anon 950000000\nfile 0\nshmem 0\n");
    assert_build_is_refused(&sandbox);

    // Cached files make way.
    set("memory.stat", "anon 1000000\nfile 990000000\nshmem 0\n");
    assert_build_runs(&sandbox);
}

#[test]
fn a_container_of_version_1_counts_only_the_swap_that_it_may_use() {
    let sandbox = sandbox_with_mock();
    let set = |file: &str, text: &str| {
        write_file(&sandbox, &format!("host/sys/fs/cgroup/memory/{file}"), text);
    };
    // The container is told its group's name on the host, but sees that group at the mount itself.
    write_file(&sandbox, "host/proc/self/cgroup", "5:cpu,cpuacct:/\n4:memory:/docker/1f\n0::/\n");
    write_file(&sandbox, "host/proc/meminfo", "SwapFree:        8000000 kB\n");
    set("memory.limit_in_bytes", "50000000\n");
    set("memory.memsw.limit_in_bytes", "50000000\n");
    assert_build_is_refused(&sandbox);

    set("memory.memsw.limit_in_bytes", "1000000000\n");
    assert_build_runs(&sandbox);
}
