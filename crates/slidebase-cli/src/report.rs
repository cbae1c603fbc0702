//! Everything that goes to standard error.

use std::{
    fmt::Display,
    io::{self, IsTerminal, Write},
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use indicatif::{DecimalBytes, ProgressBar, ProgressStyle};
use slidebase::{Contents, Event, Layout, SearchStats};

use crate::status::Status;

/// A smaller table takes only a moment to build or verify.
const NOTABLE_BYTES: u64 = 2_500_000;
/// A shorter search is over in a second.
const NOTABLE_NODES: u64 = 8_000_000;
const BAR_STEPS: u64 = 1000;

static QUIET: AtomicBool = AtomicBool::new(false);
static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);
/// Why the next table goes to memory, kept until it is known whether that is costly.
static UNWRITABLE: Mutex<Option<String>> = Mutex::new(None);

/// Leaves out everything but errors.
pub fn be_quiet(quiet: bool) {
    QUIET.store(quiet, Relaxed);
}

pub fn error(message: impl Display) {
    say(format_args!("error: {message}"));
}

pub fn note(message: impl Display) {
    if !QUIET.load(Relaxed) {
        say(message);
    }
}

/// Writes a line that the user asked for, even with `--quiet`.
pub fn say(message: impl Display) {
    end_bar();
    // There is nowhere left to report a failure to.
    let _ = io::stderr()
        .write_all(format!("slidebase: {}\n", printable(&message.to_string())).as_bytes());
}

/// The work for a board. Boards finish in any order, so the line names its own.
pub fn stats(board: &impl Display, stats: &SearchStats) {
    let mut line = format!("{board}: {} nodes in {:.3} s", stats.nodes, stats.seconds);
    for round in &stats.rounds {
        line += &format!("; {} at length {}", round.nodes, round.length);
    }
    if !stats.tables.is_empty() {
        line += &format!("; read {}", stats.tables.join(" and "));
    }
    say(line);
}

/// The text with its control characters escaped, since it may quote the user's input.
pub fn printable(text: &str) -> String {
    // Those in the two ranges change the direction of the text that follows.
    let is_unsafe =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars()
        .map(|c| if is_unsafe(c) { c.escape_default().to_string() } else { c.into() })
        .collect()
}

/// Prints help, or a complaint about the arguments.
pub fn usage(usage: &clap::Error) -> Status {
    if !usage.use_stderr() {
        let _ = usage.print();
        return Status::Answered;
    }
    let lines: String = usage.to_string().lines().map(|line| printable(line) + "\n").collect();
    let _ = io::stderr().write_all(lines.as_bytes());
    Status::Failed
}

/// Writes a command's whole answer to standard output.
pub fn print(answer: impl AsRef<[u8]>) -> anyhow::Result<Status> {
    end_bar();
    let mut out = io::stdout().lock();
    out.write_all(answer.as_ref())?;
    out.flush()?;
    Ok(Status::Answered)
}

/// Tells the user about long work.
pub fn event(event: Event<'_>) {
    match event {
        Event::Generating { contents: table, path, .. } if table.bytes() >= NOTABLE_BYTES => {
            if let Some(cause) = lock(&UNWRITABLE).take() {
                note(format_args!(
                    "cannot store tables ({cause}), so each run builds them again; choose a directory with --tables"
                ));
            }
            let place = path.map_or("memory".to_owned(), |path| path.display().to_string());
            note(format_args!(
                "building {} ({}) in {place}",
                describe(table),
                DecimalBytes(table.bytes())
            ));
            start_bar(table);
        }
        Event::Progress { done, .. } if done >= 1.0 => end_bar(),
        Event::Progress { done, .. } => {
            if let Some(bar) = &*lock(&BAR) {
                bar.set_position((done * BAR_STEPS as f64) as u64);
            }
        }
        Event::Searching { at_least, at_most, nodes, .. } => show_search(at_least, at_most, nodes),
        Event::Mending { cause, .. } => note(format_args!("{cause}; rebuilding it")),
        Event::IgnoringProgress { path, cause, .. } => {
            note(format_args!(
                "ignoring {}, since {cause}; its work is done again",
                path.display()
            ));
        }
        Event::UnsavedProgress { cause, .. } => {
            note(format_args!("cannot save the progress ({cause}); a stop would lose it"));
        }
        Event::Waiting => note("waiting for another process that is building the table"),
        Event::Unwritable { cause, .. } => *lock(&UNWRITABLE) = Some(cause.to_string()),
        _ => {}
    }
}

/// Such as `the full 3x4 stm table`.
pub fn describe(table: &Contents) -> String {
    let size = table.size();
    match table.layout() {
        Layout::Patterns if table.splits() > 1 => {
            format!("the {size} pattern table of {} splits", table.splits())
        }
        Layout::Patterns => format!("the {size} pattern table, split {}", split(table)),
        Layout::Classes => format!("the {size} {} table of classes", table.metric()),
        layout => format!("the {layout} {size} {} table", table.metric()),
    }
}

/// Such as `8-7`.
pub fn split(table: &Contents) -> String {
    table.groups().map(|tiles| tiles.to_string()).collect::<Vec<_>>().join("-")
}

/// Shows the progress of work on a large table, if someone is watching.
pub fn start_bar(table: &Contents) {
    if table.bytes() >= NOTABLE_BYTES && !QUIET.load(Relaxed) && io::stderr().is_terminal() {
        let style = ProgressStyle::with_template("{wide_bar} {percent:>3}% {elapsed}");
        *lock(&BAR) = style.ok().map(|style| ProgressBar::new(BAR_STEPS).with_style(style));
    }
}

fn show_search(at_least: usize, at_most: Option<usize>, nodes: u64) {
    static WAS_ADVISED: AtomicBool = AtomicBool::new(false);
    if nodes < NOTABLE_NODES || QUIET.load(Relaxed) || !io::stderr().is_terminal() {
        return;
    }
    if !WAS_ADVISED.swap(true, Relaxed) {
        note(
            "proving a shortest path can take long; --quick gives a short one at once, and --stages one to follow by hand",
        );
    }
    let at_most = at_most.map_or(String::new(), |moves| format!(" and at most {moves}"));
    let mut bar = lock(&BAR);
    let bar = bar.get_or_insert_with(ProgressBar::new_spinner);
    bar.set_message(format!(
        "at least {at_least}{at_most} moves; {} million nodes",
        nodes / 1_000_000
    ));
}

/// Writes to standard output without leaving pieces of a bar on the terminal.
pub fn beside_bar<T>(write: impl FnOnce() -> T) -> T {
    let bar = lock(&BAR).clone();
    match bar {
        Some(bar) if bar.length().is_some() => bar.suspend(write),
        Some(_) => {
            // A search's spinner has no length, and is over once its answer comes.
            end_bar();
            write()
        }
        None => write(),
    }
}

fn end_bar() {
    if let Some(bar) = lock(&BAR).take() {
        bar.finish_and_clear();
    }
}

fn lock<T>(mutex: &Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
