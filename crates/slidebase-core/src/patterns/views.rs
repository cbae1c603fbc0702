//! A table's splits, as one goal sees them.
//!
//! A goal with a symmetry sees each split twice or more; each of those is a *view*. A *part* is one
//! group of the user's tiles, which several views may have in common.

use core::{array::from_fn, iter::once};

use arrayvec::ArrayVec;

use super::placing::Packing;
use crate::{
    Direction, Grid, Size,
    format::{Header, Pattern, Section, Version},
    index::{CellSet, Shape, Symmetry},
    limits::{MAX_GROUP_TILES, MAX_PATTERN_CELLS, MAX_PATTERNS},
};

/// A `u16` has a bit for each view.
pub const MAX_VIEWS: usize = 16;
/// A table with no more views than this has a faster heuristic.
pub const FEW_VIEWS: usize = 2;
/// The most parts in all views.
pub const MAX_PARTS: usize = 40;

/// A group has at least two tiles.
const MAX_GROUPS: usize = MAX_PATTERN_CELLS / 2;

/// A symmetry's effect on cells, both ways.
#[derive(Clone, Debug)]
pub(super) struct CellMap {
    /// The stored cell for each of the user's.
    pub stored: [u8; 64],
    /// The user's cell for each stored one.
    pub user: [u8; 64],
    pub slides: Slides,
}

/// By a *step's number*: four times the user's cell of the blank, plus its direction.
pub(super) type Slides = [Slide; 256];

/// One move, as a symmetry turns it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Slide {
    /// The tile's two stored cells, and the one that it leaves.
    pub cells: CellSet,
    pub from: u8,
    /// 1 if it goes to the later of them, and otherwise -1.
    pub sign: i8,
    /// The user's cells that lie between those in the stored order, padded with the blank's.
    pub between: [u8; 6],
}

impl CellMap {
    fn new(size: Size, symmetry: Symmetry) -> Self {
        let mut map = Self { stored: [0; _], user: [0; _], slides: [Slide::default(); _] };
        for cell in 0..size.cells() {
            let stored = symmetry.cell(size, cell);
            map.stored[cell] = stored as u8;
            map.user[stored] = cell as u8;
        }
        for blank in 0..size.cells() {
            for direction in Direction::ALL {
                // A move off the board is never made, so it may as well stay in place.
                let tile = size.neighbour(blank, direction).unwrap_or(blank);
                map.slides[4 * blank + direction as usize] = map.slide(tile, blank);
            }
        }
        map
    }

    /// The slide from one of the user's cells into the blank's.
    fn slide(&self, tile: usize, blank: usize) -> Slide {
        let from = self.stored[tile];
        let to = self.stored[blank];
        let mut between = [blank as u8; _];
        for (cell, stored) in between.iter_mut().zip(from.min(to) + 1..from.max(to)) {
            *cell = self.user[usize::from(stored)];
        }
        let cells = CellSet::default().moved(from.into(), to.into());
        Slide { cells, from, sign: if from < to { 1 } else { -1 }, between }
    }
}

/// One group of the user's tiles, with the way to its entries.
#[derive(Clone, Debug)]
pub(crate) struct Part {
    /// Each user's tile's rank in the pattern, from 1, or 0 if it is in another group.
    pub(super) ranks: [u8; 64],
    /// A bit for each view that has this part.
    pub views: u16,
    /// Which `CellMap` turns it into its pattern.
    pub(super) map: u8,
    /// How many tiles it has.
    pub(super) tile_count: u8,
    /// Where its entries start in the payload, in bits.
    pub(super) first_bit: u64,
    pub(super) pattern: Pattern,
}

/// What is worked out once for a goal and a pattern table.
#[derive(Clone, Debug)]
pub struct Views {
    pub(crate) goal: Grid,
    pub(super) version: Version,
    pub(crate) parts: ArrayVec<Part, MAX_PARTS>,
    /// By the user's tile and the view, the number of the part that has the tile.
    pub(crate) part_of: [[u8; MAX_VIEWS]; 64],
    /// For each view, the number of parts that it and those before it have.
    pub(super) ends: ArrayVec<u8, MAX_VIEWS>,
    /// By the number of a symmetry.
    pub(super) maps: [CellMap; 8],
    /// By a pattern's number of tiles, less one: a section that has their directory.
    pub(super) directories: [Option<Section>; MAX_GROUP_TILES],
    pub(super) packing: Packing,
}

