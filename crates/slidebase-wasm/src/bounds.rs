//! What is known of a board's distance when its search ends without a proof.
//!
//! The library's own timeout needs a clock, which WebAssembly lacks. So JavaScript stops the search,
//! and then asks for the bound of its last report, and for a path.

use std::cell::Cell;

use slidebase::{Effort, Grid, Notation, Solution, Tablebase};

use crate::json::{object, or_null, quoted};

thread_local! {
    /// The lower bound in the search's last report.
    static AT_LEAST: Cell<usize> = const { Cell::new(0) };
}

pub fn note_report(at_least: usize) {
    AT_LEAST.set(at_least);
}

/// Call this before each search, so that it is not given the report of another board.
pub fn forget_report() {
    AT_LEAST.set(0);
}

/// What is known of the board whose search has just been stopped, as JSON.
pub fn after_timeout(tablebase: &Tablebase, board: Grid, notation: Notation) -> String {
    // The least effort needs no table. If even that fails, the timeout is still the error to report.
    let path = tablebase.quick(Effort::LEAST).solve(board).unwrap_or_default();
    // The search may have been stopped before its first report.
    let at_least = AT_LEAST.get().max(path.as_ref().map_or(0, Solution::at_least));
    describe(at_least, path.as_ref(), board, notation)
}

/// A lower bound and the best path that is known, as JSON.
pub fn describe(
    at_least: usize,
    path: Option<&Solution>,
    board: Grid,
    notation: Notation,
) -> String {
    object! {
        atLeast: at_least,
        atMost: or_null(path.map(Solution::len)),
        moves: or_null(path.map(|path| quoted(path.spell(board, notation)))),
    }
}
