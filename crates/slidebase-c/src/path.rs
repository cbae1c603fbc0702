//! Giving a path to C.

use std::{ffi::c_char, mem::MaybeUninit};

use slidebase::Solution;

use crate::{
    pointers::{Buffer, required},
    status::Failure,
};

/// How long a path is. It is written with SB_ERROR_BUFFER too, so that you can ask again with room.
#[repr(C)]
pub struct PathLength {
    /// Its moves, in the solver's metric.
    pub moves: u32,
    /// No path has fewer moves. If this equals `moves`, the path is proved shortest.
    pub at_least: u32,
    /// Its letters, which in SB_METRIC_MTM may be more than its moves. The NUL needs a byte more.
    pub letters: u32,
}

/// Where a call writes a path.
pub struct PathOutput<'a> {
    letters: Buffer,
    length: &'a mut MaybeUninit<PathLength>,
}

impl<'a> PathOutput<'a> {
    /// # Safety
    ///
    /// `path` is null, or `capacity` bytes can be written there during `'a`.
    pub unsafe fn new(
        path: *mut c_char,
        capacity: usize,
        length: Option<&'a mut MaybeUninit<PathLength>>,
    ) -> Result<Self, Failure> {
        // SAFETY: the caller vouches for the bytes.
        let letters = unsafe { Buffer::new(path.cast(), capacity, "path") }?;
        Ok(Self { letters, length: required(length, "length")? })
    }

    pub fn write(self, path: &Solution) -> Result<(), Failure> {
        self.length.write(PathLength {
            moves: path.len() as u32,
            at_least: path.at_least() as u32,
            letters: path.steps().len() as u32,
        });
        self.letters.write(format!("{path}\0").as_bytes())
    }
}
