//! What every version of the file shares: its first bytes and its checksums.

/// The first bytes of every table. The high bit and the line ending expose text-mode copies.
pub const MAGIC: [u8; 8] = *b"\x89SLIDE\r\n";
/// The latest format version that is read.
pub const LATEST_VERSION: u32 = 2;
/// Payload bytes under one checksum.
pub const BLOCK_BYTES: usize = 4096;

/// The length of a checksum.
pub(super) const CHECKSUM_BYTES: usize = 4;

/// Where a header's own fields start, after the magic and the version.
const FIELDS_AT: usize = 12;

/// The checksum of a header, whose last four bytes hold it. It also seeds those of the blocks.
pub fn header_checksum(header: &[u8]) -> u32 {
    crc32fast::hash(&header[..header.len().saturating_sub(CHECKSUM_BYTES)])
}

/// The checksum of one block. Its seed ties it to its table and its place.
pub fn block_checksum(header_checksum: u32, block: usize, bytes: &[u8]) -> [u8; 4] {
    let mut hasher = crc32fast::Hasher::new_with_initial(header_checksum ^ block as u32);
    hasher.update(bytes);
    hasher.finalize().to_le_bytes()
}

/// The version that a file states, if it is long enough to.
pub(super) fn stated_version(file: &[u8]) -> Option<u32> {
    file.get(MAGIC.len()..)?.first_chunk().map(|&bytes| u32::from_le_bytes(bytes))
}

fn encoding() -> impl bincode::config::Config {
    bincode::config::standard().with_little_endian().with_fixed_int_encoding().with_limit::<4096>()
}

/// A header of `N` bytes: the magic, the version, the fields and the checksum.
pub(super) fn encode<const N: usize>(version: u32, fields: &impl serde::Serialize) -> [u8; N] {
    let checksum_at = N - CHECKSUM_BYTES;
    let mut bytes = [0; N];
    bytes[..MAGIC.len()].copy_from_slice(&MAGIC);
    bytes[MAGIC.len()..FIELDS_AT].copy_from_slice(&version.to_le_bytes());

    let room = &mut bytes[FIELDS_AT..checksum_at];
    let written = bincode::serde::encode_into_slice(fields, room, encoding());
    debug_assert_eq!(written.ok(), Some(room.len()));

    let checksum = header_checksum(&bytes);
    bytes[checksum_at..].copy_from_slice(&checksum.to_le_bytes());
    bytes
}

/// A header's fields, unchecked.
pub(super) fn decode<'a, F: serde::Deserialize<'a>>(header: &'a [u8]) -> Option<F> {
    let bytes = header.get(FIELDS_AT..)?;
    let (fields, _length) = bincode::serde::borrow_decode_from_slice(bytes, encoding()).ok()?;
    Some(fields)
}

/// These bytes, and then zeros up to the length of a field.
pub(super) fn padded<const N: usize>(bytes: &[u8]) -> [u8; N] {
    core::array::from_fn(|at| bytes.get(at).copied().unwrap_or(0))
}
