//! The states of a compact table, for the layered search.

use slidebase_core::{complete::Lookup, format::Header, index::order};

use super::{
    layered::{self, Space},
    meter::{Meter, require},
};
use crate::{Direction, Error, Options};

pub fn prove(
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
