//! Reading a table's payload, so that no byte is used before its block's checksum has passed.

use core::{
    ops::Range,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use super::{
    envelope::{BLOCK_BYTES, block_checksum},
    error::TableError,
    header::Header,
};

/// The payload of a table.
#[derive(Clone, Copy)]
pub struct Entries<'a> {
    file: &'a [u8],
    payload: &'a [u8],
    /// For each block, whether it has passed. Empty if all have.
    passed: &'a [AtomicBool],
}

impl<'a> Entries<'a> {
    /// Reads a file's header, and checks the file's length against it.
    pub fn header(file: &[u8]) -> Result<Header, TableError> {
        let header = Header::decode(file)?;
        let expected = header.file_bytes() as u64;
        let found = file.len() as u64;
        if found != expected {
            return Err(TableError::Length { expected, found });
        }
        Ok(header)
    }

    /// The payload of a file that [`Entries::header`] accepted. `passed` has a flag for each block,
    /// to check it on first use; with none, the caller answers for [`Entries::check_all`].
    #[inline]
    pub fn new(file: &'a [u8], payload: Range<usize>, passed: &'a [AtomicBool]) -> Self {
        Self { file, payload: &file[payload], passed }
    }

    /// The payload, if its blocks were checked up front and not as they are read.
    #[inline(always)]
    pub fn checked(&self) -> Option<&'a [u8]> {
        self.passed.is_empty().then_some(self.payload)
    }

    /// Checks every block.
    pub fn check_all(&self) -> Result<(), TableError> {
        (0..self.payload.len().div_ceil(BLOCK_BYTES)).try_for_each(|block| self.check(block))
    }

    /// Compares a block with its checksum, and remembers that it has passed.
    #[cold]
    fn check(&self, block: usize) -> Result<(), TableError> {
        let header_bytes = self.payload.as_ptr().addr() - self.file.as_ptr().addr();
        let header = &self.file[..header_bytes];
        let header_checksum = header.last_chunk().map_or(0, |&bytes| u32::from_le_bytes(bytes));
        let (checksums, _) = self.file[header_bytes + self.payload.len()..].as_chunks();

        let bytes = self.payload.chunks(BLOCK_BYTES).nth(block).unwrap_or_default();
        if checksums.get(block) != Some(&block_checksum(header_checksum, block, bytes)) {
            return Err(TableError::Checksum { block: block as u32 });
        }
        if let Some(flag) = self.passed.get(block) {
            // The bytes never change, so the flag publishes nothing and needs no ordering.
            flag.store(true, Relaxed);
        }
        Ok(())
    }

    #[inline(always)]
    fn check_once(&self, block: usize) -> Result<(), TableError> {
        match self.passed.get(block) {
            Some(flag) if !flag.load(Relaxed) => self.check(block),
            _ => Ok(()),
        }
    }

    /// One byte. Only wrong entries lead to a place outside the payload.
    #[inline(always)]
    pub fn byte(&self, at: usize) -> Result<u8, TableError> {
        self.check_once(at / BLOCK_BYTES)?;
        self.payload.get(at).copied().ok_or(TableError::Entries)
    }

    /// One byte, if its block has already passed.
    #[inline(always)]
    pub fn peek(&self, at: usize) -> Option<u8> {
        let has_passed = self.passed.get(at / BLOCK_BYTES).is_none_or(|flag| flag.load(Relaxed));
        self.payload.get(at).copied().filter(|_| has_passed)
    }

    /// One bit, as 0 or 1. The lowest bit of a byte is its first.
    #[inline(always)]
    pub fn bit(&self, at: u64) -> Result<u8, TableError> {
        let byte = self.byte((at / 8) as usize)?;
        Ok(byte >> (at % 8) & 1)
    }

    /// A run of bytes.
    pub fn bytes(&self, range: Range<usize>) -> Result<&'a [u8], TableError> {
        for block in range.start / BLOCK_BYTES..range.end.div_ceil(BLOCK_BYTES) {
            self.check_once(block)?;
        }
        self.payload.get(range).ok_or(TableError::Entries)
    }

    /// A run of one to eight bytes as a word, the first lowest. The word's other bytes may be anything.
    #[inline(always)]
    pub fn short_run(&self, at: usize, len: usize) -> Result<u64, TableError> {
        self.check_once(at / BLOCK_BYTES)?;
        self.check_once((at + len - 1) / BLOCK_BYTES)?;
        if let Some(&word) = self.payload.get(at..).and_then(<[u8]>::first_chunk) {
            return Ok(u64::from_le_bytes(word));
        }
        let last_bytes = self.payload.get(at..at + len).ok_or(TableError::Entries)?;
        Ok(last_bytes.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)))
    }

    /// Starts to bring a byte into the cache.
    #[inline(always)]
    pub fn prefetch(&self, at: usize) {
        crate::prefetch(self.payload.as_ptr().wrapping_add(at));
    }
}
