//! The table file: a header, a payload, and a checksum for each block of the payload.
//! `docs/format.md` specifies it byte for byte.

mod contents;
mod entries;
mod envelope;
mod error;
mod groups;
mod header;
mod split;
mod v1;
mod v2;
mod v2_classes;
mod versions;

pub use contents::{Contents, TableInfo};
pub use entries::Entries;
pub use envelope::{BLOCK_BYTES, MAGIC, block_checksum, header_checksum};
pub use error::TableError;
pub use groups::{Census, Groups, Section, Version};
pub use header::{Header, Layout, MAX_LAYERS, UNREACHED};
pub use split::{Pattern, Split};
pub use versions::MAX_HEADER_BYTES;
