//! What is known of a board's distance when its search runs out of time.
//!
//! The library's own timeout needs a clock, which WebAssembly lacks. So JavaScript stops the search,
//! and the bounds come from the search's last report.

use std::cell::Cell;

use slidebase::{Effort, Grid, Tablebase};

use crate::json::{object, or_null};

#[derive(Clone, Copy, Default)]
struct Bounds {
    at_least: usize,
    at_most: Option<usize>,
}

thread_local! {
    static LAST_REPORT: Cell<Bounds> = Cell::default();
}

pub fn note_report(at_least: usize, at_most: Option<usize>) {
    LAST_REPORT.set(Bounds { at_least, at_most });
}

/// Call this before each search, so that it is not given the report of another board.
pub fn forget_report() {
    LAST_REPORT.take();
}

/// The bounds of the board whose search has just been stopped, as JSON.
pub fn after_timeout(tablebase: &Tablebase, board: Grid) -> String {
    let mut bounds = LAST_REPORT.take();
    // The search may have been stopped before its first report. The least effort needs no table,
    // but has no path for some goals with alike tiles.
    if let Ok(Some(path)) = tablebase.quick(Effort::LEAST).solve(board) {
        bounds.at_least = bounds.at_least.max(path.at_least());
        bounds.at_most = Some(bounds.at_most.unwrap_or(usize::MAX).min(path.len()));
    }
    object! {
        atLeast: bounds.at_least,
        atMost: or_null(bounds.at_most),
    }
}
