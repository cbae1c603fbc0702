//! Writes the tables that the query crate bundles, or checks that they are current.

use std::{env, fs, path::PathBuf};

use anyhow::{Context, Result, ensure};
use slidebase::{Options, TableFile};

/// Each file's name and goal. `tables/lib.rs` lists the same.
const TABLES: [(&str, &str); 5] = [
    ("2x3-abcde.slide.xz", "ABCDE*"),
    ("2x3-edge.slide.xz", "ABCD*E"),
    ("3x3-12345678x.slide.xz", "12345678x"),
    ("3x3-edge.slide.xz", "1234567x8"),
    ("3x3-123804765.slide.xz", "123804765"),
];

#[derive(clap::Args)]
pub struct Args {
    /// Write nothing, and fail if a table is missing or stale
    #[arg(long)]
    check: bool,
    /// The directory of the tables [default: tables]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    let out = args.out.clone().unwrap_or_else(|| crate::tools::root().join("tables"));
    let scratch = tempfile::tempdir()?;
    let target = if args.check { scratch.path() } else { &out };
    fs::create_dir_all(target).with_context(|| format!("cannot create {}", target.display()))?;
    let threads = env::var("RAYON_NUM_THREADS").ok().and_then(|threads| threads.parse().ok());
    let options = Options::new().threads(threads.unwrap_or(0));

    println!("{:24} {:>9} {:>6} {:>7} {:>7}", "table", "reachable", "radius", "bytes", "as xz");
    let mut stale = Vec::new();
    for (name, goal) in TABLES {
        let path = target.join(name);
        options.build_file(goal.parse()?, &path)?;
        let table = TableFile::open(&path, &options)?;
        table.verify()?;

        let info = table.contents();
        let packed = fs::read(&path)?;
        let counts = info.counts().context("a full table has counts")?;
        let reachable: u32 = counts.iter().sum();
        let radius = counts.len() - 1;
        println!("{name:24} {reachable:>9} {radius:>6} {:>7} {:>7}", info.bytes(), packed.len());
        if fs::read(out.join(name)).ok() != Some(packed) {
            stale.push(name);
        }
    }
    ensure!(
        stale.is_empty(),
        "missing or stale: {}; run `cargo xtask gen-tables`",
        stale.join(", ")
    );
    Ok(())
}
