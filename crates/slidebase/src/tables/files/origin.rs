//! Refuses a file that any user of the machine could have planted. Checksums are no guard against that.

use std::{fs::Metadata, io, path::Path};

/// Fails if this is another user's file, and lies in or below a directory where anyone could have put it.
#[cfg(unix)]
pub fn check_origin(file: &Metadata, path: &Path) -> io::Result<()> {
    use std::{fs, iter, os::unix::fs::MetadataExt, path};
    const ALL_MAY_WRITE: u32 = 0o002;

    let is_foreign = |entry: &Metadata| {
        let owner = rustix::process::Uid::from_raw(entry.uid());
        owner != rustix::process::geteuid() && !owner.is_root()
    };
    if !is_foreign(file) {
        return Ok(());
    }
    // A link on the way may have been planted, and so may what it leads to.
    for path in [path::absolute(path)?, path.canonicalize()?] {
        for (entry, directory) in iter::zip(path.ancestors(), path.ancestors().skip(1)) {
            let is_open_to_all = fs::metadata(directory)?.mode() & ALL_MAY_WRITE != 0;
            if is_open_to_all && (entry == path || is_foreign(&fs::symlink_metadata(entry)?)) {
                let directory = directory.display();
                let reason = format!("it is another user's, and anyone may write to {directory}");
                return Err(io::Error::new(io::ErrorKind::PermissionDenied, reason));
            }
        }
    }
    Ok(())
}

/// Elsewhere the standard library cannot tell who owns a file.
#[cfg(not(unix))]
pub fn check_origin(_file: &Metadata, _path: &Path) -> io::Result<()> {
    Ok(())
}
