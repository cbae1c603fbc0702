//! Reads many boards from an array or a list.

use std::{fmt::Display, ops::Range};

use numpy::{PyArrayDyn, PyUntypedArray, prelude::*};
use pyo3::{
    exceptions::{PyTypeError, PyValueError},
    prelude::*,
    types::PyString,
};
use slidebase::{Board, Error, Grid, Size, internal::board_if_valid};

use crate::{
    boards::Text,
    errors::{in_row, raise},
    rows::{Question, answer_rows},
};

/// Answers an array, or any other collection, of boards. They must have `size` if there is one.
pub fn map<Q: Question>(
    boards: &Bound<'_, PyAny>,
    size: Option<Size>,
    question: &Q,
) -> PyResult<Vec<Q::Answer>> {
    let py = boards.py();
    if boards.is_instance_of::<PyString>() {
        return Err(PyTypeError::new_err("expected an array or a list of boards, not a string"));
    }
    let boards = &if boards.hasattr("__array__")? { plain_array(boards)? } else { boards.clone() };
    macro_rules! integers {
        ($($tile:ty)*) => {$(
            if let Ok(array) = boards.cast::<PyArrayDyn<$tile>>() {
                let (array, size) = (array.try_readonly()?, board_size(array.shape(), size)?);
                let tiles = array.as_slice()?;
                let of = |rows: Range<usize>| &tiles[rows.start * size.cells()..rows.end * size.cells()];
                let count = array.shape()[0];
                return match size.fits_board() && question.packs() {
                    true => answer_rows(py, count, |rows, out| read_packed(of(rows), size, out, question), question),
                    false => answer_rows(py, count, |rows, out| read_grids(of(rows), size, out, question), question),
                };
            }
        )*};
    }
    integers!(u8 i8 u16 i16 u32 i32 u64 i64);

    let text = |(row, board): (usize, PyResult<Bound<'_, PyAny>>)| {
        board?.extract::<Text>().map_err(|error| in_row(row, error.value(py)))
    };
    let texts = boards.try_iter()?.enumerate().map(text).collect::<PyResult<Vec<_>>>()?;
    let read = |mut rows: Range<usize>, boards: &mut Vec<Grid>| {
        rows.try_for_each(|row| question.read(&texts[row].0, size).map(|board| boards.push(board)))
    };
    answer_rows(py, texts.len(), read, question)
}

/// The array aligned, in C order and in this machine's byte order. It is copied only if it was not.
fn plain_array<'py>(value: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    let numpy = value.py().import("numpy")?;
    let array = numpy.call_method1("asarray", (value,))?.cast_into::<PyUntypedArray>()?;
    let native = array.dtype().call_method1("newbyteorder", ("=",))?;
    numpy.call_method1("require", (array, native, "CA"))
}

/// The size of the boards in an array of this shape. With none `wanted`, a flat board takes any.
fn board_size(shape: &[usize], wanted: Option<Size>) -> PyResult<Size> {
    let found = match (shape, wanted) {
        (&[_, rows, columns], _) => Some(Size::new(rows, columns).map_err(raise)?),
        (&[_, cells], Some(size)) => Some(size).filter(|size| size.cells() == cells),
        (&[_, cells], None) => (2..=16)
            .filter(|&rows| cells.is_multiple_of(rows))
            .find_map(|rows| Size::new(rows, cells / rows).ok()),
        _ => None,
    };
    found.filter(|&found| wanted.is_none_or(|size| size == found)).ok_or_else(|| {
        let needed = wanted.map_or("(N, cells) or (N, rows, columns)".to_owned(), |size| {
            format!("(N, {}) or (N, {}, {})", size.cells(), size.rows(), size.columns())
        });
        PyValueError::new_err(format!("the array's shape is {shape:?}, but must be {needed}"))
    })
}

/// Fills `boards`, which is empty, from some rows of an array, up to the first bad one.
fn read_packed<T: Copy + Display + TryInto<u8>>(
    tiles: &[T],
    size: Size,
    boards: &mut Vec<Board>,
    question: &impl Question,
) -> Result<(), Error> {
    let (cells, bytes) = (size.cells(), bytes_of(tiles));
    // With a constant length the loop over a board's tiles unrolls.
    if let ((nines, _), 9) = (bytes.as_chunks::<9>(), cells) {
        boards.extend(nines.iter().map_while(|board| board_if_valid(size, board)));
    }
    for (bytes, tiles) in bytes.chunks(cells).zip(tiles.chunks(cells)).skip(boards.len()) {
        boards.push(board_if_valid(size, bytes).map_or_else(
            || read_as_text(tiles, size, question).and_then(|it| Ok(it.try_into()?)),
            Ok,
        )?);
    }
    Ok(())
}

/// As `read_packed`, at any size.
fn read_grids<T: Copy + Display + TryInto<u8>>(
    tiles: &[T],
    size: Size,
    boards: &mut Vec<Grid>,
    question: &impl Question,
) -> Result<(), Error> {
    for tiles in tiles.chunks(size.cells()) {
        let bytes: Option<Vec<u8>> = tiles.iter().map(|&tile| tile.try_into().ok()).collect();
        let board = bytes.and_then(|bytes| Grid::new(size, &bytes).ok());
        boards.push(board.map_or_else(|| read_as_text(tiles, size, question), Ok)?);
    }
    Ok(())
}

fn bytes_of<T: Copy + TryInto<u8>>(tiles: &[T]) -> Vec<u8> {
    tiles.iter().map(|&tile| tile.try_into().unwrap_or(u8::MAX)).collect()
}

/// The reader knows the other ways to write the blank, and names a fault in the user's numbers.
#[cold]
fn read_as_text(
    tiles: &[impl Display],
    size: Size,
    question: &impl Question,
) -> Result<Grid, Error> {
    question.read(&tiles.iter().map(ToString::to_string).collect::<Vec<_>>().join(","), Some(size))
}
