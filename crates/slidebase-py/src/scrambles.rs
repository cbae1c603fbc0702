//! Random boards.

use std::hash::{BuildHasher, RandomState};

use pyo3::{
    exceptions::{PyTypeError, PyValueError},
    prelude::*,
    types::{PyRange, PyRangeMethods},
};
use slidebase::{Effort, Error, Shuffles, Tablebase, Wanted};

use crate::{
    errors::raise,
    interrupt::{self, Interrupt},
};

/// One distance, a pair that includes both ends, or a `range`.
pub struct Distances(u32, u32);

impl FromPyObject<'_, '_> for Distances {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let ends = match value.cast::<PyRange>() {
            Ok(range) if range.step()? == 1 => {
                u32::try_from(range.start()?).ok().zip(u32::try_from(range.stop()? - 1).ok())
            }
            Ok(_) => None,
            Err(_) if value.hasattr("__index__")? && !value.hasattr("__len__")? => {
                value.extract().map(|it| (it, it)).ok()
            }
            Err(_) => value.extract::<[u32; 2]>().map(Into::into).ok(),
        };
        let expected =
            "a distance is a whole number, a pair that includes both ends, or a range of step 1";
        ends.map(|(least, most)| Self(least, most)).ok_or_else(|| PyTypeError::new_err(expected))
    }
}

/// Which boards are wanted.
pub struct Recipe {
    pub distance: Option<Distances>,
    pub solvable: bool,
    pub seed: Option<u64>,
    pub quick: Option<u32>,
    pub distinct: bool,
}

impl Recipe {
    /// Gives `take` a stream for this many boards, with the interpreter released.
    pub fn draw<T: Send>(
        self,
        py: Python<'_>,
        tablebase: &Tablebase,
        count: usize,
        take: impl FnOnce(Shuffles, &Interrupt) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(std::process::id()));
        let effort = self.quick.map(Effort::new).transpose().map_err(raise)?;
        interrupt::run(py, |interrupt| {
            let tablebase = tablebase.stop_when(interrupt.watcher());
            let shuffles = match (self.distance, self.solvable, effort) {
                (None, true, _) => tablebase.shuffles(Wanted::Solvable, seed),
                (None, false, _) => tablebase.shuffles(Wanted::Unsolvable, seed),
                (Some(_), false, _) => {
                    return Err(PyValueError::new_err("an unsolvable board has no distance"));
                }
                (Some(Distances(least, most)), _, None) => {
                    tablebase.shuffles(Wanted::Distance(least..=most), seed)
                }
                (Some(Distances(least, most)), _, Some(effort)) => {
                    tablebase.quick(effort).shuffles(least..=most, seed)
                }
            };
            shuffles
                .and_then(|it| if self.distinct { it.distinct(count as u64) } else { Ok(it) })
                .and_then(|it| take(it, interrupt))
                .map_err(raise)
        })
    }
}
