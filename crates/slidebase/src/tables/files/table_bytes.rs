//! The bytes of an open table.

use std::{
    fs::File,
    io::{self, BufReader, Read},
    ops::Range,
    path::{Path, PathBuf},
    sync::atomic::AtomicBool,
};

use memmap2::Mmap;
use slidebase_core::format::{BLOCK_BYTES, Entries, Header};

use super::{stream::read_table, xz};
use crate::{Contents, Error};

/// A payload up to this long has all its checksums checked when it is opened, which takes only
/// microseconds and spares each read a test. In a longer one, a block is checked when it is first read.
const MAX_BYTES_CHECKED_AT_ONCE: usize = 256 << 10;

/// A table's whole file, mapped or in memory, with its decoded header.
pub struct TableBytes {
    bytes: Bytes,
    header: Header,
    payload: Range<usize>,
    /// For each block, whether its checksum has passed. Empty if all passed when it was opened.
    checked_blocks: Box<[AtomicBool]>,
    path: Option<PathBuf>,
}

enum Bytes {
    Mapped(Mmap),
    Owned(Vec<u8>),
}

impl Bytes {
    #[inline]
    fn get(&self) -> &[u8] {
        match self {
            Self::Mapped(map) => map,
            Self::Owned(bytes) => bytes,
        }
    }
}

impl TableBytes {
    /// Maps a plain file. A compressed one, or a pipe, is read into memory.
    pub fn open(path: &Path) -> Result<Self, Error> {
        Self::of_file(&File::open(path).map_err(Error::io(path))?, path)
    }

    /// As [`TableBytes::open`], for a file that is open already. Errors name it as `path`.
    pub fn of_file(file: &File, path: &Path) -> Result<Self, Error> {
        let table = map_or_read(file).and_then(Self::new).map_err(|error| error.in_file(path))?;
        Ok(Self { path: Some(path.to_owned()), ..table })
    }

    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self, Error> {
        Self::new(Bytes::Owned(bytes))
    }

    fn new(mut bytes: Bytes) -> Result<Self, Error> {
        if bytes.get().starts_with(xz::MAGIC) {
            bytes = Bytes::Owned(xz::unpack(bytes.get())?);
        }
        let header = Entries::header(bytes.get())?;
        // A search reads all over its table, so it gains if a read from the disk fills whole huge pages.
        #[cfg(target_os = "linux")]
        if let (Bytes::Mapped(map), crate::Layout::Patterns) = (&bytes, header.layout()) {
            let _ = map.advise(memmap2::Advice::HugePage);
        }
        let payload = header.payload();
        let mut checked_blocks = Vec::new();
        if payload.len() <= MAX_BYTES_CHECKED_AT_ONCE {
            Entries::new(bytes.get(), payload.clone(), &[]).check_all()?;
        } else {
            checked_blocks.resize_with(payload.len().div_ceil(BLOCK_BYTES), AtomicBool::default);
        }
        Ok(Self { bytes, header, payload, checked_blocks: checked_blocks.into(), path: None })
    }

    #[inline]
    pub fn entries(&self) -> Entries<'_> {
        Entries::new(self.bytes.get(), self.payload.clone(), &self.checked_blocks)
    }

    pub fn header(&self) -> &Header {
        &self.header
    }

    pub fn contents(&self) -> Contents {
        self.header.contents()
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// Adds this table's path to an error, if the error is about a table.
    #[cold]
    pub fn with_path(&self, error: impl Into<Error>) -> Error {
        let error = error.into();
        let is_about_table = matches!(error, Error::Damaged { .. } | Error::WrongGoal { .. });
        match &self.path {
            Some(path) if is_about_table => error.in_file(path),
            _ => error,
        }
    }
}

fn map_or_read(file: &File) -> Result<Bytes, Error> {
    let metadata = file.metadata()?;
    if !metadata.is_file() {
        return read_pipe(file).map(Bytes::Owned);
    }
    // SAFETY: slidebase replaces a table by renaming, and never writes to one in place. Another
    // program that does is outside the promise, as `docs/safety.md` says.
    #[allow(unsafe_code)]
    let map = unsafe { Mmap::map(file) };
    map.map(Bytes::Mapped).map_err(|cause| match cause.kind() {
        io::ErrorKind::OutOfMemory => Error::OutOfMemory { needed: metadata.len() },
        _ => cause.into(),
    })
}

/// Reads a table, plain or xz, from a pipe or a device.
fn read_pipe(pipe: &File) -> Result<Vec<u8>, Error> {
    let mut magic = Vec::new();
    pipe.take(xz::MAGIC.len() as u64).read_to_end(&mut magic)?;
    let stream = BufReader::new(magic.chain(pipe));
    if magic == xz::MAGIC { xz::unpack(stream) } else { read_table(stream) }
}
