//! Proves a table from its entries, one board at a time and with none of the generator's code.

mod classes;
mod compact;
mod full;
mod layered;
mod meter;
mod patterns;

use slidebase_core::{complete::Lookup, index::Frame};

use crate::{Error, Layout, Options, Solver, TableFile, files::TableBytes};

impl TableFile {
    /// Checks every checksum of the table, and then proves every entry right without the generator.
    ///
    /// It runs on all cores and reports [`Event::Progress`](crate::Event::Progress). The largest tables
    /// take minutes. A table that fails gives [`Error::Damaged`].
    pub fn verify(&self) -> Result<(), Error> {
        verify(&self.image, &self.options)
    }
}

impl Solver {
    /// [`TableFile::verify`] for the solver's table.
    pub fn verify(&self) -> Result<(), Error> {
        verify(&self.image, &self.options)
    }
}

fn verify(image: &TableBytes, options: &Options) -> Result<(), Error> {
    let header = image.header();
    // In the stored frame, boards and directions need no translation.
    let lookup =
        || Ok::<_, Error>(Lookup::new(header, Frame::new(header.shape().goal().try_into()?)));
    let proof = options.workers().run(|| {
        let payload = image.entries().bytes(0..header.payload_bytes())?;
        match (header.layout, header.classes) {
            (Layout::Classes, Some([_, stored])) => {
                classes::prove(header, stored, payload, options)
            }
            (Layout::Full, _) => full::prove(header, &lookup()?, payload, options),
            (Layout::Compact, _) => compact::prove(header, &lookup()?, payload, options),
            (Layout::Patterns, _) => patterns::prove(header, payload, options),
            (other, _) => Err(Error::unsupported(format!("there is no proof for a {other} table"))),
        }
    });
    proof.map_err(|error| image.blame(error))
}