impl Views {
    /// The views of a goal of the table's shape.
    pub fn new(header: &Header, goal: &Grid) -> Self {
        let size = goal.size();
        let sections: ArrayVec<_, MAX_PATTERNS> = header.sections().collect();
        let first_with = |tiles| sections.iter().find(|section| section.pattern.tiles() == tiles);
        let mut views = Self {
            goal: *goal,
            version: header.version,
            parts: ArrayVec::new(),
            part_of: [[0; _]; _],
            ends: ArrayVec::new(),
            maps: Symmetry::ALL.map(|symmetry| CellMap::new(size, symmetry)),
            directories: from_fn(|at| first_with(at + 1).cloned()),
            packing: Packing::new(size.cells()),
        };
        for split in header.splits() {
            for symmetry in Shape::symmetries(goal) {
                let user_cells = &views.maps[symmetry.number()].user;
                let mut homes = ArrayVec::<CellSet, MAX_GROUPS>::new();
                for pattern in split.patterns(header.shape()) {
                    homes.push(
                        pattern.home.cells().map(|cell| usize::from(user_cells[cell])).collect(),
                    );
                }
                if views.has_room_for(&homes) && !views.has_view(&homes) {
                    views.add_view(&homes, &sections, symmetry);
                }
            }
        }
        views
    }

    /// The number of the part whose tiles belong in these cells, if there is one yet.
    fn find_part(&self, home: CellSet) -> Option<usize> {
        self.parts.iter().position(|part| {
            let has_tile_of = |cell: usize| part.ranks[usize::from(self.goal.tiles()[cell])] != 0;
            usize::from(part.tile_count) == home.members() && home.cells().all(has_tile_of)
        })
    }

    /// Whether some view already has the groups that belong in these cells.
    fn has_view(&self, homes: &[CellSet]) -> bool {
        let mut views_with_all = u16::MAX;
        for &home in homes {
            views_with_all &= self.find_part(home).map_or(0, |number| self.parts[number].views);
        }
        views_with_all != 0
    }

    fn has_room_for(&self, homes: &[CellSet]) -> bool {
        let new_parts = homes.iter().filter(|&&home| self.find_part(home).is_none()).count();
        !self.ends.is_full() && new_parts <= self.parts.remaining_capacity()
    }

    /// Adds the view whose groups belong in these cells.
    fn add_view(&mut self, homes: &[CellSet], sections: &[Section], symmetry: Symmetry) {
        let view = self.ends.len();
        for &home in homes {
            let number = match self.find_part(home) {
                Some(number) => number,
                None => {
                    self.parts.extend(self.new_part(home, sections, symmetry));
                    self.parts.len() - 1
                }
            };
            self.parts[number].views |= 1 << view;
            for cell in home.cells() {
                let tile = usize::from(self.goal.tiles()[cell]);
                self.part_of[tile][view] = number as u8;
            }
        }
        self.ends.push(self.parts.len() as u8);
    }

    /// The part for a group of one of the table's splits, which always has a section. If it can, it reads
    /// that through its view's symmetry, so that a view's parts see the board alike.
    fn new_part(&self, home: CellSet, sections: &[Section], of_view: Symmetry) -> Option<Part> {
        let size = self.goal.size();
        let own = Pattern::new(size, home, self.goal.blank());
        let mut symmetries = once(of_view).chain(Symmetry::upright(size));
        let (section, symmetry) = symmetries.find_map(|symmetry| {
            let turned = own.image(size, symmetry);
            Some((sections.iter().find(|section| section.pattern == turned)?, symmetry))
        })?;
        let mut ranks = [0; 64];
        for cell in home.cells() {
            let tile = usize::from(self.goal.tiles()[cell]);
            let stored_home = symmetry.cell(size, cell);
            ranks[tile] = 1 + section.pattern.home.place(stored_home) as u8;
        }
        Some(Part {
            ranks,
            views: 0,
            map: symmetry.number() as u8,
            tile_count: home.members() as u8,
            first_bit: 8 * section.bits.start as u64,
            pattern: section.pattern,
        })
    }

    /// The goal.
    pub fn goal(&self) -> &Grid {
        &self.goal
    }

    /// The stored cell of each of a part's tiles on a board, by rank.
    pub(super) fn stored_cells(&self, part: &Part, board: &Grid) -> ArrayVec<u8, MAX_GROUP_TILES> {
        // The tiles of other groups all land on rank 0, which is then left out.
        let mut by_rank = [0; MAX_GROUP_TILES + 1];
        for (&tile, &cell) in board.tiles().iter().zip(&self.maps[usize::from(part.map)].stored) {
            by_rank[usize::from(part.ranks[usize::from(tile)])] = cell;
        }
        by_rank[1..=usize::from(part.tile_count)].iter().copied().collect()
    }

    /// How a view's parts see the board, if they all see it alike.
    #[cfg(all(feature = "std", target_arch = "x86_64"))]
    pub(super) fn map_of(&self, view: usize) -> Option<&CellMap> {
        let mut parts = self.parts.iter().filter(|part| part.views >> view & 1 == 1);
        let map = parts.next()?.map;
        parts.all(|part| part.map == map).then_some(&self.maps[usize::from(map)])
    }

    /// How many of the first views have at most `parts` parts between them.
    pub(super) fn count_within(&self, parts: usize) -> usize {
        self.ends.iter().take_while(|&&end| usize::from(end) <= parts).count()
    }

    /// The parts of this many of the first views.
    pub(super) fn parts_of_first(&self, views: usize) -> &[Part] {
        let end = self.ends[..views].last().map_or(0, |&end| end.into());
        &self.parts[..end]
    }
}
