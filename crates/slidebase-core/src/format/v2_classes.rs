//! Version 2 of the header, for tables of classes.

use core::array::from_fn;

use serde::{Deserialize, Serialize};

use super::{
    envelope::{self, padded},
    header::Header,
    v2::HEADER_BYTES,
};
use crate::{
    Metric, Size,
    limits::MAX_CLASS_BOARDS,
    puzzle::{Classes, Puzzle, Tiles},
};

/// What the layout's byte holds.
pub const LAYOUT: u8 = 3;

const METRICS: [Metric; 2] = [Metric::Stm, Metric::Mtm];

#[derive(Serialize, Deserialize)]
struct Fields {
    rows: u8,
    columns: u8,
    metric: u8,
    layout: u8,
    goal: [u8; 16],
    goal_classes: ClassFields,
    stored_classes: ClassFields,
    stored_rows: u8,
    /// Serde's arrays end at 32 items.
    counts: [[u32; 24]; 6],
    payload_bytes: u64,
    padding: [u8; 13],
}

#[derive(Serialize, Deserialize)]
struct ClassFields {
    /// Each cell's class.
    cells: [u8; 16],
    /// The class of the cells where the blank may end.
    blank: u8,
}

impl ClassFields {
    fn of(classes: Classes) -> Self {
        Self { cells: padded(classes.cells()), blank: classes.roaming() }
    }

    fn classes(&self, size: Size) -> Option<Classes> {
        let has_cell_for_blank = self.cells[..size.cells()].contains(&self.blank);
        has_cell_for_blank.then(|| Classes::new(size, |cell| self.cells[cell], self.blank))
    }
}

pub(super) fn encode(header: &Header, goal: Classes, stored: Classes) -> [u8; HEADER_BYTES] {
    let fields = Fields {
        rows: header.goal.size().rows() as u8,
        columns: header.goal.size().columns() as u8,
        metric: u8::from(header.metric == Metric::Mtm),
        layout: LAYOUT,
        goal: padded(header.goal.tiles()),
        goal_classes: ClassFields::of(goal),
        stored_classes: ClassFields::of(stored),
        stored_rows: stored.size().rows() as u8,
        counts: from_fn(|row| from_fn(|column| header.counts()[24 * row + column])),
        payload_bytes: header.payload_bytes() as u64,
        padding: [0; _],
    };
    envelope::encode(2, &fields)
}

/// The header that these bytes describe, if it is possible. The caller checks that it encodes to them.
pub(super) fn decode(bytes: &[u8]) -> Option<Header> {
    let fields: Fields = envelope::decode(bytes)?;
    let size = Size::new(fields.rows.into(), fields.columns.into()).ok()?.packed().ok()?;
    let metric = *METRICS.get(usize::from(fields.metric))?;
    let puzzle = puzzle(size, metric, &fields)?;

    let is_transposed = usize::from(fields.stored_rows) != size.rows();
    let stored_size = if is_transposed { size.transposed() } else { size };
    let stored = fields.stored_classes.classes(stored_size)?;
    if stored.boards() > MAX_CLASS_BOARDS {
        return None;
    }

    let header = Header::of_classes(&puzzle, stored).with_counts(fields.counts.as_flattened());
    (1..=stored.boards()).contains(&header.counted_boards()).then_some(header)
}

/// The puzzle, if its example meets its classes.
fn puzzle(size: Size, metric: Metric, fields: &Fields) -> Option<Puzzle> {
    let example = Tiles::with_identical(size, &fields.goal[..size.cells()]).ok()?.grid().ok()?;
    let classes = fields.goal_classes.classes(size)?;
    let blank_is_home = classes.cells()[example.blank()] == classes.roaming();
    // Where tiles repeat, their numbers alone give the classes.
    let tiles_agree =
        !example.has_identical_tiles || classes == Puzzle::of_board(example, metric).classes();
    let is_sound = blank_is_home && tiles_agree;
    is_sound.then(|| Puzzle::with_keys(example, metric, |cell| classes.cells()[cell]))
}
