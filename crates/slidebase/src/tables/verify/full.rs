//! Proves a full table, whose entries each hold a distance and a first move.
//!
//! It is right if the goal alone is at 0, no neighbour is more than one move nearer, and each first
//! move is the first direction that leads one move nearer.

use rayon::prelude::*;
use slidebase_core::{
    complete::Lookup,
    format::{Header, MAX_LAYERS},
};

use super::{
    checks::{require, require_counts},
    progress::Progress,
};
use crate::{Error, Options, TableError};

/// A few milliseconds of work, so that a stop is noticed soon.
const ENTRIES_PER_TASK: usize = 1 << 16;
/// The bits of an entry that hold the direction of its first move.
const MOVE_MASK: u8 = 0b11;

pub fn prove(
    header: &Header,
    lookup: &Lookup,
    payload: &[u8],
    options: &Options,
) -> Result<(), Error> {
    let progress = Progress::new(options, payload.len() as u64);
    let prove_chunk = |first: usize| {
        let end = payload.len().min(first + ENTRIES_PER_TASK);
        let mut counts = [0; MAX_LAYERS];
        for entry in first..end {
            let Some(distance) = proved_distance(header, lookup, payload, entry) else {
                return Err(TableError::Entries.into());
            };
            require(distance < MAX_LAYERS)?;
            counts[distance] += 1;
        }
        progress.add((end - first) as u64)?;
        Ok(counts)
    };
    let firsts = (0..payload.len()).into_par_iter().step_by(ENTRIES_PER_TASK);
    require_counts(header, firsts.map(prove_chunk))
}

/// An entry's distance, if the entry agrees with its neighbours'.
fn proved_distance(
    header: &Header,
    lookup: &Lookup,
    payload: &[u8],
    entry: usize,
) -> Option<usize> {
    let index = lookup.index();
    let (board, is_solvable) = index.locate(index.stored_board(entry));
    if !is_solvable || board.entry() != entry {
        return None;
    }
    if index.is_goal(board) {
        return (payload[entry] == 0).then_some(0);
    }

    let distance = lookup.distance_in(payload[entry], board);
    let mut first_move = None;
    for direction in header.ties {
        for (_, neighbour) in lookup.slides(board, direction) {
            let neighbours_entry = *payload.get(neighbour.entry())?;
            let by_neighbour = lookup.distance_in(neighbours_entry, neighbour) + 1;
            if by_neighbour < distance {
                return None;
            }
            if by_neighbour == distance {
                first_move = first_move.or(Some(direction as u8));
            }
        }
    }
    let stored_move = payload[entry] & MOVE_MASK;
    (first_move == Some(stored_move)).then_some(distance as usize)
}
