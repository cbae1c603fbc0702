//! A table's splits, as one goal sees them.
//!
//! A goal with a symmetry sees each split twice or more; each of those is a *view*. A *part* is one
//! group of the user's tiles, which several views may have in common.

use core::array::from_fn;

use arrayvec::ArrayVec;

use super::placing::Packing;
use crate::{
    Direction, Grid, Size,
    format::{Header, Pattern, Section, Version},
    index::{CellSet, Shape, Symmetry, order},
    limits::{MAX_GROUP_TILES, MAX_PATTERN_CELLS},
};

/// A `u16` has a bit for each view.
pub const MAX_VIEWS: usize = 16;
/// The most parts in all views.
pub const MAX_PARTS: usize = 40;

/// A symmetry's effect on cells, both ways.
#[derive(Clone, Debug)]
pub(super) struct CellMap {
    pub stored: [u8; 64],
    pub user: [u8; 64],
    /// By the user's cell of the blank, and its direction.
    pub slides: [[Slide; 4]; MAX_PATTERN_CELLS],
}

/// One move, as a symmetry turns it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Slide {
    /// The tile's stored cells.
    pub from: u8,
    pub to: u8,
    /// The user's cells that lie between those in the stored order, padded with the blank's.
    pub between: [u8; 6],
}

impl CellMap {
    fn new(size: Size, symmetry: Symmetry) -> Self {
        let mut map = Self { stored: [0; _], user: [0; _], slides: [[Slide::default(); 4]; _] };
        for (cell, stored) in (0..size.cells()).map(|cell| (cell, symmetry.cell(size, cell))) {
            (map.stored[cell], map.user[stored]) = (stored as u8, cell as u8);
        }
        for (blank, direction) in
            (0..size.cells()).flat_map(|cell| Direction::ALL.map(|it| (cell, it)))
        {
            let [from, to] = [size.neighbour(blank, direction).unwrap_or(blank), blank]
                .map(|cell| map.stored[cell]);
            let mut between =
                (from.min(to) + 1..from.max(to)).map(|cell| map.user[usize::from(cell)]);
            map.slides[blank][direction as usize] =
                Slide { from, to, between: from_fn(|_| between.next().unwrap_or(blank as u8)) };
        }
        map
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Part {
    /// Each user's tile's rank in the pattern, from 1, or 0 if it is in another group.
    pub(super) ranks: [u8; 64],
    /// A bit for each view that has this part.
    pub views: u16,
    /// Which `CellMap` turns it into its pattern.
    pub(super) map: u8,
    pub(super) tiles: u8,
    /// The halved orders of that many tiles.
    pub(super) orders: u32,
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
    /// By the user's tile and the view.
    pub(crate) part_of: [[u8; MAX_VIEWS]; MAX_PATTERN_CELLS],
    /// For each view, the parts that it and those before it have.
    pub(super) ends: ArrayVec<u8, MAX_VIEWS>,
    pub(super) maps: [CellMap; 8],
    /// By a pattern's number of tiles, less one: a section that has their directory.
    pub(super) directories: [Option<Section>; MAX_GROUP_TILES],
    pub(super) largest_group: usize,
    pub(super) packing: Packing,
}

impl Views {
    /// The views of a goal of the table's shape.
    pub fn new(header: &Header, goal: &Grid) -> Self {
        let (size, shape) = (goal.size(), header.shape());
        let sections: ArrayVec<_, { crate::limits::MAX_PATTERNS }> = header.sections().collect();
        let mut views = Self {
            goal: *goal,
            version: header.version,
            parts: ArrayVec::new(),
            part_of: [[0; _]; _],
            ends: ArrayVec::new(),
            maps: Symmetry::ALL.map(|symmetry| CellMap::new(size, symmetry)),
            directories: from_fn(|at| {
                sections.iter().find(|it| it.pattern.home.members() == at + 1).cloned()
            }),
            largest_group: sections.iter().map(|it| it.pattern.home.members()).max().unwrap_or(0),
            packing: Packing::new(size.cells()),
        };
        for split in &header.groups.splits {
            for symmetry in Shape::symmetries(goal) {
                let user = views.maps[symmetry.number()].user;
                let home =
                    |it: Pattern| it.home.cells().map(|cell| usize::from(user[cell])).collect();
                views.add(&split.patterns(shape).map(home).collect::<ArrayVec<_, 32>>(), &sections);
            }
        }
        views
    }

    /// Adds the view whose groups belong in these cells, if it is new and there is room.
    fn add(&mut self, homes: &[CellSet], sections: &[Section]) {
        let tile_of =
            |home: CellSet| usize::from(self.goal.tiles()[home.0.trailing_zeros() as usize]);
        let holds = |part: &Part, home: CellSet| {
            usize::from(part.tiles) == home.members()
                && home.cells().all(|cell| part.ranks[usize::from(self.goal.tiles()[cell])] != 0)
        };
        let has = |view: usize, home: CellSet| {
            holds(&self.parts[usize::from(self.part_of[tile_of(home)][view])], home)
        };
        let is_known = (0..self.ends.len()).any(|view| homes.iter().all(|&home| has(view, home)));
        let places: ArrayVec<_, 32> = homes
            .iter()
            .map(|&home| self.parts.iter().position(|part| holds(part, home)))
            .collect();
        if is_known
            || self.ends.is_full()
            || places.iter().filter(|it| it.is_none()).count() > self.parts.remaining_capacity()
        {
            return;
        }
        for (&home, place) in homes.iter().zip(places) {
            let place = place.unwrap_or_else(|| {
                self.parts.extend(self.part(home, sections));
                self.parts.len() - 1
            });
            self.parts[place].views |= 1 << self.ends.len();
            home.cells().for_each(|cell| {
                self.part_of[usize::from(self.goal.tiles()[cell])][self.ends.len()] = place as u8
            });
        }
        self.ends.push(self.parts.len() as u8);
    }

    /// The part for a group of one of the table's splits, which always has a section.
    fn part(&self, home: CellSet, sections: &[Section]) -> Option<Part> {
        let size = self.goal.size();
        let own = Pattern::new(size, home, self.goal.blank());
        let (section, symmetry) =
            sections.iter().find_map(|it| Some((it, own.turn_into(size, it.pattern)?)))?;
        let mut ranks = [0; 64];
        for cell in home.cells() {
            ranks[usize::from(self.goal.tiles()[cell])] =
                1 + section.pattern.home.place(symmetry.cell(size, cell)) as u8;
        }
        Some(Part {
            ranks,
            views: 0,
            map: symmetry.number() as u8,
            tiles: home.members() as u8,
            orders: order::count(home.members()),
            first_bit: 8 * section.bits.start as u64,
            pattern: section.pattern,
        })
    }

    /// The goal.
    pub fn goal(&self) -> &Grid {
        &self.goal
    }

    /// How many of the first views have at most `parts` parts between them, and how many they have.
    pub(crate) fn within(&self, parts: usize) -> (usize, usize) {
        let views = self.ends.iter().take_while(|&&end| usize::from(end) <= parts).count();
        (views, self.ends[..views].last().map_or(0, |&end| end.into()))
    }
}
