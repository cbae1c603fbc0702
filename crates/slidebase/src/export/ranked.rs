//! Exports with a record for each Cantor rank.

use std::io::Write;

use rayon::prelude::*;
use slidebase_core::puzzle::FACTORIALS;

use crate::{Board, Error, Solver};

/// Boards in a task, and tasks between writes.
const CHUNK: u64 = 1 << 12;
const CHUNKS_AT_ONCE: u64 = 64;

/// Streams `rank,board,distance,move` for all `n!` boards, where `move` is the first of the path.
/// The last two are empty for an unsolvable board. Up to 12 cells.
pub fn csv(solver: &Solver, out: impl Write) -> Result<(), Error> {
    stream(solver, b"rank,board,distance,move\n", out, |first, boards, text| {
        for (rank, &board) in (first..).zip(boards) {
            match solver.hint(board)?.map(|hint| (hint.distance(), hint.moves().next())) {
                Some((distance, Some(best))) => writeln!(text, "{rank},{board},{distance},{best}")?,
                Some((distance, None)) => writeln!(text, "{rank},{board},{distance},")?,
                None => writeln!(text, "{rank},{board},,")?,
            }
        }
        Ok(())
    })
}

/// Streams a NumPy array of `uint8` distances by [rank](Board::rank), with 255 for an unsolvable
/// board. Up to 12 cells.
pub fn npy(solver: &Solver, out: impl Write) -> Result<(), Error> {
    let boards = FACTORIALS[solver.goal().size().cells()];
    let description = format!("{{'descr': '|u1', 'fortran_order': False, 'shape': ({boards},), }}");
    // The format's version 1.0, with the description padded so that the data starts at byte 128.
    let header =
        [&b"\x93NUMPY\x01\x00\x76\x00"[..], format!("{description:117}\n").as_bytes()].concat();
    stream(solver, &header, out, |_, boards, bytes| {
        bytes.extend(
            solver
                .distances(boards)?
                .into_iter()
                .map(|distance| distance.map_or(u8::MAX, |d| d as u8)),
        );
        Ok(())
    })
}

/// Encodes chunks of consecutive boards in parallel, and writes them in order.
fn stream(
    solver: &Solver,
    header: &[u8],
    mut out: impl Write,
    encode: impl Fn(u64, &[Board], &mut Vec<u8>) -> Result<(), Error> + Sync,
) -> Result<(), Error> {
    solver.lookup("an export")?;
    // What has been written cannot be taken back, so damage must show before the first byte.
    solver.image.entries().check_all().map_err(|fault| solver.image.blame(fault))?;
    let (size, workers) = (solver.goal().size(), solver.options.workers());
    let total = FACTORIALS[size.cells()];
    let encoded = |first: u64| {
        let boards = (first..total.min(first + CHUNK)).map(|rank| Board::unrank(size, rank));
        let mut bytes = Vec::new();
        encode(first, &boards.collect::<Result<Vec<_>, _>>()?, &mut bytes).map(|()| bytes)
    };
    out.write_all(header)?;
    for start in (0..total).step_by((CHUNK * CHUNKS_AT_ONCE) as usize) {
        if solver.options.is_stopped() {
            return Err(Error::Stopped);
        }
        let firsts = (0..CHUNKS_AT_ONCE).into_par_iter().map(|chunk| start + chunk * CHUNK);
        let chunks: Vec<_> = workers.run(|| firsts.map(encoded).collect())?;
        out.write_all(&chunks.concat())?;
    }
    Ok(out.flush()?)
}
