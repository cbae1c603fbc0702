//! Wraps a payload in its header and checksums, as it streams past.

use std::io::{self, Write};

use slidebase_core::format::{BLOCK_BYTES, Header, block_checksum, header_checksum};

/// A file written in whole, aligned huge pages is cached in them too where the system can, which
/// makes random reads of it much quicker.
const HUGE_PAGE_BYTES: usize = 2 << 20;

pub struct Sealer<W> {
    out: W,
    seed: u32,
    pages: Chunker,
    blocks: Chunker,
    checksums: Vec<[u8; 4]>,
}

impl<W: Write> Sealer<W> {
    pub fn new(out: W, header: &Header) -> Self {
        let bytes = header.encode();
        let pages = Chunker { length: HUGE_PAGE_BYTES, partial: bytes.to_vec() };
        let blocks = Chunker { length: BLOCK_BYTES, partial: Vec::new() };
        Self { out, seed: header_checksum(&bytes), pages, blocks, checksums: Vec::new() }
    }

    pub fn write(&mut self, payload: &[u8]) -> io::Result<()> {
        self.blocks.feed(payload, |block| {
            self.checksums.push(block_checksum(self.seed, self.checksums.len(), block));
            Ok(())
        })?;
        self.pages.feed(payload, |page| self.out.write_all(page))
    }

    pub fn finish(mut self) -> io::Result<()> {
        if !self.blocks.partial.is_empty() {
            self.checksums.push(block_checksum(
                self.seed,
                self.checksums.len(),
                &self.blocks.partial,
            ));
        }
        self.pages.partial.extend(self.checksums.as_flattened());
        self.out.write_all(&self.pages.partial)
    }
}

/// Cuts a stream into chunks of one length.
struct Chunker {
    length: usize,
    /// The start of a chunk whose end has not come yet.
    partial: Vec<u8>,
}

impl Chunker {
    fn feed(
        &mut self,
        bytes: &[u8],
        mut take: impl FnMut(&[u8]) -> io::Result<()>,
    ) -> io::Result<()> {
        let (head, rest) = bytes.split_at(bytes.len().min(self.length - self.partial.len()));
        self.partial.extend_from_slice(head);
        if self.partial.len() == self.length {
            take(&self.partial)?;
            let mut chunks = rest.chunks_exact(self.length);
            chunks.try_for_each(take)?;
            chunks.remainder().clone_into(&mut self.partial);
        }
        Ok(())
    }
}
