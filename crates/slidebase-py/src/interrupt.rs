//! Long work that leaves the interpreter free, and that Ctrl-C stops.

use std::{
    panic,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use pyo3::prelude::*;

/// Short enough that Ctrl-C seems instant, and long enough not to slow other Python threads.
const BETWEEN_SIGNAL_CHECKS: Duration = Duration::from_millis(20);

/// Says whether the user has interrupted.
#[derive(Clone, Default)]
pub struct Interrupt {
    flag: Arc<AtomicBool>,
}

impl Interrupt {
    pub fn is_set(&self) -> bool {
        self.flag.load(Relaxed)
    }

    /// The same test, in the form that the library's `stop_when` takes.
    pub fn stop_condition(&self) -> impl Fn() -> bool + Send + Sync + 'static {
        let interrupt = self.clone();
        move || interrupt.is_set()
    }
}

/// As [`run_interruptibly`], but work that is over within milliseconds is not worth a thread.
pub fn run_detached<T: Send>(
    py: Python<'_>,
    is_brief: bool,
    work: impl FnOnce(&Interrupt) -> PyResult<T> + Send,
) -> PyResult<T> {
    if is_brief { py.detach(|| work(&Interrupt::default())) } else { run_interruptibly(py, work) }
}

/// Runs `work` on another thread, since only the thread that Python called on can see a signal.
/// After a signal it waits for `work` to end, and raises the signal's exception.
pub fn run_interruptibly<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(&Interrupt) -> PyResult<T> + Send,
) -> PyResult<T> {
    let interrupt = &Interrupt::default();
    py.detach(|| {
        thread::scope(|scope| {
            // Nothing is sent. The channel closes when the worker ends, even by a panic.
            let (sender, receiver) = mpsc::channel::<()>();
            let worker = thread::Builder::new().spawn_scoped(scope, move || {
                let _held_until_done = sender;
                work(interrupt)
            })?;
            while receiver.recv_timeout(BETWEEN_SIGNAL_CHECKS) == Err(RecvTimeoutError::Timeout) {
                // Attaching fails if the interpreter is shutting down under a daemon thread.
                if let Some(Err(exception)) = Python::try_attach(|py| py.check_signals()) {
                    interrupt.flag.store(true, Relaxed);
                    return Err(exception);
                }
            }
            worker.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
        })
    })
}
