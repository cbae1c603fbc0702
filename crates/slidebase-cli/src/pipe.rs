//! Notices when nobody reads standard output any more, so that a long search can stop.

use std::{
    cell::Cell,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

static WAS_CLOSED: AtomicBool = AtomicBool::new(false);

thread_local!(static CALLS: Cell<u8> = const { Cell::new(0) });

/// For `stop_when`, which calls it so often that it asks the system only now and then.
pub fn is_unread() -> bool {
    if CALLS.replace(CALLS.get().wrapping_add(1)) == u8::MAX && is_closed() {
        WAS_CLOSED.store(true, Relaxed);
    }
    WAS_CLOSED.load(Relaxed)
}

#[cfg(unix)]
fn is_closed() -> bool {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    let out = std::io::stdout();
    let mut watched = [PollFd::new(&out, PollFlags::empty())];
    poll(&mut watched, Some(&Timespec::default())).is_ok()
        && watched[0].revents().intersects(PollFlags::ERR | PollFlags::HUP)
}

#[cfg(not(unix))]
fn is_closed() -> bool {
    false
}
