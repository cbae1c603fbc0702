use std::path::Path;

use crate::{Contents, Error};

/// News of long work, for [`Options::on_event`](crate::Options::on_event).
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// A table is about to be built.
    #[non_exhaustive]
    Generating {
        /// What it will be. It has no counts yet.
        contents: &'a Contents,
        /// Where it will go, unless that is memory or a writer.
        path: Option<&'a Path>,
    },
    /// A build or a verification has got further.
    #[non_exhaustive]
    Progress {
        /// The share that is done, from 0 to 1.
        done: f64,
    },
    /// An exact search goes on. This comes after every half a million nodes or so.
    #[non_exhaustive]
    Searching {
        /// The fewest moves that the board may need.
        at_least: usize,
        /// The length of a quick path, once there is one.
        at_most: Option<usize>,
        /// The nodes so far, as [`SearchStats`](crate::SearchStats) counts them.
        nodes: u64,
    },
    /// A stored table is damaged, and is about to be built anew.
    #[non_exhaustive]
    Mending {
        /// What is wrong with it.
        cause: &'a Error,
    },
    /// A file in the [checkpoint](crate::Request::checkpoint) directory cannot be used, so its work
    /// will be done again.
    #[non_exhaustive]
    IgnoringProgress {
        /// The file.
        path: &'a Path,
        /// Why not.
        cause: &'a str,
    },
    /// A search cannot write to the [checkpoint](crate::Request::checkpoint) directory. It goes on, and tries
    /// again now and then.
    #[non_exhaustive]
    UnsavedProgress {
        /// Why not.
        cause: &'a Error,
    },
    /// Another process is building the table that is needed.
    Waiting,
    /// The table directory cannot be written, so the table will be kept in memory.
    #[non_exhaustive]
    Unwritable {
        /// Why not.
        cause: &'a Error,
    },
}
