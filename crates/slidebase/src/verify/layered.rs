//! One bit of a distance cannot be proved from its neighbours, so this searches again, plainly.

use std::sync::atomic::Ordering::Relaxed;

use portable_atomic::AtomicU64;
use rayon::prelude::*;

use super::meter::{Meter, require};
use crate::{Error, files::reserve};

/// Words of a bitset in one task.
const CHUNK: usize = 1 << 12;

/// Numbered states, and the moves between them.
pub trait Space: Sync {
    fn states(&self) -> usize;
    fn goal(&self) -> usize;
    fn neighbours(&self, state: usize, visit: impl FnMut(usize));
}

/// Proves that `bits` holds bit 1 of each state's distance, and returns the count at each distance.
pub fn prove(space: &impl Space, bits: &[u8], meter: &Meter<'_>) -> Result<Vec<u64>, Error> {
    let states = space.states();
    let bitset = || {
        let words = states.div_ceil(64);
        let mut bitset =
            reserve(words).map_err(|_| Error::OutOfMemory { needed: 3 * 8 * words as u64 })?;
        bitset.resize_with(words, AtomicU64::default);
        Ok::<_, Error>(bitset)
    };
    let (seen, mut layer, mut next) = (bitset()?, bitset()?, bitset()?);
    let add = |layer: &[AtomicU64], state: usize| {
        let (word, mask) = (state / 64, 1 << (state % 64));
        if seen[word].load(Relaxed) & mask == 0 {
            seen[word].fetch_or(mask, Relaxed);
            layer[word].fetch_or(mask, Relaxed);
        }
    };
    add(&layer, space.goal());

    let mut counts = Vec::new();
    loop {
        let expected = (counts.len() >> 1 & 1) as u8;
        let expand = |(chunk, words): (usize, &mut [AtomicU64])| {
            let mut count = 0;
            for (first, word) in (chunk * CHUNK * 64..).step_by(64).zip(words) {
                let mut word = std::mem::take(word.get_mut());
                while word != 0 {
                    let state = first + word.trailing_zeros() as usize;
                    require(bits[state / 8] >> (state % 8) & 1 == expected)?;
                    space.neighbours(state, |neighbour| add(&next, neighbour));
                    (word, count) = (word & (word - 1), count + 1);
                }
            }
            if count > 0 { meter.add(count).map(|()| count) } else { Ok(0) }
        };
        match layer
            .par_chunks_mut(CHUNK)
            .enumerate()
            .map(expand)
            .try_reduce(|| 0, |a, b| Ok(a + b))?
        {
            0 => break,
            count => counts.push(count),
        }
        std::mem::swap(&mut layer, &mut next);
    }
    let padding = bits.get(states / 8).map_or(0, |last| last >> (states % 8));
    require(padding == 0 && counts.iter().sum::<u64>() == states as u64)?;
    Ok(counts)
}
