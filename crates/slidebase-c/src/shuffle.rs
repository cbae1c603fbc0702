//! Random boards.

use std::mem::MaybeUninit;

use slidebase::{Shuffles, Wanted};

use crate::{
    cancel::Cancel,
    options::read_effort,
    pointers::{Buffer, required},
    solver::Solver,
    status::{ErrorMessage, Failure, Status, report},
};

/// In place of an effort, asks `sb_shuffle_between` for a proved distance.
pub const SB_EXACT: u32 = 0;

/// Writes a random solvable board, which is not the goal, to `board`, which has room for `capacity`
/// bytes. Each is equally likely, and a seed gives the same one on every platform. It needs no table.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sb_shuffle(
    solver: Option<&Solver>,
    seed: u64,
    board: *mut u8,
    capacity: usize,
    error: Option<&mut MaybeUninit<ErrorMessage>>,
) -> Status {
    report(error, || {
        let solver = required(solver, "solver")?;
        // SAFETY: the header asks for room for `capacity` bytes.
        let board = unsafe { Buffer::new(board, capacity, "board") }?;
        write_first(solver.tablebase.shuffles(Wanted::Solvable, seed)?, board)
    })
}

/// As `sb_shuffle`, for a board that needs from `at_least` to `at_most` moves. It may build a table
/// and search, and above 12 cells the boards are not equally likely.
///
/// With SB_EXACT as `effort` the board's distance is proved, which limits how far it can be. With 1
/// to 9 both bounds of `sb_quick` at that effort are in the range, and a far range must be wide.
/// If no board is found, it returns SB_ERROR_UNSUPPORTED.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sb_shuffle_between(
    solver: Option<&Solver>,
    seed: u64,
    at_least: u32,
    at_most: u32,
    effort: u32,
    cancel: Option<&Cancel>,
    board: *mut u8,
    capacity: usize,
    error: Option<&mut MaybeUninit<ErrorMessage>>,
) -> Status {
    report(error, || {
        let solver = required(solver, "solver")?;
        // SAFETY: the header asks for room for `capacity` bytes.
        let board = unsafe { Buffer::new(board, capacity, "board") }?;
        let wanted = match effort {
            SB_EXACT => Wanted::Distance(at_least..=at_most),
            effort => Wanted::Level(at_least..=at_most, read_effort(effort)?),
        };
        write_first(solver.cancellable(cancel)?.shuffles(wanted, seed)?, board)
    })
}

/// As `sb_shuffle`, for a board whose `sb_quick` path at this effort has about so many `moves`: give or
/// take a twentieth, or 2. It works at every size, up to a random board's usual length. For more, it
/// returns SB_ERROR_UNSUPPORTED.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sb_shuffle_about(
    solver: Option<&Solver>,
    seed: u64,
    moves: u32,
    effort: u32,
    cancel: Option<&Cancel>,
    board: *mut u8,
    capacity: usize,
    error: Option<&mut MaybeUninit<ErrorMessage>>,
) -> Status {
    report(error, || {
        let solver = required(solver, "solver")?;
        // SAFETY: the header asks for room for `capacity` bytes.
        let board = unsafe { Buffer::new(board, capacity, "board") }?;
        let wanted = Wanted::About(moves, read_effort(effort)?);
        write_first(solver.cancellable(cancel)?.shuffles(wanted, seed)?, board)
    })
}

fn write_first(mut shuffles: Shuffles, board: Buffer) -> Result<(), Failure> {
    let first = shuffles.next().expect("shuffles that may repeat are endless")?;
    board.write(first.tiles())
}
