//! Getting a shared table: from the directory if it is there, and built once if it is not.

use std::{
    fs::{File, TryLockError},
    io::{self, ErrorKind},
    path::Path,
    thread,
    time::Duration,
};

use super::directory::TableDir;
use crate::{
    Error, Event, Options, TableError,
    build::Build,
    catalog::TableSpec,
    files::{AtomicFile, TableBytes, clear_leftovers},
    options::Place,
};

/// What to do with a table that is already there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Existing {
    Use,
    Replace,
}

/// Opens a shared table from wherever the options keep tables.
pub fn fetch(spec: &TableSpec, options: &Options, existing: Existing) -> Result<TableBytes, Error> {
    match (fetch_exactly(spec, options, existing), spec.stand_in()) {
        (Err(Error::Missing { .. }), Some(other)) if is_stored(&other, options) => {
            fetch_exactly(&other, options, existing)
        }
        (outcome, _) => outcome,
    }
}

/// Whether a shared table has a file.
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
    match &options.place {
        Place::Directory(path) => TableDir::new(path).fetch(&build, existing),
        Place::Memory => build.in_memory(),
        Place::Usual => match TableDir::usual() {
            Ok(directory) => directory.fetch(&build, existing),
            Err(cause) => build.in_memory_because(&cause),
        },
    }
}

impl TableDir {
    /// Opens a shared table, building it first if need be.
    fn fetch(&self, build: &Build<'_>, existing: Existing) -> Result<TableBytes, Error> {
        let name = build.spec.file_name();
        let path = self.path().join(&name);
        clear_leftovers(self.path());
        if existing == Existing::Use && path.is_file() {
            match open(&path, build.spec) {
                // It was removed just now.
                Err(Error::Io { cause, .. }) if cause.kind() == ErrorKind::NotFound => {}
                opened => return opened,
            }
        }
        build.permit()?;

        // The lock file is never removed: two processes could then lock different files.
        let lock_path = self.path().join(format!(".{name}.lock"));
        // Windows locks only a handle that may read or write, which one for appending may not: `File::lock`.
        let lock = self.create().and_then(|()| {
            File::options().write(true).create(true).truncate(false).open(&lock_path)
        });
        let lock = match lock {
            Ok(lock) => Lock(lock),
            Err(cause) => return self.fall_back(build, cause),
        };
        let waited = lock.acquire(build.options, || existing == Existing::Use && path.is_file())?;
        if (waited || existing == Existing::Use)
            && path.is_file()
            && let Ok(image) = open(&path, build.spec)
            && (existing == Existing::Use || image.entries().check_all().is_ok())
        {
            return Ok(image);
        }
        let mut file = match AtomicFile::replacing(path.clone()) {
            Ok(file) => file,
            Err(cause) => return self.fall_back(build, cause),
        };
        build.write_shared(&mut file, &path)?;
        // Opened first, so that a `remove` right after the rename does no harm.
        let image = TableBytes::of_file(file.as_file(), &path)?;
        // There is no wait for the disk: what a power cut tears fails its checksums, and can be rebuilt.
        file.publish()?;
        Ok(image)
    }

    /// A full disk is an error, but a directory that cannot be written at all is done without.
    fn fall_back(&self, build: &Build<'_>, cause: io::Error) -> Result<TableBytes, Error> {
        let is_full = matches!(cause.kind(), ErrorKind::StorageFull | ErrorKind::QuotaExceeded);
        let error = Error::io(self.path())(cause);
        if is_full { Err(error) } else { build.in_memory_because(&error) }
    }
}

fn open(path: &Path, spec: TableSpec) -> Result<TableBytes, Error> {
    let image = TableBytes::open(path)?;
    if spec.is_met_by(image.header()) { Ok(image) } else { Err(image.blame(TableError::Misnamed)) }
}

struct Lock(File);

impl Lock {
    /// Takes it, unless it becomes needless first, and says whether another held it. It polls, so that
    /// the caller can stop it.
    fn acquire(&self, options: &Options, is_needless: impl Fn() -> bool) -> Result<bool, Error> {
        let mut waited = false;
        // Where locks do not work, the worst outcome is that a table is built twice.
        while matches!(self.0.try_lock(), Err(TryLockError::WouldBlock)) && !is_needless() {
            if !std::mem::replace(&mut waited, true) {
                options.tell(Event::Waiting);
            }
            if options.is_stopped() {
                return Err(Error::Stopped);
            }
            thread::sleep(Duration::from_millis(5));
        }
        Ok(waited)
    }
}

impl Drop for Lock {
    /// Closing is not enough: a child that was forked meanwhile shares the lock, and would keep it.
    fn drop(&mut self) {
        let _ = self.0.unlock();
    }
}
