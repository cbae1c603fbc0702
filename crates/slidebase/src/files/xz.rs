//! The xz wrapping of a table. It is for shipping, since a stream cannot be mapped.

pub use imp::{pack, unpack};

/// The first bytes of every xz file.
pub const MAGIC: &[u8] = b"\xfd7zXZ\0";

#[cfg(feature = "xz")]
mod imp {
    use std::io::{self, BufRead, Write};

    use slidebase_core::{format::Header, limits::MAX_XZ_MEMORY};
    use xz2::{
        bufread::XzDecoder,
        stream::{self, Action, CONCATENATED, Check, MtStreamBuilder, Status, Stream},
    };

    use crate::{Error, TableError, files::stream::read_table};

    /// A fixed block size makes the same bytes for any number of threads.
    const BLOCK_BYTES: usize = 4 << 20;

    /// Compresses the table of `bytes` bytes that `write` writes.
    pub fn pack(
        out: impl Write + Send,
        bytes: usize,
        threads: usize,
        write: impl FnOnce(&mut (dyn Write + Send)) -> Result<(), Error>,
    ) -> Result<(), Error> {
        // On a large table the default preset would take minutes.
        let (preset, threads) =
            if bytes <= BLOCK_BYTES { (6, 1) } else { (1, threads.min(8) as u32) };
        let mut builder = MtStreamBuilder::new();
        builder.preset(preset).threads(threads).block_size(BLOCK_BYTES as u64).check(Check::Crc32);
        let encode = || {
            let stream = builder.encoder().map_err(io::Error::from)?;
            let mut encoder = Encoder { stream, out, packed: Vec::with_capacity(1 << 16) };
            write(&mut encoder)?;
            while encoder.process(&[], Action::Finish)? != Status::StreamEnd {}
            Ok(())
        };
        encode().map_err(|error| match error {
            Error::Io { cause, .. } if lacks_memory(&cause) => {
                Error::OutOfMemory { needed: builder.memusage() }
            }
            error => error,
        })
    }

    /// xz2's own writer panics when memory runs out.
    struct Encoder<W> {
        stream: Stream,
        out: W,
        packed: Vec<u8>,
    }

    impl<W: Write> Encoder<W> {
        fn process(&mut self, bytes: &[u8], action: Action) -> io::Result<Status> {
            self.packed.clear();
            let status = self.stream.process_vec(bytes, &mut self.packed, action)?;
            self.out.write_all(&self.packed).map(|()| status)
        }
    }

    impl<W: Write> Write for Encoder<W> {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            let before = self.stream.total_in();
            while !bytes.is_empty() && self.stream.total_in() == before {
                self.process(bytes, Action::Run)?;
            }
            Ok((self.stream.total_in() - before) as usize)
        }

        fn flush(&mut self) -> io::Result<()> {
            self.out.flush()
        }
    }

    fn lacks_memory(error: &io::Error) -> bool {
        matches!(own(error), Some(stream::Error::Mem))
    }

    fn own(error: &io::Error) -> Option<&stream::Error> {
        error.get_ref()?.downcast_ref()
    }

    /// Unpacks one table, and stops as soon as the stream runs past the end that its header states.
    pub fn unpack(packed: impl BufRead) -> Result<Vec<u8>, Error> {
        let stream =
            Stream::new_stream_decoder(MAX_XZ_MEMORY, CONCATENATED).map_err(io::Error::from)?;
        match read_table(XzDecoder::new_stream(packed, stream)) {
            Ok(bytes) if bytes.len() <= Header::decode(&bytes)?.file_bytes() => Ok(bytes),
            Ok(_) => Err(TableError::Compression.into()),
            Err(Error::Io { cause, .. }) if lacks_memory(&cause) => {
                Err(Error::OutOfMemory { needed: MAX_XZ_MEMORY })
            }
            Err(Error::Io { cause, .. })
                if matches!(own(&cause), Some(stream::Error::MemLimit)) =>
            {
                Err(Error::unsupported(format!(
                    "unpacking this xz stream needs more than the limit of {} MiB; unpack it with xz first",
                    MAX_XZ_MEMORY >> 20
                )))
            }
            Err(Error::Io { cause, .. }) if cause.raw_os_error().is_none() => {
                Err(TableError::Compression.into())
            }
            Err(error) => Err(error),
        }
    }
}

#[cfg(not(feature = "xz"))]
mod imp {
    use std::io::{BufRead, Write};

    use crate::Error;

    const REASON: &str = "this build of slidebase has no xz; use an uncompressed table";

    pub fn pack(
        _: impl Write,
        _: usize,
        _: usize,
        _: impl FnOnce(&mut (dyn Write + Send)) -> Result<(), Error>,
    ) -> Result<(), Error> {
        Err(Error::unsupported(REASON))
    }

    pub fn unpack(_: impl BufRead) -> Result<Vec<u8>, Error> {
        Err(Error::unsupported(REASON))
    }
}
