//! A C header with a compact table and its reader.

use std::io::Write;

use slidebase_core::{format::Header, index::Frame};
use slidebase_gen::Plan;

use crate::{
    Board, Error, Metric, Options, Size, Tablebase, refusal::Refusal, tables::build::Build,
};

const TEMPLATE: &str = include_str!("reader.h");
/// Beyond this a table is too large for source code.
const MAX_CELLS: usize = 9;
/// The bits in a row of the table. The template's reader has the same number.
const ROW_BITS: usize = 480;

/// Writes one self-contained C99 and C++ header that answers for a tablebase's goal in single-tile moves, with the
/// functions `<name>_distance` and `<name>_solve`. Up to 9 cells.
///
/// Its source is as short as may be, for a judge's limit: 35 KB for a 3x3, with a table of 30 KB.
pub fn c_header(tablebase: &Tablebase, name: &str, out: impl Write) -> Result<(), Error> {
    write(tablebase, name, Storage::Text, out)
}

/// As [`c_header`], but the table is as small as may be, for a microcontroller: 23 KB for a 3x3, in 85 KB
/// of source. On AVR it stays in flash.
pub fn packed_c_header(tablebase: &Tablebase, name: &str, out: impl Write) -> Result<(), Error> {
    write(tablebase, name, Storage::Bytes, out)
}

/// How the table is written in C.
#[derive(Clone, Copy)]
enum Storage {
    /// Strings with six bits a character, as the low bits of its code.
    Text,
    /// Lists of decimal bytes.
    Bytes,
}

impl Storage {
    /// The bits of the table that each `char` holds.
    fn item_bits(self) -> usize {
        match self {
            Self::Text => 6,
            Self::Bytes => 8,
        }
    }

    /// The length of a row's array. A string has its NUL too.
    fn row_length(self) -> usize {
        let items = ROW_BITS / self.item_bits();
        match self {
            Self::Text => items + 1,
            Self::Bytes => items,
        }
    }

    /// The table as the lines of an initializer.
    fn rows(self, payload: &[u8]) -> String {
        let write_row = match self {
            Self::Text => text_row,
            Self::Bytes => byte_row,
        };
        let rows: Vec<_> = payload.chunks(ROW_BITS / 8).map(write_row).collect();
        rows.join("\n")
    }
}

fn text_row(row: &[u8]) -> String {
    let mut text = String::new();
    // Three bytes make four characters.
    for bytes in row.chunks(3) {
        let mut word = [0; 4];
        word[..bytes.len()].copy_from_slice(bytes);
        let word = u32::from_le_bytes(word);
        for shift in [0, 6, 12, 18] {
            text.push(character_for((word >> shift) as u8 & 0x3f));
        }
    }
    format!("\"{}\",", text.replace('\\', "\\\\"))
}

/// The character from `?` to `~` whose code ends in these six bits. Of those characters only the
/// backslash needs an escape, and none ends a trigraph.
fn character_for(bits: u8) -> char {
    if bits == b'?' { '?' } else { char::from(0x40 | bits) }
}

fn byte_row(row: &[u8]) -> String {
    let numbers: Vec<_> = row.iter().map(u8::to_string).collect();
    format!("{{{}}},", numbers.join(","))
}

fn write(
    tablebase: &Tablebase,
    name: &str,
    storage: Storage,
    mut out: impl Write,
) -> Result<(), Error> {
    let puzzle = tablebase.puzzle()?;
    if puzzle.metric() != Metric::Stm {
        return Err(Refusal::HeaderMetric(puzzle.metric()).into());
    }
    check_size(puzzle.size())?;
    check_name(name)?;
    let goal = puzzle.goal().board(puzzle.size())?;
    let mut table = Vec::new();
    Build::new(&Options::new(), Plan::compact(goal.into())).write_to(&mut table)?;

    let mut source = TEMPLATE.to_owned();
    for (field, value) in template_fields(goal, name, storage, &table)? {
        source = source.replace(&format!("@{field}@"), &value);
    }
    out.write_all(source.as_bytes())?;
    Ok(out.flush()?)
}

fn check_size(size: Size) -> Result<(), Error> {
    let cells = size.cells();
    if cells > MAX_CELLS {
        return Err(Error::unsupported(format!(
            "a C header is limited to {MAX_CELLS} cells, and {size} has {cells}"
        )));
    }
    Ok(())
}

fn check_name(name: &str) -> Result<(), Error> {
    let is_word = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if !is_word || !name.starts_with(|c: char| c.is_ascii_alphabetic()) {
        return Err(Error::unsupported(format!(
            "the name {name:?} must start with a letter, and have only letters, digits and _"
        )));
    }
    Ok(())
}

/// The value of each `@FIELD@` in the template, in the order that they must be filled in.
fn template_fields(
    goal: Board,
    name: &str,
    storage: Storage,
    table: &[u8],
) -> Result<Vec<(&'static str, String)>, Error> {
    let header = Header::decode(table)?;
    let radius = header.counts().iter().rposition(|&count| count > 0).unwrap_or(0);
    let size = goal.size();
    let frame = Frame::new(goal);
    let shape = frame.shape();
    let list = |item: &dyn Fn(usize) -> usize| {
        let items: Vec<_> = (0..size.cells()).map(|index| item(index).to_string()).collect();
        items.join(", ")
    };
    Ok(vec![
        ("GOAL", goal.to_string()),
        ("SIZE", size.to_string()),
        ("CELLS", size.cells().to_string()),
        ("COLUMNS", size.columns().to_string()),
        ("RADIUS", radius.to_string()),
        ("ORDERS", (header.boards() / size.cells()).to_string()),
        ("HOME", shape.blank.to_string()),
        ("CELL_AT", list(&|stored| frame.user_cell(stored))),
        ("NAME_OF", list(&|tile| frame.tile(tile))),
        ("ODD", list(&|stored| shape.has_odd_orders(stored).into())),
        ("COLOUR", list(&|stored| shape.colour(stored).into())),
        ("ITEM_BITS", storage.item_bits().to_string()),
        ("ROW", storage.row_length().to_string()),
        ("NAME", name.to_owned()),
        // The table comes last, since its text may look like a field.
        ("BITS", storage.rows(&table[header.payload()])),
    ])
}
