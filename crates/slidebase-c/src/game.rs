//! A board in play.

use std::{
    ffi::c_char,
    mem::MaybeUninit,
    sync::{Mutex, MutexGuard, PoisonError},
};

use slidebase::{Direction, Error, Turn};

use crate::{
    cancel::{Cancel, stop_condition},
    options::read_effort,
    path::{PathLength, PathOutput},
    pointers::{self, Buffer, handle_slot, required},
    solver::Solver,
    status::{ErrorMessage, Failure, SB_ERROR_ARGUMENT, SB_ERROR_MOVE, SB_NO_MOVE, Status, report},
};

/// A board in play and a plan, which is a path from that board to the goal. Only `sb_game_new` and
/// `sb_game_think` search. Every other call takes microseconds, even while another thread thinks.
pub struct Game {
    /// Never locked during a search.
    state: Mutex<slidebase::Game>,
}

impl Game {
    fn lock(&self) -> MutexGuard<'_, slidebase::Game> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// One move, in each way that a game may want to show it.
#[repr(C)]
pub struct Move {
    /// Where the blank goes: 'd', 'l', 'r' or 'u'. The tiles go the other way.
    pub direction: c_char,
    /// How many tiles slide. In SB_METRIC_STM it is 1.
    pub count: u8,
    /// The tile to push: of several that slide, the farthest from the blank.
    pub tile: u8,
    /// That tile's cell, which `sb_game_play_cell` takes.
    pub cell: u8,
}

impl From<Turn> for Move {
    fn from(turn: Turn) -> Self {
        Self {
            direction: turn.direction().letter() as c_char,
            count: slidebase::Move::from(turn).tiles() as u8,
            tile: turn.tile(),
            cell: turn.cell() as u8,
        }
    }
}

/// Starts a game at `board`, of `cells` bytes, or returns SB_UNSOLVABLE. Its first plan needs no table
/// and takes milliseconds. Without SB_OK, `*game` is set to NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sb_game_new(
    solver: Option<&Solver>,
    board: *const u8,
    cells: usize,
    game: Option<&mut MaybeUninit<Option<Box<Game>>>>,
    error: Option<&mut MaybeUninit<ErrorMessage>>,
) -> Status {
    report(error, || {
        let game = handle_slot(game, "game")?;
        let solver = required(solver, "solver")?;
        // SAFETY: the header asks for `cells` bytes.
        let board = unsafe { solver.read_board(board, cells) }?;
        let state = solver.tablebase.game(board)?.ok_or_else(Failure::unsolvable)?;
        *game = Some(Box::new(Game { state: Mutex::new(state) }));
        Ok(())
    })
}

/// Writes the game as one line of ASCII and a NUL to `text`, which has room for `capacity` bytes. It
/// has the plan, the bounds and the moves to undo. `*needed` is its bytes with the NUL, and is written
/// with SB_ERROR_BUFFER too, so that you can ask again with room.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sb_game_save(
    game: Option<&Game>,
    text: *mut c_char,
    capacity: usize,
    needed: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<ErrorMessage>>,
) -> Status {
    report(error, || {
        let game = required(game, "game")?;
        // SAFETY: the header asks for room for `capacity` bytes.
        let text = unsafe { Buffer::new(text.cast(), capacity, "text") }?;
        let saved = game.lock().save() + "\0";
        required(needed, "needed")?.write(saved.len());
        text.write(saved.as_bytes())
    })
}

/// Makes a game of the `text` that `sb_game_save` wrote, with no search. If it is damaged, or has another
/// goal or metric than the solver's, it returns SB_ERROR_UNSUPPORTED. Without SB_OK, `*game` is set to NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sb_game_restore(
    solver: Option<&Solver>,
    text: *const c_char,
    game: Option<&mut MaybeUninit<Option<Box<Game>>>>,
    error: Option<&mut MaybeUninit<ErrorMessage>>,
) -> Status {
    report(error, || {
        let game = handle_slot(game, "game")?;
        let solver = required(solver, "solver")?;
        // SAFETY: the header asks for a string that ends in a NUL.
        let text = required(unsafe { pointers::text(text, "text") }?, "text")?;
        let state = solver.tablebase.restore_game(text)?;
        *game = Some(Box::new(Game { state: Mutex::new(state) }));
        Ok(())
    })
}

/// Frees a game. If a thread is thinking about it, first cancel that call and wait for it to return.
#[unsafe(no_mangle)]
pub extern "C" fn sb_game_free(game: Option<Box<Game>>) {
    report(None, || {
        drop(game);
        Ok(())
    });
}

/// Writes the board as it is now to `board`, which has room for `capacity` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sb_game_board(
    game: Option<&Game>,
    board: *mut u8,
    capacity: usize,
    error: Option<&mut MaybeUninit<ErrorMessage>>,
) -> Status {
    report(error, || {
        let game = required(game, "game")?;
        // SAFETY: the header asks for room for `capacity` bytes.
        let board = unsafe { Buffer::new(board, capacity, "board") }?;
        board.write(game.lock().board().tiles())
    })
}

