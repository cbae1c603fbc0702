//! Draws one solution.

use std::{
    env,
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow};
use slidebase::{AtomicFile, Error, Grid, Remedy, Tablebase, Workers, draw};
use terminal_size::{Width, terminal_size_of};

use crate::{
    explain,
    flags::{Boards, Moves, Puzzle, Quick, Source, Timeout, Work},
    input::Input,
    interrupt,
    other_goals::OtherGoals,
    pipe, report, setup,
    status::Status,
};

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// Write an animated SVG to this file; - is standard output
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Draw these moves, in place of a solution
    #[arg(long, value_name = "MOVES", allow_hyphen_values = true, conflicts_with = "quick")]
    play: Option<String>,
    /// Finish one row or column after another, and draw the board after each; implies --quick
    #[arg(long, conflicts_with = "play")]
    stages: bool,
    #[command(flatten)]
    puzzle: Puzzle,
    #[command(flatten)]
    moves: Moves,
    #[command(flatten)]
    quick: Quick,
    #[command(flatten)]
    timeout: Timeout,
    #[command(flatten)]
    work: Work,
    #[command(flatten)]
    boards: Boards,
    #[command(flatten)]
    source: Source,
}

pub fn run(args: &Args) -> Result<Status> {
    let tablebase = setup::tablebase(args.puzzle, &args.source, args.work, args.timeout)?;
    let workers = &Workers::new(args.work.threads);
    let (board, tablebase) = Input {
        boards: &args.boards,
        tablebase: &tablebase,
        answers: None,
        goals: Some(args.puzzle),
        workers,
    }
    .one_board()?;
    let prints = args.svg.is_none();
    let tablebase = tablebase.stop_when(move || prints && pipe::is_unread());
    if let Some(moves) = &args.play {
        let notation = args.moves.notation()?;
        let film = tablebase.play(board, moves, notation);
        return show(
            args,
            &film.map_err(|error| explain::with_slip(error, &tablebase, board, moves, notation))?,
        );
    }
    let mut other_goals = OtherGoals::new(&tablebase);
    other_goals.add_boards([board]);
    if args.stages {
        return show_stages(args, &tablebase, board, other_goals);
    }
    let path = match args.quick.quick {
        Some(effort) => tablebase.quick(effort).solve(board)?,
        None => tablebase.solve(board).map_err(with_remedy)?,
    };
    match path {
        Some(path) => show(args, &draw::Film::new(board, &path)),
        None => say_unsolvable(other_goals),
    }
}

/// Whoever asks to see a hard board's solution most likely means to follow it by hand.
fn with_remedy(error: Error) -> anyhow::Error {
    if error.remedy() == Some(Remedy::QuickPath) {
        return anyhow!(
            "{error}; `show --stages` gives a path to follow by hand, and `show --quick` a shorter one"
        );
    }
    error.into()
}

fn show_stages(
    args: &Args,
    tablebase: &Tablebase,
    board: Grid,
    other_goals: OtherGoals<'_>,
) -> Result<Status> {
    let quick = tablebase.quick(args.quick.quick.unwrap_or_default());
    let Some(staged) = quick.solve_in_stages(board)? else {
        return say_unsolvable(other_goals);
    };
    if args.svg.is_some() {
        return show(args, &draw::Film::new(board, &staged.path));
    }
    report::print(text_style(args)?.draw_stages(&staged))
}

fn say_unsolvable(other_goals: OtherGoals<'_>) -> Result<Status> {
    other_goals.finish();
    report::print("unsolvable\n")
}

fn show(args: &Args, film: &draw::Film) -> Result<Status> {
    match args.svg.as_deref() {
        Some(file) if file == Path::new("-") => report::print(film.svg()),
        Some(file) => {
            interrupt::stop_cleanly_on_signal();
            let mut out = AtomicFile::create(file)?;
            out.write_all(film.svg().as_bytes()).with_context(|| file.display().to_string())?;
            out.commit()?;
            Ok(Status::Answered)
        }
        None => report::print(text_style(args)?.draw_film(film)),
    }
}

fn text_style(args: &Args) -> Result<draw::Text> {
    Ok(draw::Text::new()
        .width(terminal_width())
        .colour(wants_colour())
        .notation(args.moves.notation()?))
}

pub fn terminal_width() -> usize {
    let measured = terminal_size_of(io::stdout()).map(|(Width(width), _)| width.into());
    measured.or_else(|| env::var("COLUMNS").ok()?.parse().ok()).unwrap_or(80)
}

fn wants_colour() -> bool {
    let is_refused = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    io::stdout().is_terminal()
        && !is_refused
        && env::var_os("TERM").is_none_or(|term| term != "dumb")
        // An older Windows console shows escape codes as text, until it is told otherwise.
        && anstyle_query::windows::enable_ansi_colors() != Some(false)
}
