//! The threads for one piece of long work.

use std::{panic, thread};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::{Error, Options};

/// A pool of our own, so that the caller's thread count holds and their pool is left alone.
pub struct Workers(Option<ThreadPool>);

impl Workers {
    pub fn new(options: &Options) -> Result<Self, Error> {
        // WebAssembly has no threads; there rayon's global pool runs on the caller's.
        if cfg!(target_family = "wasm") {
            return Ok(Self(None));
        }
        let pool = ThreadPoolBuilder::new().num_threads(options.thread_count()).build();
        Ok(Self(Some(
            pool.map_err(|cause| std::io::Error::other(format!("cannot start threads: {cause}")))?,
        )))
    }

    /// Runs `work`, whose parallel iterators use these threads.
    pub fn run<T: Send>(&self, work: impl FnOnce() -> Result<T, Error> + Send) -> Result<T, Error> {
        let Some(pool) = &self.0 else { return work() };
        if rayon::current_thread_index().is_none() {
            return pool.install(work);
        }
        // While it waited, a rayon thread would take up other tasks of the caller's, and one of those
        // might want the table lock that this thread holds.
        thread::scope(|scope| {
            let waiter = thread::Builder::new().spawn_scoped(scope, || pool.install(work))?;
            waiter.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
        })
    }
}
