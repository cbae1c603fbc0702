//! The table file: header, payload, and a checksum for each block of the payload.
//! `docs/format.md` specifies it byte for byte.

use core::{fmt, ops::Range};

use serde::{Deserialize, Serialize};

use crate::{
    Board, Direction, Metric, Size, TableError,
    frame::{Frame, Shape},
    limits::{MAX_CELLS, MAX_COMPLETE_CELLS},
    order,
    pattern::{MAX_GROUPS, Split},
};

/// The first bytes of every table. The high bit and the line ending expose text-mode copies.
pub const MAGIC: [u8; 8] = *b"\x89SLIDE\r\n";
/// The format version that is written, and the latest that is read.
pub const VERSION: u32 = 1;
/// Bytes before the payload.
pub const HEADER_BYTES: usize = FIELDS.end + 4;
/// Payload bytes under one checksum.
pub const BLOCK_BYTES: usize = 4096;
/// How many distances a header has counts for.
pub const MAX_LAYERS: usize = 96;

const FIELDS: Range<usize> = 12..456;

/// How a table stores what it knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Layout {
    /// A byte a board, with its distance and its first move. Up to 12 cells.
    Full,
    /// A bit a board; a distance takes a walk to the goal. Up to 12 cells.
    Compact,
    /// Lower bounds for groups of tiles, which guide a search.
    Patterns,
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Full => "full",
            Self::Compact => "compact",
            Self::Patterns => "patterns",
        })
    }
}

/// The header as it is stored.
#[derive(Serialize, Deserialize)]
struct Fields {
    rows: u8,
    columns: u8,
    metric: u8,
    layout: u8,
    goal: [u8; MAX_CELLS],
    ties: [u8; 4],
    groups: [u8; MAX_CELLS],
    regions: [u32; MAX_GROUPS],
    payload_bytes: u64,
    /// Serde's arrays end at 32 items.
    counts: [[u32; 32]; MAX_LAYERS / 32],
}

fn encoding() -> impl bincode::config::Config {
    bincode::config::standard().with_little_endian().with_fixed_int_encoding().with_limit::<4096>()
}

/// What a table says of itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Header {
    /// The goal that it was built for, as its user held it.
    pub goal: Board,
    /// What counts as a move.
    pub metric: Metric,
    /// What the payload holds.
    pub layout: Layout,
    /// The stored directions in the order that a parent is chosen among equals.
    pub ties: [Direction; 4],
    /// The groups of a pattern table.
    pub split: Split,
    /// For each group, how many pairs of a set of cells and a free region it has.
    pub regions: [u32; MAX_GROUPS],
    /// The number of boards at each distance. All zero in a pattern table.
    pub counts: [u32; MAX_LAYERS],
}

impl Header {
    /// A header with nothing counted yet, whose parents suit `goal`.
    pub fn new(goal: Board, metric: Metric, layout: Layout) -> Self {
        let frame = Frame::new(goal);
        let ties = Direction::ALL.map(|direction| frame.direction(direction));
        Self {
            goal,
            metric,
            layout,
            ties,
            split: Split::NONE,
            regions: [0; MAX_GROUPS],
            counts: [0; MAX_LAYERS],
        }
    }

    /// The public view of it.
    pub fn info(self) -> TableInfo {
        TableInfo(self)
    }

    /// What is stored.
    pub fn shape(&self) -> Shape {
        Frame::new(self.goal).shape()
    }

    /// The number of solvable boards. Up to 12 cells.
    pub fn boards(&self) -> usize {
        order::count(self.goal.size().cells()) as usize
    }

    /// The length of the payload.
    pub fn payload_bytes(&self) -> usize {
        match self.layout {
            Layout::Full => self.boards(),
            Layout::Compact => self.boards().div_ceil(8),
            Layout::Patterns => self.split.sections(self).last().map_or(0, |last| last.bits.end),
        }
    }

    /// The length of the whole file.
    pub fn file_bytes(&self) -> usize {
        let payload = self.payload_bytes();
        HEADER_BYTES + payload + 4 * payload.div_ceil(BLOCK_BYTES)
    }

    /// The bytes that start the file.
    pub fn encode(&self) -> [u8; HEADER_BYTES] {
        let fields = Fields {
            rows: self.goal.size().rows() as u8,
            columns: self.goal.size().columns() as u8,
            metric: self.metric as u8,
            layout: self.layout as u8,
            goal: core::array::from_fn(|cell| self.goal.tile(cell)),
            ties: self.ties.map(|direction| direction as u8),
            groups: self.split.stored(),
            regions: self.regions,
            payload_bytes: self.payload_bytes() as u64,
            counts: core::array::from_fn(|i| core::array::from_fn(|j| self.counts[32 * i + j])),
        };
        let mut bytes = [0; HEADER_BYTES];
        bytes[..8].copy_from_slice(&MAGIC);
        bytes[8..FIELDS.start].copy_from_slice(&VERSION.to_le_bytes());
        let written = bincode::serde::encode_into_slice(&fields, &mut bytes[FIELDS], encoding());
        debug_assert_eq!(written.ok(), Some(FIELDS.len()));
        let checksum = header_checksum(&bytes);
        bytes[FIELDS.end..].copy_from_slice(&checksum.to_le_bytes());
        bytes
    }

