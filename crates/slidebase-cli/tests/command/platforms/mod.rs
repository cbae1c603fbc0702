//! Files, locks and signals on other people's systems.

mod limits;
mod mock;
mod shared_directory;
mod signals;

use std::{
    fs::{self, File},
    io::{BufRead, BufReader, Write},
    os::unix::fs::PermissionsExt,
};

use xz2::{
    stream::{Check, Filters, LzmaOptions, Stream},
    write::XzEncoder,
};

use crate::Sandbox;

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
fn every_cap_on_the_instructions_gives_the_same_answers() {
    let sandbox = Sandbox::new();
    sandbox.shell("slidebase scramble --size 3x3 -n 3000 --seed 1 > boards").prints("");
    sandbox.shell("slidebase scramble --size 3x3 -n 99 --seed 1 --unsolvable >> boards").prints("");
    for arguments in [
        "distance --input boards",
        "distance --input boards --goal 537048126",
        "solve --input boards --goal blank-first",
        "table build --size 2x5 -o -",
    ] {
        let output_with = |cap: &str| {
            let output = sandbox.command(arguments).env("SLIDEBASE_CPU", cap).output().unwrap();
            assert!(output.status.success(), "{arguments}, capped at {cap:?}: {}", output.status);
            output.stdout
        };
        let uncapped = output_with("");
        assert!(!uncapped.is_empty(), "{arguments}");
        for cap in ["portable", "avx2"] {
            assert!(output_with(cap) == uncapped, "{arguments}, capped at {cap}");
        }
    }
    sandbox.shell("SLIDEBASE_CPU=sse9 slidebase distance 1230").ends(2, "").says("portable, avx2");
}

/// An effort's budget counts nodes, so a search must expand the same ones on every CPU.
#[test]
fn every_cap_on_the_instructions_searches_the_same_nodes() {
    // A table of two groups has one view on 2x7, and two on 4x4.
    for size in ["2x7", "4x4"] {
        let sandbox = Sandbox::new();
        sandbox
            .shell(&format!("slidebase scramble --size {size} -n 20 --seed 1 > boards"))
            .prints("");
        sandbox.run(&format!("table build --size {size} --quiet -o two-groups")).prints("");
        let searches_with = |cap: &str| {
            let arguments = "solve --input boards --table two-groups --threads 1 --stats --json";
            let output = sandbox.command(arguments).env("SLIDEBASE_CPU", cap).output().unwrap();
            let answers = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
            let search =
                |answer: serde_json::Value| [answer["moves"].clone(), answer["rounds"].clone()];
            answers.map(|answer| search(answer.unwrap())).collect::<Vec<_>>()
        };
        let portable = searches_with("portable");
        assert_eq!(portable.iter().filter(|[_, rounds]| rounds.is_array()).count(), 20);
        assert_eq!(searches_with("avx2"), portable, "{size}");
    }
}

#[test]
fn the_animation_has_a_still_for_reduced_motion() {
    let svg = Sandbox::new().run("show 112122303 --goal 112122330 --svg -").out;
    assert!(svg.contains("prefers-reduced-motion"));
    assert_eq!(svg.matches("<animateTransform").count(), 1);

    let (_, from_still) = svg.split_once(r#"class="still""#).unwrap();
    let (still, _) = from_still.split_once(r#"class="moving""#).unwrap();
    assert_eq!(still.matches("<rect").count(), 8);
    assert!(!still.contains("<animate"));
}
