//! A piece of a search's work, as plain data.

use std::{
    collections::BTreeMap,
    ops::Bound::{Excluded, Included, Unbounded},
};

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

/// The jobs that have been done and held no path.
///
/// A job of some length answers for all shorter ones over the same stretch, so only the longest is kept
/// for each. The tree is cut where that changes, and each cut maps to what holds from there to the next.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Refuted(BTreeMap<Steps, Option<usize>>);

impl Refuted {
    pub fn add(&mut self, job: Job) {
        if !job.ends_after(&job.start) {
            return;
        }
        for cut in [Some(job.start), job.end].into_iter().flatten() {
            self.0.insert(cut, self.length_at(&cut));
        }
        for (_, length) in self.0.range_mut(job.start..).take_while(|(cut, _)| job.ends_after(cut))
        {
            *length = (*length).max(Some(job.length));
        }
        self.drop_needless_cuts(job);
    }

    /// Adds all that another knows.
    pub fn merge(&mut self, other: &Self) {
        for job in other.jobs() {
            self.add(job);
        }
    }

    /// As few jobs as say all that it knows, in alphabetical order.
    pub fn jobs(&self) -> impl Iterator<Item = Job> {
        let ends = self.0.keys().skip(1).copied().map(Some).chain([None]);
        let stretches = self.0.iter().zip(ends);
        stretches.filter_map(|((&start, &length), end)| Some(Job { length: length?, start, end }))
    }

    /// The parts of some jobs, in alphabetical order, that it does not answer for.
    pub fn unrefuted_parts(&self, jobs: &[Job]) -> Vec<Job> {
        let mut left = Vec::new();
        for &job in jobs {
            let mut keep_unless_refuted = |part: Job| {
                if self.length_at(&part.start) < Some(part.length) {
                    append(&mut left, part);
                }
            };
            let later_cuts = self.0.range((Excluded(job.start), Unbounded)).map(|(cut, _)| *cut);
            let mut rest = job;
            for cut in later_cuts.take_while(|cut| job.ends_after(cut)) {
                let (part, after) = rest.split_at(cut);
                keep_unless_refuted(part);
                rest = after;
            }
            keep_unless_refuted(rest);
        }
        left
    }

    /// The length of the first round that it does not answer for in full. No path is shorter.
    pub fn first_open_round(&self) -> usize {
        let lengths = self.0.values().copied().chain([self.length_at(&Steps::EMPTY)]);
        lengths.min().flatten().map_or(0, |shortest_done| shortest_done + 1)
    }

    /// The longest round that has been done where these steps lie.
    fn length_at(&self, steps: &Steps) -> Option<usize> {
        let (_, &length) = self.0.range(..=steps).next_back()?;
        length
    }

    /// Removes the cuts in and at the ends of a job that change nothing.
    fn drop_needless_cuts(&mut self, job: Job) {
        let mut before = self.0.range(..job.start).next_back().and_then(|(_, &length)| length);
        let last = job.end.map_or(Unbounded, Included);
        let mut needless = Vec::new();
        for (&cut, &length) in self.0.range((Included(job.start), last)) {
            if length == before {
                needless.push(cut);
            }
            before = length;
        }
        for cut in needless {
            self.0.remove(&cut);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Direction;

    /// Every list of up to three steps, in alphabetical order.
    fn every_prefix() -> Vec<Steps> {
        let mut prefixes = vec![Steps::EMPTY];
        for at in 0..1 + 4 + 16 {
            for step in Direction::ALL {
                prefixes.push(prefixes[at].iter().chain([step]).collect());
            }
        }
        prefixes.sort_by_key(Steps::to_string);
        prefixes
    }

    #[test]
    fn only_a_whole_round_raises_the_first_open_one() {
        let (before, after) = Job::whole(12).split_at([Direction::Left].into_iter().collect());
        let mut refuted = Refuted::default();
        for (job, first_open) in [(before, 0), (Job::whole(8), 9), (after, 13)] {
            refuted.add(job);
            assert_eq!(refuted.first_open_round(), first_open);
        }
    }

    #[test]
    fn a_job_joins_only_one_of_its_own_round_that_ends_where_it_starts() {
        let (first, rest) = Job::whole(9).split_at(Steps::from_iter([Direction::Left]));
        let (_, later) = rest.split_at(Steps::from_iter([Direction::Up]));
        let appended = |job| {
            let mut jobs = vec![first];
            append(&mut jobs, job);
            jobs
        };
        assert_eq!(appended(rest), [Job::whole(9)]);
        for apart in [later, Job { length: 11, ..rest }] {
            assert_eq!(appended(apart), [first, apart]);
        }
    }

    #[test]
    fn refuted_jobs_agree_with_a_list_of_every_prefix() {
        let prefixes = every_prefix();
        let mut random = fastrand::Rng::with_seed(1);
        let mut random_job = || {
            let first = random.usize(..prefixes.len());
            let end = random.usize(first + 1..=prefixes.len());
            let job = Job {
                length: random.usize(..5),
                start: prefixes[first],
                end: prefixes.get(end).copied(),
            };
            (job, first..end)
        };
        for _ in 0..200 {
            let mut refuted = Refuted::default();
            let mut longest = vec![None; prefixes.len()];
            for _ in 0..6 {
                let (done, places) = random_job();
                refuted.add(done);
                for place in places {
                    longest[place] = longest[place].max(Some(done.length));
                }
                let (asked, places) = random_job();
                let left = refuted.unrefuted_parts(&[asked]);
                for (place, prefix) in prefixes.iter().enumerate() {
                    let is_left =
                        left.iter().any(|job| job.start <= *prefix && job.ends_after(prefix));
                    assert_eq!(
                        is_left,
                        places.contains(&place) && longest[place] < Some(asked.length)
                    );
                }
                let stretches = longest.chunk_by(PartialEq::eq).filter(|run| run[0].is_some());
                assert_eq!(refuted.jobs().count(), stretches.count());
            }
        }
    }
}
