//! Proves a compact table, which has one bit for each solvable board.

use slidebase_core::{complete::Lookup, format::Header, index::order};

use super::{
    breadth_first::{self, Graph},
    checks::require,
    progress::Progress,
};
use crate::{Direction, Error, Options};

pub fn prove(
    header: &Header,
    lookup: &Lookup,
    payload: &[u8],
    options: &Options,
) -> Result<(), Error> {
    let progress = Progress::new(options, header.boards() as u64);
    let counts = breadth_first::prove(&Boards { header, lookup }, payload, &progress)?;
    for (found, &stated) in counts.into_iter().zip(header.counts()) {
        require(found == u64::from(stated))?;
    }
    Ok(())
}

/// The solvable boards, numbered as their entries are.
struct Boards<'a> {
    header: &'a Header,
    lookup: &'a Lookup,
}

impl Graph for Boards<'_> {
    fn states(&self) -> usize {
        self.header.boards()
    }

    fn goal(&self) -> usize {
        // Entries are grouped by the blank's cell, and the goal's order of tiles is the first.
        let shape = self.header.shape();
        shape.blank * order::count(shape.tiles()) as usize
    }

    fn for_each_neighbour(&self, state: usize, mut visit: impl FnMut(usize)) {
        let index = self.lookup.index();
        let (board, _) = index.locate(index.stored_board(state));
        for direction in Direction::ALL {
            if let Some(neighbour) = index.step(board, direction) {
                visit(neighbour.entry());
            }
        }
    }
}
