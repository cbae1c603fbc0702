//! Why bytes were refused as a table.

use thiserror::Error;

use super::envelope::LATEST_VERSION;

/// Bytes that are not a sound table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum TableError {
    /// They do not start as a table does.
    #[error("it is not a slidebase table")]
    NotATable,
    /// A later slidebase wrote them.
    #[error(
        "it has format version {found}, and this slidebase reads up to version {LATEST_VERSION}"
    )]
    #[non_exhaustive]
    Version {
        /// The version that the table states.
        found: u32,
    },
    /// They are cut short, or go on past the table's end.
    #[error("it has {found} bytes where it needs {expected}")]
    #[non_exhaustive]
    Length {
        /// The length that the table needs.
        expected: u64,
        /// The length that it has.
        found: u64,
    },
    /// The header fails its checksum, or describes no possible table.
    #[error("its header is damaged")]
    Header,
    /// A block of entries fails its checksum.
    #[error("block {block} fails its checksum")]
    #[non_exhaustive]
    Checksum {
        /// The block, counted from 0.
        block: u32,
    },
    /// The xz stream around the table is damaged, or unpacks past the table's end.
    #[error("its xz stream is damaged, or does not hold exactly one table")]
    Compression,
    /// A file in the table directory holds another table than its name says.
    #[error("it holds another table than its name says")]
    Misnamed,
    /// The table is for more than 16 cells or has classes, which a [`Table`](crate::Table) cannot read.
    #[error(
        "it is for more than 16 cells or has classes of tiles, and only a Tablebase reads those"
    )]
    Unpacked,
    /// The checksums are right, but the entries are not.
    #[error("its entries are wrong, although its checksums are right")]
    Entries,
}
