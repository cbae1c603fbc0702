//! How a build can fail.

/// Why a table was not made.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The system refused the memory.
    #[error("not enough memory")]
    OutOfMemory,
    /// The caller gave up.
    #[error("stopped")]
    Stopped,
    /// The bytes could not be written.
    #[error(transparent)]
    Write(#[from] std::io::Error),
}
