//! Telling this host from the others that share a directory.

use std::sync::OnceLock;

/// Enough for a UUID. It keeps a file's name well within any file system's limit.
const MAX_TAG_CHARS: usize = 32;

/// Letters and digits that are the same in all processes that are sure to see each other's file locks.
pub fn tag() -> &'static str {
    static TAG: OnceLock<String> = OnceLock::new();
    TAG.get_or_init(|| {
        identity().chars().filter(char::is_ascii_alphanumeric).take(MAX_TAG_CHARS).collect()
    })
}

/// Linux has a random id for each start of the kernel, which suits better than the host's name:
/// containers with different names share their kernel's locks, and two hosts may have one name.
#[cfg(unix)]
fn identity() -> String {
    std::fs::read_to_string("/proc/sys/kernel/random/boot_id").unwrap_or_else(|_| host_name())
}

#[cfg(unix)]
fn host_name() -> String {
    // POSIX limits a host's name to 255 bytes. The zeros after it are no part of the tag.
    let mut name = [0_u8; 256];
    // SAFETY: the call writes at most `name.len()` bytes to `name`.
    #[allow(unsafe_code)]
    let _ = unsafe { libc::gethostname(name.as_mut_ptr().cast(), name.len()) };
    String::from_utf8_lossy(&name).into_owned()
}

#[cfg(not(unix))]
fn identity() -> String {
    std::env::var("COMPUTERNAME").unwrap_or_default()
}
