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

/// A table up to this long is checked whole when it is opened, and a longer one as it is read.
const SMALL_BYTES: usize = 256 << 10;

pub struct TableBytes {
    bytes: Bytes,
    header: Header,
    payload: Range<usize>,
    passed: Box<[AtomicBool]>,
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

    pub fn of_file(file: &File, path: &Path) -> Result<Self, Error> {
        let image = read(file).and_then(Self::new).map_err(|error| error.in_file(path))?;
        Ok(Self { path: Some(path.to_owned()), ..image })
    }

    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self, Error> {
        Self::new(Bytes::Owned(bytes))
    }

    fn new(mut bytes: Bytes) -> Result<Self, Error> {
        if bytes.get().starts_with(xz::MAGIC) {
            bytes = Bytes::Owned(xz::unpack(bytes.get())?);
        }
        let header = Entries::header(bytes.get())?;
        let payload_bytes = header.payload_bytes();
        let blocks =
            if payload_bytes > SMALL_BYTES { payload_bytes.div_ceil(BLOCK_BYTES) } else { 0 };
        let passed = (0..blocks).map(|_| AtomicBool::new(false)).collect();
        let image = Self { bytes, payload: header.payload(), header, passed, path: None };
        if blocks == 0 {
            image.entries().check_all()?;
        }
        Ok(image)
    }

    #[inline]
    pub fn entries(&self) -> Entries<'_> {
        Entries::new(self.bytes.get(), self.payload.clone(), &self.passed)
    }

    pub fn header(&self) -> &Header {
        &self.header
    }

    pub fn contents(&self) -> Contents {
        self.header.clone().into()
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// Names this table in an error that is about it.
    #[cold]
    pub fn blame(&self, error: impl Into<Error>) -> Error {
        match (error.into(), &self.path) {
            (error @ (Error::Damaged { .. } | Error::WrongGoal { .. }), Some(path)) => {
                error.in_file(path)
            }
            (error, _) => error,
        }
    }
}

fn read(file: &File) -> Result<Bytes, Error> {
    let metadata = file.metadata()?;
    if !metadata.is_file() {
        let mut start = Vec::new();
        file.take(xz::MAGIC.len() as u64).read_to_end(&mut start)?;
        let (is_packed, stream) = (start == xz::MAGIC, BufReader::new(start.chain(file)));
        return Ok(Bytes::Owned(if is_packed { xz::unpack(stream)? } else { read_table(stream)? }));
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
