//! Learns the weights and the tunings of quick paths, and writes their files.

mod progress;

use std::{
    fs,
    path::{Path, PathBuf},
    thread,
};

use anyhow::{Context, Result, ensure};
use slidebase::Metric;
use slidebase_train::{
    WeightSets, Weights,
    tunings::{self, Tuner},
    weights::{self, Learner},
};

use self::progress::Progress;
use crate::tools::root;

#[derive(clap::Args)]
pub struct Args {
    /// The metrics to learn
    #[arg(default_values = ["stm", "mtm"])]
    metrics: Vec<Metric>,
    /// The seed of the random boards. The default gives the files that are committed
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Write nothing, and fail if the files differ from what is learned
    #[arg(long)]
    check: bool,
    /// The directory of the files [default: tables]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

/// A file's name, and what it should hold.
type Learned = (String, Vec<u8>);

pub fn run(args: &Args) -> Result<()> {
    let out = args.out.clone().unwrap_or_else(|| root().join("tables"));
    fs::create_dir_all(&out).with_context(|| format!("cannot create {}", out.display()))?;
    let progress = Progress::open(&root().join("target/train"), args.seed)?;
    let learned = side_by_side(&args.metrics, |&metric| learn(metric, args.seed, &progress))?;
    for (name, bytes) in learned.concat() {
        let path = out.join(name);
        if args.check { check(&path, &bytes) } else { write(&path, &bytes) }?;
    }
    progress.remove()
}

fn check(path: &Path, bytes: &[u8]) -> Result<()> {
    let name = path.display();
    let stored = fs::read(path).with_context(|| format!("cannot read {name}"))?;
    ensure!(stored == bytes, "{name} is stale; run `cargo xtask train`");
    println!("{name} is current");
    Ok(())
}

fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let name = path.display();
    fs::write(path, bytes).with_context(|| format!("cannot write {name}"))?;
    println!("wrote {name}, {} bytes", bytes.len());
    Ok(())
}

fn learn(metric: Metric, seed: u64, progress: &Progress) -> Result<[Learned; 2]> {
    let courses = weights::Course::all(metric);
    let series: Vec<_> = courses.chunk_by(|_, next| next.is_sequel).collect();
    let weights = side_by_side(&series, |series| learn_series(series, seed, progress))?.concat();

    let sets = WeightSets::new(metric, &weights);
    let mut tuner = Tuner::new(metric, seed);
    for course in tunings::Course::all(metric) {
        let learn = |tuner: &mut Tuner, done| tuner.learn(&course, &sets, done);
        tuner = progress.run(&course.to_string(), course.rounds, tuner, learn)?;
    }
    let tunings = tuner.tunings.to_bytes();
    Ok([(format!("{metric}.weights"), weights), (format!("{metric}.tunings"), tunings)])
}

/// The sets of weights of a course and its sequels.
fn learn_series(series: &[weights::Course], seed: u64, progress: &Progress) -> Result<Vec<u8>> {
    let mut weights = Weights::untrained(series[0].metric);
    let mut bytes = Vec::new();
    for course in series {
        let learn = |learner: &mut Learner, done| learner.learn(course, done);
        let learner = Learner::new(weights, seed);
        weights = progress.run(&course.to_string(), course.puzzles, learner, learn)?.into_weights();
        bytes.extend(weights.to_bytes());
    }
    Ok(bytes)
}

/// Does each job on a thread of its own.
fn side_by_side<J: Sync, T: Send>(
    jobs: &[J],
    work: impl Fn(&J) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    thread::scope(|scope| {
        let threads: Vec<_> = jobs.iter().map(|job| scope.spawn(|| work(job))).collect();
        threads.into_iter().map(|thread| thread.join().expect("training failed")).collect()
    })
}