    /// Reads and checks the header at the start of `file`.
    pub fn decode(file: &[u8]) -> Result<Self, TableError> {
        if !MAGIC.starts_with(&file[..file.len().min(MAGIC.len())]) {
            return Err(TableError::NotATable);
        }
        let version =
            file.get(8..).and_then(<[u8]>::first_chunk).map(|&bytes| u32::from_le_bytes(bytes));
        if let Some(found) = version.filter(|&found| found > VERSION) {
            return Err(TableError::Version { found });
        }
        let too_short =
            TableError::Length { expected: HEADER_BYTES as u64, found: file.len() as u64 };
        let bytes = file.first_chunk::<HEADER_BYTES>().ok_or(too_short)?;
        let fields = bincode::serde::borrow_decode_from_slice(&bytes[FIELDS], encoding());
        // Encoding it again checks the checksum, the payload's length and the padding at once.
        let header = fields.ok().and_then(|(fields, _)| Self::from_fields(&fields));
        header.filter(|header| header.encode() == *bytes).ok_or(TableError::Header)
    }

    fn from_fields(fields: &Fields) -> Option<Self> {
        let size = Size::new(fields.rows.into(), fields.columns.into()).ok()?;
        let layout =
            *[Layout::Full, Layout::Compact, Layout::Patterns].get(usize::from(fields.layout))?;
        let metric = *[Metric::Stm, Metric::Mtm].get(usize::from(fields.metric))?;
        let mut header =
            Self::new(Board::new(size, &fields.goal[..size.cells()]).ok()?, metric, layout);
        header.ties = fields.ties.map(Direction::from_bits);
        let sound = if layout == Layout::Patterns {
            header.split = Split::from_stored(fields.groups, header.shape().tiles())?;
            let groups = header.split.groups();
            header.regions[..groups].copy_from_slice(&fields.regions[..groups]);
            header.regions.iter().all(|&regions| regions <= u16::MAX.into())
        } else {
            header.counts.copy_from_slice(fields.counts.as_flattened());
            let counted: u64 = header.counts.iter().map(|&count| u64::from(count)).sum();
            size.cells() <= MAX_COMPLETE_CELLS && counted == header.boards() as u64
        };
        let has_every_direction = Direction::ALL.iter().all(|d| header.ties.contains(d));
        (sound && has_every_direction && (metric == Metric::Stm || layout == Layout::Full))
            .then_some(header)
    }
}

/// The checksum of a header's bytes, which also seeds those of the blocks.
pub fn header_checksum(header: &[u8; HEADER_BYTES]) -> u32 {
    crc32fast::hash(&header[..FIELDS.end])
}

/// The checksum of one block. Its seed ties it to its table and its place.
pub fn block_checksum(header_checksum: u32, block: usize, bytes: &[u8]) -> [u8; 4] {
    let mut hasher = crc32fast::Hasher::new_with_initial(header_checksum ^ block as u32);
    hasher.update(bytes);
    hasher.finalize().to_le_bytes()
}

/// What a table is for, from its header.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TableInfo(Header);

impl TableInfo {
    /// The goal that the table was built for. It also serves every goal that is this one mirrored,
    /// turned or with its tiles renamed.
    pub fn goal(&self) -> Board {
        self.0.goal
    }

    /// What counts as a move.
    pub fn metric(&self) -> Metric {
        self.0.metric
    }

    /// How the table stores what it knows.
    pub fn layout(&self) -> Layout {
        self.0.layout
    }

    /// The version of the file format.
    pub fn version(&self) -> u32 {
        VERSION
    }

    /// The table's length, uncompressed.
    pub fn bytes(&self) -> u64 {
        self.0.file_bytes() as u64
    }

    /// The number of boards at each distance, from 0 to the greatest. Pattern tables have none.
    pub fn counts(&self) -> Option<&[u32]> {
        Some(&self.0.counts[..=self.0.counts.iter().rposition(|&count| count > 0)?])
    }

    /// The number of tiles in each group of a pattern table. Other tables have no groups.
    pub fn groups(&self) -> impl Iterator<Item = usize> + use<> {
        let split = self.0.split;
        (0..split.groups()).map(move |group| split.members(group).count())
    }
}
