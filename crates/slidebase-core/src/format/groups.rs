//! What a pattern table holds, and where each part lies in its payload.

use core::ops::Range;

use arrayvec::ArrayVec;

use super::split::{Pattern, Split};
use crate::{
    Size,
    index::{CellSet, Shape},
    limits::{MAX_GROUP_TILES, MAX_PATTERNS, MAX_SPLITS},
    puzzle::FACTORIALS,
};

/// A version of the file format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Version {
    /// Complete tables, and one split of up to 16 cells.
    One = 1,
    /// Several splits of up to 49 cells, whose groups share entries.
    Two = 2,
}

/// The length of a directory's record for one set of cells.
const RECORD_BYTES: u64 = 8;

/// The size of a *directory*, which leads from the cells of a group's tiles and of the blank to their
/// entries. It depends only on the board's size and the number of tiles in the group.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DirectorySize {
    /// The pairs of a set of cells and a free region that it leaves.
    pub regions: u32,
    /// Version 2: the different ways in which those regions lie.
    pub maps: u32,
}

/// The byte ranges of one pattern in the payload.
#[derive(Clone, Debug)]
pub struct Section {
    /// The pattern.
    pub pattern: Pattern,
    /// Eight bytes for each set of cells that its tiles can occupy.
    pub records: Range<usize>,
    /// Version 2: a byte a cell for each map.
    pub maps: Range<usize>,
    /// A bit for each entry.
    pub bits: Range<usize>,
}

/// The splits of a pattern table, and the patterns that serve their groups.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Groups {
    /// Each gives a lower bound.
    pub splits: ArrayVec<Split, MAX_SPLITS>,
    /// The patterns that have entries, in the order of the payload.
    pub patterns: ArrayVec<Pattern, MAX_PATTERNS>,
    /// By a pattern's number of tiles, less one.
    pub(super) directory_sizes: [DirectorySize; MAX_GROUP_TILES],
}

impl Groups {
    /// The groups of these splits, unless they are too many. Their directories have no size yet.
    pub fn new(version: Version, shape: Shape, splits: &[Split]) -> Option<Self> {
        let mut groups = Self { splits: splits.try_into().ok()?, ..Self::default() };
        for pattern in splits.iter().flat_map(|split| split.patterns(shape)) {
            let serves = |&stored: &Pattern| pattern.turn_into(shape.size, stored).is_some();
            let is_shared = version == Version::Two && groups.patterns.iter().any(serves);
            if !is_shared {
                groups.patterns.try_push(pattern).ok()?;
            }
        }
        Some(groups)
    }

    /// Each number of tiles that some pattern has, in ascending order.
    pub fn tile_counts(&self) -> ArrayVec<usize, MAX_GROUP_TILES> {
        let occurs = |&tiles: &usize| self.patterns.iter().any(|pattern| pattern.tiles() == tiles);
        (1..=MAX_GROUP_TILES).filter(occurs).collect()
    }

    /// The size of a pattern's directory.
    pub fn directory_size(&self, pattern: Pattern) -> DirectorySize {
        self.directory_sizes[pattern.tiles() - 1]
    }

    /// Records the size of the directory for patterns of this many tiles.
    pub fn set_directory_size(&mut self, tiles: usize, size: DirectorySize) {
        self.directory_sizes[tiles - 1] = size;
    }

    /// The number of entries of a pattern.
    pub fn entries(&self, pattern: Pattern) -> u64 {
        u64::from(self.directory_size(pattern).regions) * FACTORIALS[pattern.tiles()]
    }

    /// Where each pattern lies. In version 2, those with as many tiles share the first one's directory.
    pub(super) fn sections(&self, version: Version, size: Size) -> ArrayVec<Section, MAX_PATTERNS> {
        let mut sections = ArrayVec::<Section, _>::new();
        let mut payload = Allotted { bytes: 0 };
        for &pattern in &self.patterns {
            let earlier =
                sections.iter().find(|earlier| earlier.pattern.tiles() == pattern.tiles());
            let (records, maps) = match (version, earlier) {
                (Version::Two, Some(earlier)) => (earlier.records.clone(), earlier.maps.clone()),
                _ => {
                    let sets = CellSet::count(size, pattern.tiles()) as u64;
                    let records = payload.take(RECORD_BYTES * sets);
                    let map_count = u64::from(self.directory_size(pattern).maps);
                    let maps = payload.take(map_count * size.cells() as u64);
                    (records, maps)
                }
            };
            let bits = payload.take(self.entries(pattern).div_ceil(8));
            sections.push(Section { pattern, records, maps, bits });
        }
        sections
    }
}

/// How much of a payload has been given out.
struct Allotted {
    bytes: usize,
}

impl Allotted {
    /// The next `length` bytes. It saturates, since a damaged header may claim any length.
    fn take(&mut self, length: u64) -> Range<usize> {
        let start = self.bytes;
        self.bytes = start.saturating_add(length.try_into().unwrap_or(usize::MAX));
        start..self.bytes
    }
}
