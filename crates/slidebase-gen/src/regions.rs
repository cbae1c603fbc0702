//! Where a group's tiles and the blank can be, whatever the tiles' order.

use std::ops::Range;

use rustc_hash::FxHashMap;
use slidebase_core::{
    Size,
    format::{DirectorySize, Pattern, Version},
    index::{Adjacency, CellSet},
};

/// The cells that a group occupies, and those that the blank can reach among them.
#[derive(Clone, Copy)]
pub struct Region {
    pub set: CellSet,
    free: CellSet,
}

/// A move of one of the group's tiles.
pub struct Step {
    /// The number of the region that it leads to.
    pub region: usize,
    /// The tile's place in the order of the group's tiles, before and after.
    pub old_place: usize,
    pub new_place: usize,
}

/// Every region of a group of one size.
pub struct Regions {
    pub size: Size,
    pub tiles: usize,
    /// By ascending set, and then by the first free cell.
    pub list: Vec<Region>,
    adjacency: Adjacency,
    /// For each set its first place in `list`, and then the end.
    firsts: Vec<u32>,
}

impl Regions {
    pub fn new(size: Size, tiles: usize) -> Self {
        let adjacency = Adjacency::new(size);
        let mut list = Vec::new();
        let mut firsts = vec![0];
        for set in CellSet::every(size, tiles) {
            list.extend(adjacency.regions(set).map(|free| Region { set, free }));
            firsts.push(list.len() as u32);
        }
        Self { size, tiles, list, adjacency, firsts }
    }

    /// The number of the goal's region.
    pub fn home(&self, pattern: Pattern) -> usize {
        self.find(pattern.home, pattern.region.0.trailing_zeros() as usize)
    }

    /// The moves from the region of this number.
    #[inline]
    pub fn steps(&self, number: usize) -> impl Iterator<Item = Step> {
        let Region { set, free } = self.list[number];
        self.adjacency.moves(set, free).map(move |(from, to)| {
            let after = set.moved(from, to);
            Step {
                region: self.find(after, from),
                old_place: set.place(from),
                new_place: after.place(to),
            }
        })
    }

    /// The number of the region of a set that holds the blank.
    #[inline]
    fn find(&self, set: CellSet, blank: usize) -> usize {
        let Range { start, end } = self.of_set(set.rank(self.tiles));
        // The last needs no look, and most sets have just one.
        (start..end - 1).find(|&at| self.list[at].free.has(blank)).unwrap_or(end - 1)
    }

    /// The numbers of the regions of the set that has this rank.
    #[inline]
    fn of_set(&self, rank: usize) -> Range<usize> {
        self.firsts[rank] as usize..self.firsts[rank + 1] as usize
    }

    /// The bytes that lead from a set and the blank's cell to a region, as `docs/format.md` has them.
    pub fn directory(&self, version: Version) -> (DirectorySize, Vec<u8>) {
        let mut records = Vec::new();
        let mut maps =
            Maps { cells: self.size.cells(), bytes: Vec::new(), offsets: FxHashMap::default() };
        for rank in 0..self.firsts.len() - 1 {
            let numbers = self.of_set(rank);
            let first_region = numbers.start as u64;
            let regions = &self.list[numbers];
            let record = match version {
                Version::One => first_region | packed_map(regions) << 16,
                Version::Two => first_region | maps.offset_of(regions) << 32,
            };
            records.extend(record.to_le_bytes());
        }
        let size =
            DirectorySize { regions: self.list.len() as u32, maps: maps.offsets.len() as u32 };
        records.append(&mut maps.bytes);
        (size, records)
    }
}

/// Version 1: three bits for each cell, which say which of a set's regions holds it.
fn packed_map(regions: &[Region]) -> u64 {
    let mut map = 0;
    for (number, region) in (0_u64..).zip(regions) {
        for cell in region.free.cells() {
            map |= number << (3 * cell);
        }
    }
    map
}

/// Version 2: the different *maps*. A map has a byte for each cell, which says which of a set's regions
/// holds it.
struct Maps {
    cells: usize,
    bytes: Vec<u8>,
    offsets: FxHashMap<[u8; 64], u64>,
}

impl Maps {
    /// Where the map of a set's regions starts. It is added if it is new.
    fn offset_of(&mut self, regions: &[Region]) -> u64 {
        let map = self.map_of(regions);
        if let Some(&offset) = self.offsets.get(&map) {
            return offset;
        }
        let offset = self.bytes.len() as u64;
        self.bytes.extend_from_slice(&map[..self.cells]);
        self.offsets.insert(map, offset);
        offset
    }

    fn map_of(&self, regions: &[Region]) -> [u8; 64] {
        let mut map = [0; 64];
        if regions.len() == 1 {
            return map;
        }
        // The blank is never on a tile. Counting those cells to the largest region lets most sets
        // share a map.
        let numbered = (0_u8..).zip(regions);
        let largest = numbered.clone().max_by_key(|(_, region)| region.free.members());
        map[..self.cells].fill(largest.map_or(0, |(number, _)| number));
        for (number, region) in numbered {
            for cell in region.free.cells() {
                map[cell] = number;
            }
        }
        map
    }
}
