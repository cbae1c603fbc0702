//! Starting a rayon pool where the system may allow fewer threads than are wanted, or none.

use std::{
    cell::Cell,
    io, mem,
    panic::{self, AssertUnwindSafe},
    sync::{RwLock, mpsc},
    thread,
};

use rayon::{ThreadBuilder, ThreadPool, ThreadPoolBuilder};

thread_local!(static IS_WORKER: Cell<bool> = const { Cell::new(false) });

/// Whether this thread is working in one of the pools that are made here.
pub fn is_worker() -> bool {
    IS_WORKER.get()
}

fn builder(threads: usize) -> ThreadPoolBuilder {
    ThreadPoolBuilder::new()
        .num_threads(threads)
        .start_handler(|_| IS_WORKER.set(true))
        .exit_handler(|_| IS_WORKER.set(false))
}

/// A pool of as many threads as can be had, up to `wanted`. It is `None` if there are none.
pub fn start(wanted: usize) -> Option<ThreadPool> {
    let wanted = wanted.min(threads_within_address_space());
    // rayon gives up if any of its threads fails to start. So the threads are started first, and each
    // waits to be handed its place in a pool of just that many.
    let mut waiting = Vec::new();
    while waiting.len() < wanted {
        let (sender, receiver) = mpsc::sync_channel::<ThreadBuilder>(1);
        let started = thread::Builder::new().spawn(move || {
            if let Ok(worker) = receiver.recv() {
                worker.run();
            }
        });
        if started.is_err() {
            break;
        }
        waiting.push(sender);
    }
    if waiting.is_empty() {
        return None;
    }
    let hand_over = |worker: ThreadBuilder| {
        let sent = waiting[worker.index()].send(worker);
        sent.map_err(|_| io::Error::other("a thread has ended"))
    };
    builder(waiting.len()).spawn_handler(hand_over).build().ok()
}

/// How many threads fit in half of a cap on address space (`ulimit -v`). If they took all of it, the
/// work's next small allocation would abort the process.
#[cfg(target_os = "linux")]
fn threads_within_address_space() -> usize {
    /// A thread's stack, and the 64 MiB that glibc's allocator reserves for each thread.
    const BYTES_PER_THREAD: libc::rlim_t = 70_000_000;
    /// The program may have a thread of its own, as the command does to watch for signals.
    const OTHER_THREADS: usize = 1;

    let mut cap = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: the call only writes to `cap`.
    #[allow(unsafe_code)]
    let status = unsafe { libc::getrlimit(libc::RLIMIT_AS, &mut cap) };
    if status != 0 || cap.rlim_cur == libc::RLIM_INFINITY {
        return usize::MAX;
    }
    let threads = usize::try_from(cap.rlim_cur / 2 / BYTES_PER_THREAD).unwrap_or(usize::MAX);
    threads.saturating_sub(OTHER_THREADS)
}

#[cfg(not(target_os = "linux"))]
fn threads_within_address_space() -> usize {
    usize::MAX
}

/// Runs `work` in a pool whose only thread is the caller's, which must not be in a rayon pool already.
///
/// rayon's own `use_current_thread` would never give the thread back.
pub fn run_on_this_thread<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let mut worker = None;
    let keep_worker = |only_worker| {
        worker = Some(only_worker);
        Ok(())
    };
    let pool = builder(1).spawn_handler(keep_worker).build().expect("it starts no thread");
    let worker = worker.expect("the pool has one worker");

    let mut outcome = None;
    let job: Box<dyn FnOnce() + Send + '_> =
        Box::new(|| outcome = Some(panic::catch_unwind(AssertUnwindSafe(work))));
    // SAFETY: only the lifetime changes. The pool has no other worker, so the job can run only inside
    // `worker.run()` below, while all that it borrows is alive.
    #[allow(unsafe_code)]
    let job: Box<dyn FnOnce() + Send + 'static> = unsafe { mem::transmute(job) };
    pool.spawn(job);
    // The worker of a dropped pool finishes the jobs that were spawned, and then returns.
    drop(pool);
    worker.run();
    outcome.expect("the job has run").unwrap_or_else(|payload| panic::resume_unwind(payload))
}

/// Whether this many more threads could run at once just now.
pub fn can_start(threads: usize) -> bool {
    let gate = RwLock::new(());
    thread::scope(|scope| {
        // Each thread stays alive, waiting at the gate, until all have been tried.
        let closed_gate = gate.write();
        let mut started = Vec::new();
        while started.len() < threads {
            match thread::Builder::new().spawn_scoped(scope, || drop(gate.read())) {
                Ok(thread) => started.push(thread),
                Err(_) => break,
            }
        }
        drop(closed_gate);

        let all_started = started.len() == threads;
        // The end of a scope waits only for the threads' work. A join waits until they have gone.
        for thread in started {
            let _ = thread.join();
        }
        all_started
    })
}

#[cfg(test)]
#[test]
fn a_borrowed_thread_is_given_back_even_after_a_panic() {
    use rayon::prelude::*;

    let caller = thread::current().id();
    let is_on_caller = |_| thread::current().id() == caller && is_worker();
    assert!(run_on_this_thread(|| (0..1000).into_par_iter().all(is_on_caller)));
    assert!(panic::catch_unwind(|| run_on_this_thread(|| panic!("on purpose"))).is_err());
    assert_eq!(rayon::current_thread_index(), None);
    assert!(!is_worker());
}
