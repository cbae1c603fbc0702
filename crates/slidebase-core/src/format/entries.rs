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
        match (header.file_bytes() as u64, file.len() as u64) {
            (expected, found) if expected != found => Err(TableError::Length { expected, found }),
            _ => Ok(header),
        }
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

    #[cold]
    fn check(&self, block: usize) -> Result<(), TableError> {
        let start = self.payload.as_ptr().addr() - self.file.as_ptr().addr();
        let seed = self.file[..start].last_chunk().map_or(0, |&bytes| u32::from_le_bytes(bytes));
        let stored = self.file[start + self.payload.len()..].as_chunks().0.get(block);
        let bytes = self.payload.chunks(BLOCK_BYTES).nth(block).unwrap_or_default();
        if stored != Some(&block_checksum(seed, block, bytes)) {
            return Err(TableError::Checksum { block: block as u32 });
        }
        // The bytes never change, so the flag publishes nothing and needs no ordering.
        self.passed.get(block).inspect(|flag| flag.store(true, Relaxed));
        Ok(())
    }

    #[inline(always)]
    fn ensure(&self, block: usize) -> Result<(), TableError> {
        match self.passed.get(block) {
            Some(flag) if !flag.load(Relaxed) => self.check(block),
            _ => Ok(()),
        }
    }

    /// One byte. Only wrong entries lead to a place outside the payload.
    #[inline(always)]
    pub fn byte(&self, at: usize) -> Result<u8, TableError> {
        self.ensure(at / BLOCK_BYTES)?;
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
        Ok(self.byte((at / 8) as usize)? >> (at % 8) & 1)
    }

    /// A run of bytes.
    pub fn bytes(&self, range: Range<usize>) -> Result<&'a [u8], TableError> {
        (range.start / BLOCK_BYTES..range.end.div_ceil(BLOCK_BYTES))
            .try_for_each(|block| self.ensure(block))?;
        self.payload.get(range).ok_or(TableError::Entries)
    }

    /// Starts to bring a byte into the cache.
    #[inline(always)]
    pub fn prefetch(&self, at: usize) {
        crate::prefetch(self.payload.as_ptr().wrapping_add(at));
    }
}
