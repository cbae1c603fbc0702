//! Reads and writes a header in the version that its file has.

use super::{
    envelope::{BLOCK_BYTES, LATEST_VERSION, MAGIC, stated_version},
    error::TableError,
    header::Header,
    v1,
};

impl Header {
    /// The bytes that start the file.
    pub fn encode(&self) -> [u8; v1::HEADER_BYTES] {
        v1::encode(self)
    }

    /// Reads and checks the header at the start of `file`.
    pub fn decode(file: &[u8]) -> Result<Self, TableError> {
        if !MAGIC.starts_with(&file[..file.len().min(MAGIC.len())]) {
            return Err(TableError::NotATable);
        }
        if let Some(found) = stated_version(file).filter(|&found| found > LATEST_VERSION) {
            return Err(TableError::Version { found });
        }
        let too_short =
            TableError::Length { expected: v1::HEADER_BYTES as u64, found: file.len() as u64 };
        v1::decode(file.get(..v1::HEADER_BYTES).ok_or(too_short)?).ok_or(TableError::Header)
    }

    /// The length of the whole file.
    pub fn file_bytes(&self) -> usize {
        let payload = self.payload_bytes();
        v1::HEADER_BYTES + payload + 4 * payload.div_ceil(BLOCK_BYTES)
    }
}
