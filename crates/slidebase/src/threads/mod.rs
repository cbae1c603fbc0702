//! The one way that work gets onto threads.

mod pool;

use std::{
    collections::BTreeMap,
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

use rayon::ThreadPool;

use crate::error::Error;

/// No work here gains from more, and a mistaken count must not use up the system's threads.
const MAX_THREADS: usize = 1024;

/// The calls of [`run_in_callers_pool`] that are under way.
static NESTED_RUNS: AtomicUsize = AtomicUsize::new(0);

/// A pool that starts when it is first used. It is never rayon's global one, which belongs to the
/// caller, ignores their thread count and would not survive a `fork`.
///
/// Under a limit on threads it has as many as it can get. With none, work runs on the caller's.
#[derive(Debug, Default)]
pub struct Workers {
    threads: Option<NonZero<usize>>,
    pool: OnceLock<Option<ThreadPool>>,
}

impl Workers {
    /// At most this many threads, or else one for each core.
    pub fn new(threads: Option<NonZero<usize>>) -> Self {
        Self { threads, pool: OnceLock::new() }
    }

    /// The number of threads that are wanted.
    pub fn count(&self) -> usize {
        self.threads.map_or_else(cores, NonZero::get).min(MAX_THREADS)
    }

    fn pool(&self) -> Option<&ThreadPool> {
        self.pool.get_or_init(|| pool::start(self.count())).as_ref()
    }

    /// Starts the pool, and says whether this many more threads could run beside it.
    #[cfg_attr(not(feature = "xz"), allow(dead_code, reason = "only the xz encoder asks"))]
    pub(crate) fn has_room_for(&self, threads: usize) -> bool {
        self.pool().is_some() && pool::can_start(threads)
    }

    /// Runs `work`, whose parallel iterators use these threads and no others.
    pub fn run<T: Send>(&self, work: impl FnOnce() -> Result<T, Error> + Send) -> Result<T, Error> {
        // WebAssembly has no threads; there rayon's global pool runs on the caller's.
        if cfg!(target_family = "wasm") {
            return work();
        }
        if rayon::current_thread_index().is_none() {
            return self.run_from_plain_thread(work);
        }
        // A rayon thread that waits for another pool runs its own pool's tasks meanwhile, and one of
        // those might want a table's lock that this thread holds. So a plain thread waits in its place.
        thread::scope(|scope| {
            // The work is sent only once the thread has started, so that a failure does not lose it.
            let (sender, receiver) = mpsc::channel();
            let started = thread::Builder::new().spawn_scoped(scope, move || {
                self.run_from_plain_thread(receiver.recv().expect("the work is sent"))
            });
            match started {
                Ok(waiter) => {
                    let _ = sender.send(work);
                    waiter.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
                }
                Err(_) if pool::is_worker() => run_in_callers_pool(work),
                // The pool is the program's own, and nothing can keep its tasks from such a lock.
                Err(cause) => {
                    Err(io::Error::other(format!("cannot start threads: {cause}")).into())
                }
            }
        })
    }

    fn run_from_plain_thread<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        match self.pool() {
            Some(pool) => pool.install(work),
            None => pool::run_on_this_thread(work),
        }
    }

    /// As [`Workers::run`], but inside a task of [`Workers::in_order`] it uses that call's threads,
    /// which join in as they run out of tasks. It is `None` if no threads can be had.
    pub(crate) fn share<T: Send>(&self, work: impl FnOnce() -> T + Send) -> Option<T> {
        if pool::is_worker() {
            return Some(work());
        }
        self.run(|| Ok(work())).ok()
    }

    /// Runs `work` on all the tasks in parallel, and hands the results to `deliver` in the tasks'
    /// order, each as soon as it can. The first error ends it, once the tasks under way have finished.
    pub fn in_order<T: Sync, R: Send, E>(
        &self,
        tasks: &[T],
        work: impl Fn(&T) -> R + Sync,
        mut deliver: impl FnMut(&T, R) -> Result<(), E>,
    ) -> Result<(), E> {
        // Most runs have one task, which is not worth starting threads for.
        let wants_threads = tasks.len() > 1 && self.count() > 1 && !pool::is_worker();
        let pool = if wants_threads { self.pool() } else { None };
        let Some(pool) = pool else {
            return tasks.iter().try_for_each(|task| deliver(task, work(task)));
        };

        let next_task = AtomicUsize::new(0);
        let take_tasks = |results: Sender<(usize, R)>| {
            // A thread that comes late may be in the middle of a nested run, whose lock a task might
            // want. It leaves the tasks to the threads that have begun, which will do them all.
            if next_task.load(Relaxed) > 0 && NESTED_RUNS.load(Relaxed) > 0 {
                return;
            }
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

/// Runs `work` in the pool that the calling worker belongs to, when that has taken the last thread.
fn run_in_callers_pool<T>(work: impl FnOnce() -> T) -> T {
    NESTED_RUNS.fetch_add(1, Relaxed);
    let outcome = work();
    NESTED_RUNS.fetch_sub(1, Relaxed);
    outcome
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
