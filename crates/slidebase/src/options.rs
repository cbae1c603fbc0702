use std::{
    fmt,
    io::Write,
    num::NonZero,
    path::{Path, PathBuf},
    sync::Arc,
    thread,
};

use crate::{
    Board, Error, Metric, Solver, TableDir, TableInfo,
    recipe::{Build, Recipe},
    store::{Existing, Image},
};

pub(crate) type StopWhen = Arc<dyn Fn() -> bool + Send + Sync>;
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
    metric: Metric,
    compact: bool,
    place: Place,
    pub(crate) no_build: bool,
    threads: Option<NonZero<usize>>,
    on_event: Option<OnEvent>,
    pub(crate) stop_when: Option<StopWhen>,
}

#[derive(Clone, Debug, Default)]
enum Place {
    #[default]
    Usual,
    Directory(TableDir),
    Memory,
}

/// News of long work, for [`Options::on_event`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// A table is about to be built.
    #[non_exhaustive]
    Building {
        /// What it will be. It has no counts yet.
        table: &'a TableInfo,
        /// Where it will go, unless that is memory or a writer.
        path: Option<&'a Path>,
    },
    /// A build or a verification has got further.
    #[non_exhaustive]
    Progress {
        /// The share that is done, from 0 to 1.
        done: f64,
    },
    /// Another process is building the table that is needed.
    Waiting,
    /// The table directory cannot be written, so the table will be kept in memory.
    #[non_exhaustive]
    Unwritable {
        /// Why not.
        cause: &'a Error,
    },
}

impl Options {
    /// Single-tile moves and the fastest tables, built on first use into [`TableDir::usual`].
    pub fn new() -> Self {
        Self::default()
    }

    /// What counts as a move.
    #[must_use]
    pub fn metric(self, metric: Metric) -> Self {
        Self { metric, ..self }
    }

    /// Whether to use the smallest tables, for slower answers. Single-tile moves only.
    #[must_use]
    pub fn compact(self, compact: bool) -> Self {
        Self { compact, ..self }
    }

    /// Keeps tables in this directory.
    #[must_use]
    pub fn directory(self, path: impl Into<PathBuf>) -> Self {
        Self { place: Place::Directory(TableDir::new(path)), ..self }
    }

    /// Touches no file: tables are made in memory each time.
    #[must_use]
    pub fn in_memory(self) -> Self {
        Self { place: Place::Memory, ..self }
    }

    /// Whether a missing table is built, or is [`Error::Missing`]. A bundled table is never missing.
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

    /// Ends a build, a search or a verification with [`Error::Stopped`] once `stop` returns `true`.
    /// It is called often, and from any thread.
    #[must_use]
    pub fn stop_when(self, stop: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { stop_when: Some(Arc::new(stop)), ..self }
    }

    /// A solver for `goal`. Its table is mapped, and built first if need be.
    pub fn open(&self, goal: Board) -> Result<Solver, Error> {
        self.open_stored(goal, Existing::Use)
    }

    /// As [`Options::open`], but builds the table anew. Solvers that have the old one keep working.
    pub fn rebuild(&self, goal: Board) -> Result<Solver, Error> {
        self.open_stored(goal, Existing::Replace)
    }

    /// A solver for the table in a file, plain or xz, which is never changed. The goal and the metric
    /// are the table's; [`Solver::for_goal`] gives its other goals.
    pub fn open_file(&self, path: impl AsRef<Path>) -> Result<Solver, Error> {
        self.solver_of(Image::open(path.as_ref())?)
    }

    /// As [`Options::open_file`], for a file's bytes.
    pub fn open_bytes(&self, bytes: Vec<u8>) -> Result<Solver, Error> {
        self.solver_of(Image::from_bytes(bytes)?)
    }

    /// Builds the table for `goal`, and writes its uncompressed file to `out`.
    pub fn build_into(&self, goal: Board, out: impl Write + Send) -> Result<(), Error> {
        Build::new(self, self.recipe(goal)?).write_to(out)
    }

    /// Builds the table for `goal` into a file, compressed if its name ends in `.xz`.
    /// An existing file is replaced only once the new one is whole.
    pub fn build_file(&self, goal: Board, path: impl AsRef<Path>) -> Result<(), Error> {
        Build::new(self, self.recipe(goal)?).write_file(path.as_ref())
    }

    /// Refuses a goal that these options cannot serve, without building anything.
    pub fn supports(&self, goal: Board) -> Result<(), Error> {
        self.recipe(goal).map(drop)
    }

    fn recipe(&self, goal: Board) -> Result<Recipe, Error> {
        Recipe::new(goal, self.metric, self.compact)
    }

    fn solver_of(&self, image: Image) -> Result<Solver, Error> {
        let goal = image.header().goal;
        Solver::new(Arc::new(image), goal, self.clone())
    }

    fn open_stored(&self, goal: Board, existing: Existing) -> Result<Solver, Error> {
        let build = Build::new(self, self.recipe(goal)?.shared());
        let image = match &self.place {
            Place::Directory(directory) => directory.fetch(&build, existing),
            Place::Memory => build.in_memory(),
            Place::Usual => match TableDir::usual() {
                Ok(directory) => directory.fetch(&build, existing),
                Err(cause) => build.in_memory_because(&cause),
            },
        };
        Solver::new(Arc::new(image?), goal, self.clone())
    }

    pub(crate) fn thread_count(&self) -> usize {
        self.threads.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZero::get)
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
