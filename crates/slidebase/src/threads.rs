//! The one way that work gets onto threads.

use std::{
    cell::Cell,
    collections::BTreeMap,
    io,
    num::NonZero,
    panic,
    sync::{
        OnceLock,
        atomic::{AtomicUsize, Ordering::Relaxed},
        mpsc,
    },
    thread,
};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::error::Error;

thread_local! {
    static IS_WORKER: Cell<bool> = const { Cell::new(false) };
}

/// A pool that starts when it is first used. It is never rayon's global one, which belongs to the
/// caller, ignores their thread count and would not survive a `fork`.
#[derive(Debug, Default)]
pub struct Workers {
    threads: Option<NonZero<usize>>,
    pool: OnceLock<Result<ThreadPool, String>>,
}

impl Workers {
    /// At most this many threads, or else one for each core.
    pub fn new(threads: Option<NonZero<usize>>) -> Self {
        Self { threads, pool: OnceLock::new() }
    }

    /// The number of threads.
    pub fn count(&self) -> usize {
        // Asking the system reads several files.
        static CORES: OnceLock<usize> = OnceLock::new();
        let cores = || thread::available_parallelism().map_or(1, NonZero::get);
        self.threads.map_or_else(|| *CORES.get_or_init(cores), NonZero::get)
    }

    fn pool(&self) -> Result<&ThreadPool, Error> {
        let builder = ThreadPoolBuilder::new().start_handler(|_| IS_WORKER.set(true));
        let start = || builder.num_threads(self.count()).build().map_err(|cause| cause.to_string());
        let failure = |cause| io::Error::other(format!("cannot start threads: {cause}")).into();
        self.pool.get_or_init(start).as_ref().map_err(failure)
    }

    /// Runs `work`, whose parallel iterators use these threads and no others.
    pub fn run<T: Send>(&self, work: impl FnOnce() -> Result<T, Error> + Send) -> Result<T, Error> {
        // WebAssembly has no threads; there rayon's global pool runs on the caller's.
        if cfg!(target_family = "wasm") {
            return work();
        }
        let pool = self.pool()?;
        if rayon::current_thread_index().is_none() {
            return pool.install(work);
        }
        // While it waited, a rayon thread would take up other tasks of its pool's, and one of those
        // might want the table lock that this thread holds.
        thread::scope(|scope| {
            let waiter = thread::Builder::new().spawn_scoped(scope, || pool.install(work))?;
            waiter.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
        })
    }

    /// As `run`, but within a batch it shares that batch's threads, which join in as they run out of
    /// boards. With no threads to be had, it is `None`.
    pub(crate) fn share<T: Send>(&self, work: impl FnOnce() -> T + Send) -> Option<T> {
        if IS_WORKER.get() { Some(work()) } else { self.run(|| Ok(work())).ok() }
    }

    /// Hands `work(task)` to `deliver` for each task in turn, as soon as it is ready. The first error
    /// ends it, once the tasks under way have finished.
    pub fn in_order<T: Sync, R: Send, E>(
        &self,
        tasks: &[T],
        work: impl Fn(&T) -> R + Sync,
        mut deliver: impl FnMut(&T, R) -> Result<(), E>,
    ) -> Result<(), E> {
        // One task is the usual run, and is not worth starting threads for.
        let is_worth_it = tasks.len() > 1 && self.count() > 1 && !IS_WORKER.get();
        let Some(pool) = is_worth_it.then(|| self.pool().ok()).flatten() else {
            return tasks.iter().try_for_each(|task| deliver(task, work(task)));
        };
        let (next, work, (sender, receiver)) = (&AtomicUsize::new(0), &work, mpsc::channel());
        pool.in_place_scope(|scope| {
            for sender in vec![sender; self.count().min(tasks.len())] {
                scope.spawn(move |_| {
                    let claims = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
                    let mut done = claims.map_while(|at| Some((at, work(tasks.get(at)?))));
                    // Sending fails once nobody wants the results.
                    let _ = done.try_for_each(|done| sender.send(done).map_err(drop));
                });
            }
            let (mut early, mut due) = (BTreeMap::new(), 0);
            for (at, result) in receiver {
                early.insert(at, result);
                while let Some(result) = early.remove(&due) {
                    deliver(&tasks[due], result)?;
                    due += 1;
                }
            }
            Ok(())
        })
    }

    /// The results of `work` in the order of its tasks, or the first error.
    pub fn map<T: Sync, R: Send, E: Send>(
        &self,
        tasks: &[T],
        work: impl Fn(&T) -> Result<R, E> + Sync,
    ) -> Result<Vec<R>, E> {
        let mut results = Vec::with_capacity(tasks.len());
        self.in_order(tasks, work, |_, result| result.map(|result| results.push(result)))?;
        Ok(results)
    }
}
