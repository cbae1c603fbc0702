//! A C header with a compact table and its reader.

use std::io::Write;

use slidebase_core::{format::Header, index::Frame};

use crate::{Board, Error, Options};

const TEMPLATE: &str = include_str!("reader.h");
/// Beyond this a table is too large for source code.
const MOST_CELLS: usize = 9;

/// Writes one self-contained C99 and C++ header that answers for `goal` in single-tile moves, with the
/// functions `<name>_distance` and `<name>_solve`. Up to 9 cells.
///
/// Its source is as short as may be, for a judge's limit: 35 KB for a 3x3, with a table of 30 KB.
pub fn c_header(goal: Board, name: &str, out: impl Write) -> Result<(), Error> {
    write(goal, name, Storage::Text, out)
}

/// As [`c_header`], but the table is as small as may be, for a microcontroller: 23 KB for a 3x3, in 85 KB
/// of source. On AVR it stays in flash.
pub fn packed_c_header(goal: Board, name: &str, out: impl Write) -> Result<(), Error> {
    write(goal, name, Storage::Bytes, out)
}

#[derive(Clone, Copy)]
enum Storage {
    /// Six bits a character, as the low bits of its code. Of `?` to `~` only the backslash needs an
    /// escape, and none ends a trigraph.
    Text,
    Bytes,
}

impl Storage {
    /// The bits in an item, and the table's rows, which have 480 bits each.
    fn rows(self, payload: &[u8]) -> (usize, Vec<String>) {
        let text = |row: &[u8]| {
            let words = row
                .chunks(3)
                .map(|bytes| bytes.iter().rev().fold(0, |word, &byte| word << 8 | u32::from(byte)));
            let codes = words.flat_map(|word| {
                [0, 6, 12, 18].map(|shift| ((word >> shift) + 1) as u8 % 64 + b'?')
            });
            format!("\"{}\",", codes.map(char::from).collect::<String>().replace('\\', "\\\\"))
        };
        let bytes = |row: &[u8]| {
            format!("{{{}}},", row.iter().map(u8::to_string).collect::<Vec<_>>().join(","))
        };
        match self {
            Self::Text => (6, payload.chunks(60).map(text).collect()),
            Self::Bytes => (8, payload.chunks(60).map(bytes).collect()),
        }
    }
}

fn write(goal: Board, name: &str, storage: Storage, mut out: impl Write) -> Result<(), Error> {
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
    let (item_bits, lines) = storage.rows(&file[header.payload()]);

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
        ("ITEM_BITS", item_bits.to_string()),
        // A string has its NUL too.
        ("ROW", (480 / item_bits + usize::from(item_bits == 6)).to_string()),
        ("NAME", name.to_owned()),
        // Last, since its text may look like a field.
        ("BITS", lines.join("\n")),
    ];
    let source = fields.iter().fold(TEMPLATE.to_owned(), |source, (key, value)| {
        source.replace(&format!("@{key}@"), value)
    });
    out.write_all(source.as_bytes())?;
    Ok(out.flush()?)
}
