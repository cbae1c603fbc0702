//! Runs the fuzz targets under libFuzzer, on stable Rust.

use std::{fs, process::Command};

use anyhow::{Context, Result};

use crate::tools::{self, root};

const TARGETS: [&str; 3] = ["board_reader", "move_reader", "table_loader"];

/// Coverage for libFuzzer, and every check that a debug build has.
const FLAGS: &str = "--cfg fuzzing -Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-level=4 \
    -Cllvm-args=-sanitizer-coverage-inline-8bit-counters -Cllvm-args=-sanitizer-coverage-pc-table \
    -Cllvm-args=-sanitizer-coverage-trace-compares -Ccodegen-units=1";

#[derive(clap::Args)]
pub struct Args {
    /// The targets to run [default: all]
    #[arg(value_parser = TARGETS)]
    targets: Vec<String>,
    /// How long to run each
    #[arg(long, default_value_t = 600)]
    seconds: u64,
}

pub fn run(args: &Args) -> Result<()> {
    let (work, host) = (
        tools::target().join("fuzz"),
        tools::output(Command::new("rustc").arg("--print=host-tuple"))?,
    );
    // Naming the target keeps the flags away from build scripts.
    let build = [
        "build",
        "--package=slidebase-fuzz",
        "--features=libfuzzer",
        "--target",
        host.trim(),
        "--target-dir",
    ];
    tools::run(
        Command::new("cargo").args(build).arg(&work).env("RUSTFLAGS", FLAGS).current_dir(root()),
    )?;

    for target in TARGETS
        .into_iter()
        .filter(|&target| args.targets.is_empty() || args.targets.iter().any(|name| name == target))
    {
        let (corpus, findings) =
            (work.join("corpus").join(target), root().join("fuzz/findings").join(target));
        fs::create_dir_all(&corpus)?;
        fs::create_dir_all(&findings)?;
        let dictionary = root().join(format!("fuzz/{target}.dict"));
        let mut fuzzer = Command::new(work.join(host.trim()).join("debug").join(target));
        fuzzer.args([&corpus, &findings]).args(["-max_len=600", "-timeout=10"]);
        fuzzer
            .arg(format!("-max_total_time={}", args.seconds))
            .arg(format!("-artifact_prefix={}/", findings.display()));
        fuzzer.args(dictionary.exists().then(|| format!("-dict={}", dictionary.display())));
        tools::run(&mut fuzzer).with_context(|| {
            format!("the input is in {}, where `cargo test` replays it", findings.display())
        })?;
    }
    Ok(())
}
