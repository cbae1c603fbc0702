//! The table file: a header, a payload, and a checksum for each block of the payload.
//! `docs/format.md` specifies it byte for byte.
//!
//! `header` is what a table says of itself, with `split` and `groups` for a pattern table. `versions`
//! turns a header into bytes and back, through `v1`, `v2` or `v2_classes`, which share `envelope`.
//! `entries` reads the payload, and `contents` is the public view of a header.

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

pub use contents::Contents;
pub use entries::Entries;
pub use envelope::{BLOCK_BYTES, MAGIC, block_checksum, header_checksum};
pub use error::TableError;
pub use groups::{DirectorySize, Groups, Section, Version};
pub use header::{Header, Layout, MAX_LAYERS, UNREACHED};
pub use split::{Pattern, Split};
pub use versions::MAX_HEADER_BYTES;
