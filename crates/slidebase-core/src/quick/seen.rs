//! The boards that a beam has kept lately.

use super::halt::{Halt, with_room};

/// About this many layers are remembered. The shortest way round in a circle has twelve steps.
const LAYERS: usize = 12;
/// A narrow beam remembers more layers, which costs little and keeps it out of longer circles.
const FEWEST_SLOTS: usize = 4096;

/// A set of hashes that forgets: a newer one simply takes an older one's slot.
pub(super) struct Seen {
    /// Some bits of the hash in each slot, or 0 in an empty one.
    marks: Vec<u16>,
}

impl Seen {
    pub fn new(width: usize) -> Result<Self, Halt> {
        let slots = (LAYERS * width).max(FEWEST_SLOTS);
        let mut marks = with_room(slots)?;
        marks.resize(slots, 0);
        Ok(Self { marks })
    }

    #[inline(always)]
    fn slot(&self, hash: u64) -> usize {
        (((hash >> 32) * self.marks.len() as u64) >> 32) as usize
    }

    /// Starts to read a hash's slot from memory.
    #[inline(always)]
    pub fn prefetch(&self, hash: u64) {
        crate::prefetch(self.marks.as_ptr().wrapping_add(self.slot(hash)));
    }

    /// Adds a hash, and says whether it was new.
    #[inline(always)]
    pub fn insert(&mut self, hash: u64) -> bool {
        let slot = self.slot(hash);
        let mark = (hash >> 16) as u16 | 1;
        let is_new = self.marks[slot] != mark;
        self.marks[slot] = mark;
        is_new
    }
}
