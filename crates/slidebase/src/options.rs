//! [`Options`]: how work is done, whatever is asked.

use std::{
    fmt,
    num::NonZero,
    path::PathBuf,
    sync::{Arc, LazyLock},
    time::{Duration, Instant},
};

use slidebase_core::cpu;

use crate::{Error, Event, threads::Workers};

type StopWhen = Arc<dyn Fn() -> bool + Send + Sync>;
type OnEvent = Arc<dyn Fn(Event<'_>) + Send + Sync>;

/// How work is done: where tables are kept, how many threads run, and who hears of its progress.
///
/// ```
/// use slidebase::{Grid, Options, Request};
///
/// let tablebase = Request::new(Options::new().in_memory().threads(1)).open()?;
/// assert_eq!(tablebase.distance("123456078".parse::<Grid>()?)?, Some(2));
/// # Ok::<(), slidebase::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Options {
    pub(crate) compact: bool,
    pub(crate) frugal: bool,
    pub(crate) place: Place,
    pub(crate) no_build: bool,
    threads: Option<NonZero<usize>>,
    on_event: Option<OnEvent>,
    stop_when: Option<StopWhen>,
    clock: Option<fn() -> Duration>,
}

/// Where tables are kept.
#[derive(Clone, Debug, Default)]
pub(crate) enum Place {
    #[default]
    Usual,
    Directory(PathBuf),
    Memory,
}

impl Options {
    /// The fastest tables, built on first use into [`TableDir::usual`](crate::TableDir::usual).
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether to use the smallest tables, for slower answers. Single-tile moves only.
    #[must_use]
    pub fn compact(self, compact: bool) -> Self {
        Self { compact, ..self }
    }

    /// Whether to use compact tables wherever a full one would be over a megabyte, as a program that
    /// builds its tables on each run may want.
    #[must_use]
    pub fn frugal(self, frugal: bool) -> Self {
        Self { frugal, ..self }
    }

    /// Keeps tables in this directory.
    #[must_use]
    pub fn directory(self, path: impl Into<PathBuf>) -> Self {
        Self { place: Place::Directory(path.into()), ..self }
    }

    /// Touches no file: tables are made in memory each time.
    #[must_use]
    pub fn in_memory(self) -> Self {
        Self { place: Place::Memory, ..self }
    }

    /// Whether a missing table is built, or is [`Error::Missing`](crate::Error::Missing). A bundled table is never missing.
    #[must_use]
    pub fn build_missing(self, build: bool) -> Self {
        Self { no_build: !build, ..self }
    }

    /// The most threads for a build, a search or a verification. 0, the default, is one for each core.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: NonZero::new(threads), ..self }
    }

    /// Reports on long work. It may be called from any thread.
    #[must_use]
    pub fn on_event(self, listener: impl Fn(Event<'_>) + Send + Sync + 'static) -> Self {
        Self { on_event: Some(Arc::new(listener)), ..self }
    }

    /// Ends a build, a search or a verification with [`Error::Stopped`](crate::Error::Stopped) once
    /// `stop` returns `true`. It is called often, and from any thread.
    #[must_use]
    pub fn stop_when(self, stop: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { stop_when: Some(Arc::new(stop)), ..self }
    }

    /// Gives timeouts and statistics the time since some fixed moment. WebAssembly has no clock of its
    /// own, so there time stands still without this.
    #[must_use]
    pub fn clock(self, now: fn() -> Duration) -> Self {
        Self { clock: Some(now), ..self }
    }

    pub(crate) fn now(&self) -> Duration {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        match self.clock {
            Some(now) => now(),
            None if cfg!(all(target_family = "wasm", target_os = "unknown")) => Duration::ZERO,
            None => START.elapsed(),
        }
    }

    pub(crate) fn workers(&self) -> Workers {
        Workers::new(self.threads)
    }

    pub(crate) fn tell(&self, event: Event<'_>) {
        if let Some(listener) = &self.on_event {
            listener(event);
        }
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.stop_when.as_ref().is_some_and(|stop| stop())
    }

    /// Reports progress, and says whether to go on.
    pub(crate) fn proceed(&self, done: f64) -> bool {
        self.tell(Event::Progress { done });
        !self.is_stopped()
    }
}

impl fmt::Debug for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Options")
            .field("compact", &self.compact)
            .field("place", &self.place)
            .finish_non_exhaustive()
    }
}

/// Refuses a `SLIDEBASE_CPU` that names no instructions. Work would go on with those of every CPU.
pub fn check_cpu_variable() -> Result<(), Error> {
    if cpu::cap().is_some() {
        return Ok(());
    }
    let names = cpu::NAMES.map(|(name, _)| name).join(", ");
    Err(Error::unsupported(format!("{} must be one of {names}", cpu::VARIABLE)))
}
