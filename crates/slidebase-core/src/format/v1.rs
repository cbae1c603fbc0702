//! Version 1 of the header. It is frozen: files of it exist, so every number here is a literal, and
//! nothing in it may follow a change elsewhere.

use core::array::from_fn;

use serde::{Deserialize, Serialize};

use super::{
    envelope,
    groups::{Groups, Version},
    header::{Header, Layout},
    split::Split,
};
use crate::{Direction, Grid, Metric, Size};

/// Bytes before the payload.
pub const HEADER_BYTES: usize = 460;

const METRICS: [Metric; 2] = [Metric::Stm, Metric::Mtm];
const LAYOUTS: [Layout; 3] = [Layout::Full, Layout::Compact, Layout::Patterns];

#[derive(Serialize, Deserialize)]
struct Fields {
    rows: u8,
    columns: u8,
    metric: u8,
    layout: u8,
    goal: [u8; 16],
    ties: [u8; 4],
    groups: [u8; 16],
    regions: [u32; 3],
    payload_bytes: u64,
    /// Serde's arrays end at 32 items.
    counts: [[u32; 32]; 3],
}

fn code<T: PartialEq>(codes: &[T], value: T) -> u8 {
    codes.iter().position(|code| *code == value).map_or(u8::MAX, |code| code as u8)
}

pub(super) fn encode(header: &Header) -> [u8; HEADER_BYTES] {
    let fields = Fields {
        rows: header.goal.size().rows() as u8,
        columns: header.goal.size().columns() as u8,
        metric: code(&METRICS, header.metric),
        layout: code(&LAYOUTS, header.layout),
        goal: from_fn(|cell| header.goal.cells[cell]),
        ties: header.ties.map(|direction| direction as u8),
        groups: from_fn(|tile| {
            header.groups.splits.first().map_or(0, |split| split.stored()[tile])
        }),
        regions: from_fn(|at| {
            header.groups.patterns.get(at).map_or(0, |&it| header.groups.census(it).regions)
        }),
        payload_bytes: header.payload_bytes() as u64,
        counts: from_fn(|i| from_fn(|j| header.counts[32 * i + j])),
    };
    envelope::wrap(1, &fields)
}

pub(super) fn decode(bytes: &[u8]) -> Option<Header> {
    let fields: Fields = envelope::unwrap(bytes)?;
    let size = Size::new(fields.rows.into(), fields.columns.into()).ok()?;
    let goal = Grid::new(size, fields.goal.get(..size.cells())?).ok()?;
    let metric = *METRICS.get(usize::from(fields.metric))?;
    let layout = *LAYOUTS.get(usize::from(fields.layout))?;
    let mut header = Header::new(Version::One, goal, metric, layout);
    header.ties = fields.ties.map(Direction::from_bits);
    let is_sound = if layout == Layout::Patterns {
        let split = Split::from_stored(&fields.groups, size.cells() - 1)?;
        header.groups = Groups::new(Version::One, header.shape(), &[split])?;
        for (pattern, regions) in header.groups.patterns.iter().zip(fields.regions) {
            header.groups.censuses[pattern.home.members() - 1].regions = regions;
        }
        split.groups() <= 3 && fields.regions.iter().all(|&regions| regions <= 0xffff)
    } else {
        header.counts[..96].copy_from_slice(fields.counts.as_flattened());
        let counted: u64 = header.counts.iter().map(|&count| u64::from(count)).sum();
        size.cells() <= 12 && counted == header.boards() as u64
    };
    let has_every_direction = Direction::ALL.iter().all(|d| header.ties.contains(d));
    let is_possible = metric == Metric::Stm || layout == Layout::Full;
    // Encoding it again checks the checksum, the payload's length and the padding at once.
    (is_sound && has_every_direction && is_possible && encode(&header) == bytes).then_some(header)
}
