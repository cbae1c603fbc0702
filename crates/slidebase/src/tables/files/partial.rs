//! Partial files: the hidden files that are written first, and renamed once they are whole.
//!
//! A writer holds a lock on its partial file. So one that nobody has locked is a *leftover* of a
//! process that died, and may be removed. But on NFS a lock may be known only to the host that took it
//! (`local_lock` in nfs(5)). So a partial file's name says which host writes it, and other hosts leave
//! it alone until it is old.

use std::{
    fs::{self, DirEntry, File, TryLockError},
    io,
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use tempfile::{NamedTempFile, TempPath};

const PREFIX: &str = ".slidebase-";
const SUFFIX: &str = ".partial";

/// A partial file that has not changed for this long is a leftover, whoever wrote it. That is far longer
/// than any build, and than the difference between two hosts' clocks.
const ABANDONED_AFTER: Duration = Duration::from_secs(24 * 60 * 60);

/// The name of a partial file. Dropping it removes the file, unless that has been renamed.
#[derive(Debug)]
pub(super) struct PartialPath {
    path: TempPath,
}

impl PartialPath {
    pub fn path(&self) -> &Path {
        &self.path
    }
}

pub(super) fn directory_of(file: &Path) -> &Path {
    match file.parent() {
        Some(parent) if parent != Path::new("") => parent,
        _ => Path::new("."),
    }
}

impl Drop for PartialPath {
    fn drop(&mut self) {
        unfinished().retain(|path| *path != *self.path);
    }
}

/// Makes an empty partial file in `directory`, and locks it.
pub(super) fn create_in(directory: &Path) -> io::Result<(File, PartialPath)> {
    let create_new =
        |path: &Path| File::options().read(true).write(true).create_new(true).open(path);
    loop {
        // The list is held meanwhile, so that a signal cannot find the file made but not yet listed.
        let mut unfinished = unfinished();
        let (file, path) = under_new_name(directory, create_new)?.into_parts();
        unfinished.push(path.to_path_buf());
        drop(unfinished);
        let partial = PartialPath { path };

        // Where locking fails, it also fails for a process that looks for leftovers.
        let _ = file.lock();
        // Just before the lock, another process may have removed the file as a leftover.
        if partial.path.try_exists()? {
            return Ok((file, partial));
        }
    }
}

/// Calls `make` with a new name for a partial file.
pub(super) fn under_new_name<T>(
    directory: &Path,
    make: impl FnMut(&Path) -> io::Result<T>,
) -> io::Result<NamedTempFile<T>> {
    tempfile::Builder::new().prefix(&own_prefix()).suffix(SUFFIX).make_in(directory, make)
}

/// How the names of this host's partial files start.
fn own_prefix() -> String {
    // A checksum of the host's name is short, and has no character that a file's name may not.
    format!("{PREFIX}{:08x}-", crc32fast::hash(host_name().as_encoded_bytes()))
}

#[cfg(any(unix, windows))]
use gethostname::gethostname as host_name;

#[cfg(not(any(unix, windows)))]
fn host_name() -> std::ffi::OsString {
    std::ffi::OsString::new()
}

/// The partial files that this process is writing.
pub(super) fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    static PATHS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    PATHS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes the files that this process has begun to write and has not finished. Call it when the process
/// is about to end at once, as on a signal.
pub fn discard_unfinished() {
    for path in unfinished().iter() {
        let _ = fs::remove_file(path);
    }
}

/// Removes the partial files of processes that died. It is only tidying, so errors are ignored.
pub fn clear_leftovers(directory: &Path) {
    let Ok(entries) = fs::read_dir(directory) else { return };
    for entry in entries.flatten() {
        if is_partial_file(&entry) {
            remove_if_leftover(&entry);
        }
    }
}

fn remove_if_leftover(entry: &DirEntry) {
    let is_from_this_host = entry.file_name().to_string_lossy().starts_with(&own_prefix());
    // The file stays open, and so locked, until it is removed.
    let file = open_for_locking(&entry.path());
    let lock = match &file {
        Ok(file) => file.try_lock(),
        Err(cause) => Err(TryLockError::Error(cause.kind().into())),
    };
    let is_leftover = match lock {
        Ok(()) => is_from_this_host || is_abandoned(entry),
        Err(TryLockError::WouldBlock) => false,
        // Only its owner may open the file, or locks do not work here.
        Err(TryLockError::Error(_)) => is_abandoned(entry),
    };
    if is_leftover {
        let _ = fs::remove_file(entry.path());
    }
}

fn is_abandoned(entry: &DirEntry) -> bool {
    let Ok(changed) = entry.metadata().and_then(|metadata| metadata.modified()) else {
        return false;
    };
    changed.elapsed().is_ok_and(|age| age > ABANDONED_AFTER)
}

/// Opens a file that may be another user's, in order to lock it.
pub fn open_for_locking(path: &Path) -> io::Result<File> {
    // On NFS an exclusive lock needs a handle that may write ("NFS details" in flock(2)). On a local
    // disk, one that may only read will do.
    File::options().write(true).open(path).or_else(|_| File::open(path))
}

fn is_partial_file(entry: &DirEntry) -> bool {
    let name = entry.file_name();
    let name = name.to_string_lossy();
    name.starts_with(PREFIX)
        && name.ends_with(SUFFIX)
        && entry.file_type().is_ok_and(|kind| kind.is_file())
}
