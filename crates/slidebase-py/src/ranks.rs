//! Cantor ranks, which need no table.

use std::num::NonZero;

use numpy::{PyArray1, PyArray3, PyReadonlyArray1};
use pyo3::{exceptions::PyValueError, prelude::*};
use slidebase::{AnyBoard, Board, Error, Grid, Size, Workers};

use crate::{
    batch::{self, Question},
    boards::{BoardText, Rows, SizeArgument, to_array, to_rows},
    errors::{bad_row, to_exception},
    interrupt::{Interrupt, run_interruptibly},
    memory,
};

/// The fewest ranks that take longer to turn into boards than starting a thread for them does.
const SHARE_RANKS: usize = 1 << 14;

const NEGATIVE_RANK: &str = "ranks start at 0";

/// The board's place among all n! boards in dictionary order, the blank counting as the largest
/// tile. It indexes the `csv` and `npy` exports.
///
/// >>> rank("1234567x8")
/// 1
#[pyfunction]
#[pyo3(signature = (board, *, size=None))]
pub fn rank(board: BoardText, size: Option<SizeArgument>) -> PyResult<u64> {
    let grid = Grid::parse(&board.text, size.map(Size::from)).map_err(to_exception)?;
    let board = Board::try_from(grid).map_err(to_exception)?;
    Ok(board.rank())
}

/// `rank` for each board of an (N, cells) or (N, rows, columns) array, as `int64`.
#[pyfunction]
pub fn ranks<'py>(boards: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyArray1<i64>>> {
    let ranks = batch::answer_all(boards, &Ranks)?;
    Ok(PyArray1::from_vec(boards.py(), ranks))
}

struct Ranks;

impl Question for Ranks {
    type Answer = i64;

    fn size(&self) -> Option<Size> {
        None
    }

    fn threads(&self) -> Option<NonZero<usize>> {
        None
    }

    fn is_instant(&self) -> bool {
        true
    }

    fn can_pack_boards(&self) -> bool {
        true
    }

    fn read(&self, text: &str, size: Option<Size>) -> Result<Grid, Error> {
        Ok(Grid::parse(text, size)?)
    }

    fn answer<B: AnyBoard>(
        &self,
        _: usize,
        boards: &[B],
        ranks: &mut Vec<i64>,
        _: &Interrupt,
    ) -> Result<(), Error> {
        let packed = B::pack(boards)?;
        ranks.extend(packed.iter().map(|board| board.rank() as i64));
        Ok(())
    }
}

/// The board that has this rank.
///
/// >>> unrank(1, "2x3")
/// [[1, 2, 3], [4, 0, 5]]
#[pyfunction]
pub fn unrank(rank: i64, size: SizeArgument) -> PyResult<Rows> {
    let rank = rank.try_into().map_err(|_| PyValueError::new_err(NEGATIVE_RANK))?;
    let board = Board::unrank(size.into(), rank).map_err(to_exception)?;
    Ok(to_rows(board.into()))
}

/// `unrank` for each of an array or a list of whole numbers, as an (N, rows, columns) `uint8` array.
#[pyfunction]
pub fn unranks<'py>(
    ranks: &Bound<'py, PyAny>,
    size: SizeArgument,
) -> PyResult<Bound<'py, PyArray3<u8>>> {
    let py = ranks.py();
    let size = Size::from(size);
    let ranks = read_ranks(ranks)?;
    let mut tiles = memory::reserve(ranks.len().saturating_mul(size.cells()))?;
    let first_rows: Vec<usize> = (0..ranks.len()).step_by(SHARE_RANKS).collect();
    run_interruptibly(py, |_| {
        let work = |&first_row: &usize| unrank_share(&ranks, first_row, size);
        Workers::new(None).in_order(&first_rows, work, |_, share_tiles| {
            tiles.extend(share_tiles?);
            Ok(())
        })
    })?;
    to_array(py, tiles, size)
}

fn read_ranks(ranks: &Bound<'_, PyAny>) -> PyResult<Vec<i64>> {
    let Ok(array) = ranks.extract::<PyReadonlyArray1<'_, i64>>() else {
        return memory::collect(ranks, |_, rank| rank.extract());
    };
    let array = array.as_array();
    let mut ranks = memory::reserve(array.len())?;
    ranks.extend(array.iter());
    Ok(ranks)
}

/// The tiles of the boards in the share that starts at `first_row`.
fn unrank_share(ranks: &[i64], first_row: usize, size: Size) -> PyResult<Vec<u8>> {
    let rows = first_row..ranks.len().min(first_row + SHARE_RANKS);
    let mut tiles = Vec::with_capacity(rows.len() * size.cells());
    for row in rows {
        let rank = ranks[row].try_into().map_err(|_| bad_row(row, NEGATIVE_RANK))?;
        let board = Board::unrank(size, rank).map_err(|cause| bad_row(row, cause))?;
        tiles.extend(board.tiles());
    }
    Ok(tiles)
}
