//! The two ways in which a search ends without an answer.

/// Why there is no path.
#[derive(Clone, Copy, Debug)]
pub enum Halt {
    /// The caller said so.
    Stopped,
    /// The system refused this many bytes.
    OutOfMemory(u64),
}

/// An empty vector with room for this many items, unless the system refuses the memory.
pub(super) fn with_room<T>(items: usize) -> Result<Vec<T>, Halt> {
    let mut vector = Vec::new();
    let bytes = items as u64 * size_of::<T>() as u64;
    vector.try_reserve_exact(items).map_err(|_| Halt::OutOfMemory(bytes))?;
    Ok(vector)
}
