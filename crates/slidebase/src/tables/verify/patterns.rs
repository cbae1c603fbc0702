//! Proves a pattern table, which has one bit for each state of each group of tiles.
//!
//! A state is a [region](super::regions), which says where the group's tiles and the blank are, and an
//! *order*, which says which tile is which as they are read row by row.

use std::collections::HashMap;

use slidebase_core::{
    format::{Groups, Header, Pattern},
    index::order,
};

use super::{
    breadth_first::{self, Graph},
    checks::require,
    progress::Progress,
    regions::{Region, Regions, neighbouring_cells},
};
use crate::{Error, Options, Size};

pub fn prove(
    header: &Header,
    groups: &Groups,
    payload: &[u8],
    options: &Options,
) -> Result<(), Error> {
    let entries = groups.patterns.iter().map(|&pattern| groups.entries(pattern)).sum();
    let progress = Progress::new(options, entries);
    let size = header.shape().size;

    // Sections that share a directory have the same moves, which are worked out once for them all.
    let sections: Vec<_> = header.sections().collect();
    for sharing in sections.chunk_by(|one, other| one.records == other.records) {
        let first = &sharing[0];
        let tiles = first.pattern.home.members();
        let regions = Regions::new(size, tiles);
        require(regions.list.len() == groups.directory_size(first.pattern).regions as usize)?;
        regions.check_directory(header, first, payload)?;
        let moves = GroupMoves::new(size, tiles, regions);
        for section in sharing {
            let graph = PatternGraph { moves: &moves, pattern: section.pattern };
            breadth_first::prove(&graph, &payload[section.bits.clone()], &progress)?;
        }
    }
    Ok(())
}

/// The moves of any group that has some number of tiles.
struct GroupMoves {
    regions: Regions,
    /// For each region, the moves of a tile into it.
    steps: Vec<Vec<Step>>,
    /// The number of orders of the tiles.
    orders: usize,
    /// `reorderings[old_place * tiles + new_place][order]` is the order after one tile changes place.
    reorderings: Vec<Vec<u16>>,
}

/// A move of one of the group's tiles.
#[derive(Clone, Copy)]
struct Step {
    /// The region that it leads to.
    region: u32,
    /// Its index in [`GroupMoves::reorderings`].
    reordering: u8,
}

impl GroupMoves {
    fn new(size: Size, tiles: usize, regions: Regions) -> Self {
        let steps = regions.list.iter().map(|&region| steps_from(size, &regions, region)).collect();
        let orders = every_order(tiles);
        Self { regions, steps, orders: orders.len(), reorderings: reorderings(tiles, &orders) }
    }
}

fn steps_from(size: Size, regions: &Regions, region: Region) -> Vec<Step> {
    let before = region.occupied;
    let mut steps = Vec::new();
    for from in before.cells() {
        for to in neighbouring_cells(size, from).filter(|&cell| region.free.has(cell)) {
            let after = before.moved(from, to);
            steps.push(Step {
                region: regions.number(after, from) as u32,
                reordering: (before.place(from) * before.members() + after.place(to)) as u8,
            });
        }
    }
    steps
}

/// Each order as a list of tiles, numbered as the table numbers them: the even ones come first.
fn every_order(tiles: usize) -> Vec<Vec<u8>> {
    let mut orders = Vec::new();
    for is_odd in [false, true] {
        for index in 0..order::count(tiles) {
            // It has four bits for each tile.
            let packed = order::arrange(tiles, index, is_odd);
            orders.push((0..tiles).map(|place| (packed >> (4 * place) & 0xf) as u8).collect());
        }
    }
    orders
}

fn reorderings(tiles: usize, orders: &[Vec<u8>]) -> Vec<Vec<u16>> {
    let numbers: HashMap<&Vec<u8>, u16> = orders.iter().zip(0..).collect();
    let mut reorderings = Vec::new();
    for old_place in 0..tiles {
        for new_place in 0..tiles {
            let number_after = |order: &Vec<u8>| {
                let mut order = order.clone();
                let tile = order.remove(old_place);
                order.insert(new_place, tile);
                numbers[&order]
            };
            reorderings.push(orders.iter().map(number_after).collect());
        }
    }
    reorderings
}

/// The states of one group. A state's number is `region * orders + order`.
struct PatternGraph<'a> {
    moves: &'a GroupMoves,
    pattern: Pattern,
}

impl Graph for PatternGraph<'_> {
    fn states(&self) -> usize {
        self.moves.regions.list.len() * self.moves.orders
    }

    fn goal(&self) -> usize {
        let blank = self.pattern.region.cells().next().expect("the goal's blank is in its region");
        self.moves.regions.number(self.pattern.home, blank) * self.moves.orders
    }

    fn for_each_neighbour(&self, state: usize, mut visit: impl FnMut(usize)) {
        let orders = self.moves.orders;
        let region = state / orders;
        let order = state % orders;
        for step in &self.moves.steps[region] {
            let order_after = self.moves.reorderings[usize::from(step.reordering)][order];
            visit(step.region as usize * orders + usize::from(order_after));
        }
    }
}
