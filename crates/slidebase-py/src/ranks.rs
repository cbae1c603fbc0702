//! Cantor ranks, which need no table.

use std::num::NonZero;

use numpy::{PyArray1, PyArray3, PyReadonlyArray1};
use pyo3::{exceptions::PyValueError, prelude::*};
use slidebase::{AnyBoard, Board, Error, internal::Workers};

use crate::{
    arrays,
    boards::{Rows, Shape, Text, array, rows},
    errors::{in_row, raise},
    interrupt::{self, Interrupt},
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
    Ok(PyArray1::from_vec(boards.py(), arrays::map(boards, None, &Ranks)?))
}

struct Ranks;

impl Question for Ranks {
    type Answer = i64;

    fn threads(&self) -> Option<NonZero<usize>> {
        None
    }

    fn ask<B: AnyBoard>(
        &self,
        boards: &[B],
        ranks: &mut Vec<i64>,
        _: &Interrupt,
    ) -> Result<(), Error> {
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

/// `unrank` for each of an array or a list of whole numbers, as an (N, rows, columns) `uint8` array.
#[pyfunction]
pub fn unranks<'py>(ranks: &Bound<'py, PyAny>, size: Shape) -> PyResult<Bound<'py, PyArray3<u8>>> {
    const SHARE: usize = 1 << 14;
    let (py, mut tiles) = (ranks.py(), Vec::new());
    let ranks = match ranks.extract::<PyReadonlyArray1<'_, i64>>() {
        Ok(array) => array.as_array().to_vec(),
        Err(_) => ranks.try_iter()?.map(|rank| rank?.extract()).collect::<PyResult<_>>()?,
    };
    let share = |&(number, ranks): &(usize, &[i64])| {
        let mut tiles = Vec::with_capacity(ranks.len() * size.0.cells());
        for (row, &rank) in (number * SHARE..).zip(ranks) {
            let rank = rank.try_into().map_err(|_| in_row(row, "ranks start at 0"))?;
            tiles.extend(Board::unrank(size.0, rank).map_err(|cause| in_row(row, cause))?.tiles());
        }
        PyResult::Ok(tiles)
    };
    let shares: Vec<_> = ranks.chunks(SHARE).enumerate().collect();
    interrupt::run(py, |_| {
        Workers::new(None).in_order(&shares, share, |_, done| done.map(|done| tiles.extend(done)))
    })?;
    array(py, tiles, size.0)
}
