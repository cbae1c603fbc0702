//! A table that the caller supplies.

use std::{fmt, path::Path, sync::Arc};

use crate::{Contents, Error, Options, tables::files::TableBytes};

/// A table of any size that the caller supplies, for [`Request::table`](crate::Request::table).
#[derive(Clone)]
pub struct TableFile {
    pub(crate) bytes: Arc<TableBytes>,
    pub(crate) options: Options,
}

impl TableFile {
    /// Opens a file, plain or xz, which is never changed. `options` serve [`TableFile::verify`].
    ///
    /// A plain file is mapped. If another program cuts it meanwhile, the system ends this process;
    /// replace a table by renaming.
    pub fn open(path: impl AsRef<Path>, options: &Options) -> Result<Self, Error> {
        Ok(Self::new(TableBytes::open(path.as_ref())?, options))
    }

    /// As [`TableFile::open`], for a file's bytes.
    pub fn from_bytes(bytes: Vec<u8>, options: &Options) -> Result<Self, Error> {
        Ok(Self::new(TableBytes::from_bytes(bytes)?, options))
    }

    fn new(table: TableBytes, options: &Options) -> Self {
        Self { bytes: Arc::new(table), options: options.clone() }
    }

    /// What its header says.
    pub fn contents(&self) -> Contents {
        self.bytes.contents()
    }
}

impl fmt::Debug for TableFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TableFile").field("path", &self.bytes.path()).finish_non_exhaustive()
    }
}
