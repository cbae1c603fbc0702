//! Telling the caller how far a build has come, and hearing when to stop.

use std::sync::atomic::Ordering::Relaxed;

use portable_atomic::AtomicU64;

use crate::error::Error;

/// Hears how much of the work is done, from 0 to 1, and returns `false` to stop it.
pub type Watch<'a> = &'a (dyn Fn(f64) -> bool + Sync);

/// Counts work, where a board that is found or a byte that is written is one unit.
pub struct Progress<'a> {
    done: AtomicU64,
    total: u64,
    watch: Watch<'a>,
}

impl<'a> Progress<'a> {
    pub fn new(total: u64, watch: Watch<'a>) -> Self {
        Self { done: AtomicU64::new(0), total, watch }
    }

    /// Reports more work, and fails if the caller gives up.
    pub fn add(&self, work: u64) -> Result<(), Error> {
        let done = self.done.fetch_add(work, Relaxed) + work;
        let goes_on = (self.watch)(done as f64 / self.total as f64);
        if goes_on { Ok(()) } else { Err(Error::Stopped) }
    }

    /// Fails if the caller gives up.
    pub fn check_stop(&self) -> Result<(), Error> {
        self.add(0)
    }

    /// Reports that all is done.
    pub fn finish(&self) -> Result<(), Error> {
        self.add(self.total - self.done.load(Relaxed))
    }
}
