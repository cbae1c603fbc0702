//! A piece of a search's work, as plain data.

use slidebase_core::search::Steps;

/// A stretch of one round's tree: the paths of at most `length` moves that lie, in alphabetical order,
/// from `start` up to `end`.
///
/// It names no table and no thread, so it means the same to whoever does it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Job {
    pub length: usize,
    /// The first steps that belong to it.
    pub start: Steps,
    /// The first that do not. With none, it runs to the end of the tree.
    pub end: Option<Steps>,
}

impl Job {
    /// All of a round.
    pub fn whole(length: usize) -> Self {
        Self { length, start: Steps::EMPTY, end: None }
    }

    /// Whether these steps come before its end.
    pub fn ends_after(&self, steps: &Steps) -> bool {
        self.end.is_none_or(|end| *steps < end)
    }

    /// The part before some steps that lie in it, and the part from them on.
    pub fn split_at(self, steps: Steps) -> (Self, Self) {
        (Self { end: Some(steps), ..self }, Self { start: steps, ..self })
    }
}

/// Appends a job to some earlier ones, as part of the last if it starts where that one ends.
pub fn append(jobs: &mut Vec<Job>, job: Job) {
    match jobs.last_mut() {
        Some(last) if last.length == job.length && last.end == Some(job.start) => {
            last.end = job.end
        }
        _ => jobs.push(job),
    }
}
