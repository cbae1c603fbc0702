//! Version 2 of the header, for pattern tables of several splits.

use core::array::from_fn;

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::{
    envelope,
    groups::{Census, Groups, Version},
    header::{Header, Layout},
    split::Split,
};
use crate::{Grid, Metric, Size, index::CellSet};

/// Bytes before the payload.
pub const HEADER_BYTES: usize = 668;

/// Keeps a payload under 4 GiB, so that its length fits any machine's addresses.
const MOST_SETS: usize = 1 << 22;

/// Serde's arrays end at 32 items.
type Bytes64 = [[u8; 32]; 2];

#[derive(Serialize, Deserialize)]
struct Fields {
    rows: u8,
    columns: u8,
    metric: u8,
    layout: u8,
    goal: Bytes64,
    splits: [Bytes64; 8],
    regions: [u32; 8],
    maps: [u32; 8],
    payload_bytes: u64,
}

fn padded(bytes: &[u8]) -> Bytes64 {
    from_fn(|half| from_fn(|at| bytes.get(32 * half + at).copied().unwrap_or(0)))
}

pub(super) fn encode(header: &Header) -> [u8; HEADER_BYTES] {
    let Groups { splits, censuses, .. } = &header.groups;
    let fields = Fields {
        rows: header.goal.size().rows() as u8,
        columns: header.goal.size().columns() as u8,
        metric: 0,
        layout: 2,
        goal: padded(header.goal.tiles()),
        splits: from_fn(|at| padded(splits.get(at).map_or(&[], |split| split.stored()))),
        regions: censuses.map(|census| census.regions),
        maps: censuses.map(|census| census.maps),
        payload_bytes: header.payload_bytes() as u64,
    };
    envelope::wrap(2, &fields)
}

pub(super) fn decode(bytes: &[u8]) -> Option<Header> {
    let fields: Fields = envelope::unwrap(bytes)?;
    let size = Size::new(fields.rows.into(), fields.columns.into()).ok()?;
    let goal = Grid::new(size, fields.goal.as_flattened().get(..size.cells())?).ok()?;
    let mut header = Header::new(Version::Two, goal, Metric::Stm, Layout::Patterns);
    let split = |stored: &Bytes64| Split::from_stored(stored.as_flattened(), size.cells() - 1);
    let splits: ArrayVec<_, 8> = fields.splits.iter().map_while(split).collect();
    header.groups =
        Groups::new(Version::Two, header.shape(), &splits).filter(|_| !splits.is_empty())?;
    for pattern in header.groups.patterns.clone() {
        let tiles = pattern.home.members();
        let census = Census { regions: fields.regions[tiles - 1], maps: fields.maps[tiles - 1] };
        header.groups.censuses[tiles - 1] =
            (CellSet::count(size, tiles) <= MOST_SETS).then_some(census)?;
    }
    // Encoding it again checks the checksum, the payload's length and the padding at once.
    (fields.payload_bytes < 3 << 30 && encode(&header) == bytes).then_some(header)
}
