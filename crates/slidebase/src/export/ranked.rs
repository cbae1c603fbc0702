//! Exports with a record for each Cantor rank.

use std::io::Write;

use rayon::prelude::*;
use slidebase_core::puzzle::FACTORIALS;

use crate::{Board, Error, Options, Tablebase, tables::PackedTable};

/// Enough boards that handing a task to a thread costs little beside its work.
const BOARDS_PER_TASK: u64 = 1 << 12;
/// The tasks whose output is held until it is written, which is a few megabytes.
const TASKS_PER_WRITE: u64 = 64;

/// How a NumPy file of version 1.0 starts. The length of the array's description comes next.
const NPY_MAGIC: &[u8] = b"\x93NUMPY\x01\x00";
/// The description is padded to this length, so that the data starts at byte 128.
const NPY_DESCRIPTION_BYTES: u16 = 118;
const NPY_UNSOLVABLE: u8 = u8::MAX;

/// Streams `rank,board,distance,move` for all `n!` boards, where `move` is the first of the path.
/// The last two are empty for an unsolvable board. Up to 12 cells.
pub fn csv(tablebase: &Tablebase, out: impl Write) -> Result<(), Error> {
    let table = sound_table(tablebase)?;
    stream(&table, &tablebase.options, b"rank,board,distance,move\n", out, |first_rank, boards| {
        let mut text = Vec::new();
        for (rank, &board) in (first_rank..).zip(boards) {
            let Some(hint) = table.hint(board)? else {
                writeln!(text, "{rank},{board},,")?;
                continue;
            };
            let distance = hint.distance();
            match hint.moves().next() {
                Some(first_move) => writeln!(text, "{rank},{board},{distance},{first_move}")?,
                None => writeln!(text, "{rank},{board},{distance},")?,
            }
        }
        Ok(text)
    })
}

/// Streams a NumPy array of `uint8` distances by [rank](Board::rank), with 255 for an unsolvable
/// board. Up to 12 cells.
pub fn npy(tablebase: &Tablebase, out: impl Write) -> Result<(), Error> {
    let table = sound_table(tablebase)?;
    let header = npy_header(FACTORIALS[table.goal.size().cells()]);
    let to_byte = |distance: Option<u32>| distance.map_or(NPY_UNSOLVABLE, |moves| moves as u8);
    stream(&table, &tablebase.options, &header, out, |_, boards| {
        Ok(table.distances(boards)?.into_iter().map(to_byte).collect())
    })
}

/// The table of every board. What has been written cannot be taken back, so damage must show before the
/// first byte.
fn sound_table(tablebase: &Tablebase) -> Result<PackedTable, Error> {
    let puzzle = tablebase.puzzle()?;
    // This refuses a goal that is more than one board.
    puzzle.goal().grid(puzzle.size())?;
    tablebase.complete_table(&puzzle, "an export")?.with_packed(|table| {
        table.bytes.entries().check_all()?;
        Ok(table)
    })
}

fn npy_header(boards: u64) -> Vec<u8> {
    let description = format!("{{'descr': '|u1', 'fortran_order': False, 'shape': ({boards},), }}");
    let width = usize::from(NPY_DESCRIPTION_BYTES) - "\n".len();
    let padded = format!("{description:width$}\n");
    [NPY_MAGIC, &NPY_DESCRIPTION_BYTES.to_le_bytes(), padded.as_bytes()].concat()
}

/// Writes `header` and then every board. `encode` gets some consecutive boards with the rank of the
/// first, and runs in parallel.
fn stream(
    table: &PackedTable,
    options: &Options,
    header: &[u8],
    mut out: impl Write,
    encode: impl Fn(u64, &[Board]) -> Result<Vec<u8>, Error> + Sync,
) -> Result<(), Error> {
    let size = table.goal.size();
    let total = FACTORIALS[size.cells()];
    let encode_task = |first_rank: u64| {
        let ranks = first_rank..total.min(first_rank + BOARDS_PER_TASK);
        let boards = ranks.map(|rank| Board::unrank(size, rank)).collect::<Result<Vec<_>, _>>()?;
        encode(first_rank, &boards)
    };
    let workers = options.workers();
    out.write_all(header)?;
    for start in (0..total).step_by((BOARDS_PER_TASK * TASKS_PER_WRITE) as usize) {
        if options.is_stopped() {
            return Err(Error::Stopped);
        }
        let tasks = (0..TASKS_PER_WRITE).into_par_iter();
        let first_ranks = tasks.map(|task| start + task * BOARDS_PER_TASK);
        let encoded: Vec<_> = workers.run(|| first_ranks.map(encode_task).collect())?;
        out.write_all(&encoded.concat())?;
    }
    Ok(out.flush()?)
}
