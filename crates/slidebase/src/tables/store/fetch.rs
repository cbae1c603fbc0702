//! Getting a table: from the table directory if it is there, and by building it once if it is not.

use std::{
    io::{self, ErrorKind},
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use super::{build_lock::BuildLock, directory::TableDir};
use crate::{
    Error, Event, Options, TableError,
    options::Place,
    tables::{
        build::Build,
        catalog::TableSpec,
        files::{AtomicFile, TableBytes, clear_leftovers},
    },
};

/// How often a process that waits for another's build looks again. It polls, and does not block, so
/// that its caller can stop it.
const POLL_INTERVAL: Duration = Duration::from_millis(5);

/// What to do with a table that is already there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Existing {
    Use,
    Replace,
}

/// Opens a table from wherever the options keep tables. If it is missing and may not be built, a
/// stored table that can stand in for it is opened.
pub fn fetch(spec: &TableSpec, options: &Options, existing: Existing) -> Result<TableBytes, Error> {
    let outcome = fetch_exactly(spec, options, existing);
    if let Err(Error::Missing { .. }) = outcome
        && let Some(stand_in) = spec.stand_in()
        && is_stored(&stand_in, options)
    {
        return fetch_exactly(&stand_in, options, existing);
    }
    outcome
}

/// Whether a table has a file in the table directory.
pub fn is_stored(spec: &TableSpec, options: &Options) -> bool {
    let is_in = |directory: &Path| directory.join(spec.file_name()).is_file();
    match &options.place {
        Place::Directory(path) => is_in(path),
        Place::Memory => false,
        Place::Usual => TableDir::usual().is_ok_and(|directory| is_in(directory.path())),
    }
}

fn fetch_exactly(
    spec: &TableSpec,
    options: &Options,
    existing: Existing,
) -> Result<TableBytes, Error> {
    let build = Build::new(options, *spec);
    let directory = match &options.place {
        Place::Memory => return build.in_memory(),
        Place::Directory(path) => TableDir::new(path),
        Place::Usual => match TableDir::usual() {
            Ok(directory) => directory,
            Err(cause) => return build.in_memory_because(&cause),
        },
    };
    let path = directory.path().join(spec.file_name());
    Fetch { build, existing, directory, path }.open_or_build()
}

/// The getting of one table from one directory.
struct Fetch<'a> {
    build: Build<'a>,
    existing: Existing,
    directory: TableDir,
    /// The table's file, which may not exist yet.
    path: PathBuf,
}

impl Fetch<'_> {
    fn open_or_build(&self) -> Result<TableBytes, Error> {
        clear_leftovers(self.directory.path());
        if self.has_file_to_use() {
            match self.open() {
                // Another process has removed it just now.
                Err(error) if has_cause(&error, ErrorKind::NotFound) => {}
                // Another user has stored it, and does not let others read it.
                Err(error)
                    if has_cause(&error, ErrorKind::PermissionDenied)
                        && self.build.check_allowed().is_ok() =>
                {
                    return self.build.in_memory_because(&error);
                }
                outcome => return outcome,
            }
        }
        self.build.check_allowed()?;
        if let Err(cause) = self.directory.create() {
            return self.build_without_directory(cause);
        }
        self.build_once()
    }

    fn has_file_to_use(&self) -> bool {
        self.existing == Existing::Use && self.path.is_file()
    }

    fn open(&self) -> Result<TableBytes, Error> {
        let table = TableBytes::open(&self.path)?;
        if !self.build.spec.is_met_by(table.header()) {
            return Err(table.with_path(TableError::Misnamed));
        }
        Ok(table)
    }

    /// Builds the table, or waits for the process that is building it.
    fn build_once(&self) -> Result<TableBytes, Error> {
        let options = self.build.options;
        let name = self.build.spec.file_name();
        let mut has_waited = false;
        loop {
            let lock = BuildLock::try_acquire(self.directory.path(), &name);
            // A table that has appeared needs no lock, which a forked child might never release.
            if lock.is_some() || self.has_file_to_use() {
                return match self.built_by_another(has_waited) {
                    Some(table) => Ok(table),
                    None => self.build_into_directory(),
                };
            }
            if !has_waited {
                options.tell(Event::Waiting);
                has_waited = true;
            }
            if options.is_stopped() {
                return Err(Error::Stopped);
            }
            thread::sleep(POLL_INTERVAL);
        }
    }

    /// The table, if another process has built it since this one first looked.
    fn built_by_another(&self, has_waited: bool) -> Option<TableBytes> {
        if !self.path.is_file() {
            return None;
        }
        match self.existing {
            Existing::Use => self.open().ok(),
            // The other process may have failed, and left the damaged file that is to be replaced.
            Existing::Replace if has_waited => {
                self.open().ok().filter(|table| table.entries().check_all().is_ok())
            }
            Existing::Replace => None,
        }
    }

    fn build_into_directory(&self) -> Result<TableBytes, Error> {
        let mut file = match AtomicFile::replacing(self.path.clone()) {
            Ok(file) => file,
            Err(cause) => return self.build_without_directory(cause),
        };
        self.build.write_stored(&mut file, &self.path)?;
        file.check_writes()?;
        // It is mapped before it has its name, so that a `table remove` right afterwards does no harm.
        let table = TableBytes::of_file(file.as_file(), &self.path)?;
        // There is no wait for the disk: a file that a power cut tears fails its checksums, and is rebuilt.
        file.rename()?;
        Ok(table)
    }

    /// Builds in memory, since the directory cannot be written. A full disk is an error instead,
    /// because the user can mend that.
    fn build_without_directory(&self, cause: io::Error) -> Result<TableBytes, Error> {
        let is_full = matches!(cause.kind(), ErrorKind::StorageFull | ErrorKind::QuotaExceeded);
        let error = Error::io(self.directory.path())(cause);
        if is_full {
            return Err(error);
        }
        self.build.in_memory_because(&error)
    }
}

fn has_cause(error: &Error, kind: ErrorKind) -> bool {
    matches!(error, Error::Io { cause, .. } if cause.kind() == kind)
}
