use core::ops::ControlFlow;

use super::{
    bound::Node,
    round::{Search, Stop},
};
use crate::{Path, QueryError};

/// Runs one round of a search. Where there are threads, it may share the round among them.
pub trait Driver {
    /// The first path through `root`, if there is one. `effort` is the number of nodes that the last
    /// round expanded, to be replaced by this round's.
    fn first_path(
        &self,
        search: &Search<'_>,
        root: Node,
        effort: &mut u64,
    ) -> Result<Option<Path>, QueryError>;

    /// Whether the caller has given up.
    fn is_stopped(&self) -> bool;
}

/// Searches on the calling thread until `stop` says otherwise.
pub struct Serial<'a>(pub Stop<'a>);

impl Driver for Serial<'_> {
    fn first_path(
        &self,
        search: &Search<'_>,
        root: Node,
        effort: &mut u64,
    ) -> Result<Option<Path>, QueryError> {
        let mut first = None;
        *effort = search.explore(root, self.0, &mut |path| {
            first = Some(*path);
            ControlFlow::Break(())
        })?;
        Ok(first)
    }

    fn is_stopped(&self) -> bool {
        self.0()
    }
}
