//! The files that `slidebase` carries.

#![no_std]

/// The learned weights of quick paths in single-tile moves. `cargo xtask train` writes them.
pub static STM_WEIGHTS: &[u8] = include_bytes!("stm.weights");
/// The same in multi-tile moves.
pub static MTM_WEIGHTS: &[u8] = include_bytes!("mtm.weights");
/// The tunings that go with the weights in single-tile moves.
pub static STM_TUNINGS: &[u8] = include_bytes!("stm.tunings");
/// The same in multi-tile moves.
pub static MTM_TUNINGS: &[u8] = include_bytes!("mtm.tunings");

/// Each bundled table's goal, and its xz-compressed file. `cargo xtask gen-tables` writes them.
///
/// Between them they answer for every pair of 2x3, 3x2 or 3x3 boards in single-tile moves.
#[cfg(feature = "complete")]
pub static TABLES: [(&str, &[u8]); 5] = [
    ("ABCDE*", include_bytes!("2x3-abcde.slide.xz")),
    ("ABCD*E", include_bytes!("2x3-edge.slide.xz")),
    ("12345678x", include_bytes!("3x3-12345678x.slide.xz")),
    ("1234567x8", include_bytes!("3x3-edge.slide.xz")),
    ("123804765", include_bytes!("3x3-123804765.slide.xz")),
];
