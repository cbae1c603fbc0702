//! Reads many boards from an array or a list.

use std::{fmt::Display, ops::Range};

use numpy::{Element, PyArrayDyn, PyUntypedArray, prelude::*};
use pyo3::{
    exceptions::{PyTypeError, PyValueError},
    prelude::*,
    types::PyString,
};
use slidebase::{Board, Error, Grid, Size};

use super::{question::Question, schedule::answer_rows};
use crate::{
    boards::BoardText,
    errors::{bad_row, to_exception},
    memory,
};

/// The element type of an array of whole numbers.
trait Integer: Element + Copy + Display + TryInto<u8> {}

impl<T: Element + Copy + Display + TryInto<u8>> Integer for T {}

/// Answers an array, or any other collection, of boards.
pub fn answer_all<Q: Question>(
    boards: &Bound<'_, PyAny>,
    question: &Q,
) -> PyResult<Vec<Q::Answer>> {
    if boards.is_instance_of::<PyString>() {
        return Err(PyTypeError::new_err("expected an array or a list of boards, not a string"));
    }
    if !boards.hasattr("__array__")? {
        return answer_list(boards, question);
    }
    let array = to_native_array(boards)?;
    macro_rules! answer_if_array_of {
        ($($integer:ty),*) => {$(
            if let Ok(array) = array.cast::<PyArrayDyn<$integer>>() {
                return answer_array(array, question);
            }
        )*};
    }
    answer_if_array_of!(u8, i8, u16, i16, u32, i32, u64, i64);
    // An array of strings, floats or objects is read one board at a time.
    answer_list(&array, question)
}

fn answer_list<Q: Question>(boards: &Bound<'_, PyAny>, question: &Q) -> PyResult<Vec<Q::Answer>> {
    let py = boards.py();
    let texts = memory::collect(boards, |row, board| match board.extract::<BoardText>() {
        Ok(board) => Ok(board.text),
        Err(error) => Err(bad_row(row, error.value(py))),
    })?;
    let read = |rows: Range<usize>, boards: &mut Vec<Grid>| {
        for text in &texts[rows] {
            boards.push(question.read(text, None)?);
        }
        Ok(())
    };
    answer_rows(py, texts.len(), read, question)
}

fn answer_array<Q: Question>(
    array: &Bound<'_, PyArrayDyn<impl Integer>>,
    question: &Q,
) -> PyResult<Vec<Q::Answer>> {
    let size = board_size(array.shape(), question.size())?;
    let count = array.shape()[0];
    let readonly = array.try_readonly()?;
    let tiles = readonly.as_slice()?;
    let tiles_of = |rows: Range<usize>| &tiles[rows.start * size.cells()..rows.end * size.cells()];

    if size.fits_board() && question.can_pack_boards() {
        let read = |rows, boards: &mut _| read_packed(tiles_of(rows), size, boards, question);
        answer_rows(array.py(), count, read, question)
    } else {
        let read = |rows, boards: &mut _| read_grids(tiles_of(rows), size, boards, question);
        answer_rows(array.py(), count, read, question)
    }
}

/// The array aligned, in C order and in this machine's byte order. It is copied only if it was not.
pub fn to_native_array<'py>(value: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    let numpy = value.py().import("numpy")?;
    let array = numpy.call_method1("asarray", (value,))?.cast_into::<PyUntypedArray>()?;
    let native_type = array.dtype().call_method1("newbyteorder", ("=",))?;
    numpy.call_method1("require", (array, native_type, ["C_CONTIGUOUS", "ALIGNED"]))
}

/// The size of the boards in an array of this shape, which must be the `required` one if there is one.
fn board_size(shape: &[usize], required: Option<Size>) -> PyResult<Size> {
    let found = match (shape, required) {
        (&[_, rows, columns], _) => Some(Size::new(rows, columns).map_err(to_exception)?),
        (&[_, cells], Some(size)) if size.cells() == cells => Some(size),
        (&[_, cells], None) => any_size_with(cells),
        _ => None,
    };
    if let Some(size) = found
        && required.is_none_or(|required| required == size)
    {
        return Ok(size);
    }
    let allowed = match required {
        Some(size) => format!("(N, {}) or (N, {}, {})", size.cells(), size.rows(), size.columns()),
        None => "(N, cells) or (N, rows, columns)".to_owned(),
    };
    Err(PyValueError::new_err(format!("the array's shape is {shape:?}, but must be {allowed}")))
}

/// A rank does not depend on where the rows end, so any size with this many cells will do for it.
fn any_size_with(cells: usize) -> Option<Size> {
    const MAX_ROWS: usize = 16;
    let mut divisors = (2..=MAX_ROWS).filter(|&rows| cells.is_multiple_of(rows));
    divisors.find_map(|rows| Size::new(rows, cells / rows).ok())
}

/// Fills `boards`, which is empty, from some rows of an array, up to the first bad one.
fn read_packed(
    tiles: &[impl Integer],
    size: Size,
    boards: &mut Vec<Board>,
    question: &impl Question,
) -> Result<(), Error> {
    // No packed board has the tile 255, so a number that is not a byte makes its row invalid.
    let bytes: Vec<u8> = tiles.iter().map(|&tile| tile.try_into().unwrap_or(u8::MAX)).collect();
    let cells = size.cells();
    if cells == 9 {
        // A 3x3 look-up is so quick that reading matters. With a constant length its loop unrolls.
        let (rows, _) = bytes.as_chunks::<9>();
        boards.extend(rows.iter().map_while(|row| Board::checked(size, row)));
    }
    let unread_rows = bytes.chunks(cells).zip(tiles.chunks(cells)).skip(boards.len());
    for (row_bytes, row) in unread_rows {
        let board = match Board::checked(size, row_bytes) {
            Some(board) => board,
            None => read_as_text(row, size, question)?.try_into()?,
        };
        boards.push(board);
    }
    Ok(())
}

/// As `read_packed`, at any size.
fn read_grids(
    tiles: &[impl Integer],
    size: Size,
    boards: &mut Vec<Grid>,
    question: &impl Question,
) -> Result<(), Error> {
    for row in tiles.chunks(size.cells()) {
        let bytes: Option<Vec<u8>> = row.iter().map(|&tile| tile.try_into().ok()).collect();
        let board = match bytes.and_then(|bytes| Grid::new(size, &bytes).ok()) {
            Some(board) => board,
            None => read_as_text(row, size, question)?,
        };
        boards.push(board);
    }
    Ok(())
}

/// The reader knows the other ways to write the blank, and names a fault in the user's numbers.
#[cold]
fn read_as_text(row: &[impl Display], size: Size, question: &impl Question) -> Result<Grid, Error> {
    let numbers: Vec<String> = row.iter().map(ToString::to_string).collect();
    question.read(&numbers.join(","), Some(size))
}
