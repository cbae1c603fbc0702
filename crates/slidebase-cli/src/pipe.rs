//! Notices when nobody reads standard output any more, so that a long search can stop.

use std::{
    cell::Cell,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

/// A search asks very often, and a system call each time would slow it.
const CALLS_PER_POLL: u32 = 256;

static WAS_CLOSED: AtomicBool = AtomicBool::new(false);

thread_local!(static CALLS: Cell<u32> = const { Cell::new(0) });

/// Whether the reader of standard output has gone. It is meant for `stop_when`.
pub fn is_unread() -> bool {
    let calls = CALLS.get().wrapping_add(1);
    CALLS.set(calls);
    if calls.is_multiple_of(CALLS_PER_POLL) && is_closed() {
        WAS_CLOSED.store(true, Relaxed);
    }
    WAS_CLOSED.load(Relaxed)
}

#[cfg(unix)]
fn is_closed() -> bool {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};

    let out = std::io::stdout();
    // Linux reports a closed pipe whatever is asked for, but macOS watches only for events that are.
    let mut watched = [PollFd::new(&out, PollFlags::OUT)];
    let no_wait = Timespec::default();
    if poll(&mut watched, Some(&no_wait)).is_err() {
        return false;
    }
    watched[0].revents().intersects(PollFlags::ERR | PollFlags::HUP)
}

/// Only a write would tell through the usual API, and a reader may take an empty one for the end.
#[cfg(windows)]
fn is_closed() -> bool {
    use std::os::windows::io::AsRawHandle;

    use windows_sys::{
        Wdk::Storage::FileSystem::{
            FILE_PIPE_CLOSING_STATE, FILE_PIPE_LOCAL_INFORMATION, FilePipeLocalInformation,
            NtQueryInformationFile,
        },
        Win32::System::IO::IO_STATUS_BLOCK,
    };

    // If standard output is no pipe, the call fails and leaves this as it is.
    let mut pipe = FILE_PIPE_LOCAL_INFORMATION::default();
    // SAFETY: the call writes only to the two structs, and is told the length of the second. It has
    // finished when it returns, since this kind of information is never pending.
    #[allow(unsafe_code)]
    unsafe {
        NtQueryInformationFile(
            std::io::stdout().as_raw_handle(),
            &mut IO_STATUS_BLOCK::default(),
            (&raw mut pipe).cast(),
            size_of_val(&pipe) as u32,
            FilePipeLocalInformation,
        );
    }
    pipe.NamedPipeState == FILE_PIPE_CLOSING_STATE
}
