//! The library, through its public interface.

mod alike;
mod alike_quick;
mod boards;
mod c_header;
mod checking;
mod checkpoints;
mod complete;
mod damage;
mod format;
mod game;
mod moves;
mod patterns;
mod plain_board;
mod quick;
mod reference;
mod scrambles;
mod shorten;
mod staged;
mod stages;

use slidebase::{Board, Goal, Grid, Options, Request, Size, Solution, Tablebase, Wanted};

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
    let mut bytes = Vec::new();
    options.build_into(goal, &mut bytes).unwrap();
    bytes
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
