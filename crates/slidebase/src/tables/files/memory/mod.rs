//! Refusing work that needs more memory than there is, before the system ends the process for it.

mod cgroup;

use crate::Error;

/// Less than this is not checked against a container's limit. Reading the limit would slow the
/// smallest builds, whose estimates are mostly margin.
const MIN_CHECKED_BYTES: u64 = 32 << 20;

/// Refuses work that needs more bytes than a container's limit leaves. Under such a limit an
/// allocation succeeds, and the process is killed when it comes to use the memory.
pub fn check_memory(needed: u64) -> Result<(), Error> {
    if !cfg!(target_os = "linux") || needed < MIN_CHECKED_BYTES {
        return Ok(());
    }
    match cgroup::available_bytes() {
        Some(available) if available < needed => Err(Error::OutOfMemory { needed }),
        _ => Ok(()),
    }
}

/// An empty vector with room for `len` items, or an error where `Vec` would abort.
pub fn reserve<T>(len: usize) -> Result<Vec<T>, Error> {
    let needed = len as u64 * size_of::<T>() as u64;
    check_memory(needed)?;
    let mut vector = Vec::new();
    vector.try_reserve_exact(len).map_err(|_| Error::OutOfMemory { needed })?;
    Ok(vector)
}
