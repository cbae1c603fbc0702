//! Another solver, timed on the same boards.

use std::{
    io::{Seek, Write},
    path::PathBuf,
    process::Command,
};

use anyhow::{Context, Result};
use slidebase::Board;

use crate::tools::{lines, output};

pub struct Peer {
    program: Option<PathBuf>,
}

/// Seconds, or `None` where there is no peer.
#[derive(Clone, Copy, Default)]
pub struct Timing {
    pub build: Option<f64>,
    pub per_board: Option<f64>,
}

impl Timing {
    /// The build and this many boards.
    pub fn total(self, boards: usize) -> Option<f64> {
        Some(self.build? + self.per_board? * boards as f64)
    }
}

impl Peer {
    pub fn new(program: Option<PathBuf>) -> Self {
        Self { program }
    }

    /// Has the peer solve these boards to the standard goal. `puzzle` is such as `3x4` or `3x4-mtm`.
    pub fn time(&self, puzzle: &str, boards: &[Board]) -> Result<Timing> {
        let Some(program) = &self.program else { return Ok(Timing::default()) };
        let mut input = tempfile::tempfile()?;
        input.write_all(lines(boards).as_bytes())?;
        input.rewind()?;
        let report = output(Command::new(program).arg(puzzle).stdin(input))?;
        let field = |key: &str| -> Result<f64> {
            let value = report.split_whitespace().find_map(|field| field.strip_prefix(key));
            Ok(value.with_context(|| format!("the peer printed no {key}"))?.parse()?)
        };
        Ok(Timing { build: Some(field("build_s=")?), per_board: Some(field("solve_ns=")? * 1e-9) })
    }
}
