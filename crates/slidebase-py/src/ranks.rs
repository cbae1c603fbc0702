//! Cantor ranks, which need no table.

use std::num::NonZero;

use numpy::PyArray1;
use pyo3::{exceptions::PyValueError, prelude::*};
use slidebase::{AnyBoard, Board, Error};

use crate::{
    arrays,
    boards::{Rows, Shape, Text, rows},
    errors::raise,
    interrupt::Interrupt,
    rows::Question,
};

/// The board's place among all n! boards in dictionary order, the blank counting as the largest
/// tile. It indexes the `csv` and `npy` exports.
///
/// >>> rank("1234567x8")
/// 1
#[pyfunction]
#[pyo3(signature = (board, *, size=None))]
pub fn rank(board: Text, size: Option<Shape>) -> PyResult<u64> {
    Board::try_from(board.board(size.map(|shape| shape.0))?).map(Board::rank).map_err(raise)
}

/// `rank` for each board of an (N, cells) or (N, rows, columns) array, as `int64`.
#[pyfunction]
pub fn ranks<'py>(boards: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyArray1<i64>>> {
    arrays::map(boards, None, &Ranks)
}

struct Ranks;

impl Question for Ranks {
    type Answer = i64;

    fn threads(&self) -> Option<NonZero<usize>> {
        None
    }

    fn ask<B: AnyBoard>(&self, boards: &[B], ranks: &mut Vec<i64>, _: &Interrupt) -> Result<(), Error> {
        ranks.extend(B::pack(boards)?.iter().map(|board| board.rank() as i64));
        Ok(())
    }
}

/// The board that has this rank.
///
/// >>> unrank(1, "2x3")
/// [[1, 2, 3], [4, 0, 5]]
#[pyfunction]
pub fn unrank(rank: i64, size: Shape) -> PyResult<Rows> {
    let rank = rank.try_into().map_err(|_| PyValueError::new_err("ranks start at 0"))?;
    Board::unrank(size.0, rank).map(|board| rows(board.into())).map_err(raise)
}
