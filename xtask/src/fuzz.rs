//! Runs the fuzz targets under libFuzzer, on stable Rust.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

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
    let programs = build()?;
    for target in TARGETS {
        if args.targets.is_empty() || args.targets.iter().any(|name| name == target) {
            fuzz(&programs, target, args.seconds)?;
        }
    }
    Ok(())
}

fn build_directory() -> PathBuf {
    tools::target().join("fuzz")
}

/// Builds every target, and returns the directory of the programs.
fn build() -> Result<PathBuf> {
    let host = tools::output(Command::new("rustc").arg("--print=host-tuple"))?;
    let host = host.trim();
    let mut cargo = tools::cargo_in(root(), &build_directory());
    cargo.args(["build", "--package=slidebase-fuzz", "--features=libfuzzer"]);
    // Tests leave other crates unoptimised, and libFuzzer is one of them.
    cargo.args(["--config", r#"profile.dev.package."*".opt-level=2"#]);
    // Naming the platform keeps the flags away from build scripts.
    cargo.args(["--target", host]).env("RUSTFLAGS", FLAGS);
    tools::run(&mut cargo)?;
    Ok(build_directory().join(host).join("debug"))
}

fn fuzz(programs: &Path, target: &str, seconds: u64) -> Result<()> {
    let corpus = build_directory().join("corpus").join(target);
    let findings = root().join("fuzz/findings").join(target);
    fs::create_dir_all(&corpus)?;
    fs::create_dir_all(&findings)?;

    let mut fuzzer = Command::new(programs.join(target));
    fuzzer.args([&corpus, &findings]).args(["-max_len=600", "-timeout=10"]);
    fuzzer.arg(format!("-max_total_time={seconds}"));
    fuzzer.arg(format!("-artifact_prefix={}/", findings.display()));
    let dictionary = root().join(format!("fuzz/{target}.dict"));
    if dictionary.exists() {
        fuzzer.arg(format!("-dict={}", dictionary.display()));
    }
    tools::run(&mut fuzzer).with_context(|| {
        format!("the input is in {}, where `cargo test` replays it", findings.display())
    })
}
