//! Single boards, to and from Python. They go in as text, so that one reader judges every form.

use numpy::{PyArray1, PyArray3, PyArrayMethods};
use pyo3::{
    exceptions::{PyTypeError, PyValueError},
    prelude::*,
    types::{PySequence, PyString},
};
use slidebase::{Grid, Size};

use crate::errors::raise;

/// Rows, and the tiles in them.
const DEEPEST: usize = 2;
/// Enough for the reader to count the cells of a board that is too large.
const LONGEST: usize = 1024;

/// Ends the message for many boards where one was expected.
pub const MANY: &str = "; for many boards call paths, distances, hints or bounds";

/// A board as the reader takes it.
pub struct Text(pub String);

impl Text {
    /// The board, which must have this size if there is one.
    pub fn board(&self, size: Option<Size>) -> PyResult<Grid> {
        Grid::parse(&self.0, size).map_err(raise)
    }
}

impl FromPyObject<'_, '_> for Text {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        spell(&value, 0).map(Self)
    }
}

fn spell(value: &Bound<'_, PyAny>, depth: usize) -> PyResult<String> {
    if let Ok(text) = value.cast::<PyString>() {
        let text = text.to_string_lossy();
        // The quotes keep a row such as "1 2" apart from the next.
        return Ok(if depth == 0 { text.into_owned() } else { format!("\"{text}\"") });
    }
    if depth == 0
        && value
            .getattr("ndim")
            .and_then(|it| it.extract::<usize>())
            .is_ok_and(|ndim| ndim > DEEPEST)
    {
        return Err(PyValueError::new_err(format!("this is an array of boards{MANY}")));
    }
    let plain = match value.cast::<PySequence>() {
        Err(_) if value.hasattr("tolist")? => &value.call_method0("tolist")?,
        _ => value,
    };
    let Ok(items) = plain.cast::<PySequence>() else {
        if depth == 0 {
            let found = value.get_type().name()?;
            let message = format!("a board is a string, a list or an array, not {found}");
            return Err(PyTypeError::new_err(message));
        }
        return Ok(plain.str()?.to_string());
    };
    if depth == DEEPEST || items.len()? > LONGEST {
        return Err(PyValueError::new_err(format!(
            "a board is a list of up to 256 tiles, or of their rows{MANY}"
        )));
    }
    let items = items.try_iter()?.map(|item| spell(&item?, depth + 1));
    Ok(format!("[{}]", items.collect::<PyResult<Vec<_>>>()?.join(",")))
}

/// A size: `"3x4"` or `(3, 4)`.
#[derive(Clone, Copy)]
pub struct Shape(pub Size);

impl FromPyObject<'_, '_> for Shape {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let size = match value.extract::<[usize; 2]>() {
            Ok([rows, columns]) => Size::new(rows, columns),
            Err(_) => value.str()?.to_string_lossy().parse(),
        };
        size.map(Self).map_err(raise)
    }
}

/// A board as Python gets it. The tiles are wider than `u8`, whose vectors would become `bytes`.
pub type Rows = Vec<Vec<u32>>;

pub fn rows(board: Grid) -> Rows {
    let tiles: Vec<u32> = board.tiles().iter().map(|&tile| tile.into()).collect();
    tiles.chunks(board.size().columns()).map(<[u32]>::to_vec).collect()
}

/// Boards' tiles as an (N, rows, columns) array.
pub fn array(py: Python<'_>, tiles: Vec<u8>, size: Size) -> PyResult<Bound<'_, PyArray3<u8>>> {
    let shape = [tiles.len() / size.cells(), size.rows(), size.columns()];
    PyArray1::from_vec(py, tiles).reshape(shape)
}
