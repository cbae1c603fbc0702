//! The library, through its public interface.

mod boards;
mod c_header;
mod checking;
mod complete;
mod damage;
mod format;
mod patterns;
mod reference;
mod scrambles;

use slidebase::{Board, Goal, Options, Size};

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
