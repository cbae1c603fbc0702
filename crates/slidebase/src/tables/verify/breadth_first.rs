//! Proves a table that stores one bit of each distance. Such a bit cannot be proved from its
//! neighbours' bits, so a plain breadth-first search finds every distance again.

use std::{mem, sync::atomic::Ordering::Relaxed};

use portable_atomic::AtomicU64;
use rayon::prelude::*;

use super::{checks::require, progress::Progress};
use crate::{Error, tables::files::reserve};

/// At most a few tens of milliseconds of work, so that a stop is noticed soon.
const WORDS_PER_TASK: usize = 1 << 12;
const WORD_BITS: usize = 64;
/// The search has three sets of states: those seen, this layer and the next.
const SETS: u64 = 3;

/// Numbered states, and the moves between them.
pub trait Graph: Sync {
    fn states(&self) -> usize;
    fn goal(&self) -> usize;
    fn for_each_neighbour(&self, state: usize, visit: impl FnMut(usize));
}

/// Proves that `bits` holds bit 1 of each state's distance, and returns the count at each distance.
pub fn prove(graph: &impl Graph, bits: &[u8], progress: &Progress<'_>) -> Result<Vec<u64>, Error> {
    let states = graph.states();
    let search = Search { graph, bits, progress, seen: empty_set(states)? };
    let mut layer = empty_set(states)?;
    let mut next_layer = empty_set(states)?;
    search.add_if_new(graph.goal(), &layer);

    let mut counts = Vec::new();
    loop {
        let distance = counts.len();
        let count = search.expand_layer(distance, &mut layer, &next_layer)?;
        if count == 0 {
            break;
        }
        counts.push(count);
        mem::swap(&mut layer, &mut next_layer);
    }

    require(counts.iter().sum::<u64>() == states as u64)?;
    let unused_bits = bits.get(states / 8).map_or(0, |last_byte| last_byte >> (states % 8));
    require(unused_bits == 0)?;
    Ok(counts)
}

/// A set with a bit for each state.
fn empty_set(states: usize) -> Result<Vec<AtomicU64>, Error> {
    let words = states.div_ceil(WORD_BITS);
    let needed = SETS * (words * size_of::<AtomicU64>()) as u64;
    let mut set = reserve(words).map_err(|_| Error::OutOfMemory { needed })?;
    set.resize_with(words, AtomicU64::default);
    Ok(set)
}

struct Search<'a, G> {
    graph: &'a G,
    bits: &'a [u8],
    progress: &'a Progress<'a>,
    seen: Vec<AtomicU64>,
}

impl<G: Graph> Search<'_, G> {
    /// Checks the bit of each state in `layer`, and adds its new neighbours to `next_layer`. It leaves
    /// `layer` empty, and returns how many states that had.
    fn expand_layer(
        &self,
        distance: usize,
        layer: &mut [AtomicU64],
        next_layer: &[AtomicU64],
    ) -> Result<u64, Error> {
        let expected_bit = (distance >> 1 & 1) as u8;
        let expand_chunk = |(chunk, words): (usize, &mut [AtomicU64])| {
            let mut count = 0;
            for (offset, word) in words.iter_mut().enumerate() {
                let first_state = (chunk * WORDS_PER_TASK + offset) * WORD_BITS;
                let mut members = mem::take(word.get_mut());
                while members != 0 {
                    let state = first_state + members.trailing_zeros() as usize;
                    require(self.stored_bit(state) == expected_bit)?;
                    self.graph.for_each_neighbour(state, |next| self.add_if_new(next, next_layer));
                    count += 1;
                    // This clears the lowest bit that is set.
                    members &= members - 1;
                }
            }
            if count > 0 {
                self.progress.add(count)?;
            }
            Ok(count)
        };
        layer.par_chunks_mut(WORDS_PER_TASK).enumerate().map(expand_chunk).sum()
    }

    fn stored_bit(&self, state: usize) -> u8 {
        self.bits[state / 8] >> (state % 8) & 1
    }

    /// Two threads may both find a state new. They then set the same bits, which does no harm.
    #[inline]
    fn add_if_new(&self, state: usize, layer: &[AtomicU64]) {
        let word = state / WORD_BITS;
        let mask = 1 << (state % WORD_BITS);
        if self.seen[word].load(Relaxed) & mask == 0 {
            self.seen[word].fetch_or(mask, Relaxed);
            layer[word].fetch_or(mask, Relaxed);
        }
    }
}
