//! The lock that lets one process build a table while the others wait.

use std::{
    fs::{File, TryLockError},
    io,
    path::Path,
};

/// A lock on a hidden, empty file beside the table.
pub struct BuildLock {
    file: File,
}

impl BuildLock {
    /// Opens the lock file of the table that has this name. The file is never removed, since two
    /// processes could then lock different files.
    pub fn open(directory: &Path, table_name: &str) -> io::Result<Self> {
        let path = directory.join(format!(".{table_name}.lock"));
        // Windows cannot lock a handle that may only append: see `File::lock`.
        let file = File::options().write(true).create(true).truncate(false).open(path)?;
        Ok(Self { file })
    }

    /// Takes the lock, and is `false` if another holds it. Where locks do not work it is `true`, and
    /// at worst the table is built twice.
    pub fn try_acquire(&self) -> bool {
        !matches!(self.file.try_lock(), Err(TryLockError::WouldBlock))
    }
}

impl Drop for BuildLock {
    fn drop(&mut self) {
        // Closing is not enough: a child that was forked meanwhile shares the lock, and would keep it.
        let _ = self.file.unlock();
    }
}
