//! Files, locks and signals on other people's systems.

mod limits;
mod mock;
mod shared_directory;
mod signals;

use std::{fs, os::unix::fs::PermissionsExt};

use crate::Sandbox;

#[test]
fn a_table_may_trickle_through_a_pipe() {
    let sandbox = Sandbox::new();
    sandbox.run("table build --size 2x3 -o t.xz").prints("");
    let trickle = "(head -c 2 t.xz; sleep 0.2; tail -c +3 t.xz)";
    sandbox
        .shell(&format!("{trickle} | slidebase distance 123405 --table /dev/stdin"))
        .prints("1\n");
}

#[test]
fn the_cache_is_private() {
    let sandbox = Sandbox::new();
    sandbox
        .shell("SLIDEBASE_TABLES= XDG_CACHE_HOME=$PWD/cache slidebase distance 1230")
        .prints("0\n");
    let permissions = fs::metadata(sandbox.path("cache/slidebase")).unwrap().permissions();
    assert_eq!(permissions.mode() & 0o777, 0o700);
}

#[test]
fn a_dangling_link_is_followed_and_a_circle_of_links_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.shell("ln -s real link && slidebase table build --size 2x2 -o link").prints("");
    assert!(sandbox.path("link").is_symlink());
    assert!(sandbox.path("real").is_file());
    sandbox
        .shell("ln -s loop loop && slidebase table build --size 2x2 -o loop")
        .ends(2, "")
        .says("circle");
}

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
