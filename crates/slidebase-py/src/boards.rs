//! Single boards, to and from Python. They go in as text, so that one reader judges every form.

use numpy::{PyArray1, PyArray3, PyArrayMethods};
use pyo3::{
    exceptions::PyTypeError,
    prelude::*,
    types::{PySequence, PyString},
};
use slidebase::{Grid, Size};

use crate::errors::{not_one_board, to_exception};

/// A board is at most a list of rows, each a list of tiles.
const MAX_NESTING: usize = 2;
/// Well over the 256 cells of the largest board, so that the reader can say how many there were.
const MAX_LIST_LENGTH: usize = 1024;
const TOO_LARGE: &str = "a board is a list of up to 256 tiles, or of their rows";

/// A board in any of Python's forms, written out for the library's reader.
pub struct BoardText {
    pub text: String,
}

impl FromPyObject<'_, '_> for BoardText {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if let Ok(text) = value.cast::<PyString>() {
            return Ok(Self { text: text.to_string_lossy().into_owned() });
        }
        if array_attribute(&value, "ndim") > Some(MAX_NESTING) {
            return Err(not_one_board("this is an array of boards"));
        }
        let plain = without_numpy(&value)?;
        let Ok(list) = plain.cast::<PySequence>() else {
            let found = value.get_type().name()?;
            let message = format!("a board is a string, a list or an array, not {found}");
            return Err(PyTypeError::new_err(message));
        };
        Ok(Self { text: write_list(list, 1)? })
    }
}

fn array_attribute(value: &Bound<'_, PyAny>, name: &str) -> Option<usize> {
    value.getattr(name).ok()?.extract().ok()
}

/// A NumPy array as a list, or a NumPy number as Python's own. Anything else stays as it is.
fn without_numpy<'py>(value: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    if value.cast::<PySequence>().is_err() && value.hasattr("tolist")? {
        // A broadcast array takes no memory, however many numbers its list would have.
        if array_attribute(value, "size") > Some(MAX_LIST_LENGTH) {
            return Err(not_one_board(TOO_LARGE));
        }
        return value.call_method0("tolist");
    }
    Ok(value.clone())
}

/// `nesting` is 1 for the board's own list, and 2 for a row's.
fn write_list(list: &Bound<'_, PySequence>, nesting: usize) -> PyResult<String> {
    if nesting > MAX_NESTING || list.len()? > MAX_LIST_LENGTH {
        return Err(not_one_board(TOO_LARGE));
    }
    let mut items = Vec::new();
    for item in list.try_iter()? {
        items.push(write_item(&item?, nesting)?);
    }
    Ok(format!("[{}]", items.join(",")))
}

fn write_item(item: &Bound<'_, PyAny>, nesting: usize) -> PyResult<String> {
    if let Ok(text) = item.cast::<PyString>() {
        // The quotes keep a row such as "1 2" apart from the next.
        return Ok(format!("\"{}\"", text.to_string_lossy()));
    }
    let plain = without_numpy(item)?;
    match plain.cast::<PySequence>() {
        Ok(row) => write_list(row, nesting + 1),
        Err(_) => Ok(plain.str()?.to_string()),
    }
}

/// A size, given as `"3x4"` or `(3, 4)`.
#[derive(Clone, Copy)]
pub struct SizeArgument(Size);

impl FromPyObject<'_, '_> for SizeArgument {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let size = match value.extract::<[usize; 2]>() {
            Ok([rows, columns]) => Size::new(rows, columns),
            Err(_) => value.str()?.to_string_lossy().parse(),
        };
        size.map(Self).map_err(to_exception)
    }
}

impl From<SizeArgument> for Size {
    fn from(SizeArgument(size): SizeArgument) -> Self {
        size
    }
}

/// A board as Python gets it. The tiles are wider than `u8`, whose vectors would become `bytes`.
pub type Rows = Vec<Vec<u32>>;

pub fn to_rows(board: Grid) -> Rows {
    let numbers: Vec<_> = board.numbers().map(u32::from).collect();
    numbers.chunks(board.size().columns()).map(Vec::from).collect()
}

/// The tiles of many boards as an (N, rows, columns) array.
pub fn to_array(py: Python<'_>, tiles: Vec<u8>, size: Size) -> PyResult<Bound<'_, PyArray3<u8>>> {
    let shape = [tiles.len() / size.cells(), size.rows(), size.columns()];
    PyArray1::from_vec(py, tiles).reshape(shape)
}
