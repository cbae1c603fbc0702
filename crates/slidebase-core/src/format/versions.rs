//! Reads and writes a header in the version that its file has.

use arrayvec::ArrayVec;

use super::{
    envelope::{BLOCK_BYTES, MAGIC, stated_version},
    error::TableError,
    groups::Version,
    header::Header,
    v1, v2, v2_classes,
};

/// The most bytes before a payload.
pub const MAX_HEADER_BYTES: usize = v2::HEADER_BYTES;

/// Where every header has its layout.
const LAYOUT_AT: usize = 15;

impl Version {
    /// Bytes before the payload.
    pub fn header_bytes(self) -> usize {
        match self {
            Self::One => v1::HEADER_BYTES,
            Self::Two => v2::HEADER_BYTES,
        }
    }
}

impl Header {
    /// The bytes that start the file.
    pub fn encode(&self) -> ArrayVec<u8, MAX_HEADER_BYTES> {
        match (self.version, self.classes) {
            (Version::One, _) => v1::encode(self).into_iter().collect(),
            (Version::Two, None) => v2::encode(self).into(),
            (Version::Two, Some(classes)) => v2_classes::encode(self, classes).into(),
        }
    }

    /// Reads and checks the header at the start of `file`.
    pub fn decode(file: &[u8]) -> Result<Self, TableError> {
        if !MAGIC.starts_with(&file[..file.len().min(MAGIC.len())]) {
            return Err(TableError::NotATable);
        }
        let version = match stated_version(file) {
            None | Some(0 | 1) => Version::One,
            Some(2) => Version::Two,
            Some(found) => return Err(TableError::Version { found }),
        };
        let too_short = TableError::Length {
            expected: version.header_bytes() as u64,
            found: file.len() as u64,
        };
        let decode = match (version, file.get(LAYOUT_AT)) {
            (Version::One, _) => v1::decode,
            (Version::Two, Some(&v2_classes::LAYOUT)) => v2_classes::decode,
            (Version::Two, _) => v2::decode,
        };
        decode(file.get(..version.header_bytes()).ok_or(too_short)?).ok_or(TableError::Header)
    }

    /// Where the payload lies in the file.
    pub fn payload(&self) -> core::ops::Range<usize> {
        self.version.header_bytes()..self.version.header_bytes() + self.payload_bytes()
    }

    /// The length of the whole file.
    pub fn file_bytes(&self) -> usize {
        let payload = self.payload_bytes();
        self.version.header_bytes() + payload + 4 * payload.div_ceil(BLOCK_BYTES)
    }
}
