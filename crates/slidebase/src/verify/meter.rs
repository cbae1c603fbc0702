use std::sync::atomic::Ordering::Relaxed;

use portable_atomic::AtomicU64;

use crate::{Error, Options, TableError};

pub fn require(condition: bool) -> Result<(), Error> {
    if condition { Ok(()) } else { Err(TableError::Entries.into()) }
}

/// Counts the entries proved, for the caller's progress bar.
pub struct Meter<'a> {
    options: &'a Options,
    done: AtomicU64,
    total: u64,
}

impl<'a> Meter<'a> {
    pub fn new(options: &'a Options, total: u64) -> Self {
        Self { options, done: AtomicU64::new(0), total }
    }

    pub fn add(&self, proved: u64) -> Result<(), Error> {
        let done = self.done.fetch_add(proved, Relaxed) + proved;
        if self.options.proceed(done as f64 / self.total as f64) {
            Ok(())
        } else {
            Err(Error::Stopped)
        }
    }
}
