//! Shares one hard round of IDA* among threads.
//!
//! The round is cut into subtrees in alphabetical order. The answer comes from the earliest subtree
//! that has one, not the quickest, so it does not depend on the number of threads.

use std::{
    ops::ControlFlow,
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed},
    },
};

use slidebase_core::search::{Driver, Node, Search, Serial};

use crate::{Options, Path, QueryError};

/// A round is shared if the one before it, which is about six times smaller, expanded this many nodes.
const WORTH_SHARING: u64 = 5_000;
/// Subtrees for each thread, since their sizes differ widely.
const SUBTREES_EACH: usize = 32;

pub struct Parallel<'a>(pub &'a Options);

impl Driver for Parallel<'_> {
    fn first_path(
        &self,
        search: &Search<'_>,
        root: Node,
        effort: &mut u64,
    ) -> Result<Option<Path>, QueryError> {
        let workers = self.0.workers();
        let threads = if *effort < WORTH_SHARING { 1 } else { workers.count() };
        if threads == 1 {
            return Serial(&|| self.is_stopped()).first_path(search, root, effort);
        }
        let round = Round {
            driver: self,
            search,
            subtrees: subtrees(search, root, threads.min(256) * SUBTREES_EACH)?,
            next: AtomicUsize::new(0),
            effort: AtomicU64::new(0),
            ended_at: AtomicUsize::new(usize::MAX),
            outcome: Mutex::new(None),
        };
        let help = || {
            while round.has_work() {
                round.explore_next();
            }
        };
        let with_helpers =
            || rayon::scope(|scope| (0..threads).for_each(|_| scope.spawn(|_| help())));
        workers.share(with_helpers).unwrap_or_else(help);
        *effort = round.effort.into_inner();
        round.outcome.into_inner().unwrap_or_else(PoisonError::into_inner).transpose()
    }

    fn is_stopped(&self) -> bool {
        self.0.is_stopped()
    }
}

/// The top of the tree, level by level, until it is `wanted` nodes wide.
fn subtrees(search: &Search<'_>, root: Node, wanted: usize) -> Result<Vec<Node>, QueryError> {
    const DEEPEST_CUT: usize = 24;
    let mut level = vec![root];
    for _ in 0..DEEPEST_CUT {
        if level.len() >= wanted {
            break;
        }
        for node in std::mem::take(&mut level) {
            search.branch(node, |child| level.push(child))?;
        }
    }
    Ok(level)
}

struct Round<'a> {
    driver: &'a Parallel<'a>,
    search: &'a Search<'a>,
    subtrees: Vec<Node>,
    next: AtomicUsize,
    effort: AtomicU64,
    /// The earliest subtree so far with a path or an error, and that outcome.
    ended_at: AtomicUsize,
    outcome: Mutex<Option<Result<Path, QueryError>>>,
}

impl Round<'_> {
    fn has_work(&self) -> bool {
        self.next.load(Relaxed) < self.subtrees.len().min(self.ended_at.load(Relaxed))
    }

    fn explore_next(&self) {
        let index = self.next.fetch_add(1, Relaxed);
        let Some(&start) = self.subtrees.get(index) else { return };
        let stop = || self.ended_at.load(Relaxed) < index || self.driver.is_stopped();
        let explored = self.search.explore(start, &stop, &mut |path| {
            self.end(index, Ok(*path));
            ControlFlow::Break(())
        });
        match explored {
            Ok(nodes) => drop(self.effort.fetch_add(nodes, Relaxed)),
            Err(error) => self.end(index, Err(error)),
        }
    }

    fn end(&self, index: usize, ending: Result<Path, QueryError>) {
        let mut outcome = self.outcome.lock().unwrap_or_else(PoisonError::into_inner);
        if index < self.ended_at.fetch_min(index, Relaxed) {
            *outcome = Some(ending);
        }
    }
}
