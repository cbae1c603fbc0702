//! A full table is right if the goal alone is at 0, no neighbour is more than one nearer, and each
//! parent is the first direction that is one nearer.

use std::array::from_fn;

use rayon::prelude::*;
use slidebase_core::{
    complete::Lookup,
    format::{Header, MAX_LAYERS},
};

use super::meter::{Meter, require};
use crate::{Error, Options};

const CHUNK: usize = 1 << 16;

pub fn prove(
    header: &Header,
    lookup: &Lookup,
    payload: &[u8],
    options: &Options,
) -> Result<(), Error> {
    let meter = Meter::new(options, payload.len() as u64);
    let count_chunk = |first: usize| {
        let (chunk, mut counts) = (first..payload.len().min(first + CHUNK), [0; MAX_LAYERS]);
        for entry in chunk.clone() {
            let distance = proved_distance(header, lookup, payload, entry)
                .filter(|&distance| distance < MAX_LAYERS);
            require(distance.is_some())?;
            counts[distance.unwrap_or(0)] += 1;
        }
        meter.add(chunk.len() as u64).map(|()| counts)
    };
    let chunks = (0..payload.len()).into_par_iter().step_by(CHUNK).map(count_chunk);
    require(
        chunks.try_reduce(|| [0; MAX_LAYERS], |a, b| Ok(from_fn(|d| a[d] + b[d])))?
            == header.counts,
    )
}

/// An entry's distance, if it agrees with its neighbours.
fn proved_distance(
    header: &Header,
    lookup: &Lookup,
    payload: &[u8],
    entry: usize,
) -> Option<usize> {
    let index = lookup.index();
    let (at, solvable) = index.locate(index.stored_board(entry));
    if !solvable || at.entry() != entry {
        return None;
    }
    if index.is_goal(at) {
        return (payload[entry] == 0).then_some(0);
    }
    let (distance, mut parent) = (lookup.distance_in(payload[entry], at), None);
    for direction in header.ties {
        for (_, next) in lookup.ray(at, direction) {
            let through_it = lookup.distance_in(*payload.get(next.entry())?, next) + 1;
            if through_it < distance {
                return None;
            }
            parent = parent.or((through_it == distance).then_some(direction as u8));
        }
    }
    (parent == Some(payload[entry] % 4)).then_some(distance as usize)
}
