//! Running the generator, into a file, a writer or memory.

use std::{io::Write, path::Path};

use slidebase_gen::Plan;

use super::files::{AtomicFile, TableBytes, check_memory, reserve, xz};
use crate::{Error, Event, Options};

/// The building of one table.
pub struct Build<'a> {
    options: &'a Options,
    plan: Plan,
}

/// Where a table is being written.
#[derive(Clone, Copy)]
enum Destination<'a> {
    File(&'a Path),
    Writer,
    Memory,
}

impl<'a> Build<'a> {
    pub fn new(options: &'a Options, plan: Plan) -> Self {
        Self { options, plan }
    }

    pub fn write_to(&self, out: impl Write + Send) -> Result<(), Error> {
        self.generate(out, Destination::Writer)
    }

    /// Writes a file that the user has named, and compresses it if that name ends in `.xz`.
    pub fn write_file(&self, path: &Path) -> Result<(), Error> {
        let mut file = AtomicFile::create(path)?;
        let is_xz = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("xz"));
        if is_xz {
            let table_bytes = self.plan.header().file_bytes();
            let threads = self.options.workers().count();
            let write_table = |out: &mut (dyn Write + Send)| self.write_as(out, path);
            xz::pack(&mut file, table_bytes, threads, write_table)
                .map_err(|error| error.in_file(path))?;
        } else {
            self.write_as(&mut file, path)?;
        }
        file.commit()
    }

    /// Writes what will become the file `path`.
    pub fn write_as(&self, out: impl Write + Send, path: &Path) -> Result<(), Error> {
        self.generate(out, Destination::File(path)).map_err(|error| error.in_file(path))
    }

    pub fn in_memory(&self) -> Result<TableBytes, Error> {
        let needed = self.memory_needed(Destination::Memory);
        let mut bytes =
            reserve(self.plan.header().file_bytes()).map_err(|_| Error::OutOfMemory { needed })?;
        self.generate(&mut bytes, Destination::Memory)?;
        TableBytes::from_bytes(bytes)
    }

    fn generate(&self, out: impl Write + Send, destination: Destination<'_>) -> Result<(), Error> {
        let needed = self.memory_needed(destination);
        check_memory(needed)?;
        let path = match destination {
            Destination::File(path) => Some(path),
            Destination::Writer | Destination::Memory => None,
        };
        self.options.tell(Event::Generating { contents: &self.plan.header().contents(), path });
        let report_progress = |done| self.options.proceed(done);
        self.options.workers().run(|| {
            self.plan.write(out, &report_progress).map_err(|error| generator_error(error, needed))
        })
    }

    /// About how many bytes of memory it takes.
    fn memory_needed(&self, destination: Destination<'_>) -> u64 {
        match destination {
            Destination::Memory => self.plan.memory() + self.plan.header().file_bytes() as u64,
            Destination::File(_) | Destination::Writer => self.plan.memory(),
        }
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
