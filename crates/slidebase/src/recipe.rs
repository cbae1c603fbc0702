//! Which table a request needs, and running the generator to make it.

use std::{io::Write, path::Path};

use slidebase_core::{
    format::Header,
    frame::{Frame, Shape},
    limits::MAX_COMPLETE_CELLS,
    pattern::Split,
};
use slidebase_gen::Plan;

use crate::{
    Board, Error, Event, Layout, Metric, Options,
    store::{AtomicFile, Image, reserve, xz},
    workers::Workers,
};

/// One table that can be built.
#[derive(Clone, Copy)]
pub struct Recipe {
    goal: Board,
    shape: Shape,
    metric: Metric,
    compact: bool,
}

impl Recipe {
    pub fn new(goal: Board, metric: Metric, compact: bool) -> Result<Self, Error> {
        let size = goal.size();
        if metric != Metric::Stm && size.cells() > MAX_COMPLETE_CELLS {
            let cells = size.cells();
            return Err(Error::unsupported(format!(
                "the {metric} metric is limited to {MAX_COMPLETE_CELLS} cells, and {size} has {cells}"
            )));
        }
        if metric != Metric::Stm && compact {
            return Err(Error::unsupported(format!(
                "compact tables are for the stm metric, not {metric}"
            )));
        }
        Ok(Self { goal, shape: Frame::new(goal).shape(), metric, compact })
    }

    /// The table that all goals of this shape share.
    pub fn shared(self) -> Self {
        Self { goal: self.shape.usual_goal(), ..self }
    }

    /// The name of a shared table in the table directory.
    pub fn file_name(&self) -> String {
        let kind = if self.compact { "compact" } else { "full" };
        format!("{}-blank{}-{}-{kind}.slide", self.goal.size(), self.goal.blank(), self.metric)
    }

    /// The shared table that has this name, if any has.
    pub fn named(name: &str) -> Option<Self> {
        let [size, blank, metric, kind] = name.split('-').collect::<Vec<_>>()[..] else {
            return None;
        };
        let shape =
            Shape { size: size.parse().ok()?, blank: blank.strip_prefix("blank")?.parse().ok()? };
        let goal = (shape.blank < shape.size.cells()).then(|| shape.goal())?;
        let recipe =
            Self::new(goal, metric.parse().ok()?, kind.starts_with("compact")).ok()?.shared();
        (recipe.file_name() == name).then_some(recipe)
    }

    pub fn goal(&self) -> Board {
        self.goal
    }

    /// Whether a table with this header can stand in for this one.
    pub fn is_met_by(&self, header: &Header) -> bool {
        let (layout, split) = self.contents();
        (header.shape(), header.metric, header.layout, header.split)
            == (self.shape, self.metric, layout, split)
    }

    fn contents(&self) -> (Layout, Split) {
        match Split::usual(self.shape, self.compact) {
            Some(split) => (Layout::Patterns, split),
            None if self.compact => (Layout::Compact, Split::NONE),
            None => (Layout::Full, Split::NONE),
        }
    }

    fn plan(&self) -> Plan {
        match self.contents() {
            (Layout::Patterns, split) => Plan::patterns(self.goal, split),
            (Layout::Compact, _) => Plan::compact(self.goal),
            _ => Plan::full(self.goal, self.metric),
        }
    }

    /// The compressed table, if the crate carries it.
    fn bundled(&self) -> Option<&'static [u8]> {
        #[cfg(feature = "bundled")]
        if self.metric == Metric::Stm && !self.compact {
            let serves =
                |goal: &str| goal.parse().is_ok_and(|goal| Frame::new(goal).shape() == self.shape);
            return slidebase_tables::TABLES
                .iter()
                .find(|(goal, _)| serves(goal))
                .map(|&(_, bytes)| bytes);
        }
        None
    }
}

/// A recipe, with the options that it is made under.
pub struct Build<'a> {
    pub options: &'a Options,
    pub recipe: Recipe,
}

impl<'a> Build<'a> {
    pub fn new(options: &'a Options, recipe: Recipe) -> Self {
        Self { options, recipe }
    }

    /// Refuses a table that would have to be built against the options.
    pub fn permit(&self) -> Result<(), Error> {
        if self.options.no_build && self.recipe.bundled().is_none() {
            return Err(Error::Missing { name: self.recipe.file_name() });
        }
        Ok(())
    }

    pub fn write_to(&self, out: impl Write + Send) -> Result<(), Error> {
        self.generate(&self.recipe.plan(), out, None, 0)
    }

    /// Writes a file of the user's.
    pub fn write_file(&self, path: &Path) -> Result<(), Error> {
        let (mut file, plan) = (AtomicFile::create(path)?, self.recipe.plan());
        let written =
            if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("xz")) {
                let (bytes, threads) = (plan.header().file_bytes(), self.options.thread_count());
                xz::pack(&mut file, bytes, threads, |out| self.generate(&plan, out, Some(path), 0))
            } else {
                self.generate(&plan, &mut file, Some(path), 0)
            };
        written.map_err(|error| error.in_file(path))?;
        file.commit()
    }

    /// Writes a shared table, unpacking it if it is bundled.
    pub fn write_shared(&self, out: &mut AtomicFile, path: &Path) -> Result<(), Error> {
        let written = match self.recipe.bundled() {
            Some(packed) => xz::unpack(packed).and_then(|bytes| Ok(out.write_all(&bytes)?)),
            None => self.generate(&self.recipe.plan(), out, Some(path), 0),
        };
        written.map_err(|error| error.in_file(path))
    }

    pub fn in_memory(&self) -> Result<Image, Error> {
        self.permit()?;
        if let Some(packed) = self.recipe.bundled() {
            return Image::from_bytes(xz::unpack(packed)?);
        }
        let plan = self.recipe.plan();
        let size = plan.header().file_bytes();
        let mut bytes = reserve(size)
            .map_err(|_| Error::OutOfMemory { needed: plan.memory() + size as u64 })?;
        self.generate(&plan, &mut bytes, None, size as u64)?;
        Image::from_bytes(bytes)
    }

    pub fn in_memory_because(&self, cause: &Error) -> Result<Image, Error> {
        self.permit()?;
        self.options.tell(Event::Unwritable { cause });
        self.in_memory()
    }

    /// `held` is the memory that `out` takes.
    fn generate(
        &self,
        plan: &Plan,
        out: impl Write + Send,
        path: Option<&Path>,
        held: u64,
    ) -> Result<(), Error> {
        self.options.tell(Event::Building { table: &plan.header().clone().info(), path });
        let write = || plan.write(out, &|done| self.options.proceed(done));
        Workers::new(self.options)?
            .run(|| write().map_err(|error| explain(error, plan.memory() + held)))
    }
}

/// The error of a generator that needed this much memory.
pub fn explain(error: slidebase_gen::Error, needed: u64) -> Error {
    match error {
        slidebase_gen::Error::OutOfMemory => Error::OutOfMemory { needed },
        slidebase_gen::Error::Stopped => Error::Stopped,
        slidebase_gen::Error::Write(cause) => cause.into(),
    }
}
