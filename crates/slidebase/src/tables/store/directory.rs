//! The directory where tables are kept between runs.

use std::{
    env,
    fs::{self, File},
    io::{self, ErrorKind, Read},
    path::{Path, PathBuf},
};

use slidebase_core::format::{Header, MAGIC, MAX_HEADER_BYTES};

use super::build_lock::clear_unused_locks;
use crate::{
    Contents, Error, Size, TableError,
    tables::{
        catalog::TableSpec,
        files::{clear_leftovers, remove_even_if_in_use},
    },
};

/// A directory of tables. Any number of processes may share one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TableDir {
    path: PathBuf,
}

impl TableDir {
    /// The directory at `path`. It is created when a table is first stored.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into() }
    }

    /// The directory that `SLIDEBASE_TABLES` names, or else `slidebase` in the user's cache directory.
    pub fn usual() -> Result<Self, Error> {
        if let Some(path) = env::var_os("SLIDEBASE_TABLES")
            && !path.is_empty()
        {
            return Ok(Self::new(path));
        }
        let Some(cache) = dirs::cache_dir() else {
            let reason = "there is no cache directory; set SLIDEBASE_TABLES";
            return Err(io::Error::new(ErrorKind::NotFound, reason).into());
        };
        Ok(Self::new(cache.join("slidebase")))
    }

    /// Creates the directory. Inside the user's cache it is private, as the XDG specification asks.
    pub(super) fn create(&self) -> io::Result<()> {
        let mut builder = fs::DirBuilder::new();
        #[cfg(unix)]
        if dirs::cache_dir().is_some_and(|cache| self.path.starts_with(cache)) {
            std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        }
        builder.recursive(true).create(&self.path)
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The tables that slidebase stored here, by name: files that have one of its names and start as
    /// a table does, or were left blank by a power cut. This also clears what killed builds left behind.
    pub fn list(&self) -> Result<Vec<StoredTable>, Error> {
        clear_leftovers(&self.path);
        clear_unused_locks(&self.path);
        let entries = match fs::read_dir(&self.path) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries.map_err(Error::io(&self.path))?,
        };
        let mut tables: Vec<_> =
            entries.flatten().filter_map(|entry| StoredTable::read(&entry)).collect();
        tables.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(tables)
    }
}

/// A table in a [`TableDir`].
#[derive(Clone, Debug)]
pub struct StoredTable {
    path: PathBuf,
    size: Size,
    bytes: u64,
    contents: Result<Contents, TableError>,
}

impl StoredTable {
    /// The table in this file, unless slidebase did not store it.
    fn read(entry: &fs::DirEntry) -> Option<Self> {
        let spec = TableSpec::named(entry.file_name().to_str()?)?;
        let metadata = entry.metadata().ok()?;
        if !metadata.is_file() {
            return None;
        }
        let file = File::open(entry.path()).ok()?;
        let mut head = Vec::new();
        file.take(MAX_HEADER_BYTES as u64).read_to_end(&mut head).ok()?;
        // A power cut can leave a file that has its length but none of its bytes.
        let is_blank = head.iter().all(|&byte| byte == 0);
        if !head.starts_with(&MAGIC) && !is_blank {
            return None;
        }
        Some(Self {
            path: entry.path(),
            size: spec.usual_puzzle().size(),
            bytes: metadata.len(),
            contents: Header::decode(&head).map(|header| header.contents()),
        })
    }

    /// Its file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The size that it serves, held no taller than wide. It serves the other orientation too.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The length of its file.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// What its header says, unless that is damaged.
    pub fn contents(&self) -> Result<&Contents, TableError> {
        self.contents.as_ref().map_err(|&fault| fault)
    }

    /// Deletes it. Solvers that have it open keep working.
    pub fn remove(self) -> Result<(), Error> {
        match remove_even_if_in_use(&self.path) {
            Err(cause) if cause.kind() != ErrorKind::NotFound => Err(Error::io(&self.path)(cause)),
            _ => Ok(()),
        }
    }
}
