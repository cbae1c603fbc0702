//! Telling the caller how far a proof has got.

use std::sync::atomic::Ordering::Relaxed;

use portable_atomic::AtomicU64;

use crate::{Error, Options};

/// Counts the entries that have been proved.
pub struct Progress<'a> {
    options: &'a Options,
    proved: AtomicU64,
    total: u64,
}

impl<'a> Progress<'a> {
    pub fn new(options: &'a Options, total: u64) -> Self {
        Self { options, proved: AtomicU64::new(0), total }
    }

    /// Reports some more entries as proved. It is [`Error::Stopped`] if the caller has given up.
    pub fn add(&self, entries: u64) -> Result<(), Error> {
        let proved_before = self.proved.fetch_add(entries, Relaxed);
        let share = (proved_before + entries) as f64 / self.total as f64;
        if self.options.proceed(share) { Ok(()) } else { Err(Error::Stopped) }
    }
}
