//! Version 1 of the header. It is frozen: files of it exist, so every number here is a literal, and
//! nothing in it may follow a change elsewhere.

use core::array::from_fn;

use serde::{Deserialize, Serialize};

use super::{
    envelope::{self, padded},
    groups::{DirectorySize, Groups, Version},
    header::{Header, Layout},
    split::Split,
};
use crate::{Direction, Grid, Metric, Size, index::Shape};

/// Bytes before the payload.
pub const HEADER_BYTES: usize = 460;

const METRICS: [Metric; 2] = [Metric::Stm, Metric::Mtm];
const LAYOUTS: [Layout; 3] = [Layout::Full, Layout::Compact, Layout::Patterns];

const MAX_COMPLETE_CELLS: usize = 12;
const MAX_GROUPS: usize = 3;
/// A directory has 16 bits for the number of a region.
const MAX_REGIONS: u32 = 0xffff;

#[derive(Serialize, Deserialize)]
struct Fields {
    rows: u8,
    columns: u8,
    metric: u8,
    layout: u8,
    goal: [u8; 16],
    ties: [u8; 4],
    groups: [u8; 16],
    regions: [u32; MAX_GROUPS],
    payload_bytes: u64,
    /// Serde's arrays end at 32 items.
    counts: [[u32; 32]; 3],
}

/// The byte that stands for a value: its place among `values`.
fn code<T: PartialEq>(values: &[T], value: T) -> u8 {
    values.iter().position(|known| *known == value).map_or(u8::MAX, |place| place as u8)
}

pub(super) fn encode(header: &Header) -> [u8; HEADER_BYTES] {
    let mut regions = [0; MAX_GROUPS];
    if let Some(groups) = header.groups() {
        for (count, &pattern) in regions.iter_mut().zip(&groups.patterns) {
            *count = groups.directory_size(pattern).regions;
        }
    }
    let fields = Fields {
        rows: header.goal.size().rows() as u8,
        columns: header.goal.size().columns() as u8,
        metric: code(&METRICS, header.metric),
        layout: code(&LAYOUTS, header.layout()),
        goal: padded(header.goal.tiles()),
        ties: header.ties.map(|direction| direction as u8),
        groups: header.splits().first().map_or([0; _], |split| padded(split.stored())),
        regions,
        payload_bytes: header.payload_bytes() as u64,
        counts: from_fn(|row| from_fn(|column| header.counts()[32 * row + column])),
    };
    envelope::encode(1, &fields)
}

/// The header that these bytes describe, if it is possible. The caller checks that it encodes to them.
pub(super) fn decode(bytes: &[u8]) -> Option<Header> {
    let fields: Fields = envelope::decode(bytes)?;
    let size = Size::new(fields.rows.into(), fields.columns.into()).ok()?;
    let goal = Grid::new(size, fields.goal.get(..size.cells())?).ok()?;
    let metric = *METRICS.get(usize::from(fields.metric))?;
    let mut header = match LAYOUTS.get(usize::from(fields.layout))? {
        Layout::Full => with_counts(Header::full(goal, metric), &fields)?,
        Layout::Compact => with_counts(Header::compact(goal), &fields)?,
        _ => Header::of_patterns(Version::One, goal, groups(&goal, &fields)?),
    };
    header.ties = fields.ties.map(Direction::from_bits);
    let has_every_direction = Direction::ALL.iter().all(|tie| header.ties.contains(tie));
    has_every_direction.then_some(header)
}

/// The header of a complete table, whose counts must add up to all of its boards.
fn with_counts(header: Header, fields: &Fields) -> Option<Header> {
    if header.goal.size().cells() > MAX_COMPLETE_CELLS {
        return None;
    }
    let header = header.with_counts(fields.counts.as_flattened());
    (header.counted_boards() == header.boards() as u64).then_some(header)
}

fn groups(goal: &Grid, fields: &Fields) -> Option<Groups> {
    let shape = Shape::of(goal);
    let split = Split::from_stored(&fields.groups, shape.tiles())?;
    if split.groups() > MAX_GROUPS || fields.regions.iter().any(|&count| count > MAX_REGIONS) {
        return None;
    }
    let mut groups = Groups::new(Version::One, shape, &[split])?;
    for (pattern, regions) in split.patterns(shape).zip(fields.regions) {
        groups.set_directory_size(pattern.tiles(), DirectorySize { regions, maps: 0 });
    }
    Some(groups)
}
