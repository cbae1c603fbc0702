//! A table directory that several users, or several hosts, share.

use std::{
    fs::{self, File},
    io::{BufRead, BufReader},
    os::unix::{fs::MetadataExt, process::CommandExt},
    process::Command,
};

use crate::{BINARY, Outcome, Sandbox, finish};

const TABLE: &str = "2x4-blank7-stm-full.slide";
const LOCK: &str = "tables/.2x4-blank7-stm-full.slide.lock";

/// A sandbox with a copy of slidebase that any user may run, and a table directory with this mode.
fn shared_sandbox(mode: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let script = format!("cp '{BINARY}' . && chmod 755 . slidebase && mkdir -m {mode} tables");
    sandbox.shell(&script).prints("");
    sandbox
}

/// slidebase for a user whom permissions bind. The tests take a permission from the owner too, so only
/// root has to become someone else.
fn bound_user(sandbox: &Sandbox, arguments: &str) -> Command {
    const NOBODY: u32 = 65534;
    let mut command = sandbox.prepare(Command::new(sandbox.path("slidebase")));
    command.args(arguments.split(' '));
    let is_root = fs::metadata(sandbox.path("slidebase")).unwrap().uid() == 0;
    if is_root {
        command.uid(NOBODY).gid(NOBODY);
    }
    command
}

fn run_bound(sandbox: &Sandbox, arguments: &str) -> Outcome {
    finish(bound_user(sandbox, arguments), "")
}

#[test]
fn another_users_lock_file_shuts_nobody_out() {
    for (directory_mode, lock_mode) in [("777", "444"), ("1777", "444"), ("1777", "000")] {
        let sandbox = shared_sandbox(directory_mode);
        sandbox.shell(&format!("touch {LOCK} && chmod {lock_mode} {LOCK}")).prints("");
        run_bound(&sandbox, "table build --size 2x4").prints(&format!("tables/{TABLE}\n"));
    }
}

#[test]
fn a_build_waits_for_another_users() {
    let sandbox = shared_sandbox("1777");
    let lock = File::create(sandbox.path(LOCK)).unwrap();
    lock.lock().unwrap();
    sandbox.shell(&format!("chmod 444 {LOCK}")).prints("");

    let mut waiter = bound_user(&sandbox, "distance 1234/5607").spawn().unwrap();
    let mut notes = BufReader::new(waiter.stderr.take().unwrap()).lines();
    assert!(notes.next().unwrap().unwrap().contains("waiting"));
    lock.unlock().unwrap();
    assert_eq!(waiter.wait_with_output().unwrap().stdout, b"1\n");
    assert_eq!(sandbox.files("tables"), [TABLE]);
}

#[test]
fn a_table_that_may_not_be_read_is_built_in_memory() {
    let sandbox = shared_sandbox("777");
    sandbox.run("distance 1234/5607").prints("1\n");
    sandbox.shell(&format!("chmod 000 tables/{TABLE}")).prints("");
    run_bound(&sandbox, "distance 1234/5607").prints("1\n");
    run_bound(&sandbox, "distance 1234/5607 --no-build").ends(2, "").says("Permission denied");
}

#[test]
fn another_users_table_is_trusted_only_where_not_everyone_could_have_put_it() {
    let sandbox = shared_sandbox("755");
    sandbox.run("distance 1234/5607").prints("1\n");
    // Only root can give a file away.
    if sandbox.shell("chown -R 12345 tables").code != Some(0) {
        return;
    }
    let ask = |flags| sandbox.run(&format!("distance 1234/5607 {flags}"));
    for (change, is_trusted) in [
        ("true", true),
        ("chmod 2775 tables", true),
        ("chmod 1777 tables", false),
        ("chmod 777 tables", false),
        ("chmod 755 tables && chmod 1777 .", false),
        ("chown 0 tables", true),
        (
            "chmod 755 . && mv tables theirs && mkdir -m 1777 tables && ln -s $PWD/theirs/* tables",
            false,
        ),
        ("chmod 755 tables && chmod 1777 theirs", false),
        ("chown 0 theirs/*", true),
    ] {
        sandbox.shell(change).prints("");
        ask("--quiet").prints("1\n");
        let stored = ask("--no-build");
        if is_trusted {
            stored.prints("1\n");
        } else {
            stored.ends(2, "").says("anyone may write");
        }
    }
}

#[test]
fn no_lock_file_outlasts_its_use() {
    let sandbox = Sandbox::new();
    sandbox.run("distance 1234/5607").prints("1\n");
    sandbox.shell("ls -A tables").prints(&format!("{TABLE}\n"));

    // One lock is left over, one is in use, and one is not slidebase's.
    File::create(sandbox.path(LOCK)).unwrap();
    let in_use = File::create(sandbox.path("tables/.2x5-blank9-stm-full.slide.lock")).unwrap();
    in_use.lock().unwrap();
    File::create(sandbox.path("tables/.mine.lock")).unwrap();
    sandbox.run("table remove --all --quiet").prints("");
    sandbox.shell("ls -A tables").prints(".2x5-blank9-stm-full.slide.lock\n.mine.lock\n");
}

#[test]
fn a_read_only_directory_is_refused_before_the_build() {
    let sandbox = shared_sandbox("555");
    for arguments in ["--size 3x4", "--size 5x5 --quick", "--size 3x3", "--size 3x4 -o tables/mine"]
    {
        let outcome = run_bound(&sandbox, &format!("table build {arguments}"));
        let notes = outcome.ends(2, "").says("Permission denied").err;
        assert!(!notes.contains("building"), "{notes}");
    }
    run_bound(&sandbox, "distance 1234/5607").prints("1\n");
}

#[test]
fn remove_reports_each_table_that_it_may_not_remove() {
    let sandbox = shared_sandbox("755");
    sandbox.run("distance 1230 1234/5607").prints("0\n1\n");
    sandbox.shell("chmod 555 tables").prints("");
    run_bound(&sandbox, "table remove --all").ends(2, "").says("2x2-blank3").says(TABLE);
    sandbox.shell("chmod 755 tables").prints("");
}

#[test]
fn a_progress_file_that_anyone_could_have_planted_is_ignored() {
    let sandbox = Sandbox::new();
    let command = "distance 1,2,3,4/5,6,7,8/9,10,11,12/0,13,14,15 --checkpoint kept";
    sandbox.run(command).prints("3\n");
    // Only root can give a file away.
    if sandbox.shell("chown -R 12345 kept").code != Some(0) {
        return;
    }
    sandbox.run(command).prints("3\n").says_nothing();
    sandbox.shell("chmod 1777 kept").prints("");
    sandbox.run(command).prints("3\n").says("anyone may write");
}
