//! Pictures of a solution, or of any moves.
//!
//! ```
//! use slidebase::{Grid, Tablebase, draw::{Film, Text}};
//!
//! let board: Grid = "1 2/0 3".parse()?;
//! let film = Film::new(board, &Tablebase::new().solve(board)?.expect("it is solvable"));
//! assert!(film.svg().starts_with("<svg"));
//! assert!(Text::new().draw_film(&film).contains("│ 3 · │"));
//! # Ok::<(), slidebase::Error>(())
//! ```

mod film;
mod svg;
mod text;
mod timeline;

pub use film::Film;
pub use text::Text;
