//! The lock that lets one process build a table while the others wait.
//!
//! It only saves work. Tables are written whole or not at all, so where the lock fails, the worst
//! outcome is that a table is built twice.

use std::{
    fs::{self, File, TryLockError},
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use crate::tables::{catalog::TableSpec, files::open_for_locking};

const PREFIX: &str = ".";
const SUFFIX: &str = ".lock";

/// A lock on a hidden, empty file beside the table. Dropping it removes that file.
pub struct BuildLock {
    path: PathBuf,
    /// `None` if the file cannot be opened.
    file: Option<File>,
}

impl BuildLock {
    /// Takes the lock of the table that has this name, unless another holds it. The file is opened anew
    /// for each try, since its last holder has removed it.
    pub fn try_acquire(directory: &Path, table_name: &str) -> Option<Self> {
        let path = directory.join(format!("{PREFIX}{table_name}{SUFFIX}"));
        let file = open_or_create(directory, &path).ok();
        if let Some(file) = &file
            && let Err(TryLockError::WouldBlock) = file.try_lock()
        {
            return None;
        }
        Some(Self { path, file })
    }
}

impl Drop for BuildLock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
        // Closing is not enough: a child that was forked meanwhile shares the lock, and would keep it.
        if let Some(file) = &self.file {
            let _ = file.unlock();
        }
    }
}

/// Creating and opening are two calls, because Linux can refuse a call that may create a file if another
/// user has that file already: `protected_regular` in proc(5).
fn open_or_create(directory: &Path, path: &Path) -> io::Result<File> {
    match File::create_new(path) {
        Ok(file) => {
            // Not every file system has permissions.
            let _ = share_like(directory, &file);
            Ok(file)
        }
        Err(cause) if cause.kind() == ErrorKind::AlreadyExists => open_for_locking(path),
        Err(cause) => Err(cause),
    }
}

/// Lets all who may write in the directory lock the file, whatever this user's umask.
#[cfg(unix)]
fn share_like(directory: &Path, file: &File) -> io::Result<()> {
    use std::os::unix::fs::PermissionsExt;
    const READ_AND_WRITE: u32 = 0o666;

    let mode = fs::metadata(directory)?.permissions().mode();
    file.set_permissions(fs::Permissions::from_mode(mode & READ_AND_WRITE))
}

/// Elsewhere a new file takes its directory's permissions by itself.
#[cfg(not(unix))]
fn share_like(_directory: &Path, _file: &File) -> io::Result<()> {
    Ok(())
}

/// Removes the lock files that nobody holds, which killed builds and earlier releases leave behind.
pub fn clear_unused_locks(directory: &Path) {
    let Ok(entries) = fs::read_dir(directory) else { return };
    for entry in entries.flatten() {
        let file_name = entry.file_name();
        if let Some(table_name) = file_name.to_str().and_then(locked_table) {
            drop(BuildLock::try_acquire(directory, table_name));
        }
    }
}

/// The name of the table that this is the lock file of, if it is one.
fn locked_table(file_name: &str) -> Option<&str> {
    let table_name = file_name.strip_prefix(PREFIX)?.strip_suffix(SUFFIX)?;
    TableSpec::named(table_name).is_some().then_some(table_name)
}
