//! The one way that work gets onto threads.

use std::{
    cell::Cell,
    collections::BTreeMap,
    fmt::Display,
    io, iter,
    num::NonZero,
    panic,
    sync::{
        OnceLock,
        atomic::{AtomicUsize, Ordering::Relaxed},
        mpsc::{self, Receiver, Sender},
    },
    thread,
};

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

use crate::error::Error;

/// No work here gains from more, and a mistaken count must not use up the system's threads.
const MAX_THREADS: usize = 1024;

thread_local! {
    /// Whether this thread belongs to one of the pools that are made here.
    static IS_WORKER: Cell<bool> = const { Cell::new(false) };
}

/// Threads for a program that hands many calls to a [`Tablebase`](crate::Tablebase) at once. A search
/// in one of their tasks shares them, and starts none of its own.
///
/// They start when they are first used. They are never rayon's global pool, which belongs to the program,
/// and would not survive a `fork`.
#[derive(Debug, Default)]
pub struct Workers {
    threads: Option<NonZero<usize>>,
    pool: OnceLock<Result<ThreadPool, ThreadPoolBuildError>>,
}

impl Workers {
    /// This many threads, or else one for each core.
    pub fn new(threads: Option<NonZero<usize>>) -> Self {
        Self { threads, pool: OnceLock::new() }
    }

    /// The number of threads.
    pub fn count(&self) -> usize {
        self.threads.map_or_else(cores, NonZero::get).min(MAX_THREADS)
    }

    fn pool(&self) -> Result<&ThreadPool, Error> {
        let start = || {
            let builder = ThreadPoolBuilder::new().num_threads(self.count());
            builder.start_handler(|_| IS_WORKER.set(true)).build()
        };
        self.pool.get_or_init(start).as_ref().map_err(|cause| self.cannot_start(cause))
    }

    fn cannot_start(&self, cause: impl Display) -> Error {
        let count = self.count();
        io::Error::other(format!("cannot start {count} threads ({cause}); ask for fewer")).into()
    }

    /// Runs `work`, whose rayon iterators use these threads and no others.
    pub fn run<T: Send>(&self, work: impl FnOnce() -> Result<T, Error> + Send) -> Result<T, Error> {
        // WebAssembly has no threads; there rayon's global pool runs on the caller's.
        if cfg!(target_family = "wasm") {
            return work();
        }
        let pool = self.pool()?;
        if rayon::current_thread_index().is_none() {
            return pool.install(work);
        }
        // A rayon thread that waits for another pool runs its own pool's tasks meanwhile, and one of
        // those might want a table's lock that this thread holds. So a plain thread waits in its place.
        thread::scope(|scope| {
            let started = thread::Builder::new().spawn_scoped(scope, || pool.install(work));
            let waiter = started.map_err(|cause| self.cannot_start(cause))?;
            waiter.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
        })
    }

    /// As [`Workers::run`], but inside a task of [`Workers::in_order`] it uses that call's threads,
    /// which join in as they run out of tasks. It is `None` if no threads can be had.
    pub(crate) fn share<T: Send>(&self, work: impl FnOnce() -> T + Send) -> Option<T> {
        if IS_WORKER.get() {
            return Some(work());
        }
        self.run(|| Ok(work())).ok()
    }

    /// Runs `work` on all the tasks in parallel, and hands the results to `deliver` in the tasks'
    /// order, each as soon as it can. The first error ends it, once the tasks under way have finished.
    /// If the threads cannot start, the caller's does all the work.
    pub fn in_order<T: Sync, R: Send, E>(
        &self,
        tasks: &[T],
        work: impl Fn(&T) -> R + Sync,
        mut deliver: impl FnMut(&T, R) -> Result<(), E>,
    ) -> Result<(), E> {
        // Most runs have one task, which is not worth starting threads for.
        let wants_threads = tasks.len() > 1 && self.count() > 1 && !IS_WORKER.get();
        let pool = if wants_threads { self.pool().ok() } else { None };
        let Some(pool) = pool else {
            return tasks.iter().try_for_each(|task| deliver(task, work(task)));
        };

        let next_task = AtomicUsize::new(0);
        let take_tasks = |results: Sender<(usize, R)>| {
            loop {
                let index = next_task.fetch_add(1, Relaxed);
                let Some(task) = tasks.get(index) else { return };
                let result = work(task);
                // Sending fails once `deliver` has given an error.
                let Ok(()) = results.send((index, result)) else { return };
            }
        };
        let (sender, receiver) = mpsc::channel();
        pool.in_place_scope(|scope| {
            let threads = pool.current_num_threads().min(tasks.len());
            for sender in iter::repeat_n(sender, threads) {
                scope.spawn(|_| take_tasks(sender));
            }
            deliver_in_order(receiver, |index, result| deliver(&tasks[index], result))
        })
    }

    /// The results of `work` in the order of its tasks, or the first error.
    pub fn map<T: Sync, R: Send, E: Send>(
        &self,
        tasks: &[T],
        work: impl Fn(&T) -> Result<R, E> + Sync,
    ) -> Result<Vec<R>, E> {
        let mut results = Vec::with_capacity(tasks.len());
        self.in_order(tasks, work, |_, result| {
            results.push(result?);
            Ok(())
        })?;
        Ok(results)
    }
}

/// The number of cores. Asking the system reads several files, so it is asked once.
fn cores() -> usize {
    static CORES: OnceLock<usize> = OnceLock::new();
    *CORES.get_or_init(|| thread::available_parallelism().map_or(1, NonZero::get))
}

/// Delivers numbered results, which arrive in any order, in the order of their numbers.
fn deliver_in_order<R, E>(
    results: Receiver<(usize, R)>,
    mut deliver: impl FnMut(usize, R) -> Result<(), E>,
) -> Result<(), E> {
    let mut arrived = BTreeMap::new();
    let mut due = 0;
    for (index, result) in results {
        arrived.insert(index, result);
        while let Some(result) = arrived.remove(&due) {
            deliver(due, result)?;
            due += 1;
        }
    }
    Ok(())
}
