//! The states of a pattern table, for the layered search. Its regions are flooded here, a cell at a time.

use slidebase_core::{
    format::{Header, Pattern, Section, Version},
    index::{CellSet, order},
};

use super::{
    layered::{self, Space},
    meter::{Meter, require},
};
use crate::{Direction, Error, Options, Size};

pub fn prove(header: &Header, payload: &[u8], options: &Options) -> Result<(), Error> {
    let groups = &header.groups;
    let meter = Meter::new(options, groups.patterns.iter().map(|&it| groups.entries(it)).sum());
    let mut last = None::<(Section, Placings)>;
    for section in header.sections() {
        let shared = last.take().filter(|it| it.0.records == section.records).map(|it| it.1);
        let placings = shared.map_or_else(|| Placings::new(header, &section, payload), Ok)?;
        layered::prove(
            &Towards { placings: &placings, pattern: section.pattern },
            &payload[section.bits.clone()],
            &meter,
        )?;
        last = Some((section, placings));
    }
    Ok(())
}

/// A move of a group's tile: the region that it leads to, and which of `Placings::reorders` it makes.
#[derive(Clone, Copy)]
struct Step {
    region: u32,
    reorder: u8,
}

/// The states of a group of one size.
struct Placings {
    size: Size,
    /// For each set, its first region.
    firsts: Vec<usize>,
    /// Each region's set and free cells.
    regions: Vec<(CellSet, CellSet)>,
    steps: Vec<Vec<Step>>,
    /// By a tile's old and new place, and by order: the order after. The even orders come first.
    reorders: Vec<Vec<u16>>,
}

impl Placings {
    /// Works out the regions, and checks the directory against them.
    fn new(header: &Header, section: &Section, payload: &[u8]) -> Result<Self, Error> {
        let (size, tiles) = (header.shape().size, section.pattern.home.members());
        let (records, maps) =
            (payload[section.records.clone()].as_chunks().0, &payload[section.maps.clone()]);
        let mut own = Self {
            size,
            firsts: Vec::new(),
            regions: Vec::new(),
            steps: Vec::new(),
            reorders: reorders(tiles),
        };
        for (set, &record) in CellSet::every(size, tiles).zip(records) {
            let (first, record, mut covered) =
                (own.regions.len(), u64::from_le_bytes(record), set.0);
            own.firsts.push(first);
            while let Some(start) = (0..size.cells()).find(|&cell| !CellSet(covered).has(cell)) {
                let free = flood(size, set, start);
                let stated = |cell: usize| match header.version {
                    Version::One => Some((record % (1 << 16), record >> (16 + 3 * cell) & 7)),
                    Version::Two => maps
                        .get((record >> 32) as usize..)?
                        .get(cell)
                        .map(|&more| (record % (1 << 32), more.into())),
                };
                require(free.cells().all(|cell| {
                    stated(cell) == Some((first as u64, (own.regions.len() - first) as u64))
                }))?;
                own.regions.push((set, free));
                covered |= free.0;
            }
            let mut unused = (0..16).filter(|&cell| set.has(cell) || cell >= size.cells());
            require(
                header.version != Version::One
                    || unused.all(|cell| record >> (16 + 3 * cell) & 7 == 0),
            )?;
        }
        require(own.regions.len() == header.groups.census(section.pattern).regions as usize)?;
        own.steps = own.regions.iter().map(|&(set, free)| own.steps_from(set, free)).collect();
        Ok(own)
    }

    fn region(&self, set: CellSet, blank: usize) -> usize {
        let first = self.firsts[set.rank(set.members())];
        first + self.regions[first..].iter().take_while(|(_, free)| !free.has(blank)).count()
    }

    fn steps_from(&self, set: CellSet, free: CellSet) -> Vec<Step> {
        let moves = set.cells().flat_map(|from| {
            around(self.size, from).filter(move |&to| free.has(to)).map(move |to| (from, to))
        });
        let step = |(from, to)| {
            let after = set.moved(from, to);
            Step {
                region: self.region(after, from) as u32,
                reorder: (set.place(from) * set.members() + after.place(to)) as u8,
            }
        };
        moves.map(step).collect()
    }
}

fn around(size: Size, cell: usize) -> impl Iterator<Item = usize> {
    Direction::ALL.into_iter().filter_map(move |direction| size.neighbour(cell, direction))
}

fn flood(size: Size, set: CellSet, start: usize) -> CellSet {
    let (mut free, mut waiting) = (1 << start, vec![start]);
    while let Some(cell) = waiting.pop() {
        for next in around(size, cell) {
            if !CellSet(set.0 | free).has(next) {
                free |= 1 << next;
                waiting.push(next);
            }
        }
    }
    CellSet(free)
}

fn reorders(tiles: usize) -> Vec<Vec<u16>> {
    let listed =
        |order: u64| (0..tiles).map(|place| (order >> (4 * place) & 15) as u8).collect::<Vec<_>>();
    let with_parity =
        |odd| (0..order::count(tiles)).map(move |index| listed(order::arrange(tiles, index, odd)));
    let orders: Vec<_> = [false, true].into_iter().flat_map(with_parity).collect();
    let numbers: std::collections::HashMap<_, u16> = orders.iter().zip(0..).collect();
    let after = |places: usize, order: &Vec<u8>| {
        let mut order = order.clone();
        let tile = order.remove(places / tiles);
        order.insert(places % tiles, tile);
        numbers[&order]
    };
    (0..tiles * tiles)
        .map(|places| orders.iter().map(|order| after(places, order)).collect())
        .collect()
}

struct Towards<'a> {
    placings: &'a Placings,
    pattern: Pattern,
}

impl Towards<'_> {
    fn orders(&self) -> usize {
        self.placings.reorders[0].len()
    }
}

impl Space for Towards<'_> {
    fn states(&self) -> usize {
        self.placings.regions.len() * self.orders()
    }

    fn goal(&self) -> usize {
        self.placings.region(self.pattern.home, self.pattern.region.0.trailing_zeros() as usize)
            * self.orders()
    }

    fn neighbours(&self, state: usize, mut visit: impl FnMut(usize)) {
        let (Placings { steps, reorders, .. }, orders) = (self.placings, self.orders());
        for step in &steps[state / orders] {
            visit(
                step.region as usize * orders
                    + usize::from(reorders[usize::from(step.reorder)][state % orders]),
            );
        }
    }
}
