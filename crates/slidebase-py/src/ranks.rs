//! Cantor ranks, which need no table.

use numpy::PyArray1;
use pyo3::{exceptions::PyValueError, prelude::*};
use slidebase::Board;

use crate::{
    arrays,
    boards::{Rows, Shape, Text, rows},
    errors::raise,
};

/// The board's place among all n! boards in dictionary order, the blank counting as the largest
/// tile. It indexes the `csv` and `npy` exports.
///
/// >>> rank("1234567x8")
/// 1
#[pyfunction]
#[pyo3(signature = (board, *, size=None))]
pub fn rank(board: Text, size: Option<Shape>) -> PyResult<u64> {
    Ok(board.board(size.map(|shape| shape.0))?.rank())
}

/// `rank` for each board of an (N, cells) or (N, rows, columns) array, as `int64`.
#[pyfunction]
pub fn ranks<'py>(boards: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyArray1<i64>>> {
    arrays::map(boards, None, 0, |boards, ranks, _| {
        ranks.iter_mut().zip(boards).for_each(|(rank, board)| *rank = board.rank() as i64);
        Ok(())
    })
}

/// The board that has this rank.
///
/// >>> unrank(1, "2x3")
/// [[1, 2, 3], [4, 0, 5]]
#[pyfunction]
pub fn unrank(rank: i64, size: Shape) -> PyResult<Rows> {
    let rank = rank.try_into().map_err(|_| PyValueError::new_err("ranks start at 0"))?;
    Board::unrank(size.0, rank).map(rows).map_err(raise)
}
