//! Writing a file so that its name only ever shows the whole of it.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Write},
    path::{self, Component, Path, PathBuf, Prefix},
};

use super::{
    in_use::replace_even_if_in_use,
    partial::{self, PartialPath, directory_of},
};
use crate::Error;

/// These paths may lead to a file that the shell has opened. Such a file is appended to, and never
/// replaced.
const STREAMS: [&str; 4] = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"];

/// The longest chain of symbolic links that is followed. Linux has the same limit.
const MAX_LINKS: usize = 40;

/// A file that replaces its target when it is committed, and vanishes if it is dropped.
///
/// Any number of processes, on any hosts, may write the same target at once. A reader sees the old file
/// or one of the new ones, whole.
#[derive(Debug)]
pub struct AtomicFile {
    file: File,
    /// `None` if the target is a device or a pipe, which is written directly.
    partial: Option<PartialPath>,
    target: PathBuf,
}

impl AtomicFile {
    /// Starts a file that will replace `path`, or what `path` links to. It keeps the permissions of
    /// the file that it replaces.
    pub fn create(path: &Path) -> Result<Self, Error> {
        let is_stream = STREAMS.iter().any(|stream| path.starts_with(stream));
        // Asking about a named pipe would use up its one connection.
        let is_device = is_windows_device(path);
        let existing = if is_device { None } else { fs::metadata(path).ok() };
        let is_special = is_device || existing.as_ref().is_some_and(|metadata| !metadata.is_file());
        if is_stream || is_special {
            let opened = File::options().write(true).append(is_stream).open(path);
            let file = opened.map_err(Error::io(path))?;
            return Ok(Self { file, partial: None, target: path.to_owned() });
        }

        let target = follow_links(path).map_err(Error::io(path))?;
        partial::clear_leftovers(directory_of(&target));
        let replacement = Self::replacing(target).map_err(Error::io(path))?;
        if let Some(existing) = existing {
            // Not every file system has permissions.
            let _ = replacement.file.set_permissions(existing.permissions());
        }
        Ok(replacement)
    }

    /// Starts a file that will replace whatever has this name, even a link.
    pub(crate) fn replacing(target: PathBuf) -> io::Result<Self> {
        let (file, partial) = partial::create_in(directory_of(&target))?;
        #[cfg(unix)]
        check_replaceable(&target, &file)?;
        Ok(Self { file, partial: Some(partial), target })
    }

    pub(crate) fn as_file(&self) -> &File {
        &self.file
    }

    /// Gives the file its name, and waits until its bytes and that name are on the disk.
    pub fn commit(self) -> Result<(), Error> {
        if self.partial.is_none() {
            return Ok(());
        }
        let target = self.target.clone();
        sync(&self.file).map_err(Error::io(&target))?;
        self.rename()?;
        // Windows cannot open a directory like this, and nor can a user who may not list it.
        match File::open(directory_of(&target)) {
            Ok(directory) => sync(&directory).map_err(Error::io(&target)),
            Err(_) => Ok(()),
        }
    }

    /// Reports a write that seemed to succeed and did not. On NFS a full disk or quota may show only
    /// when the file is synced or closed: see close(2).
    pub(crate) fn check_writes(&self) -> Result<(), Error> {
        check_writes(&self.file).map_err(Error::io(&self.target))
    }

    /// Gives the file its name without waiting for the disk. Call [`AtomicFile::check_writes`] first.
    pub(crate) fn rename(self) -> Result<(), Error> {
        let Some(partial) = &self.partial else { return Ok(()) };
        let renamed = replace_even_if_in_use(&self.target, partial.path());
        // Closing would not release the lock while the file is mapped.
        let _ = self.file.unlock();
        renamed.map_err(Error::io(&self.target))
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

/// Whether this is `NUL`, `CON`, a named pipe or the like, which have no metadata to tell by.
fn is_windows_device(path: &Path) -> bool {
    let Ok(full) = path::absolute(path) else { return false };
    let Some(Component::Prefix(prefix)) = full.components().next() else { return false };
    let Prefix::DeviceNS(device) = prefix.kind() else { return false };
    // Below any other device, as in `\\.\C:\table`, there are ordinary files.
    full.file_name().is_none() || device.eq_ignore_ascii_case("pipe")
}

/// Where a path's links lead, whether or not anything is there yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        match fs::read_link(&path) {
            Ok(target) => path = path.with_file_name(target),
            Err(_) => return Ok(path),
        }
    }
    Err(io::Error::other("its links go round in a circle"))
}

/// Refuses now a file that the rename would refuse after all the work. In a sticky directory, such as
/// `/tmp`, only a file's owner, the directory's owner and root may replace the file.
#[cfg(unix)]
fn check_replaceable(target: &Path, own_file: &File) -> io::Result<()> {
    use std::os::unix::fs::MetadataExt;
    const STICKY: u32 = 0o1000;
    const ROOT: u32 = 0;

    let Ok(existing) = fs::symlink_metadata(target) else { return Ok(()) };
    let directory = fs::metadata(directory_of(target))?;
    let user = own_file.metadata()?.uid();
    let is_sticky = directory.mode() & STICKY != 0;
    if is_sticky && ![existing.uid(), directory.uid(), ROOT].contains(&user) {
        let reason = "the file to be replaced belongs to another user";
        return Err(io::Error::new(ErrorKind::PermissionDenied, reason));
    }
    Ok(())
}

/// Linux sends a file's pending writes to its server whenever a handle of it is closed. Unlike a sync,
/// that costs nothing on a local disk. Dropping a `File` would close it too, but ignores the error.
#[cfg(target_os = "linux")]
fn check_writes(file: &File) -> io::Result<()> {
    use std::os::fd::IntoRawFd;

    let duplicate = file.try_clone()?.into_raw_fd();
    // SAFETY: nothing else owns this descriptor, and it is not used again.
    #[allow(unsafe_code)]
    let status = unsafe { libc::close(duplicate) };
    if status == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}

#[cfg(not(target_os = "linux"))]
fn check_writes(file: &File) -> io::Result<()> {
    sync(file)
}

/// Waits until a file is on the disk, if its file system has a way to do that.
fn sync(file: &File) -> io::Result<()> {
    match file.sync_all() {
        Err(error) if means_no_sync(&error) => Ok(()),
        outcome => outcome,
    }
}

/// Whether this error of `sync_all` says only that the file system does not offer it.
fn means_no_sync(error: &io::Error) -> bool {
    // On macOS `sync_all` is `F_FULLFSYNC` of fcntl(2), which network shares refuse with these.
    const APPLE_ENOTTY: i32 = 25;
    const APPLE_ENOTSUP: i32 = 45;
    let is_apple_refusal = cfg!(target_vendor = "apple")
        && matches!(error.raw_os_error(), Some(APPLE_ENOTTY | APPLE_ENOTSUP));
    is_apple_refusal || matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput)
}
