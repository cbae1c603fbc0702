//! Partial files: the hidden files that are written first, and renamed once they are whole.
//!
//! A writer holds a lock on its partial file. So one that nobody has locked is a *leftover* of a
//! process that died, and may be removed.

use std::{
    fs::{self, DirEntry, File},
    io,
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

use tempfile::TempPath;

const PREFIX: &str = ".slidebase-";
const SUFFIX: &str = ".partial";

/// The name of a partial file. Dropping it removes the file, unless that has been renamed.
#[derive(Debug)]
pub(super) struct PartialPath {
    path: TempPath,
}

impl PartialPath {
    pub fn rename_to(&self, target: &Path) -> io::Result<()> {
        // On Windows `TempPath::persist` cannot replace a file that is open, but `fs::rename` can.
        fs::rename(&self.path, target)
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
    let mut names = tempfile::Builder::new();
    names.prefix(PREFIX).suffix(SUFFIX);
    loop {
        let (file, path) = names.make_in(directory, create_new)?.into_parts();
        // Where locking fails, it also fails for a process that looks for leftovers.
        let _ = file.lock();
        // Just before the lock, another process may have removed the file as a leftover.
        if path.try_exists()? {
            unfinished().push(path.to_path_buf());
            return Ok((file, PartialPath { path }));
        }
    }
}

/// The partial files that this process is writing.
fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    static PATHS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    PATHS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes this process's partial files. Call it when the process is about to end without dropping
/// them, as it does on a signal.
pub fn discard_unfinished() {
    for path in unfinished().iter() {
        let _ = fs::remove_file(path);
    }
}

/// Removes the partial files of processes that died. It is only tidying, so errors are ignored.
pub fn clear_leftovers(directory: &Path) {
    let Ok(entries) = fs::read_dir(directory) else { return };
    for entry in entries.flatten() {
        if !is_partial_file(&entry) {
            continue;
        }
        // On NFS an exclusive lock needs a handle that may write: "NFS details" in flock(2).
        let Ok(file) = File::options().write(true).open(entry.path()) else { continue };
        if file.try_lock().is_ok() {
            let _ = fs::remove_file(entry.path());
        }
    }
}

fn is_partial_file(entry: &DirEntry) -> bool {
    let name = entry.file_name();
    let name = name.to_string_lossy();
    name.starts_with(PREFIX)
        && name.ends_with(SUFFIX)
        && entry.file_type().is_ok_and(|kind| kind.is_file())
}
