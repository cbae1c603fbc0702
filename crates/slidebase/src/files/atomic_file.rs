//! Writing a file so that its name only ever shows the whole of it.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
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
        let new = followed(path).and_then(Self::replacing).map_err(Error::io(path))?;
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
                unfinished().push(temporary.to_path_buf());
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
            self.file.sync_all().or_else(unless_refused).map_err(Error::io(&self.target))?;
        }
        self.publish()
    }

    /// Gives the file its name without waiting for the disk.
    pub(crate) fn publish(self) -> Result<(), Error> {
        // On Windows `persist` cannot replace a file that is open, but `fs::rename` can: see its documentation.
        let renamed =
            self.temporary.as_ref().map_or(Ok(()), |temporary| fs::rename(temporary, &self.target));
        // A map of the file would otherwise keep the lock alive.
        let _ = self.file.unlock();
        renamed.map_err(Error::io(&self.target))
    }
}

impl Drop for AtomicFile {
    fn drop(&mut self) {
        unfinished().retain(|path| self.temporary.as_deref() != Some(path));
    }
}

/// The temporary files of this process.
fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    static PATHS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    PATHS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes this process's unfinished files, for one that is about to end without dropping them.
pub fn discard_unfinished() {
    unfinished().iter().for_each(|path| _ = fs::remove_file(path));
}

/// Where a path's links lead, whether or not anything is there yet.
fn followed(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let next = |link: &PathBuf| fs::read_link(link).ok().map(|target| link.with_file_name(target));
    let last = std::iter::successors(Some(path.to_owned()), next).take(MOST_LINKS).last();
    last.filter(|last| !last.is_symlink())
        .ok_or_else(|| io::Error::other("its links go round in a circle"))
}

/// Passes over a file system's having no way to wait for its disk. On macOS `sync_all` is `F_FULLFSYNC`,
/// which by fcntl(2) only some have, and network shares answer `ENOTSUP` or `ENOTTY`.
fn unless_refused(error: io::Error) -> io::Result<()> {
    let is_apples = cfg!(target_vendor = "apple") && matches!(error.raw_os_error(), Some(45 | 25));
    if is_apples || matches!(error.kind(), io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput)
    {
        Ok(())
    } else {
        Err(error)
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
            // On NFS an exclusive lock needs a handle that may write: "NFS details" in flock(2).
 && let Ok(file) = File::options().write(true).open(entry.path())
            && file.try_lock().is_ok()
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}