/// Moves the blank one cell: `direction` is 'd', 'l', 'r' or 'u'. If the blank would leave the board,
/// it returns SB_ERROR_MOVE.
#[unsafe(no_mangle)]
pub extern "C" fn sb_game_play(
    game: Option<&Game>,
    direction: c_char,
    error: Option<&mut MaybeUninit<ErrorMessage>>,
) -> Status {
    report(error, || {
        let game = required(game, "game")?;
        let direction = read_direction(direction)?;
        game.lock().play(direction).map_err(illegal_move)
    })
}

/// Pushes the tile in `cell` and those between it and the blank, as a tap does. If that tile is not in
/// the blank's row or column, it returns SB_ERROR_MOVE.
#[unsafe(no_mangle)]
pub extern "C" fn sb_game_play_cell(
    game: Option<&Game>,
    cell: u32,
    error: Option<&mut MaybeUninit<ErrorMessage>>,
) -> Status {
    report(error, || required(game, "game")?.lock().play_cell(cell as usize).map_err(illegal_move))
}

/// Takes back the last `sb_game_play` or `sb_game_play_cell`, or returns SB_NO_MOVE if none is left.
#[unsafe(no_mangle)]
pub extern "C" fn sb_game_undo(
    game: Option<&Game>,
    error: Option<&mut MaybeUninit<ErrorMessage>>,
) -> Status {
    report(error, || match required(game, "game")?.lock().undo() {
        Some(_) => Ok(()),
        None => Err(Failure::new(SB_NO_MOVE, "there is no move to take back")),
    })
}

/// Writes the plan's next move, which is the hint, or returns SB_NO_MOVE if the board is solved.
/// Following the hints always reaches the goal.
#[unsafe(no_mangle)]
pub extern "C" fn sb_game_next_move(
    game: Option<&Game>,
    next: Option<&mut MaybeUninit<Move>>,
    error: Option<&mut MaybeUninit<ErrorMessage>>,
) -> Status {
    report(error, || {
        let game = required(game, "game")?;
        let next = required(next, "next")?;
        let Some(turn) = game.lock().next_move() else {
            return Err(Failure::new(SB_NO_MOVE, "the board is solved"));
        };
        next.write(turn.into());
        Ok(())
    })
}

/// Writes the fewest moves that may be left, and the moves that are left in the plan. If they are
/// equal the plan is shortest, and if `*at_most` is 0 the board is solved.
#[unsafe(no_mangle)]
pub extern "C" fn sb_game_bounds(
    game: Option<&Game>,
    at_least: Option<&mut MaybeUninit<u32>>,
    at_most: Option<&mut MaybeUninit<u32>>,
    error: Option<&mut MaybeUninit<ErrorMessage>>,
) -> Status {
    report(error, || {
        let state = required(game, "game")?.lock();
        let at_least = required(at_least, "at_least")?;
        let at_most = required(at_most, "at_most")?;
        at_least.write(state.at_least() as u32);
        at_most.write(state.at_most() as u32);
        Ok(())
    })
}

/// Writes the whole plan and a NUL to `path`, which has room for `capacity` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sb_game_plan(
    game: Option<&Game>,
    path: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<PathLength>>,
    error: Option<&mut MaybeUninit<ErrorMessage>>,
) -> Status {
    report(error, || {
        let game = required(game, "game")?;
        // SAFETY: the header asks for room for `capacity` bytes.
        let output = unsafe { PathOutput::new(path, capacity, length) }?;
        let plan = game.lock().plan();
        output.write(&plan)
    })
}

/// Improves the plan and the bounds, for about as long as `sb_quick` takes at this effort, and writes
/// whether thinking again could add anything. The first call may build a table.
///
/// Other threads may read and play meanwhile. What was found is taken up from wherever the board then
/// is, even if the call is cancelled.
#[unsafe(no_mangle)]
pub extern "C" fn sb_game_think(
    game: Option<&Game>,
    effort: u32,
    cancel: Option<&Cancel>,
    can_improve: Option<&mut MaybeUninit<bool>>,
    error: Option<&mut MaybeUninit<ErrorMessage>>,
) -> Status {
    report(error, || {
        let game = required(game, "game")?;
        let can_improve = required(can_improve, "can_improve")?;
        let effort = read_effort(effort)?;
        let is_cancelled = stop_condition(cancel)?;
        can_improve.write(slidebase::Game::think_in_background(&game.state, effort, is_cancelled)?);
        Ok(())
    })
}

fn read_direction(letter: c_char) -> Result<Direction, Failure> {
    let is_named = |direction: &Direction| direction.letter() as c_char == letter;
    let direction = Direction::ALL.into_iter().find(is_named);
    direction.ok_or_else(|| Failure::new(SB_ERROR_ARGUMENT, "a direction is 'd', 'l', 'r' or 'u'"))
}

fn illegal_move(error: Error) -> Failure {
    Failure::new(SB_ERROR_MOVE, error)
}
