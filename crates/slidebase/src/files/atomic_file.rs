//! Writing a file so that its name only ever shows the whole of it.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use tempfile::TempPath;

use crate::Error;

const PREFIX: &str = ".slidebase-";
const SUFFIX: &str = ".partial";
/// These may lead to a file that the shell has opened, and that is not ours to replace.
const STREAMS: [&str; 4] = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"];

/// A file that replaces its target when it is committed, and vanishes if it is dropped.
///
/// Its writer holds a lock on it, so one that is not locked was left by a process that died.
#[derive(Debug)]
pub struct AtomicFile {
    file: File,
    /// `None` if the target is a device or a pipe, which is written directly.
    temporary: Option<TempPath>,
    target: PathBuf,
}

impl AtomicFile {
    /// Starts a file beside `path`, or beside what it links to.
    pub fn create(path: &Path) -> Result<Self, Error> {
        let existing = fs::metadata(path).ok();
        let is_stream = STREAMS.iter().any(|stream| path.starts_with(stream));
        if is_stream || existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
            let file = File::options()
                .write(true)
                .append(is_stream)
                .open(path)
                .map_err(Error::io(path))?;
            return Ok(Self { file, temporary: None, target: path.to_owned() });
        }
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let new = Self::replacing(target).map_err(Error::io(path))?;
        if let Some(old) = existing {
            // Not every file system has permissions.
            let _ = new.file.set_permissions(old.permissions());
        }
        Ok(new)
    }

    /// Starts a file that will replace whatever has this name.
    pub(crate) fn replacing(target: PathBuf) -> io::Result<Self> {
        let directory =
            target.parent().filter(|parent| *parent != Path::new("")).unwrap_or(Path::new("."));
        clear_leftovers(directory);
        loop {
            let create =
                |path: &Path| File::options().read(true).write(true).create_new(true).open(path);
            let (file, temporary) = tempfile::Builder::new()
                .prefix(PREFIX)
                .suffix(SUFFIX)
                .make_in(directory, create)?
                .into_parts();
            // Where locks do not work, nobody can take this file for a leftover either.
            let _ = file.lock();
            // Another process may have done so just before the lock.
            if temporary.try_exists()? {
                return Ok(Self { file, temporary: Some(temporary), target });
            }
        }
    }

    pub(crate) fn as_file(&self) -> &File {
        &self.file
    }

    /// Waits until the bytes are on the disk, and gives the file its name.
    pub fn commit(self) -> Result<(), Error> {
        if self.temporary.is_some() {
            self.file.sync_all().map_err(Error::io(&self.target))?;
        }
        self.publish()
    }

    /// Gives the file its name without waiting for the disk.
    pub(crate) fn publish(self) -> Result<(), Error> {
        let renamed = self.temporary.map_or(Ok(()), |temporary| temporary.persist(&self.target));
        // A map of the file would otherwise keep the lock alive.
        let _ = self.file.unlock();
        renamed.map_err(|failure| Error::io(&self.target)(failure.error))
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// Removes the unfinished files of processes that died. Failing to is no reason to stop.
pub fn clear_leftovers(directory: &Path) {
    for entry in fs::read_dir(directory).into_iter().flatten().flatten() {
        let is_ours = entry
            .file_name()
            .to_str()
            .is_some_and(|name| name.starts_with(PREFIX) && name.ends_with(SUFFIX));
        if is_ours
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(file) = File::open(entry.path())
            && file.try_lock().is_ok()
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}
