//! Version 2 of the header, for tables of classes.

use core::array::from_fn;

use serde::{Deserialize, Serialize};

use super::{envelope, header::Header, v2::HEADER_BYTES};
use crate::{
    Metric, Size,
    limits::MAX_CLASS_BOARDS,
    puzzle::{Alphabet, Classes, Target, TileSet, Tiles},
};

/// What the layout's byte holds.
pub const LAYOUT: u8 = 3;

#[derive(Serialize, Deserialize)]
struct Fields {
    rows: u8,
    columns: u8,
    metric: u8,
    layout: u8,
    goal: [u8; 16],
    /// The goal's, and those that are stored: each cell's class, and the class where the blank ends.
    classes: [([u8; 16], u8); 2],
    stored_rows: u8,
    /// Serde's arrays end at 32 items.
    counts: [[u32; 24]; 6],
    payload_bytes: u64,
    padding: [u8; 13],
}

pub(super) fn encode(header: &Header, classes: [Classes; 2]) -> [u8; HEADER_BYTES] {
    let fields = Fields {
        rows: header.goal.size().rows() as u8,
        columns: header.goal.size().columns() as u8,
        metric: u8::from(header.metric == Metric::Mtm),
        layout: LAYOUT,
        goal: from_fn(|cell| header.goal.cells[cell]),
        classes: classes
            .map(|it| (from_fn(|cell| it.cells().get(cell).copied().unwrap_or(0)), it.roaming())),
        stored_rows: classes[1].size().rows() as u8,
        counts: from_fn(|i| from_fn(|j| header.counts[24 * i + j])),
        payload_bytes: header.payload_bytes() as u64,
        padding: [0; _],
    };
    envelope::wrap(2, &fields)
}

pub(super) fn decode(bytes: &[u8]) -> Option<Header> {
    let fields: Fields = envelope::unwrap(bytes)?;
    let size = Size::new(fields.rows.into(), fields.columns.into())
        .ok()
        .filter(|size| size.fits_board())?;
    let tiles = fields.goal[..size.cells()].iter().map(|&tile| tile.into());
    let tiles = Tiles::new(tiles, Some(size), Alphabet::Numbers, TileSet::WithIdentical).ok();
    let example = tiles.filter(|_| !fields.goal.contains(&u8::MAX))?.grid().ok()?;
    let classes = |size: Size, (cells, blank): ([u8; 16], u8)| {
        cells[..size.cells()]
            .contains(&blank)
            .then(|| Classes::new(size, |cell| cells[cell], blank))
    };
    let stored_size =
        if usize::from(fields.stored_rows) == size.rows() { size } else { size.transposed() };
    let (own, stored) =
        (classes(size, fields.classes[0])?, classes(stored_size, fields.classes[1])?);
    let target = Target { example, classes: own };
    let is_sound = own.cells()[example.blank()] == own.roaming()
        && (!example.has_twins || target == Target::reading(example));
    let mut header = Header::of_classes(
        &target,
        stored,
        [Metric::Stm, Metric::Mtm][usize::from(fields.metric % 2)],
    );
    header.counts.copy_from_slice(fields.counts.as_flattened());
    let counted: u64 = header.counts.iter().map(|&count| u64::from(count)).sum();
    let is_possible =
        stored.boards() <= MAX_CLASS_BOARDS && (1..=stored.boards()).contains(&counted);
    // Encoding it again checks the checksum, the payload's length and the padding at once.
    (is_sound && is_possible && encode(&header, [own, stored]) == bytes).then_some(header)
}
