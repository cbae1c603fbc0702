//! Where a group's tiles and the blank can be, whatever the tiles' order.

use std::ops::Range;

use rustc_hash::FxHashMap;
use slidebase_core::{
    Size,
    format::{Census, Pattern, Version},
    index::{CellSet, Floor},
};

/// The cells that a group occupies, and those that the blank can reach among them.
#[derive(Clone, Copy)]
pub struct Region {
    pub set: CellSet,
    free: CellSet,
}

/// A move of one of the group's tiles: the region that it leads to, and the tile's places in the order.
pub struct Step {
    pub region: usize,
    pub old: usize,
    pub new: usize,
}

/// Every region of a group of one size.
pub struct Regions {
    pub size: Size,
    pub tiles: usize,
    /// By ascending set, and then by the first free cell.
    pub list: Vec<Region>,
    floor: Floor,
    /// For each set its first place in `list`, and then the end.
    firsts: Vec<u32>,
}

impl Regions {
    pub fn new(size: Size, tiles: usize) -> Self {
        let (floor, mut list, mut firsts) = (Floor::new(size), Vec::new(), vec![0]);
        for set in CellSet::every(size, tiles) {
            list.extend(floor.regions(set).map(|free| Region { set, free }));
            firsts.push(list.len() as u32);
        }
        Self { size, tiles, list, floor, firsts }
    }

    /// The number of the goal's region.
    pub fn home(&self, pattern: Pattern) -> usize {
        self.find(pattern.home, pattern.region.0.trailing_zeros() as usize)
    }

    /// The moves from the region of this number.
    #[inline]
    pub fn steps(&self, number: usize) -> impl Iterator<Item = Step> {
        let Region { set, free } = self.list[number];
        self.floor.moves(set, free).map(move |(from, to)| {
            let after = set.moved(from, to);
            Step { region: self.find(after, from), old: set.place(from), new: after.place(to) }
        })
    }

    #[inline]
    fn find(&self, set: CellSet, blank: usize) -> usize {
        let Range { start, end } = self.of_set(set.rank(self.tiles));
        // The last needs no look, and most sets have just one.
        (start..end - 1).find(|&at| self.list[at].free.has(blank)).unwrap_or(end - 1)
    }

    #[inline]
    fn of_set(&self, rank: usize) -> Range<usize> {
        self.firsts[rank] as usize..self.firsts[rank + 1] as usize
    }

    /// The bytes that lead from a set and the blank's cell to a region, as `docs/format.md` has them.
    pub fn directory(&self, version: Version) -> (Census, Vec<u8>) {
        let (mut records, mut maps, mut known) = (Vec::new(), Vec::new(), FxHashMap::default());
        for rank in 0..self.firsts.len() - 1 {
            let (first, regions) = (u64::from(self.firsts[rank]), &self.list[self.of_set(rank)]);
            let numbered =
                (0..).zip(regions).flat_map(|(n, it)| it.free.cells().map(move |cell| (cell, n)));
            let rest = match version {
                Version::One => numbered.map(|(cell, n)| u64::from(n) << (16 + 3 * cell)).sum(),
                Version::Two => {
                    // The blank is never on a tile. Counting those cells to the largest region lets
                    // most sets share a map.
                    let largest = (0..).zip(regions).max_by_key(|(_, it)| it.free.members());
                    let mut map: [u8; 64] = [largest.map_or(0, |(n, _)| n); 64];
                    numbered.take_while(|_| regions.len() > 1).for_each(|(cell, n)| map[cell] = n);
                    map[self.size.cells()..].fill(0);
                    *known.entry(map).or_insert_with(|| {
                        maps.extend_from_slice(&map[..self.size.cells()]);
                        ((maps.len() - self.size.cells()) as u64) << 32
                    })
                }
            };
            records.extend((first | rest).to_le_bytes());
        }
        records.append(&mut maps);
        (Census { regions: self.list.len() as u32, maps: known.len() as u32 }, records)
    }
}
