//! Moves, to and from Python.

use pyo3::{prelude::*, types::PyString};
use slidebase::{Notation, Rewrite};

use crate::{errors::to_exception, memory};

/// A string of moves, or a list of directions or of tiles, written out for the library's reader.
pub struct MovesText {
    pub text: String,
}

impl FromPyObject<'_, '_> for MovesText {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if let Ok(text) = value.cast::<PyString>() {
            return Ok(Self { text: text.to_string_lossy().into_owned() });
        }
        let items = memory::collect(&value, |_, item| Ok(item.str()?.to_string()))?;
        Ok(Self { text: items.join(",") })
    }
}

pub fn read_notation(name: &str) -> PyResult<Notation> {
    name.parse().map_err(to_exception)
}

/// The same moves, turned round, tidied or written in the notation `to`. This needs no board.
///
/// >>> rewrite("ulrll", simplify=True, to="tile")
/// 'DR2'
#[pyfunction]
#[pyo3(signature = (moves, *, invert=false, transpose=false, simplify=false, notation="blank", to=None))]
pub fn rewrite(
    moves: MovesText,
    invert: bool,
    transpose: bool,
    simplify: bool,
    notation: &str,
    to: Option<&str>,
) -> PyResult<String> {
    let notation = read_notation(notation)?;
    let to = to.map(read_notation).transpose()?;
    let rewrite = Rewrite { notation, invert, transpose, simplify, to };
    Ok(rewrite.apply(&moves.text).map_err(to_exception)?.moves)
}
