//! Rates a board by the sum of two views of a pattern table, which tells boards apart better than their
//! maximum does, and a little by each tile's squared distance, so that none is left far behind.

use super::{
    beam::{Beam, Child, Halt, Judge, Rating, Slide},
    walk::Homes,
};
use crate::{
    Direction, Grid, TableError,
    patterns::{Bounds, Position, Spot},
};
use alloc::vec::Vec;

const VIEWS: usize = 2;
/// A move of a view's bound, against one for a squared distance.
const MOVE_WEIGHT: u32 = 7;

struct ByGroups<'a, const CELLS: usize, const PARTS: usize> {
    bounds: Bounds<'a>,
    homes: Homes,
    /// The views that are read. A table may have only one.
    views: [usize; VIEWS],
}

/// Each view's bound, and the sum of the squared distances.
#[derive(Clone, Copy, Default)]
struct Totals {
    views: [u16; VIEWS],
    squares: u16,
}

#[derive(Clone, Copy, Default)]
struct Change {
    spots: [Spot; VIEWS],
    addresses: [u64; VIEWS],
    parts: [u8; VIEWS],
    values: [u8; VIEWS],
    totals: Totals,
}

/// Searches for the goal of `bounds`.
pub(super) fn search(
    beam: &Beam<'_>,
    bounds: Bounds<'_>,
    board: &Grid,
) -> Result<Vec<Direction>, Halt> {
    let bounds = bounds.first_views(VIEWS);
    match (board.size().cells(), bounds.parts.len()) {
        (..=25, ..=8) => ByGroups::<25, 8>::search(beam, bounds, board),
        (..=36, ..=14) => ByGroups::<36, 14>::search(beam, bounds, board),
        _ => ByGroups::<49, 24>::search(beam, bounds.within(24), board),
    }
}

impl<'a, const CELLS: usize, const PARTS: usize> ByGroups<'a, CELLS, PARTS> {
    fn search(beam: &Beam<'_>, bounds: Bounds<'a>, board: &Grid) -> Result<Vec<Direction>, Halt> {
        let (homes, views) = (Homes::new(bounds.views.goal()), [0, usize::from(bounds.used > 1)]);
        let position = bounds.position(board)?;
        let sums = bounds.sums(&position.values);
        let squares =
            (0..).zip(board.tiles()).map(|(cell, &tile)| homes.squared(tile, cell)).sum::<u32>()
                as u16;
        let totals = Totals { views: views.map(|view| sums[view] as u16), squares };
        beam.run(&Self { bounds, homes, views }, board, (position, totals))
    }

    #[inline(always)]
    fn part_of(&self, tile: u8, view: usize) -> usize {
        usize::from(self.bounds.views.part_of[usize::from(tile)][self.views[view]])
    }
}

impl<const CELLS: usize, const PARTS: usize> Judge for ByGroups<'_, CELLS, PARTS> {
    type State = (Position<CELLS, PARTS>, Totals);
    type Change = Change;

    #[inline(always)]
    fn tile((position, _): &Self::State, cell: u8) -> u8 {
        position.tiles[usize::from(cell)]
    }

    #[inline(always)]
    fn begin(
        &self,
        (position, totals): &Self::State,
        Slide { tile, from, to, direction }: Slide,
    ) -> Change {
        let mut change = Change { totals: *totals, ..Change::default() };
        for view in 0..VIEWS {
            let number = self.part_of(tile, view);
            let part = &self.bounds.parts[number];
            change.spots[view] = self.bounds.moved(
                part,
                position.placings[number],
                &position.tiles,
                (tile, to, direction),
            );
            (change.parts[view], change.values[view]) = (number as u8, position.values[number]);
        }
        change.totals.squares = totals.squares + self.homes.squared(tile, to) as u16
            - self.homes.squared(tile, from) as u16;
        change
    }

    #[inline(always)]
    fn go_on(&self, children: &mut [Child<Change>]) {
        let part =
            |change: &Change, view: usize| &self.bounds.parts[usize::from(change.parts[view])];
        for Child { change, .. } in &mut *children {
            (0..VIEWS).for_each(|view| {
                change.spots[view] =
                    self.bounds.ranked::<CELLS>(part(change, view), change.spots[view])
            });
        }
        for Child { change, .. } in children {
            (0..VIEWS).for_each(|view| {
                change.addresses[view] =
                    self.bounds.address::<CELLS>(part(change, view), change.spots[view])
            });
        }
    }

    #[inline(always)]
    fn rate(&self, _: &Self::State, _: Slide, change: &mut Change) -> Result<Rating, TableError> {
        let Change { addresses, values, totals: Totals { views, squares }, .. } = change;
        for view in 0..VIEWS {
            let growth = 1 - 2 * i8::from(self.bounds.is_nearer(addresses[view], values[view])?);
            (values[view], views[view]) = (
                values[view].wrapping_add_signed(growth),
                views[view].wrapping_add_signed(growth.into()),
            );
        }
        // Only the goal has no squares, whatever wrong entries say.
        let at_least = views[0].max(views[1]).max(1) * u16::from(*squares > 0);
        Ok(Rating {
            score: MOVE_WEIGHT * (u32::from(views[0]) + u32::from(views[1])) + u32::from(*squares),
            at_least,
        })
    }

    #[inline(always)]
    fn apply(&self, (position, totals): &mut Self::State, slide: Slide, change: &Change) {
        for view in 0..VIEWS {
            let number = usize::from(change.parts[view]);
            (position.placings[number], position.values[number]) =
                (change.spots[view].placing, change.values[view]);
        }
        (position.tiles[usize::from(slide.from)], position.tiles[usize::from(slide.to)]) =
            (0, slide.tile);
        *totals = change.totals;
    }
}
