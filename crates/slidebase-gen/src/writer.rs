//! Puts a header before a payload and checksums after it, as it streams past.

use std::io::{self, Write};

use slidebase_core::format::{BLOCK_BYTES, Header, block_checksum, header_checksum};

use crate::error::Error;

/// A file written in whole, aligned huge pages is cached in them too where the system can, which
/// makes random reads of it much quicker.
const HUGE_PAGE_BYTES: usize = 2 << 20;

/// Where a table's bytes go.
pub type Output<'a> = &'a mut (dyn Write + Send);

/// Takes the next bytes of a payload.
pub type Sink<'a> = &'a mut (dyn FnMut(&[u8]) -> Result<(), Error> + Send);

pub struct TableWriter<'a> {
    out: Output<'a>,
    pages: Chunker,
    blocks: Chunker,
    checksums: Checksums,
}

impl<'a> TableWriter<'a> {
    pub fn new(out: Output<'a>, header: &Header) -> Self {
        let header = header.encode();
        Self {
            out,
            pages: Chunker { length: HUGE_PAGE_BYTES, partial: header.to_vec() },
            blocks: Chunker { length: BLOCK_BYTES, partial: Vec::new() },
            checksums: Checksums { of_header: header_checksum(&header), of_blocks: Vec::new() },
        }
    }

    /// Takes the next bytes of the payload.
    pub fn write(&mut self, payload: &[u8]) -> Result<(), Error> {
        self.blocks.feed(payload, |block| {
            self.checksums.add(block);
            Ok(())
        })?;
        self.pages.feed(payload, |page| self.out.write_all(page))?;
        Ok(())
    }

    /// Writes the rest of the payload, and the checksums.
    pub fn finish(mut self) -> Result<(), Error> {
        if !self.blocks.partial.is_empty() {
            self.checksums.add(&self.blocks.partial);
        }
        let mut rest = self.pages.partial;
        rest.extend(self.checksums.of_blocks.as_flattened());
        self.out.write_all(&rest)?;
        Ok(())
    }
}

struct Checksums {
    of_header: u32,
    of_blocks: Vec<[u8; 4]>,
}

impl Checksums {
    fn add(&mut self, block: &[u8]) {
        let number = self.of_blocks.len();
        self.of_blocks.push(block_checksum(self.of_header, number, block));
    }
}

/// Cuts a stream into chunks of one length.
struct Chunker {
    length: usize,
    /// The start of a chunk whose end has not come yet.
    partial: Vec<u8>,
}

impl Chunker {
    /// Hands `take` each chunk that these bytes complete.
    fn feed(
        &mut self,
        bytes: &[u8],
        mut take: impl FnMut(&[u8]) -> io::Result<()>,
    ) -> io::Result<()> {
        let missing = self.length - self.partial.len();
        let Some((end_of_partial, rest)) = bytes.split_at_checked(missing) else {
            self.partial.extend_from_slice(bytes);
            return Ok(());
        };
        self.partial.extend_from_slice(end_of_partial);
        take(&self.partial)?;

        let chunks = rest.chunks_exact(self.length);
        chunks.remainder().clone_into(&mut self.partial);
        for chunk in chunks {
            take(chunk)?;
        }
        Ok(())
    }
}
