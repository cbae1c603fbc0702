//! Pictures of a solution.
//!
//! ```
//! let board = "1 2/0 3".parse()?;
//! let path = slidebase::Solver::open("1230".parse()?)?.solve(board)?.expect("it is solvable");
//! assert!(slidebase::draw::svg(board, &path).starts_with("<svg"));
//! assert!(slidebase::draw::Text::new().draw(board, &path).contains("│ 3 · │"));
//! # Ok::<(), slidebase::Error>(())
//! ```

mod svg;
mod text;

use std::iter;

use slidebase_core::raw;
pub use svg::svg;
pub use text::Text;

use crate::{Board, Path};

/// The board before the first move and after each. It ends early if the path is another board's.
fn boards_along(start: Board, path: &Path) -> Vec<Board> {
    let mut moves = path.moves();
    iter::successors(Some(start), |board| board.slide(moves.next()?)).collect()
}

/// A tile as its board spells it: digits or one letter, so it never needs escaping.
fn label(board: Board, tile: u8) -> String {
    raw::alphabet(board).label(tile.into()).to_string()
}
