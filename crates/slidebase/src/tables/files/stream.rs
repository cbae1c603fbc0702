//! Reading a table that cannot be mapped.

use std::io::Read;

use slidebase_core::format::{Header, MAX_HEADER_BYTES};

use super::memory::reserve;
use crate::Error;

/// Reads as much as the header states, and one byte more, so that the caller can tell a stream that
/// is too long.
pub(super) fn read_table(mut stream: impl Read) -> Result<Vec<u8>, Error> {
    let mut head = Vec::new();
    stream.by_ref().take(MAX_HEADER_BYTES as u64).read_to_end(&mut head)?;
    let limit = Header::decode(&head)?.file_bytes() + 1;
    let mut bytes = reserve(limit)?;
    head.chain(stream).take(limit as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}
