//! Starting rayon's global pool, which would panic if it were left to start itself and could not.

use std::{error::Error, sync::OnceLock};

use rayon::ThreadPoolBuilder;

/// Whether there are threads to share work with. The first call starts them.
pub fn has_threads() -> bool {
    static STARTED: OnceLock<bool> = OnceLock::new();
    // The only error without a source is that the pool is running already.
    let start = || {
        ThreadPoolBuilder::new().build_global().err().is_none_or(|error| error.source().is_none())
    };
    *STARTED.get_or_init(start) && rayon::current_num_threads() > 1
}
