//! Proves a table from its entries, one board at a time and with none of the generator's code.
//!
//! Where an entry holds a whole distance (`full`, `classes`), it is compared with its neighbours'.
//! Where it holds one bit (`compact`, `patterns`), it is compared with a plain search (`breadth_first`).

mod breadth_first;
mod checks;
mod classes;
mod compact;
mod full;
mod patterns;
mod progress;
mod regions;

use slidebase_core::{complete::Lookup, format::Header, index::Frame};

use crate::{Error, Layout, Options, TableFile, tables::files::TableBytes};

impl TableFile {
    /// Checks every checksum of the table, and then proves every entry right without the generator.
    ///
    /// It runs on all cores and reports [`Event::Progress`](crate::Event::Progress). The largest tables
    /// take minutes. A table that fails gives [`Error::Damaged`].
    pub fn verify(&self) -> Result<(), Error> {
        let Self { bytes, options } = self;
        options.workers().run(|| prove(bytes, options)).map_err(|error| bytes.with_path(error))
    }
}

fn prove(table: &TableBytes, options: &Options) -> Result<(), Error> {
    let header = table.header();
    // Reading the whole payload checks every checksum.
    let payload = table.entries().bytes(0..header.payload_bytes())?;
    if let Some(stored) = header.stored_classes() {
        return classes::prove(header, stored, payload, options);
    }
    if let Some(groups) = header.groups() {
        return patterns::prove(header, groups, payload, options);
    }
    match header.layout() {
        Layout::Full => full::prove(header, &stored_lookup(header)?, payload, options),
        Layout::Compact => compact::prove(header, &stored_lookup(header)?, payload, options),
        other => Err(Error::unsupported(format!("there is no proof for a {other} table"))),
    }
}

/// A look-up for the goal as the table stores it, so that no board is mirrored or renamed.
fn stored_lookup(header: &Header) -> Result<Lookup, Error> {
    let goal = header.shape().goal().try_into()?;
    Ok(Lookup::new(header, Frame::new(goal)))
}
