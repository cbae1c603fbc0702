//! Reads and writes a header in the version that its file has.

use arrayvec::ArrayVec;

use super::{
    envelope::{BLOCK_BYTES, CHECKSUM_BYTES, MAGIC, stated_version},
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
        if self.version == Version::One {
            return v1::encode(self).into_iter().collect();
        }
        match self.stored_classes() {
            Some(stored) => v2_classes::encode(self, self.puzzle().classes(), stored).into(),
            None => v2::encode(self).into(),
        }
    }

    /// Reads and checks the header at the start of `file`.
    pub fn decode(file: &[u8]) -> Result<Self, TableError> {
        // A file that ends inside the magic is a table that was cut short.
        let start = &file[..file.len().min(MAGIC.len())];
        if !MAGIC.starts_with(start) {
            return Err(TableError::NotATable);
        }
        let version = match stated_version(file) {
            // With no version or version 0, the checks below say what is wrong.
            None | Some(0 | 1) => Version::One,
            Some(2) => Version::Two,
            Some(found) => return Err(TableError::Version { found }),
        };
        let length = version.header_bytes();
        let Some(bytes) = file.get(..length) else {
            return Err(TableError::Length { expected: length as u64, found: file.len() as u64 });
        };
        let header = match (version, bytes[LAYOUT_AT]) {
            (Version::One, _) => v1::decode(bytes),
            (Version::Two, v2_classes::LAYOUT) => v2_classes::decode(bytes),
            (Version::Two, _) => v2::decode(bytes),
        };
        // Encoding it again checks the checksum, the payload's length and the padding at once.
        header.filter(|header| header.encode()[..] == *bytes).ok_or(TableError::Header)
    }

    /// Where the payload lies in the file.
    pub fn payload(&self) -> core::ops::Range<usize> {
        let start = self.version.header_bytes();
        start..start + self.payload_bytes()
    }

    /// The length of the whole file.
    pub fn file_bytes(&self) -> usize {
        let payload = self.payload();
        payload.end + CHECKSUM_BYTES * payload.len().div_ceil(BLOCK_BYTES)
    }
}
