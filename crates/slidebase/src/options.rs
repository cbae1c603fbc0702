use std::{fmt, num::NonZero, path::PathBuf, sync::Arc};

use crate::{Event, Metric, threads::Workers};

type StopWhen = Arc<dyn Fn() -> bool + Send + Sync>;
type OnEvent = Arc<dyn Fn(Event<'_>) + Send + Sync>;

/// How to find, build and use a table.
///
/// ```
/// use slidebase::{Metric, Options};
///
/// let solver = Options::new().metric(Metric::Mtm).in_memory().open("12345678x".parse()?)?;
/// assert_eq!(solver.distance("123456078".parse()?)?, Some(1));
/// # Ok::<(), slidebase::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Options {
    pub(crate) metric: Option<Metric>,
    pub(crate) compact: bool,
    pub(crate) frugal: bool,
    pub(crate) place: Place,
    pub(crate) no_build: bool,
    threads: Option<NonZero<usize>>,
    on_event: Option<OnEvent>,
    stop_when: Option<StopWhen>,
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
    /// Single-tile moves and the fastest tables, built on first use into [`TableDir::usual`](crate::TableDir::usual).
    pub fn new() -> Self {
        Self::default()
    }

    /// What counts as a move.
    #[must_use]
    pub fn metric(self, metric: Metric) -> Self {
        Self { metric: Some(metric), ..self }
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
            .field("metric", &self.metric)
            .field("compact", &self.compact)
            .field("place", &self.place)
            .finish_non_exhaustive()
    }
}
