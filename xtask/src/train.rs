//! Learns the weights of quick paths, and writes their files.

use std::{fs, path::PathBuf, thread, time::Instant};

use anyhow::{Context, Result, ensure};
use slidebase::Metric;
use slidebase_train::{Course, Weights, train};

/// Lines of progress for each set of weights.
const REPORTS: usize = 20;

#[derive(clap::Args)]
pub struct Args {
    /// The metrics to learn
    #[arg(default_values = ["stm", "mtm"])]
    metrics: Vec<Metric>,
    /// The seed of the random boards. The default gives the weights that are committed
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Write nothing, and fail if the files differ from what is learned
    #[arg(long)]
    check: bool,
    /// The directory of the files [default: tables]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    let out = args.out.clone().unwrap_or_else(|| crate::tools::root().join("tables"));
    fs::create_dir_all(&out).with_context(|| format!("cannot create {}", out.display()))?;
    for &metric in &args.metrics {
        let path = out.join(format!("{metric}.weights"));
        let name = path.display();
        let file = learn(metric, args.seed);
        if args.check {
            let stored = fs::read(&path).with_context(|| format!("cannot read {name}"))?;
            ensure!(stored == file, "{name} is stale; run `cargo xtask train {metric}`");
            println!("{name} is current");
        } else {
            fs::write(&path, &file).with_context(|| format!("cannot write {name}"))?;
            println!("wrote {name}, {} bytes", file.len());
        }
    }
    Ok(())
}

/// A metric's file. Each course has a thread of its own, which it shares with its sequels.
fn learn(metric: Metric, seed: u64) -> Vec<u8> {
    let courses = Course::all(metric);
    thread::scope(|scope| {
        let mut threads = Vec::new();
        for series in courses.chunk_by(|_, next| next.is_sequel) {
            threads.push(scope.spawn(move || learn_series(metric, series, seed)));
        }
        threads.into_iter().flat_map(|thread| thread.join().expect("training failed")).collect()
    })
}

fn learn_series(metric: Metric, series: &[Course], seed: u64) -> Vec<u8> {
    let mut weights = Weights::untrained(metric);
    let mut bytes = Vec::new();
    for course in series {
        weights = learn_set(course, weights, seed);
        bytes.extend(weights.to_bytes());
    }
    bytes
}

fn learn_set(course: &Course, weights: Weights, seed: u64) -> Weights {
    let start = Instant::now();
    let total = course.puzzles;
    let mut solved = 0_usize;
    let report = || {
        solved += 1;
        if solved.is_multiple_of(total.div_ceil(REPORTS)) {
            eprintln!("{course}: {solved} of {total} boards in {} s", start.elapsed().as_secs());
        }
    };
    train(course, weights, seed, report)
}
