//! Finding the entry of a placing. `docs/format.md` has the layout.

use super::placing::{Packing, Placing, Unpacked};
use crate::{
    TableError,
    format::{Entries, Section, Version},
};

/// Leads from the cells of a group's tiles to the region that the blank is in. Patterns with one
/// number of tiles share one.
#[derive(Clone, Copy, Default)]
pub(super) struct Directory<'a> {
    /// One for each set of cells, by its rank.
    pub records: &'a [[u8; 8]],
    maps: &'a [u8],
}

impl<'a> Directory<'a> {
    /// A section's directory, once its checksums have passed.
    pub fn new(entries: Entries<'a>, section: &Section) -> Result<Self, TableError> {
        let (records, _) = entries.bytes(section.records.clone())?.as_chunks();
        Ok(Self { records, maps: entries.bytes(section.maps.clone())? })
    }

    /// The number of the region that holds the blank. A wrong directory gives a wrong number, and no panic.
    #[inline(always)]
    fn region(&self, version: Version, set_rank: usize, blank: usize) -> u64 {
        let Some(&record) = self.records.get(set_rank) else { return 0 };
        let record = u64::from_le_bytes(record);
        match version {
            Version::One => region_in_record(record, blank),
            // The first region in 32 bits, and then the place of a map with a byte to add for each cell.
            Version::Two => {
                let map = (record >> 32) as usize;
                let Some(&added) = self.maps.get(map.wrapping_add(blank)) else { return 0 };
                (record & 0xffff_ffff) + u64::from(added)
            }
        }
    }
}

/// A record of version 1 has its set's first region in 16 bits, and then 3 bits to add for each cell.
#[inline(always)]
pub(super) fn region_in_record(record: u64, blank: usize) -> u64 {
    (record & 0xffff) + (record.wrapping_shr(16 + 3 * blank as u32) & 7)
}

/// Where the entries of one part are.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct PartEntries<'a> {
    pub directory: Directory<'a>,
    /// Where they start in the payload, in bits.
    pub first_bit: u64,
    /// Half the number of orders of its tiles: the entries for one region and one parity.
    pub orders: u16,
    pub version: Version,
    pub packing: Packing,
}

impl PartEntries<'_> {
    /// The place of an entry in the payload, in bits, on a board of up to `CELLS`.
    #[inline(always)]
    pub fn address<const CELLS: usize>(
        &self,
        placing: Placing,
        set_rank: usize,
        blank: usize,
    ) -> u64 {
        let Unpacked { index, parity, .. } = self.packing.unpack::<CELLS>(placing);
        let region = self.directory.region(self.version, set_rank, blank);
        self.first_bit + (2 * region + parity) * u64::from(self.orders) + index
    }
}
