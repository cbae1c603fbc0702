//! The `table` commands.

use std::{
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use indicatif::DecimalBytes;
use serde_json::{Value, json};
use slidebase::{
    Contents, Error, Metric, Options, Size, StoredTable, TableDir, TableError, TableFile, export,
    internal::AtomicFile,
};

use crate::{
    explain::{self, left_alone},
    flags::{Directory, Json, Kind, Puzzle, Quick, Source, Timeout, Work},
    interrupt,
    report::{self, printable},
    setup,
    status::Status,
};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Build a table into the table directory, or into a file
    #[command(after_help = "Example:\n  slidebase table build --size 3x3 --compact -o 3x3.slide")]
    Build(Build),
    /// List the stored tables
    #[command(after_help = "Example:\n  slidebase table list")]
    List {
        #[command(flatten)]
        json: Json,
        #[command(flatten)]
        directory: Directory,
    },
    /// Print a table's header
    #[command(after_help = "Example:\n  slidebase table info 3x3.slide")]
    Info {
        /// The table, plain or .xz
        file: PathBuf,
        #[command(flatten)]
        json: Json,
    },
    /// Check a table's checksums, then prove every entry right
    #[command(after_help = "Example:\n  slidebase table verify 3x3.slide")]
    Verify {
        /// The table, plain or .xz
        file: PathBuf,
        #[command(flatten)]
        work: Work,
    },
    /// Write every board's distance for pandas or NumPy, or a C header
    #[command(
        after_help = "Example:\n  slidebase table export --size 3x3 --format npy -o distances.npy"
    )]
    Export(Export),
    /// Delete stored tables
    #[command(after_help = "Example:\n  slidebase table remove --size 3x4")]
    Remove(Remove),
}

#[derive(clap::Args)]
pub struct Build {
    #[command(flatten)]
    puzzle: Puzzle,
    /// Write this file, compressed if its name ends in .xz; - is standard output
    #[arg(short, long, value_name = "FILE", conflicts_with = "quick")]
    output: Option<PathBuf>,
    #[command(flatten)]
    quick: Quick,
    #[command(flatten)]
    work: Work,
    #[command(flatten)]
    kind: Kind,
    #[command(flatten)]
    directory: Directory,
}

#[derive(clap::Args)]
pub struct Export {
    /// What to write
    #[arg(long, value_enum)]
    format: Format,
    /// Write this file [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The prefix of the names in a C header [default: slidebase]
    #[arg(long)]
    name: Option<String>,
    /// Make a C header's table as small as may be, for a microcontroller, and not its source
    #[arg(long)]
    packed: bool,
    #[command(flatten)]
    puzzle: Puzzle,
    #[command(flatten)]
    work: Work,
    #[command(flatten)]
    source: Source,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// rank,board,distance,move for every Cantor rank
    Csv,
    /// uint8 distances by Cantor rank, 255 where unsolvable
    Npy,
    /// One header with a compact table and its reader, up to 9 cells
    C,
}

#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("which").required(true)))]
pub struct Remove {
    /// The tables of this size, in either orientation
    #[arg(long, group = "which")]
    size: Option<Size>,
    /// Every table
    #[arg(long, group = "which")]
    all: bool,
    /// Do not list what was removed
    #[arg(long, short)]
    quiet: bool,
    #[command(flatten)]
    directory: Directory,
}

pub fn run(command: Command) -> Result<Status> {
    match command {
        Command::Build(args) => build(&args),
        Command::List { json, directory } => list(&located(&directory)?, json.json),
        Command::Info { file, json } => info(&file, json.json),
        Command::Verify { file, work } => verify(&file, work),
        Command::Export(args) => export(&args),
        Command::Remove(args) => remove(&args),
    }
}

fn located(directory: &Directory) -> Result<TableDir, Error> {
    directory.tables.as_ref().map_or_else(TableDir::usual, |path| Ok(TableDir::new(path)))
}

fn shown(path: &Path) -> String {
    printable(&path.display().to_string())
}

fn build(args: &Build) -> Result<Status> {
    let source = Source { kind: args.kind, directory: args.directory.clone(), ..Source::default() };
    let tablebase = setup::tablebase(args.puzzle, &source, args.work, Timeout::default())?;
    if let Some(file) = &args.output {
        if file == Path::new("-") {
            tablebase.build_into(io::stdout())?;
        } else {
            interrupt::tidy_up();
            tablebase.build_file(file)?;
        }
        return Ok(Status::Answered);
    }
    let directory = located(&args.directory)?;
    let built = args
        .quick
        .quick
        .map_or_else(|| tablebase.rebuild(), |effort| tablebase.quick(effort).rebuild())?;
    if built.is_empty() {
        report::note("exact answers at this size need no table; --quick builds that of quick ones");
    }
    match built.iter().map(|file| Some(shown(file.as_ref()?) + "\n")).collect::<Option<String>>() {
        Some(files) => report::print(files),
        None => bail!(
            "cannot write to {}; choose another directory with --tables",
            directory.path().display()
        ),
    }
}

