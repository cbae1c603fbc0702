//! The library, through its public interface.

mod alike;
mod alike_quick;
mod boards;
mod bounds;
mod c_header;
mod checking;
mod checkpoints;
mod complete;
mod damage;
mod distances;
mod every_question;
mod first_use;
mod format;
mod game;
mod large_proofs;
mod levels;
mod moves;
mod patterns;
mod phases;
mod picture;
mod plain_board;
mod quick;
mod reference;
mod saved_games;
mod scrambles;
mod shorten;
mod stages;

use std::{
    cell::Cell,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    time::Duration,
};

use slidebase::{
    Board, Effort, Goal, Grid, Metric, Options, Request, Size, Solution, Solver, TableFile,
    Tablebase, Wanted,
};

const METRICS: [Metric; 2] = [Metric::Stm, Metric::Mtm];

fn effort(number: u32) -> Effort {
    Effort::new(number).unwrap()
}

/// Options whose clock gains a millisecond whenever it is read, so that a timeout ends a search in the
/// same place on every run.
fn with_ticking_clock(options: Options) -> Options {
    thread_local!(static TICKS: Cell<u64> = const { Cell::new(0) });
    options.threads(1).clock(|| Duration::from_millis(TICKS.replace(TICKS.get() + 1)))
}

/// The same tablebase, stopped once it has asked this many times whether to.
fn stopping_after(tablebase: &Tablebase, looks: usize) -> Tablebase {
    let made = AtomicUsize::new(0);
    tablebase.stop_when(move || made.fetch_add(1, Relaxed) >= looks)
}

fn size(text: &str) -> Size {
    text.parse().unwrap()
}

fn board(text: &str) -> Board {
    text.parse().unwrap()
}

fn standard(text: &str) -> Board {
    Goal::STANDARD.board(size(text)).unwrap()
}

fn in_memory() -> Options {
    Options::new().in_memory()
}

fn table_bytes(options: &Options, goal: Board) -> Vec<u8> {
    table_bytes_in(Metric::Stm, options, goal)
}

fn table_bytes_in(metric: Metric, options: &Options, goal: Board) -> Vec<u8> {
    let mut bytes = Vec::new();
    let tablebase = Request::new(options.clone()).metric(metric).open().unwrap();
    tablebase.for_goal(goal).build_into(&mut bytes).unwrap();
    bytes
}

fn table_file(bytes: Vec<u8>) -> TableFile {
    TableFile::from_bytes(bytes, &Options::new().threads(1)).unwrap()
}

fn try_solver(metric: Metric, options: Options, goal: Board) -> Result<Solver, slidebase::Error> {
    Request::new(options).metric(metric).goal(Goal::from(goal)).open()?.solver()
}

fn solver(options: Options, goal: Board) -> Solver {
    try_solver(Metric::Stm, options, goal).unwrap()
}

/// Packed boards from a stream of shuffles.
fn scrambles(
    tablebase: &Tablebase,
    wanted: Wanted,
    seed: u64,
) -> impl Iterator<Item = Board> + use<> {
    tablebase.shuffles(wanted, seed).unwrap().map(|board| board.unwrap().try_into().unwrap())
}

fn solvable(goal: Board, seed: u64) -> impl Iterator<Item = Board> {
    scrambles(&Tablebase::new().for_goal(goal), Wanted::Solvable, seed)
}

fn hardest(solver: &Solver) -> Vec<Board> {
    let boards = solver.tablebase().census().unwrap().hardest;
    boards.into_iter().map(|board| board.try_into().unwrap()).collect()
}

/// A goal with shuffled tiles for each cell of the blank.
fn goals(size: Size) -> impl Iterator<Item = Board> {
    (0..size.cells()).map(move |blank| {
        let mut tiles: Vec<u8> = (1..size.cells() as u8).collect();
        fastrand::Rng::with_seed(blank as u64).shuffle(&mut tiles);
        tiles.insert(blank, 0);
        Board::new(size, &tiles).unwrap()
    })
}

/// All `n!` boards.
fn every_board(size: Size) -> impl Iterator<Item = Board> {
    (0..).map_while(move |rank| Board::unrank(size, rank).ok())
}

fn grid(text: &str) -> Grid {
    text.parse().unwrap()
}

fn tablebase(options: Options, text: &str) -> Tablebase {
    Request::new(options).size(size(text)).open().unwrap()
}

fn tablebase_in(metric: Metric, text: &str) -> Tablebase {
    Request::new(in_memory()).size(size(text)).metric(metric).open().unwrap()
}

fn shuffled(tablebase: &Tablebase, count: usize) -> Vec<Grid> {
    tablebase.shuffles(Wanted::Solvable, 1).unwrap().take(count).map(Result::unwrap).collect()
}

/// Where a path leads, by the tests' own rules.
fn end_of(board: &Grid, path: &Solution) -> Vec<u8> {
    let width = board.size().columns();
    let mut tiles = board.tiles().to_vec();
    let mut blank = board.blank();
    for letter in path.to_string().chars() {
        let from = match letter {
            'd' => blank + width,
            'u' => blank - width,
            'l' if !blank.is_multiple_of(width) => blank - 1,
            'r' if blank % width < width - 1 => blank + 1,
            _ => panic!("{path} leaves {board}"),
        };
        tiles.swap(blank, from);
        blank = from;
    }
    tiles
}
