//! Proves a table from its entries, one board at a time and with none of the generator's code.

mod full;
mod layered;
mod one_bit;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use slidebase_core::{complete::Lookup, frame::Frame};

use crate::{Error, Layout, Options, Solver, TableError, workers::Workers};

impl Solver {
    /// Checks every checksum of the table, and then proves every entry right without the generator.
    ///
    /// It runs on all cores and reports [`Event::Progress`](crate::Event::Progress). The largest tables
    /// take a minute or two. A table that fails gives [`Error::Damaged`].
    pub fn verify(&self) -> Result<(), Error> {
        let (header, entries) = (self.image.header(), self.image.entries());
        // In the stored frame, boards and directions need no translation.
        let lookup = || Lookup::new(header, Frame::new(header.shape().goal()));
        let proof = Workers::new(&self.options)?.run(|| {
            let payload = entries.bytes(0..header.payload_bytes())?;
            match header.layout {
                Layout::Full => full::prove(header, &lookup(), payload, &self.options),
                Layout::Compact => {
                    one_bit::prove_compact(header, &lookup(), payload, &self.options)
                }
                _ => one_bit::prove_patterns(header, payload, &self.options),
            }
        });
        proof.map_err(|error| self.image.blame(error))
    }
}

fn require(condition: bool) -> Result<(), Error> {
    if condition { Ok(()) } else { Err(TableError::Entries.into()) }
}

/// Counts the entries proved, for the caller's progress bar.
struct Meter<'a> {
    options: &'a Options,
    done: AtomicU64,
    total: u64,
}

impl<'a> Meter<'a> {
    fn new(options: &'a Options, total: u64) -> Self {
        Self { options, done: AtomicU64::new(0), total }
    }

    fn add(&self, proved: u64) -> Result<(), Error> {
        let done = self.done.fetch_add(proved, Relaxed) + proved;
        if self.options.proceed(done as f64 / self.total as f64) {
            Ok(())
        } else {
            Err(Error::Stopped)
        }
    }
}
