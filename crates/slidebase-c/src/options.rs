//! What a solver is opened with.

use std::{ffi::c_char, path, time::Duration};

use slidebase::{Error, Goal, Metric, Request, Size, Tablebase};

use crate::{
    pointers::{self, required},
    status::{Failure, SB_ERROR_ARGUMENT},
};

/// Single-tile moves: each tile that slides is one move.
pub const SB_METRIC_STM: u32 = 0;
/// Multi-tile moves: sliding part of a row or a column is one move.
pub const SB_METRIC_MTM: u32 = 1;

/// No release's options will be larger, so a larger `struct_size` was never set.
const MAX_STRUCT_SIZE: usize = 1024;

/// What a solver is for. Set all of it to zero, and then set `struct_size`, `rows` and `columns`.
/// Zero is the default of every other field, and will be of any that a later release adds.
// A new field goes at the end, and must leave no padding. `Options::read` must then still accept
// the size without it, and fill the field with zero.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Options {
    /// `sizeof(sb_options)`, which tells the library which fields your program knows.
    pub struct_size: usize,
    /// From 2 to 16.
    pub rows: u32,
    /// From 2 to 16.
    pub columns: u32,
    /// What counts as one move: SB_METRIC_STM or SB_METRIC_MTM.
    pub metric: u32,
    /// The most threads that one call may start. With 0 it is one for each core.
    pub threads: u32,
    /// The milliseconds that a search for a shortest path may take, or 0 for no limit. Building a
    /// table does not count.
    pub timeout_ms: u32,
    /// Unless it is 0, the smallest tables are used, for slower answers. It needs SB_METRIC_STM.
    pub compact: u32,
    /// The directory that keeps tables from one run to the next, in UTF-8. It is made when it is
    /// needed. With NULL, tables are built in memory and no file is touched.
    pub table_directory: *const c_char,
    /// The goal as UTF-8 text: a name such as "snail" or "rows", or a board such as "1 2 3/? ? ?".
    /// If this and `goal_board` are NULL, the goal is 1, 2, 3 and so on, with the blank last.
    pub goal: *const c_char,
    /// The goal as a board, in place of `goal`. It may have identical tiles.
    pub goal_board: *const u8,
    /// The length of `goal_board`.
    pub goal_cells: usize,
}

impl Options {
    /// Copies the options of a program that may have been compiled with a later header.
    ///
    /// # Safety
    ///
    /// `options` is null, or points to as many bytes as its first field says.
    pub unsafe fn read(options: *const Self) -> Result<Self, Failure> {
        // SAFETY: the options of every release start with their size.
        let struct_size = *required(unsafe { options.cast::<usize>().as_ref() }, "options")?;
        if !(size_of::<Self>()..=MAX_STRUCT_SIZE).contains(&struct_size) {
            return Err(bad_option("`struct_size` must be sizeof(sb_options)"));
        }
        // SAFETY: the caller vouches for `struct_size` bytes.
        let bytes = unsafe { pointers::bytes(options.cast(), struct_size, "options") }?;
        if bytes[size_of::<Self>()..].iter().any(|&byte| byte != 0) {
            return Err(bad_option("an option is set that needs a later release of the library"));
        }
        // SAFETY: there are enough bytes for every field, and any bits are a valid value of each.
        Ok(unsafe { options.read() })
    }

    /// The tablebase that they ask for.
    ///
    /// # Safety
    ///
    /// Each pointer is null, or valid as its field describes.
    pub unsafe fn open(&self) -> Result<Tablebase, Failure> {
        // SAFETY: the caller vouches for each pointer.
        let directory = unsafe { pointers::text(self.table_directory, "table_directory") }?;
        // SAFETY: as above.
        let goal_text = unsafe { pointers::text(self.goal, "goal") }?;
        let goal_board = if self.goal_board.is_null() && self.goal_cells == 0 {
            None
        } else {
            // SAFETY: as above.
            Some(unsafe { pointers::bytes(self.goal_board, self.goal_cells, "goal_board") }?)
        };

        let size = Size::new(self.rows as usize, self.columns as usize)?;
        let goal = match (goal_text, goal_board) {
            (None, None) => Goal::STANDARD,
            (Some(text), None) => text.parse()?,
            (None, Some(tiles)) => Goal::from_tiles(size, tiles)?,
            (Some(_), Some(_)) => return Err(bad_option("give `goal` or `goal_board`, not both")),
        };
        let request = Request::new(self.table_options(directory)?).size(size).goal(goal);
        Ok(request.metric(self.metric()?).timeout(self.timeout()).open()?)
    }

    fn table_options(&self, directory: Option<&str>) -> Result<slidebase::Options, Failure> {
        let options =
            slidebase::Options::new().threads(self.threads as usize).compact(self.compact != 0);
        match directory {
            // A table that is built again on every run is not worth hundreds of megabytes.
            None => Ok(options.in_memory().frugal(true)),
            Some("") => Err(bad_option("`table_directory` is empty; for memory alone give NULL")),
            // Tables are opened later, when the program may have another working directory.
            Some(path) => Ok(options.directory(path::absolute(path).map_err(Error::from)?)),
        }
    }

    fn metric(&self) -> Result<Metric, Failure> {
        match self.metric {
            SB_METRIC_STM => Ok(Metric::Stm),
            SB_METRIC_MTM => Ok(Metric::Mtm),
            _ => Err(bad_option("`metric` must be SB_METRIC_STM or SB_METRIC_MTM")),
        }
    }

    fn timeout(&self) -> Option<Duration> {
        (self.timeout_ms > 0).then(|| Duration::from_millis(self.timeout_ms.into()))
    }
}

fn bad_option(message: &str) -> Failure {
    Failure::new(SB_ERROR_ARGUMENT, message)
}

/// The effort that gives a good path in a moment. Efforts go from 1, the fastest, to 9.
#[allow(dead_code, reason = "it is for the header")]
pub const SB_DEFAULT_EFFORT: u32 = 4;

pub fn read_effort(effort: u32) -> Result<slidebase::Effort, Failure> {
    slidebase::Effort::new(effort).map_err(|error| Failure::new(SB_ERROR_ARGUMENT, error))
}
