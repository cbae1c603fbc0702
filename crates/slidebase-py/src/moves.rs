//! Moves, to and from Python.

use pyo3::prelude::*;
use slidebase::{Moves, Notation};

use crate::errors::raise;

/// Moves as a string, or as a list of directions or of tiles.
pub struct Written(pub String);

impl FromPyObject<'_, '_> for Written {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let joined = |_| {
            let items = value.try_iter()?.map(|item| Ok(item?.str()?.to_string()));
            items.collect::<PyResult<Vec<_>>>().map(|items| items.join(","))
        };
        value.extract::<String>().or_else(joined).map(Self)
    }
}

pub fn read_notation(name: &str) -> PyResult<Notation> {
    name.parse().map_err(raise)
}

/// The same moves, turned round, tidied or written in the notation `to`. This needs no board.
///
/// >>> rewrite("ulrll", simplify=True, to="tile")
/// 'DR2'
#[pyfunction]
#[pyo3(signature = (moves, *, invert=false, transpose=false, simplify=false, notation="blank", to=None))]
pub fn rewrite(
    moves: Written,
    invert: bool,
    transpose: bool,
    simplify: bool,
    notation: &str,
    to: Option<&str>,
) -> PyResult<String> {
    let moves = Moves::parse(&moves.0, read_notation(notation)?).map_err(raise)?;
    let moves = if invert { moves.inverted() } else { moves };
    let moves = if transpose { moves.transposed() } else { moves };
    let moves = if simplify { moves.simplified() } else { moves };
    moves.spell(read_notation(to.unwrap_or(notation))?).map_err(raise)
}
