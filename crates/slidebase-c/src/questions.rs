//! What a solver says about one board.

use std::{ffi::c_char, mem::MaybeUninit};

use crate::{
    cancel::Cancel,
    options::read_effort,
    path::{PathLength, PathOutput},
    pointers::required,
    solver::Solver,
    status::{ErrorMessage, Failure, Status, report},
};

/// Writes whether any moves lead from `board`, of `cells` bytes, to the goal. It needs no table, and
/// returns SB_OK either way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sb_solvable(
    solver: Option<&Solver>,
    board: *const u8,
    cells: usize,
    solvable: Option<&mut MaybeUninit<bool>>,
    error: Option<&mut MaybeUninit<ErrorMessage>>,
) -> Status {
    report(error, || {
        let solver = required(solver, "solver")?;
        let solvable = required(solvable, "solvable")?;
        // SAFETY: the header asks for `cells` bytes.
        let board = unsafe { solver.read_board(board, cells) }?;
        solvable.write(solver.tablebase.is_solvable(board)?);
        Ok(())
    })
}

/// Writes the fewest moves from `board` to the goal, or returns SB_UNSOLVABLE. It may build a table.
/// Above 12 cells it searches, which for a hard 5x5 board takes hours.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sb_distance(
    solver: Option<&Solver>,
    board: *const u8,
    cells: usize,
    cancel: Option<&Cancel>,
    distance: Option<&mut MaybeUninit<u32>>,
    error: Option<&mut MaybeUninit<ErrorMessage>>,
) -> Status {
    report(error, || {
        let solver = required(solver, "solver")?;
        let distance = required(distance, "distance")?;
        // SAFETY: the header asks for `cells` bytes.
        let board = unsafe { solver.read_board(board, cells) }?;
        let answer = solver.cancellable(cancel)?.distance(board)?;
        distance.write(answer.ok_or_else(Failure::unsolvable)?);
        Ok(())
    })
}

/// Writes a shortest path and a NUL to `path`, which has room for `capacity` bytes, or returns
/// SB_UNSOLVABLE. It takes as long as `sb_distance`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sb_solve(
    solver: Option<&Solver>,
    board: *const u8,
    cells: usize,
    cancel: Option<&Cancel>,
    path: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<PathLength>>,
    error: Option<&mut MaybeUninit<ErrorMessage>>,
) -> Status {
    report(error, || {
        let solver = required(solver, "solver")?;
        // SAFETY: the header asks for room for `capacity` bytes.
        let output = unsafe { PathOutput::new(path, capacity, length) }?;
        // SAFETY: the header asks for `cells` bytes.
        let board = unsafe { solver.read_board(board, cells) }?;
        let answer = solver.cancellable(cancel)?.solve(board)?;
        output.write(&answer.ok_or_else(Failure::unsolvable)?)
    })
}

/// As `sb_solve`, but the path comes soon at every size, and above 12 cells may not be the shortest.
/// `effort` is from 1 to 9, and a higher one never gives a longer path.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sb_quick(
    solver: Option<&Solver>,
    board: *const u8,
    cells: usize,
    effort: u32,
    cancel: Option<&Cancel>,
    path: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<PathLength>>,
    error: Option<&mut MaybeUninit<ErrorMessage>>,
) -> Status {
    report(error, || {
        let solver = required(solver, "solver")?;
        let effort = read_effort(effort)?;
        // SAFETY: the header asks for room for `capacity` bytes.
        let output = unsafe { PathOutput::new(path, capacity, length) }?;
        // SAFETY: the header asks for `cells` bytes.
        let board = unsafe { solver.read_board(board, cells) }?;
        let answer = solver.cancellable(cancel)?.quick(effort).solve(board)?;
        output.write(&answer.ok_or_else(Failure::unsolvable)?)
    })
}
