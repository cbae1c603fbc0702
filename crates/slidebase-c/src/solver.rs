//! Opening and freeing a solver.

use std::mem::MaybeUninit;

use slidebase::{Grid, Tablebase};

use crate::{
    cancel::{Cancel, stop_condition},
    options::Options,
    pointers::{self, Buffer, handle_slot, required},
    status::{ErrorMessage, Failure, Status, report},
};

/// Answers boards of one size, for one goal. It keeps the tables that it has built or opened.
pub struct Solver {
    pub tablebase: Tablebase,
}

impl Solver {
    /// The board in the caller's array.
    ///
    /// # Safety
    ///
    /// `board` is null, or points to `cells` bytes.
    pub unsafe fn read_board(&self, board: *const u8, cells: usize) -> Result<Grid, Failure> {
        // SAFETY: the caller vouches for the bytes.
        let tiles = unsafe { pointers::bytes(board, cells, "board") }?;
        Ok(self.tablebase.board(tiles)?)
    }

    /// The tablebase for one call, which `cancel` can end.
    pub fn cancellable(&self, cancel: Option<&Cancel>) -> Result<Tablebase, Failure> {
        Ok(self.tablebase.stop_when(stop_condition(cancel)?))
    }
}

/// Makes a solver, at once: each table is built or opened by the first call that needs it.
/// Without SB_OK, `*solver` is set to NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sb_solver_new(
    options: *const Options,
    solver: Option<&mut MaybeUninit<Option<Box<Solver>>>>,
    error: Option<&mut MaybeUninit<ErrorMessage>>,
) -> Status {
    report(error, || {
        let solver = handle_slot(solver, "solver")?;
        // SAFETY: the header asks for valid pointers, in the options too.
        let tablebase = unsafe { Options::read(options)?.open() }?;
        *solver = Some(Box::new(Solver { tablebase }));
        Ok(())
    })
}

/// Frees a solver. Its games go on working, and its tables are freed with the last of them.
#[unsafe(no_mangle)]
pub extern "C" fn sb_solver_free(solver: Option<Box<Solver>>) {
    report(None, || {
        drop(solver);
        Ok(())
    });
}

/// Writes the goal to `board`, which has room for `capacity` bytes. If many boards meet the goal,
/// this is one of them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sb_goal(
    solver: Option<&Solver>,
    board: *mut u8,
    capacity: usize,
    error: Option<&mut MaybeUninit<ErrorMessage>>,
) -> Status {
    report(error, || {
        let solver = required(solver, "solver")?;
        // SAFETY: the header asks for room for `capacity` bytes.
        let board = unsafe { Buffer::new(board, capacity, "board") }?;
        board.write(solver.tablebase.goal()?.tiles())
    })
}
