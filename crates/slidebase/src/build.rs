//! Running the generator, into a file, a writer or memory.

use std::{io::Write, path::Path};

use slidebase_gen::Plan;

use crate::{
    Contents, Error, Event, Options, TableInfo,
    catalog::TableSpec,
    files::{AtomicFile, TableBytes, reserve, xz},
};

/// A spec, with the options that it is made under.
pub struct Build<'a> {
    pub options: &'a Options,
    pub spec: TableSpec,
}

impl<'a> Build<'a> {
    pub fn new(options: &'a Options, spec: TableSpec) -> Self {
        Self { options, spec }
    }

    /// Refuses a table that would have to be built against the options.
    pub fn permit(&self) -> Result<(), Error> {
        if self.options.no_build && self.spec.bundled().is_none() {
            return Err(Error::Missing { name: self.spec.file_name() });
        }
        Ok(())
    }

    pub fn write_to(&self, out: impl Write + Send) -> Result<(), Error> {
        self.generate(&self.spec.plan(), out, None, 0)
    }

    /// Writes a file of the user's.
    pub fn write_file(&self, path: &Path) -> Result<(), Error> {
        let (mut file, plan) = (AtomicFile::create(path)?, self.spec.plan());
        let written =
            if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("xz")) {
                let (bytes, threads) = (plan.header().file_bytes(), self.options.workers().count());
                xz::pack(&mut file, bytes, threads, |out| self.generate(&plan, out, Some(path), 0))
            } else {
                self.generate(&plan, &mut file, Some(path), 0)
            };
        written.map_err(|error| error.in_file(path))?;
        file.commit()
    }

    /// Writes a shared table, unpacking it if it is bundled.
    pub fn write_shared(&self, out: &mut AtomicFile, path: &Path) -> Result<(), Error> {
        let written = match self.spec.bundled() {
            Some(packed) => xz::unpack(packed).and_then(|bytes| Ok(out.write_all(&bytes)?)),
            None => self.generate(&self.spec.plan(), out, Some(path), 0),
        };
        written.map_err(|error| error.in_file(path))
    }

    pub fn in_memory(&self) -> Result<TableBytes, Error> {
        self.permit()?;
        if let Some(packed) = self.spec.bundled() {
            return TableBytes::from_bytes(xz::unpack(packed)?);
        }
        let plan = self.spec.plan();
        let size = plan.header().file_bytes();
        let mut bytes = reserve(size)
            .map_err(|_| Error::OutOfMemory { needed: plan.memory() + size as u64 })?;
        self.generate(&plan, &mut bytes, None, size as u64)?;
        TableBytes::from_bytes(bytes)
    }

    pub fn in_memory_because(&self, cause: &Error) -> Result<TableBytes, Error> {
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
        self.options
            .tell(Event::Generating { contents: &Contents::from(plan.header().clone()), path });
        if let Ok(table) = &TableInfo::new(plan.header().clone()) {
            self.options.tell(Event::Building { table, path });
        }
        let write = || plan.write(out, &|done| self.options.proceed(done));
        self.options.workers().run(|| write().map_err(|error| explain(error, plan.memory() + held)))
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
