//! Running the generator, into a file, a writer or memory.

use std::{io::Write, path::Path};

use slidebase_gen::Plan;

use crate::{
    Contents, Error, Event, Options, TableInfo,
    tables::{
        catalog::TableSpec,
        files::{AtomicFile, TableBytes, check_memory, reserve, xz},
    },
    threads::Workers,
};

/// The building of one table.
pub struct Build<'a> {
    pub options: &'a Options,
    pub spec: TableSpec,
    workers: Workers,
}

/// Where a table is being written.
#[derive(Clone, Copy)]
enum Destination<'a> {
    File(&'a Path),
    Writer,
    Memory,
}

impl<'a> Build<'a> {
    pub fn new(options: &'a Options, spec: TableSpec) -> Self {
        Self { options, spec, workers: options.workers() }
    }

    /// Gives [`Error::Missing`] if the options forbid building. A bundled table is only unpacked, so
    /// it is always allowed.
    pub fn check_allowed(&self) -> Result<(), Error> {
        if self.options.no_build && self.spec.bundled().is_none() {
            return Err(Error::missing(self.spec.file_name()));
        }
        Ok(())
    }

    pub fn write_to(&self, out: impl Write + Send) -> Result<(), Error> {
        self.generate(&self.spec.plan(), out, Destination::Writer)
    }

    /// Writes a file that the user has named, and compresses it if that name ends in `.xz`.
    pub fn write_file(&self, path: &Path) -> Result<(), Error> {
        let mut file = AtomicFile::create(path)?;
        let plan = self.spec.plan();
        let destination = Destination::File(path);
        let is_xz = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("xz"));
        let written = if is_xz {
            let table_bytes = plan.header().file_bytes();
            xz::pack(&mut file, table_bytes, &self.workers, |encoder| {
                self.generate(&plan, encoder, destination)
            })
        } else {
            self.generate(&plan, &mut file, destination)
        };
        written.map_err(|error| error.in_file(path))?;
        file.commit()
    }

    /// Writes the file that will be `path` in the table directory. A bundled table is only unpacked.
    pub fn write_stored(&self, file: &mut AtomicFile, path: &Path) -> Result<(), Error> {
        if let Some(packed) = self.spec.bundled() {
            let bytes = xz::unpack(packed)?;
            return file.write_all(&bytes).map_err(Error::io(path));
        }
        self.generate(&self.spec.plan(), file, Destination::File(path))
            .map_err(|error| error.in_file(path))
    }

    pub fn in_memory(&self) -> Result<TableBytes, Error> {
        self.check_allowed()?;
        if let Some(packed) = self.spec.bundled() {
            return TableBytes::from_bytes(xz::unpack(packed)?);
        }
        let plan = self.spec.plan();
        let needed = memory_needed(&plan, Destination::Memory);
        let mut bytes =
            reserve(plan.header().file_bytes()).map_err(|_| Error::OutOfMemory { needed })?;
        self.generate(&plan, &mut bytes, Destination::Memory)?;
        TableBytes::from_bytes(bytes)
    }

    /// As [`Build::in_memory`], after telling the listener why the table cannot be stored. A
    /// listener that wants only a file can stop the build there, before any work is done.
    pub fn in_memory_because(&self, cause: &Error) -> Result<TableBytes, Error> {
        self.check_allowed()?;
        self.options.tell(Event::Unwritable { cause });
        if self.spec.bundled().is_none() && self.options.is_stopped() {
            return Err(Error::Stopped);
        }
        self.in_memory()
    }

    fn generate(
        &self,
        plan: &Plan,
        out: impl Write + Send,
        destination: Destination<'_>,
    ) -> Result<(), Error> {
        let needed = memory_needed(plan, destination);
        check_memory(needed)?;
        self.announce(plan, destination);
        let report_progress = |done| self.options.proceed(done);
        self.workers.run(|| {
            plan.write(out, &report_progress).map_err(|error| generator_error(error, needed))
        })
    }

    fn announce(&self, plan: &Plan, destination: Destination<'_>) {
        let path = match destination {
            Destination::File(path) => Some(path),
            Destination::Writer | Destination::Memory => None,
        };
        let contents = Contents::from(plan.header().clone());
        self.options.tell(Event::Generating { contents: &contents, path });
        // Only a table of up to 16 cells has a `TableInfo`.
        if let Ok(table) = TableInfo::new(plan.header().clone()) {
            self.options.tell(Event::Building { table: &table, path });
        }
    }
}

/// About how many bytes of memory a build takes.
fn memory_needed(plan: &Plan, destination: Destination<'_>) -> u64 {
    match destination {
        Destination::Memory => plan.memory() + plan.header().file_bytes() as u64,
        Destination::File(_) | Destination::Writer => plan.memory(),
    }
}

/// Converts the generator's error. `needed` is the memory that its work takes, in bytes.
pub fn generator_error(error: slidebase_gen::Error, needed: u64) -> Error {
    match error {
        slidebase_gen::Error::OutOfMemory => Error::OutOfMemory { needed },
        slidebase_gen::Error::Stopped => Error::Stopped,
        slidebase_gen::Error::Write(cause) => cause.into(),
    }
}
