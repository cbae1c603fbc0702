//! Learns the weights of quick paths, and writes their files.

use std::{fs, path::PathBuf, thread, time::Instant};

use anyhow::{Context, Result, ensure};
use slidebase::Metric;
use slidebase_train::{Course, train};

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

/// A metric's file. Each of its sets is learned on a thread of its own.
fn learn(metric: Metric, seed: u64) -> Vec<u8> {
    let courses = Course::all(metric);
    thread::scope(|scope| {
        let mut threads = Vec::new();
        for (number, course) in (1..).zip(&courses) {
            let name = format!("{metric}, set {number} of {}", courses.len());
            threads.push(scope.spawn(move || learn_set(&name, course, seed)));
        }
        threads.into_iter().flat_map(|thread| thread.join().expect("training failed")).collect()
    })
}

fn learn_set(name: &str, course: &Course, seed: u64) -> Vec<u8> {
    let start = Instant::now();
    let total = course.puzzles;
    let mut solved = 0_usize;
    let report = || {
        solved += 1;
        if solved.is_multiple_of(total.div_ceil(REPORTS)) {
            eprintln!("{name}: {solved} of {total} boards in {} s", start.elapsed().as_secs());
        }
    };
    train(course, seed, report).to_bytes()
}
