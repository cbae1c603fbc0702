//! A C header with a compact table and its reader.

use std::io::Write;

use slidebase_core::{format::Header, index::Frame};

use crate::{Board, Error, Options};

const TEMPLATE: &str = include_str!("reader.h");
/// Beyond this a table is too large for source code.
const MOST_CELLS: usize = 9;

/// Writes one self-contained C99 and C++ header that answers for `goal` in single-tile moves, with the
/// functions `<name>_distance` and `<name>_solve`. Up to 9 cells.
pub fn c_header(goal: Board, name: &str, mut out: impl Write) -> Result<(), Error> {
    let size = goal.size();
    if size.cells() > MOST_CELLS {
        return Err(Error::unsupported(format!(
            "a C header is limited to {MOST_CELLS} cells, and {size} has {}",
            size.cells()
        )));
    }
    let is_word = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if !is_word || !name.starts_with(|c: char| c.is_ascii_alphabetic()) {
        return Err(Error::unsupported(format!(
            "the name {name:?} must start with a letter, and have only letters, digits and _"
        )));
    }
    let mut file = Vec::new();
    Options::new().compact(true).build_into(goal, &mut file)?;
    let header = Header::decode(&file)?;
    let word = |bytes: &[u8]| {
        format!("{:#x},", bytes.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)))
    };
    let payload = &file[header.payload()];
    let lines: Vec<String> =
        payload.chunks(48).map(|line| line.chunks(8).map(word).collect()).collect();

    let frame = Frame::new(goal);
    let shape = frame.shape();
    let list = |item: &dyn Fn(usize) -> usize| {
        (0..size.cells()).map(|at| item(at).to_string()).collect::<Vec<_>>().join(", ")
    };
    let fields = [
        ("GOAL", goal.to_string()),
        ("SIZE", size.to_string()),
        ("CELLS", size.cells().to_string()),
        ("COLUMNS", size.columns().to_string()),
        ("RADIUS", header.counts.iter().rposition(|&count| count > 0).unwrap_or(0).to_string()),
        ("ORDERS", (header.boards() / size.cells()).to_string()),
        ("HOME", shape.blank.to_string()),
        ("CELL_AT", list(&|stored| frame.user_cell(stored))),
        ("NAME_OF", list(&|tile| frame.tile(tile))),
        ("ODD", list(&|stored| shape.has_odd_orders(stored).into())),
        ("COLOUR", list(&|stored| shape.colour(stored).into())),
        ("BITS", lines.join("\n")),
        ("NAME", name.to_owned()),
    ];
    let source = fields.iter().fold(TEMPLATE.to_owned(), |source, (key, value)| {
        source.replace(&format!("@{key}@"), value)
    });
    out.write_all(source.as_bytes())?;
    Ok(out.flush()?)
}
