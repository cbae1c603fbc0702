//! Finding the region that the blank is in, from the cells of a group's tiles.

use crate::{
    TableError,
    format::{Entries, Section, Version},
};

/// The directory that patterns with one number of tiles use. `docs/format.md` has its layout.
#[derive(Clone, Copy, Default)]
pub(super) struct Directory<'a> {
    /// One for each set of cells, by its rank.
    records: &'a [[u8; 8]],
    maps: &'a [u8],
}

impl<'a> Directory<'a> {
    /// A section's directory, once its checksums have passed.
    pub fn new(entries: Entries<'a>, section: &Section) -> Result<Self, TableError> {
        let (records, _) = entries.bytes(section.records.clone())?.as_chunks();
        Ok(Self { records, maps: entries.bytes(section.maps.clone())? })
    }

    /// Starts to bring a set's record into the cache.
    #[inline(always)]
    pub fn prefetch(&self, set_rank: usize) {
        crate::prefetch(self.records.as_ptr().wrapping_add(set_rank));
    }

    /// The number of the region that holds the blank. A wrong directory gives a wrong number, and no panic.
    #[inline(always)]
    pub fn region(&self, version: Version, set_rank: usize, blank: usize) -> u64 {
        let record = self.records.get(set_rank).map_or(0, |&bytes| u64::from_le_bytes(bytes));
        match version {
            // The set's first region in 16 bits, and then 3 bits to add for each cell.
            Version::One => (record & 0xffff) + (record.wrapping_shr(16 + 3 * blank as u32) & 7),
            // The first region in 32 bits, and then the place of a map with a byte to add for each cell.
            Version::Two => {
                let map = (record >> 32) as usize;
                let added =
                    self.maps.get(map.wrapping_add(blank)).map_or(0, |&byte| u64::from(byte));
                (record & 0xffff_ffff) + added
            }
        }
    }
}
