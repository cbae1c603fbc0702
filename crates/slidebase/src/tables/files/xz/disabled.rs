//! Without the `xz` feature, every call is an error that says so.

use std::io::{BufRead, Write};

use crate::Error;

const REASON: &str = "this build of slidebase has no xz; use an uncompressed table";

pub fn pack(
    _out: impl Write,
    _table_bytes: usize,
    _threads: usize,
    _write_table: impl FnOnce(&mut (dyn Write + Send)) -> Result<(), Error>,
) -> Result<(), Error> {
    Err(Error::unsupported(REASON))
}

pub fn unpack(_packed: impl BufRead) -> Result<Vec<u8>, Error> {
    Err(Error::unsupported(REASON))
}
