//! Version 2 of the header, for pattern tables of several splits.

use core::array::from_fn;

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::{
    envelope,
    groups::{DirectorySize, Groups, Version},
    header::Header,
    split::Split,
};
use crate::{
    Grid, Size,
    index::{CellSet, Shape},
};

/// Bytes before the payload.
pub const HEADER_BYTES: usize = 668;

/// What the layout's byte holds.
const LAYOUT: u8 = 2;

/// These keep a file under 4 GiB, so that its length fits any machine's addresses.
const MAX_SETS: usize = 1 << 22;
const MAX_PAYLOAD_BYTES: u64 = (3 << 30) - 1;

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
    let (first, second) = bytes.split_at(bytes.len().min(32));
    [envelope::padded(first), envelope::padded(second)]
}

pub(super) fn encode(header: &Header) -> [u8; HEADER_BYTES] {
    let directories = header.groups().map(|groups| groups.directory_sizes).unwrap_or_default();
    let fields = Fields {
        rows: header.goal.size().rows() as u8,
        columns: header.goal.size().columns() as u8,
        metric: 0,
        layout: LAYOUT,
        goal: padded(header.goal.tiles()),
        splits: from_fn(|at| padded(header.splits().get(at).map_or(&[], |split| split.stored()))),
        regions: directories.map(|directory| directory.regions),
        maps: directories.map(|directory| directory.maps),
        payload_bytes: header.payload_bytes() as u64,
    };
    envelope::encode(2, &fields)
}

/// The header that these bytes describe, if it is possible. The caller checks that it encodes to them.
pub(super) fn decode(bytes: &[u8]) -> Option<Header> {
    let fields: Fields = envelope::decode(bytes)?;
    let size = Size::new(fields.rows.into(), fields.columns.into()).ok()?;
    let goal = Grid::new(size, fields.goal.as_flattened().get(..size.cells())?).ok()?;
    let shape = Shape::of(&goal);

    let read_split = |stored: &Bytes64| Split::from_stored(stored.as_flattened(), shape.tiles());
    let splits: ArrayVec<_, 8> = fields.splits.iter().map_while(read_split).collect();
    if splits.is_empty() || fields.payload_bytes > MAX_PAYLOAD_BYTES {
        return None;
    }

    let mut groups = Groups::new(Version::Two, shape, &splits)?;
    for tiles in groups.tile_counts() {
        if CellSet::count(size, tiles) > MAX_SETS {
            return None;
        }
        let stated =
            DirectorySize { regions: fields.regions[tiles - 1], maps: fields.maps[tiles - 1] };
        groups.set_directory_size(tiles, stated);
    }
    Some(Header::of_patterns(Version::Two, goal, groups))
}
