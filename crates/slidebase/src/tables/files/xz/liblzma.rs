//! Compressing and decompressing with liblzma, through the xz2 crate.

use std::io::{self, BufRead, Write};

use slidebase_core::{format::Header, limits::MAX_XZ_MEMORY};
use xz2::{
    bufread::XzDecoder,
    stream::{self, Action, CONCATENATED, Check, MtStreamBuilder, Status, Stream},
};

use crate::{Error, TableError, tables::files::stream::read_table};

/// Each thread compresses a block at a time. A fixed size gives the same bytes for any number of
/// threads.
const BLOCK_BYTES: usize = 4 << 20;
/// xz's own default, for a table that fits in one block.
const DEFAULT_PRESET: u32 = 6;
/// For a larger table, on which the default would take minutes.
const FAST_PRESET: u32 = 1;
/// Each thread has an encoder and buffers of its own, so this bounds the memory.
const MAX_THREADS: usize = 8;
/// The most compressed bytes in one write.
const BUFFER_BYTES: usize = 64 << 10;

/// Compresses into `out` the table that `write_table` writes, which is `table_bytes` long.
pub fn pack(
    out: impl Write + Send,
    table_bytes: usize,
    threads: usize,
    write_table: impl FnOnce(&mut (dyn Write + Send)) -> Result<(), Error>,
) -> Result<(), Error> {
    let is_one_block = table_bytes <= BLOCK_BYTES;
    let preset = if is_one_block { DEFAULT_PRESET } else { FAST_PRESET };
    let threads = if is_one_block { 1 } else { threads.min(MAX_THREADS) };
    let mut settings = MtStreamBuilder::new();
    settings.preset(preset).threads(threads as u32);
    settings.block_size(BLOCK_BYTES as u64).check(Check::Crc32);
    match encode(settings.encoder(), out, write_table) {
        Err(Error::Io { cause, .. }) if liblzma_error(&cause) == Some(&stream::Error::Mem) => {
            Err(Error::OutOfMemory { needed: settings.memusage() })
        }
        outcome => outcome,
    }
}

fn encode(
    stream: Result<Stream, stream::Error>,
    out: impl Write + Send,
    write_table: impl FnOnce(&mut (dyn Write + Send)) -> Result<(), Error>,
) -> Result<(), Error> {
    let stream = stream.map_err(io::Error::from)?;
    let mut encoder = Encoder { stream, out, buffer: Vec::with_capacity(BUFFER_BYTES) };
    write_table(&mut encoder)?;
    Ok(encoder.finish()?)
}

/// A writer that compresses. xz2 has one too, but that panics when memory runs out.
struct Encoder<W> {
    stream: Stream,
    out: W,
    buffer: Vec<u8>,
}

impl<W: Write> Encoder<W> {
    /// Offers some bytes to liblzma, and writes what it has ready.
    fn process(&mut self, bytes: &[u8], action: Action) -> io::Result<Status> {
        self.buffer.clear();
        let status = self.stream.process_vec(bytes, &mut self.buffer, action)?;
        self.out.write_all(&self.buffer)?;
        Ok(status)
    }

    fn finish(mut self) -> io::Result<()> {
        loop {
            let status = self.process(&[], Action::Finish)?;
            if status == Status::StreamEnd {
                return Ok(());
            }
        }
    }
}

impl<W: Write> Write for Encoder<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let taken_before = self.stream.total_in();
        // liblzma takes no input while it has output waiting.
        while !bytes.is_empty() && self.stream.total_in() == taken_before {
            self.process(bytes, Action::Run)?;
        }
        Ok((self.stream.total_in() - taken_before) as usize)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// Decompresses one table, and stops as soon as it runs past the length that its header states.
pub fn unpack(packed: impl BufRead) -> Result<Vec<u8>, Error> {
    let stream =
        Stream::new_stream_decoder(MAX_XZ_MEMORY, CONCATENATED).map_err(io::Error::from)?;
    let bytes = match read_table(XzDecoder::new_stream(packed, stream)) {
        Err(Error::Io { cause, .. }) => return Err(decoding_error(cause)),
        outcome => outcome?,
    };
    if bytes.len() > Header::decode(&bytes)?.file_bytes() {
        return Err(TableError::Compression.into());
    }
    Ok(bytes)
}

/// Tells a damaged stream from a failure of the system, which says nothing about the file.
fn decoding_error(cause: io::Error) -> Error {
    if cause.raw_os_error().is_some() {
        return cause.into();
    }
    match liblzma_error(&cause) {
        Some(stream::Error::Mem) => Error::OutOfMemory { needed: MAX_XZ_MEMORY },
        Some(stream::Error::MemLimit) => Error::unsupported(format!(
            "unpacking this xz stream needs more than the limit of {} MiB; unpack it with xz first",
            MAX_XZ_MEMORY >> 20
        )),
        _ => TableError::Compression.into(),
    }
}

/// The error of liblzma's that an I/O error wraps, if it wraps one.
fn liblzma_error(error: &io::Error) -> Option<&stream::Error> {
    error.get_ref()?.downcast_ref()
}
