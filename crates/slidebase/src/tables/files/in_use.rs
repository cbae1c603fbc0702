//! Replaces and removes files that some process has open or mapped.
//!
//! Windows may refuse either, but lets such a file be renamed. So it is moved out of the way.

use std::{fs, io, path::Path};

use tempfile::TempPath;

use super::partial::{directory_of, under_new_name, unfinished};

pub(super) fn replace_even_if_in_use(target: &Path, new: &Path) -> io::Result<()> {
    // On Windows this succeeds in more cases than `TempPath::persist`.
    match fs::rename(new, target) {
        Err(cause) if may_be_in_use(target, &cause) => {
            // Ctrl-C must not come between the two renames, while neither file has the name.
            let _nothing_is_discarded = unfinished();
            let old = set_aside(target).map_err(|_| cause)?;
            fs::rename(new, target).inspect_err(|_| drop(fs::rename(&old, target)))
        }
        outcome => outcome,
    }
}

pub fn remove_even_if_in_use(path: &Path) -> io::Result<()> {
    match fs::remove_file(path) {
        Err(cause) if may_be_in_use(path, &cause) => set_aside(path).map(drop).map_err(|_| cause),
        outcome => outcome,
    }
}

fn may_be_in_use(path: &Path, refusal: &io::Error) -> bool {
    cfg!(windows) && refusal.kind() == io::ErrorKind::PermissionDenied && path.is_file()
}

/// Gives a file the name of a partial one. Dropping that removes it or, while it is in use, leaves a
/// leftover.
fn set_aside(path: &Path) -> io::Result<TempPath> {
    let rename = |aside: &Path| fs::rename(path, aside);
    Ok(under_new_name(directory_of(path), rename)?.into_temp_path())
}
