//! Refusing work that needs more memory than there is, before the system ends the process for it.

use crate::Error;

/// Less than this is not checked against a container's limit. Reading the limit would slow the
/// smallest builds, whose estimates are mostly margin.
const MIN_CHECKED_BYTES: u64 = 32 << 20;

/// Refuses work that needs more bytes than a container's limit leaves. Under such a limit an
/// allocation succeeds, and the process is killed when it comes to use the memory.
pub fn check_memory(needed: u64) -> Result<(), Error> {
    if needed >= MIN_CHECKED_BYTES && container_room().is_some_and(|room| room < needed) {
        return Err(Error::OutOfMemory { needed });
    }
    Ok(())
}

/// How many more bytes this process's container may use.
#[cfg(target_os = "linux")]
fn container_room() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    // Without `/proc` the total is unknown, and asking for the limits would panic.
    let limits = (system.total_memory() > 0).then(|| system.cgroup_limits())??;
    // Cached files, such as mapped tables, are not counted, since the system drops them to make room.
    Some((limits.total_memory + limits.free_swap).saturating_sub(limits.rss))
}

#[cfg(not(target_os = "linux"))]
fn container_room() -> Option<u64> {
    None
}

/// An empty vector with room for `len` items, or an error where `Vec` would abort.
pub fn reserve<T>(len: usize) -> Result<Vec<T>, Error> {
    let needed = len as u64 * size_of::<T>() as u64;
    check_memory(needed)?;
    let mut vector = Vec::new();
    vector.try_reserve_exact(len).map_err(|_| Error::OutOfMemory { needed })?;
    Ok(vector)
}
