//! The states of a compact table and of a pattern table, for the layered search.

use slidebase_core::{
    complete::Lookup,
    format::Header,
    index::{Shape, order},
    search::{Group, Placing},
};

use super::{
    layered::{self, Space},
    meter::{Meter, require},
};
use crate::{Direction, Error, Options};

pub fn prove_compact(
    header: &Header,
    lookup: &Lookup,
    payload: &[u8],
    options: &Options,
) -> Result<(), Error> {
    let meter = Meter::new(options, header.boards() as u64);
    let counts = layered::prove(&Boards { header, lookup }, payload, &meter)?;
    require(counts.into_iter().zip(header.counts).all(|(found, stated)| found == stated.into()))
}

struct Boards<'a> {
    header: &'a Header,
    lookup: &'a Lookup,
}

impl Space for Boards<'_> {
    fn states(&self) -> usize {
        self.header.boards()
    }

    fn goal(&self) -> usize {
        let shape = self.header.shape();
        shape.blank * order::count(shape.tiles()) as usize
    }

    fn neighbours(&self, state: usize, visit: impl FnMut(usize)) {
        let index = self.lookup.index();
        let at = index.locate(index.stored_board(state)).0;
        Direction::ALL
            .into_iter()
            .filter_map(|direction| index.step(at, direction))
            .map(|next| next.entry())
            .for_each(visit);
    }
}

pub fn prove_patterns(header: &Header, payload: &[u8], options: &Options) -> Result<(), Error> {
    let groups = (0..header.split.groups()).map(|group| Placings::new(header, group, payload));
    let groups = groups.collect::<Result<Vec<_>, _>>()?;
    let meter = Meter::new(options, groups.iter().map(|group| group.states() as u64).sum());
    groups.iter().try_for_each(|space| {
        layered::prove(space, &payload[space.group.section().bits.clone()], &meter).map(drop)
    })
}

/// A set of cells, and the moves out of one of its free regions as `(from, to)`.
struct Region {
    set: u16,
    moves: Vec<(u8, u8)>,
}

struct Placings<'a> {
    shape: Shape,
    group: Group,
    directory: &'a [[u8; 8]],
    regions: Vec<Region>,
    /// The even orders and then the odd ones, by halved index.
    orders: Vec<u64>,
}

impl<'a> Placings<'a> {
    /// Works out the regions, and checks the group's directory against them.
    fn new(header: &Header, number: usize, payload: &'a [u8]) -> Result<Self, Error> {
        let (shape, group) = (header.shape(), Group::new(header, number));
        let (cells, tiles) = (shape.size.cells(), header.split.members(number).count());
        let directory = payload[group.section().directory.clone()].as_chunks().0;
        let sets = (0..=u16::MAX >> (16 - cells)).filter(|set| set.count_ones() as usize == tiles);
        let mut regions = Vec::new();
        for (set, record) in sets.zip(directory) {
            let (first, mut covered) = (regions.len(), set);
            let mut expected = first as u64;
            for start in 0..cells {
                if covered >> start & 1 == 1 {
                    continue;
                }
                let (region, mut moves) = (group.region(set, start), Vec::new());
                for to in (0..cells).filter(|cell| region >> cell & 1 == 1) {
                    expected |= ((regions.len() - first) as u64) << (16 + 3 * to);
                    let around = Direction::ALL
                        .into_iter()
                        .filter_map(|direction| shape.neighbour(to, direction));
                    moves.extend(
                        around
                            .filter(|from| set >> from & 1 == 1)
                            .map(|from| (from as u8, to as u8)),
                    );
                }
                covered |= region;
                regions.push(Region { set, moves });
            }
            require(expected.to_le_bytes() == *record)?;
        }
        require(regions.len() == header.regions[number] as usize)?;
        let with_parity =
            |odd| (0..order::count(tiles)).map(move |index| order::arrange(tiles, index, odd));
        Ok(Self {
            shape,
            group,
            directory,
            regions,
            orders: [false, true].into_iter().flat_map(with_parity).collect(),
        })
    }

    fn state(&self, placing: Placing, blank: u8) -> usize {
        (self.group.address(self.directory, placing, blank)
            - 8 * self.group.section().bits.start as u64) as usize
    }
}

impl Space for Placings<'_> {
    fn states(&self) -> usize {
        self.regions.len() * self.orders.len()
    }

    fn goal(&self) -> usize {
        self.state(self.group.home(), self.shape.blank as u8)
    }

    fn neighbours(&self, state: usize, mut visit: impl FnMut(usize)) {
        let (Region { set, moves }, order) =
            (&self.regions[state / self.orders.len()], state % self.orders.len());
        let half = self.orders.len() / 2;
        let placing = Placing::new(*set, (order % half) as u32, order >= half);
        let (mut tiles, mut ranks, mut cells) = (0, self.orders[order], *set);
        while cells != 0 {
            tiles |= (ranks % 16 + 1) << (4 * cells.trailing_zeros());
            (ranks, cells) = (ranks / 16, cells & (cells - 1));
        }
        for &(from, to) in moves {
            visit(self.state(placing.slide(tiles, from.into(), to.into()).0, from));
        }
    }
}
