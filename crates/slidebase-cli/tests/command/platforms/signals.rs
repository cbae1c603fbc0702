//! The signals of terminals, schedulers and containers.

use std::{
    fs,
    os::unix::process::ExitStatusExt,
    process::{Child, Command},
};

use libc::{SIG_DFL, SIG_IGN, SIGHUP, SIGINT, SIGTERM, sighandler_t};

use crate::{
    BINARY, Sandbox,
    interrupts::{
        end_after_saving,
        system::{send, spawn_with_handler},
    },
    safety::wait_for_partial_file,
};

const EXPORT: &str = "table export --size 2x5 --compact --format csv -o out/all.csv";
const BUILD_FILE: &str = "table build --size 3x4 -o out/table";
const BUILD_STORED: &str = "table build --size 3x4 --tables out";

/// Starts slidebase with this handler for its signals, and waits until it writes in `out`.
fn start_writing(sandbox: &Sandbox, handler: sighandler_t, arguments: &str) -> Child {
    fs::create_dir_all(sandbox.path("out")).unwrap();
    let mut child = spawn_with_handler(sandbox, arguments, handler);
    wait_for_partial_file(sandbox, "out", &mut child);
    child
}

#[test]
fn a_signal_that_ends_a_write_leaves_nothing() {
    let sandbox = Sandbox::new();
    for arguments in [EXPORT, BUILD_FILE, BUILD_STORED] {
        for signal in [SIGHUP, SIGINT, SIGTERM] {
            let mut child = start_writing(&sandbox, SIG_DFL, arguments);
            send(signal, &child);
            assert_eq!(child.wait().unwrap().signal(), Some(signal), "{arguments}");
            assert_eq!(sandbox.files("out"), [""; 0], "{arguments}, signal {signal}");
        }
    }
}

#[test]
fn a_signal_that_was_inherited_as_ignored_stays_ignored() {
    let sandbox = Sandbox::new();
    let build = "table build --size 3x4 --compact -o out/table";
    let mut child = start_writing(&sandbox, SIG_IGN, build);
    send(SIGINT, &child);
    send(SIGHUP, &child);
    assert_eq!(child.wait().unwrap().code(), Some(0));
    assert_eq!(sandbox.files("out"), ["table"]);
}

#[test]
fn a_containers_first_process_ends_with_the_signals_status() {
    let sandbox = Sandbox::new();
    // Not every system lets a user make a container.
    if sandbox.shell("unshare --map-root-user --pid --fork pkill --version").code != Some(0) {
        return;
    }
    // Only the first of these would otherwise watch for signals.
    for arguments in [BUILD_STORED, "solve 0,12,8,4/15,11,7,3/14,10,6,2/13,9,5,1 --tables out"] {
        let mut container = sandbox.prepare(Command::new("unshare"));
        container.args(["--map-root-user", "--pid", "--fork", "--kill-child", BINARY]);
        let mut container = container.args(arguments.split(' ')).spawn().unwrap();
        wait_for_partial_file(&sandbox, "out", &mut container);
        sandbox.shell(&format!("pkill -TERM --parent {}", container.id())).prints("");
        assert_eq!(container.wait().unwrap().code(), Some(128 + SIGTERM), "{arguments}");
        assert!(sandbox.files("out").iter().all(|name| name.ends_with(".slide")));
    }
}

#[test]
fn a_schedulers_signal_saves_the_progress() {
    let status = end_after_saving(|child| send(SIGTERM, child));
    assert_eq!(status.signal(), Some(SIGTERM));
}
