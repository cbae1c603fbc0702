//! Pictures of a solution, or of any moves.
//!
//! ```
//! let board = "1 2/0 3".parse()?;
//! let path = slidebase::Solver::open("1230".parse()?)?.solve(board)?.expect("it is solvable");
//! assert!(slidebase::draw::svg(board, &path).starts_with("<svg"));
//! assert!(slidebase::draw::Text::new().draw(board, &path).contains("│ 3 · │"));
//! # Ok::<(), slidebase::Error>(())
//! ```

mod film;
mod svg;
mod text;
mod timeline;

pub use film::Film;
pub use svg::svg;
pub use text::Text;