fn list(directory: &TableDir, json: bool) -> Result<Status> {
    let stored = directory.list()?;
    let line = |table: &StoredTable| match (json, table.contents()) {
        (true, Ok(info)) => json_line(&header(table.path(), info)),
        (true, Err(fault)) => json_line(
            &json!({ "file": table.path().to_string_lossy(), "error": fault.to_string() }),
        ),
        (false, info) => {
            let what = info.map_or_else(|fault| format!("unusable: {fault}"), report::describe);
            format!(
                "{:>10}  {}  ({what})\n",
                DecimalBytes(table.bytes()).to_string(),
                shown(table.path())
            )
        }
    };
    let mut text: String = stored.iter().map(line).collect();
    if !json {
        let total = DecimalBytes(stored.iter().map(StoredTable::bytes).sum()).to_string();
        text += &format!("{total:>10}  in all, in {}\n", shown(directory.path()));
    }
    report::print(text)
}

fn header(file: &Path, info: &Contents) -> Value {
    let mut fields = json!({
        "file": file.to_string_lossy(), "version": info.version(), "size": info.size().to_string(),
        "goal": info.goal_text().to_string(), "metric": info.metric().to_string(),
        "layout": info.layout().to_string(), "bytes": info.bytes(),
    });
    match info.counts() {
        Some(counts) => {
            fields["boards"] = counts.iter().sum::<u32>().into();
            fields["radius"] = (counts.len() - 1).into();
            fields["counts"] = counts.into();
        }
        None => fields["split"] = report::split(info).into(),
    }
    if info.splits() > 1 {
        fields["splits"] = info.splits().into();
    }
    fields
}

/// JSON allows some control characters raw, but a terminal should not get them.
fn json_line(value: &Value) -> String {
    let escaped =
        |c: char| if c.is_control() { format!("\\u{:04x}", u32::from(c)) } else { c.into() };
    value.to_string().chars().map(escaped).collect::<String>() + "\n"
}

fn info(file: &Path, json: bool) -> Result<Status> {
    let fields =
        header(file, &TableFile::open(file, &Options::new()).map_err(left_alone)?.contents());
    if json {
        return report::print(json_line(&fields));
    }
    let line = |(key, value): (&String, &Value)| {
        format!("{key:8}{}\n", value.as_str().map_or_else(|| value.to_string(), printable))
    };
    report::print(
        fields
            .as_object()
            .into_iter()
            .flatten()
            .filter(|(key, _)| *key != "counts")
            .map(line)
            .collect::<String>(),
    )
}

fn verify(file: &Path, work: Work) -> Result<Status> {
    let proved = TableFile::open(file, &setup::options(work)).and_then(|table| {
        report::start_bar(&table.contents());
        table.verify().map(|()| table.contents())
    });
    match proved {
        Ok(info) => {
            let extent = |counts: &[u32]| {
                format!(" ({} boards, radius {})", counts.iter().sum::<u32>(), counts.len() - 1)
            };
            report::print(format!(
                "ok: every entry of {} is proved{}\n",
                report::describe(&info),
                info.counts().map(extent).unwrap_or_default()
            ))
        }
        // A later version's table may be sound, so this cannot say no to it.
        Err(error @ Error::Damaged { fault, .. })
            if !matches!(fault, TableError::Version { .. }) =>
        {
            report::error(left_alone(error));
            Ok(Status::Rejected)
        }
        Err(error) => Err(left_alone(error)),
    }
}

fn export(args: &Export) -> Result<Status> {
    let has_c_flags = args.name.is_some() || args.packed;
    ensure!(
        !has_c_flags || args.format == Format::C,
        "--name and --packed are only for --format c"
    );
    let tablebase = setup::tablebase(args.puzzle, &args.source, args.work, Timeout::default())?;
    let goal = tablebase.goal()?;
    let solver = (args.format != Format::C).then(|| tablebase.complete()).transpose();
    let solver = solver.map_err(|error| explain::failure(error, &goal, &args.source))?;
    let write = |out: &mut dyn Write| match &solver {
        Some(solver) if args.format == Format::Csv => Ok(export::csv(solver, out)?),
        Some(solver) => Ok(export::npy(solver, out)?),
        None if tablebase.metric() != Metric::Stm => bail!("a C header is for the stm metric"),
        None => {
            let goal =
                args.puzzle.goal.map_or(Ok(goal), |given| given.grid(goal.size()))?.try_into()?;
            let header = if args.packed { export::packed_c_header } else { export::c_header };
            Ok(header(goal, args.name.as_deref().unwrap_or("slidebase"), out)?)
        }
    };
    match args.output.as_deref().filter(|&file| file != Path::new("-")) {
        None => write(&mut BufWriter::new(io::stdout().lock()))?,
        Some(file) => {
            interrupt::tidy_up();
            let mut out = AtomicFile::create(file)?;
            write(&mut out).with_context(|| format!("cannot write {}", file.display()))?;
            out.commit()?;
        }
    }
    Ok(Status::Answered)
}

fn remove(args: &Remove) -> Result<Status> {
    let sides = |size: Size| (size.rows().min(size.columns()), size.cells());
    let mut text = String::new();
    for table in located(&args.directory)?.list()? {
        if args.size.is_none_or(|size| sides(size) == sides(table.size())) {
            text += &format!("removed {} ({})\n", shown(table.path()), DecimalBytes(table.bytes()));
            table.remove()?;
        }
    }
    report::print(if args.quiet { "" } else { &text })
}
