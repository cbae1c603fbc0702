//! Draws one solution.

use std::{
    env,
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use slidebase::{AtomicFile, draw};
use terminal_size::{Width, terminal_size_of};

use crate::{
    Status,
    advice::Advice,
    flags::{Boards, Moves, Puzzle, Source, Timeout, Work},
    input, report,
    tables::{Tables, timed},
};

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// Write an animated SVG to this file; - is standard output
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    puzzle: Puzzle,
    #[command(flatten)]
    moves: Moves,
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
    let mut tables = Tables::new(args.puzzle, &args.source, args.work)?;
    let board = input::one_board(&args.boards, tables.size)?;
    let goal = tables.goal_for(board.size())?;
    let solve = || tables.with(goal, |solver| timed(solver, args.timeout.timeout).solve(board));
    let Some(path) = board.can_reach(goal).then(solve).transpose()?.flatten() else {
        let mut advice = Advice::new();
        advice.hear(goal, [&board]);
        advice.give();
        return report::print("unsolvable\n");
    };
    match args.svg.as_deref() {
        Some(file) if file == Path::new("-") => report::print(draw::svg(board, &path)),
        Some(file) => {
            let mut out = AtomicFile::create(file)?;
            out.write_all(draw::svg(board, &path).as_bytes())
                .with_context(|| file.display().to_string())?;
            out.commit()?;
            Ok(Status::Answered)
        }
        None => {
            let text = draw::Text::new()
                .width(terminal_width())
                .colour(wants_colour())
                .notation(args.moves.notation);
            report::print(text.draw(board, &path))
        }
    }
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
}
