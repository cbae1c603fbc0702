//! The Python package. Doc comments on exported items are its docstrings.

mod answers;
mod batch;
mod boards;
mod errors;
mod game;
mod interrupt;
mod memory;
mod moves;
mod ranks;
mod replies;
mod solver;

/// Shortest paths, hints and fair shuffles for sliding-tile puzzles, from 2x2 to 16x16.
///
/// A board is a string in any form that the `slidebase` command reads, a list, a list of rows or
/// a NumPy array. Boards come back as lists of rows, with 0 for the blank.
///
/// >>> solver = Solver("123804765")
/// >>> solver.distance("283104765"), solver.solve([[2, 8, 3], [1, 0, 4], [7, 6, 5]])
/// (4, 'uldr')
#[pyo3::pymodule(name = "slidebase")]
mod module {
    #[pymodule_export]
    use crate::{
        errors::TableError,
        game::Game,
        moves::rewrite,
        ranks::{rank, ranks, unrank, unranks},
        solver::Solver,
    };

    #[pymodule_export]
    #[expect(non_upper_case_globals)]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
