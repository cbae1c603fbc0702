//! Which tiles form a group, and which groups can share their entries.

use super::envelope::padded;
use crate::{
    Size,
    index::{Adjacency, CellSet, Shape, Symmetry},
    limits::{MAX_GROUP_TILES, MAX_PATTERN_CELLS},
};

/// A partition of the stored tiles into groups, whose lower bounds add up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Split {
    /// Each tile's group, counted from 1. The blank and absent tiles have 0.
    groups: [u8; 64],
}

impl Split {
    /// The split that a drawing shows: for each stored cell, the group of the tile that belongs
    /// there, as a digit or a letter from 1. The blank's is ignored.
    pub fn drawn(shape: Shape, drawing: &str) -> Option<Self> {
        Self::of_cells(shape, drawing.chars().filter_map(|c| Some(c.to_digit(36)? as u8)))
    }

    /// The split that has these groups, from 1, for the stored cells in turn. The blank's is ignored.
    pub fn of_cells(shape: Shape, cells: impl IntoIterator<Item = u8>) -> Option<Self> {
        let mut groups = [0; 64];
        for (&tile, group) in shape.goal().tiles().iter().zip(cells) {
            if tile != 0 {
                *groups.get_mut(usize::from(tile))? = group;
            }
        }
        Self::from_stored(&groups, shape.tiles())
    }

    /// Accepts two or more groups of 2 to 8 tiles that hold every tile between them.
    pub(super) fn from_stored(stored: &[u8], tiles: usize) -> Option<Self> {
        let split = Self { groups: padded(stored) };
        if tiles >= MAX_PATTERN_CELLS || split.groups() < 2 {
            return None;
        }
        for (tile, group) in split.groups.into_iter().enumerate() {
            let exists = (1..=tiles).contains(&tile);
            if exists != (group != 0) {
                return None;
            }
        }
        let has_fit_size = |group| (2..=MAX_GROUP_TILES).contains(&split.members(group).count());
        (0..split.groups()).all(has_fit_size).then_some(split)
    }

    /// Each tile's group, as a header holds it.
    pub(super) fn stored(&self) -> &[u8; 64] {
        &self.groups
    }

    /// The number of groups.
    pub fn groups(&self) -> usize {
        self.groups.into_iter().max().unwrap_or(0).into()
    }

    /// The stored tiles of a group, in ascending order.
    pub fn members(&self, group: usize) -> impl Iterator<Item = usize> + Clone {
        (0..self.groups.len()).filter(move |&tile| usize::from(self.groups[tile]) == group + 1)
    }

    /// The pattern of each group.
    pub fn patterns(&self, shape: Shape) -> impl Iterator<Item = Pattern> {
        let home = move |group| self.members(group).map(|tile| shape.home(tile)).collect();
        (0..self.groups()).map(move |group| Pattern::new(shape.size, home(group), shape.blank))
    }
}

/// All that a group's entries depend on: where its tiles belong, and where the blank may end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pattern {
    /// The cells of its tiles at the goal.
    pub home: CellSet,
    /// The free cells that the goal's blank can reach then.
    pub region: CellSet,
}

impl Pattern {
    /// The pattern of the tiles that belong in `home`.
    pub fn new(size: Size, home: CellSet, blank: usize) -> Self {
        Self { home, region: Adjacency::new(size).region(home, blank) }
    }

    /// The number of its tiles.
    pub fn tiles(self) -> usize {
        self.home.members()
    }

    /// A symmetry that turns this pattern, on a board of this size, into a stored one.
    pub fn turn_into(self, size: Size, stored: Self) -> Option<Symmetry> {
        if self.tiles() != stored.tiles() {
            return None;
        }
        Symmetry::upright(size).find(|&symmetry| self.image(size, symmetry) == stored)
    }

    /// Where a symmetry takes it.
    #[must_use]
    pub fn image(self, size: Size, symmetry: Symmetry) -> Self {
        Self { home: self.home.image(size, symmetry), region: self.region.image(size, symmetry) }
    }
}
