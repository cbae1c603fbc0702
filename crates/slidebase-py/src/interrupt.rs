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

const BETWEEN_CHECKS: Duration = Duration::from_millis(20);

/// Says whether the user has interrupted.
#[derive(Clone, Default)]
pub struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    pub fn is_set(&self) -> bool {
        self.0.load(Relaxed)
    }

    /// For `stop_when`.
    pub fn watcher(&self) -> impl Fn() -> bool + Send + Sync + 'static {
        let interrupt = self.clone();
        move || interrupt.is_set()
    }
}

/// Runs `work` on another thread, since only the thread that Python called on can see a signal.
pub fn run<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(&Interrupt) -> PyResult<T> + Send,
) -> PyResult<T> {
    let interrupt = &Interrupt::default();
    py.detach(|| {
        thread::scope(|scope| {
            let (running, finished) = mpsc::channel::<()>();
            let worker = thread::Builder::new().spawn_scoped(scope, move || {
                let _running = running;
                work(interrupt)
            })?;
            while finished.recv_timeout(BETWEEN_CHECKS) == Err(RecvTimeoutError::Timeout) {
                // The interpreter may be shutting down under a daemon thread.
                if let Some(Err(signal)) = Python::try_attach(|py| py.check_signals()) {
                    interrupt.0.store(true, Relaxed);
                    return Err(signal);
                }
            }
            worker.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
        })
    })
}
