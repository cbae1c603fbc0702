//! Getting a table: from the table directory if it is there, and by building it once if it is not.

use std::{
    fs::File,
    io::{self, ErrorKind, Write},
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
        files::{AtomicFile, TableBytes, check_origin, clear_leftovers, xz},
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

/// Opens a table from wherever the options keep tables.
pub fn fetch(spec: &TableSpec, options: &Options, existing: Existing) -> Result<TableBytes, Error> {
    let maker = Maker { spec, options };
    let directory = match &options.place {
        Place::Memory => return maker.in_memory(),
        Place::Directory(path) => TableDir::new(path),
        Place::Usual => match TableDir::usual() {
            Ok(directory) => directory,
            Err(cause) => return maker.in_memory_because(&cause),
        },
    };
    let path = directory.path().join(spec.file_name());
    Fetch { maker, existing, directory, path }.open_or_build()
}

/// Whether a table has a file in the table directory that can be trusted.
pub fn is_stored(spec: &TableSpec, options: &Options) -> bool {
    let is_in = |directory: &Path| {
        let path = directory.join(spec.file_name());
        path.metadata().is_ok_and(|file| file.is_file() && check_origin(&file, &path).is_ok())
    };
    match &options.place {
        Place::Directory(path) => is_in(path),
        Place::Memory => false,
        Place::Usual => TableDir::usual().is_ok_and(|directory| is_in(directory.path())),
    }
}

/// Makes a missing table. A bundled one is only unpacked, and so is allowed where building is not.
struct Maker<'a> {
    spec: &'a TableSpec,
    options: &'a Options,
}

impl Maker<'_> {
    fn check_allowed(&self) -> Result<(), Error> {
        if self.options.no_build && self.spec.bundled().is_none() {
            return Err(Error::missing(self.spec.file_name()));
        }
        Ok(())
    }

    fn build(&self) -> Build<'_> {
        Build::new(self.options, self.spec.plan(&self.spec.usual_puzzle()))
    }

    /// Writes the file that will be `path` in the table directory.
    fn write_as(&self, file: &mut AtomicFile, path: &Path) -> Result<(), Error> {
        match self.spec.bundled() {
            Some(packed) => file.write_all(&xz::unpack(packed)?).map_err(Error::io(path)),
            None => self.build().write_as(file, path),
        }
    }

    fn in_memory(&self) -> Result<TableBytes, Error> {
        self.check_allowed()?;
        match self.spec.bundled() {
            Some(packed) => TableBytes::from_bytes(xz::unpack(packed)?),
            None => self.build().in_memory(),
        }
    }

    /// As [`Maker::in_memory`], after telling the listener why the table cannot be stored. A
    /// listener that wants only a file can stop the build there, before any work is done.
    fn in_memory_because(&self, cause: &Error) -> Result<TableBytes, Error> {
        self.check_allowed()?;
        self.options.tell(Event::Unwritable { cause });
        if self.spec.bundled().is_none() && self.options.is_stopped() {
            return Err(Error::Stopped);
        }
        self.in_memory()
    }
}

/// The getting of one table from one directory.
struct Fetch<'a> {
    maker: Maker<'a>,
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
                // Another user has stored it, and it may not be read or is not trusted.
                Err(error)
                    if has_cause(&error, ErrorKind::PermissionDenied)
                        && self.maker.check_allowed().is_ok() =>
                {
                    return self.maker.in_memory_because(&error);
                }
                outcome => return outcome,
            }
        }
        self.maker.check_allowed()?;
        if let Err(cause) = self.directory.create() {
            return self.build_without_directory(cause);
        }
        self.build_once()
    }

    fn has_file_to_use(&self) -> bool {
        self.existing == Existing::Use && self.path.is_file()
    }

    fn open(&self) -> Result<TableBytes, Error> {
        let file = File::open(&self.path).map_err(Error::io(&self.path))?;
        let origin = file.metadata().and_then(|file| check_origin(&file, &self.path));
        origin.map_err(Error::io(&self.path))?;
        let table = TableBytes::of_file(&file, &self.path)?;
        if !self.maker.spec.is_met_by(table.header()) {
            return Err(table.with_path(TableError::Misnamed));
        }
        Ok(table)
    }

    /// Builds the table, or waits for the process that is building it.
    fn build_once(&self) -> Result<TableBytes, Error> {
        let options = self.maker.options;
        let name = self.maker.spec.file_name();
        let mut has_waited = false;
        loop {
            let lock = BuildLock::try_acquire(self.directory.path(), &name);
            // A table that has appeared needs no lock, which a forked child might never release.
            if lock.is_some() || self.has_file_to_use() {
                // The process that this one waited for may have been killed.
                if has_waited {
                    clear_leftovers(self.directory.path());
                }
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
        self.maker.write_as(&mut file, &self.path)?;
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
        self.maker.in_memory_because(&error)
    }
}

fn has_cause(error: &Error, kind: ErrorKind) -> bool {
    matches!(error, Error::Io { cause, .. } if cause.kind() == kind)
}
