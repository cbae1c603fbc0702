//! Files, locks and signals on other people's systems.

use std::{
    fs::{self, File},
    io::Write,
    os::unix::fs::PermissionsExt,
};

use crate::Sandbox;

#[test]
fn a_waiter_takes_the_table_although_the_lock_is_never_let_go() {
    let (sandbox, name) = (Sandbox::new(), "2x4-blank7-stm-full.slide");
    sandbox.run("table build --size 2x4 -o built").prints("");
    fs::create_dir(sandbox.path("tables")).unwrap();
    // As a child holds it that was forked during a build.
    let lock = File::create(sandbox.path(&format!("tables/.{name}.lock"))).unwrap();
    lock.lock().unwrap();
    sandbox
        .shell(&format!(
            "(sleep 0.3; mv built tables/{name}) & timeout 30 slidebase distance -q 1234/5607"
        ))
        .prints("1\n");
}

#[test]
fn an_xz_file_that_cannot_be_judged_is_not_called_damaged() {
    let sandbox = Sandbox::new();
    sandbox.run("table build --size 2x3 -o plain").prints("");
    let mut options = xz2::stream::LzmaOptions::new_preset(0).unwrap();
    let mut filters = xz2::stream::Filters::new();
    let stream = xz2::stream::Stream::new_stream_encoder(
        filters.lzma2(options.dict_size(128 << 20)),
        xz2::stream::Check::Crc32,
    );
    let mut packed = xz2::write::XzEncoder::new_stream(
        File::create(sandbox.path("wide.xz")).unwrap(),
        stream.unwrap(),
    );
    packed.write_all(&fs::read(sandbox.path("plain")).unwrap()).unwrap();
    packed.finish().unwrap();
    sandbox.run("table verify wide.xz").ends(2, "").says("80 MiB");
}

#[test]
fn a_table_may_trickle_through_a_pipe() {
    let sandbox = Sandbox::new();
    sandbox.run("table build --size 2x3 -o t.xz").prints("");
    sandbox.shell("(head -c 2 t.xz; sleep 0.2; tail -c +3 t.xz) | slidebase distance 123405 --table /dev/stdin").prints("1\n");
}

#[test]
fn the_cache_is_private_and_a_dangling_link_is_followed() {
    let sandbox = Sandbox::new();
    sandbox
        .shell("SLIDEBASE_TABLES= XDG_CACHE_HOME=$PWD/cache slidebase distance 1230")
        .prints("0\n");
    assert_eq!(
        fs::metadata(sandbox.path("cache/slidebase")).unwrap().permissions().mode() & 0o777,
        0o700
    );
    sandbox.shell("ln -s real link && slidebase table build --size 2x2 -o link").prints("");
    assert!(sandbox.path("link").is_symlink() && sandbox.path("real").is_file());
}

#[test]
fn an_interrupted_export_leaves_nothing() {
    let sandbox = Sandbox::new();
    let export =
        "mkdir out; slidebase table export --size 2x5 --compact --format csv -o out/all.csv &";
    sandbox
        .shell(&format!(
            "{export} until [ -n \"$(ls -A out)\" ]; do sleep 0.01; done; kill $!; wait; ls -A out"
        ))
        .prints("");
}

#[test]
fn every_cap_on_the_instructions_gives_the_same_answers() {
    let sandbox = Sandbox::new();
    sandbox.shell("slidebase scramble --size 3x3 -n 3000 --seed 1 > boards; slidebase scramble --size 3x3 -n 99 --unsolvable >> boards").prints("");
    for command in [
        "distance",
        "distance --goal 537048126",
        "solve --goal blank-first",
        "table build --size 2x5 -o - | cksum; :",
    ] {
        let run = |cap: &str| {
            sandbox
                .shell(&format!("export SLIDEBASE_CPU={cap}; exec < boards; slidebase {command}"))
                .out
        };
        assert!(
            !run("").is_empty() && ["portable", "avx2"].iter().all(|cap| run(cap) == run("")),
            "{command}"
        );
    }
    sandbox.shell("SLIDEBASE_CPU=sse9 slidebase distance 1230").ends(2, "").says("portable, avx2");
}

#[test]
fn the_animation_has_a_still_for_reduced_motion() {
    let svg = Sandbox::new().run("show 112122303 --goal 112122330 --svg -").out;
    let still =
        svg.split("class=\"still\"").nth(1).unwrap().split("class=\"moving\"").next().unwrap();
    assert!(svg.contains("prefers-reduced-motion") && !still.contains("<animate"));
    assert_eq!((still.matches("<rect").count(), svg.matches("<animateTransform").count()), (8, 1));
}
