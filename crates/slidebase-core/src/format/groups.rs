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

/// The measures of a directory, which depend only on the size and the number of tiles in a group.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Census {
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

/// The splits of a pattern table. A complete table has none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Groups {
    /// Each gives a lower bound.
    pub splits: ArrayVec<Split, MAX_SPLITS>,
    /// The patterns that have entries, in the order of the payload.
    pub patterns: ArrayVec<Pattern, MAX_PATTERNS>,
    /// By a pattern's number of tiles, less one.
    pub censuses: [Census; MAX_GROUP_TILES],
}

impl Groups {
    /// The groups of these splits with nothing counted yet, unless they are too many.
    pub fn new(version: Version, shape: Shape, splits: &[Split]) -> Option<Self> {
        let mut groups = Self { splits: splits.try_into().ok()?, ..Self::default() };
        for pattern in splits.iter().flat_map(|split| split.patterns(shape)) {
            let serves = |&stored: &Pattern| pattern.turn_into(shape.size, stored).is_some();
            if version == Version::One || !groups.patterns.iter().any(serves) {
                groups.patterns.try_push(pattern).ok()?;
            }
        }
        Some(groups)
    }

    /// The census of a pattern.
    pub fn census(&self, pattern: Pattern) -> Census {
        self.censuses[pattern.home.members() - 1]
    }

    /// The number of entries of a pattern.
    pub fn entries(&self, pattern: Pattern) -> u64 {
        u64::from(self.census(pattern).regions) * FACTORIALS[pattern.home.members()]
    }

    /// Where each pattern lies. In version 2, those with as many tiles share the first one's directory.
    pub(super) fn sections(&self, version: Version, size: Size) -> impl Iterator<Item = Section> {
        let (mut end, mut directories) = (0_usize, [const { None }; MAX_GROUP_TILES]);
        self.patterns.iter().map(move |&pattern| {
            let mut next = |bytes: u64| {
                let start = end;
                end = end.saturating_add(bytes.try_into().unwrap_or(usize::MAX));
                start..end
            };
            let (tiles, maps) = (pattern.home.members(), u64::from(self.census(pattern).maps));
            let shared = directories[tiles - 1].take().filter(|_| version == Version::Two);
            let own =
                || (next(8 * CellSet::count(size, tiles) as u64), next(maps * size.cells() as u64));
            let (records, maps) = directories[tiles - 1].insert(shared.unwrap_or_else(own)).clone();
            Section { pattern, records, maps, bits: next(self.entries(pattern).div_ceil(8)) }
        })
    }
}
