//! Tables compressed with xz. They are for shipping, since a compressed file cannot be mapped.

#[cfg(not(feature = "xz"))]
mod disabled;
#[cfg(feature = "xz")]
mod liblzma;

#[cfg(not(feature = "xz"))]
pub use disabled::{pack, unpack};
#[cfg(feature = "xz")]
pub use liblzma::{pack, unpack};

/// The first bytes of every xz file.
pub const MAGIC: &[u8] = b"\xfd7zXZ\0";
