//! The searches that keep their progress in a directory: a whole one, and a share of one.

use std::path::Path;

use slidebase_core::search::Steps;

use super::{Cut, TieredSearch};
use crate::{
    Error,
    search::{
        checkpoint::{Checkpoint, Problem},
        deal::Deal,
        explore::Paths,
        job::{Job, Refuted},
        proof::Proof,
        resources::Resources,
        share::Share,
    },
};

impl<'a> TieredSearch<'a> {
    /// The path that an unbroken search gives, for less work if a directory has some of it.
    pub(super) fn shortest_path_with_checkpoint(&mut self, directory: &Path) -> Result<Steps, Cut> {
        let mut checkpoint = self.open_checkpoint(directory, None)?;
        if let Some(answer) = checkpoint.answer() {
            if self.plan.gives_usual_path {
                return Ok(answer);
            }
            let length = answer.moves(self.puzzle.metric()).count();
            let shorter_round = length.checked_sub(self.puzzle.stride()).map(Job::whole);
            checkpoint.record_refuted(shorter_round.as_slice());
        }
        let outcome = self.resume(&mut checkpoint);
        match outcome {
            Ok(answer) => self.record_answer(&mut checkpoint, answer),
            Err(_) => self.learn_from(&checkpoint),
        }
        checkpoint.save_or_warn();
        outcome
    }

    pub(super) fn share_with_checkpoint(
        &mut self,
        directory: &Path,
        share: Share,
    ) -> Result<(), Cut> {
        let mut checkpoint = self.open_checkpoint(directory, Some(share))?;
        if checkpoint.answer().is_some() {
            return Ok(());
        }
        let outcome = self.work_on_share(&mut checkpoint, share);
        self.learn_from(&checkpoint);
        // A share has nothing to show but its file.
        checkpoint.save()?;
        outcome
    }

    fn open_checkpoint(
        &mut self,
        directory: &Path,
        share: Option<Share>,
    ) -> Result<Checkpoint<'a>, Error> {
        // Each run makes its quick paths again. If they used up its time, short runs would not add up.
        self.beams_count_towards_timeout = false;
        let problem = Problem { board: self.start, puzzle: *self.puzzle };
        Checkpoint::open(directory, problem, share, self.tables.options)
    }

    /// Later runs print a recorded answer as their own.
    fn record_answer(&self, checkpoint: &mut Checkpoint<'_>, answer: Steps) {
        if self.plan.gives_usual_path {
            checkpoint.record_answer(answer);
        }
    }

    /// What the runs have done, and what the start's symmetry spares.
    fn needless_work(&self, checkpoint: &Checkpoint<'_>) -> Refuted {
        let mut needless = checkpoint.refuted().clone();
        needless.merge(&self.mirrored);
        needless
    }

    /// Takes up the bounds that all the runs have proved together, which this one may not have come to.
    fn learn_from(&mut self, checkpoint: &Checkpoint<'_>) {
        self.raise_bound(self.needless_work(checkpoint).first_open_round());
        self.known_path = checkpoint.best_path();
    }

    fn resume(&mut self, checkpoint: &mut Checkpoint<'_>) -> Result<Steps, Cut> {
        let mut proof = self.first_round(Paths::First)?;
        let mut is_skipping = false;
        loop {
            // Where the answer depends on the count of nodes, none may be skipped.
            if !is_skipping && !self.current_tier().is_reproducible {
                proof.skip(self.needless_work(checkpoint));
                is_skipping = true;
            }
            let round = Job::whole(proof.at_least());
            let outcome = self.step_to_shortest_path(&mut proof, &|| checkpoint.is_save_due());
            let round_goes_on = matches!(outcome, Ok(None)) && proof.at_least() == round.length;
            // Recording goes through every gap that shares have left, which is too slow for each step.
            if round_goes_on && !checkpoint.is_save_due() {
                continue;
            }
            checkpoint.record_refuted(&refuted_parts(&[round], &proof));
            if let Some(path) = outcome? {
                return Ok(path);
            }
            if checkpoint.is_save_due() {
                checkpoint.save_or_warn();
            }
        }
    }

    /// Shares do not go round by round. They know a quick path, and each looks for a better one in its
    /// pieces of one long round. A path that any of them meets lowers the length for all.
    fn work_on_share(&mut self, checkpoint: &mut Checkpoint<'_>, share: Share) -> Result<(), Cut> {
        let mut proof = self.first_round(Paths::First)?;
        while self.current_tier().is_reproducible {
            if let Some(answer) = self.step_to_shortest_path(&mut proof, &|| false)? {
                self.record_answer(checkpoint, answer);
                return Ok(());
            }
        }
        while self.tier < self.plan.tier_of_a_share() {
            self.next_tier()?;
        }
        let Some((quick_path, length)) = self.last_round_to_search()? else { return Ok(()) };
        checkpoint.record_path(quick_path);
        let jobs = self.mirrored.unrefuted_parts(&[Job::whole(length)]);
        let board = self.start;
        let resources = Resources::default();
        let repeats = resources.repeats(self.puzzle.metric());
        let stride = self.puzzle.stride();
        let pieces = self.with_heuristic(|_, heuristic| {
            Ok(heuristic.run(Deal {
                board: &board,
                length,
                stride,
                jobs: &jobs,
                repeats,
                share,
            })?)
        })?;
        loop {
            let best_path = checkpoint.best_path().unwrap_or(quick_path);
            let best_length = best_path.moves(self.puzzle.metric()).count();
            let wanted = jobs_to_beat(&pieces, best_path, best_length, stride);
            let mut jobs = checkpoint.refuted().unrefuted_parts(&wanted);
            let Some(&Job { length, .. }) = jobs.first() else { return Ok(()) };
            jobs.retain(|job| job.length == length);

            let mut proof = Proof::of_jobs(self.puzzle, board, length, jobs.clone());
            let outcome = self.advance(&mut proof, &|| checkpoint.is_save_due());
            checkpoint.record_refuted(&refuted_parts(&jobs, &proof));
            if let Some(&path) = proof.paths().first() {
                checkpoint.record_path(path);
            }
            outcome?;
            if checkpoint.is_save_due() {
                checkpoint.save_or_warn();
                checkpoint.exchange_paths();
            }
        }
    }
}

/// The parts of some jobs of one round that a proof, which was given them, has done without a path.
fn refuted_parts(jobs: &[Job], proof: &Proof) -> Vec<Job> {
    let length = jobs[0].length;
    if proof.at_least() > length {
        return jobs.to_vec();
    }
    let mut open = Refuted::default();
    for job in proof.jobs() {
        open.add(job);
    }
    if let Some(&path) = proof.paths().first() {
        open.add(Job { length, start: path, end: None });
    }
    open.unrefuted_parts(jobs)
}

/// The same stretches, each as long as a path there may be and still beat the best one: before it in
/// the alphabet an equal length would do, and after it only a shorter.
fn jobs_to_beat(pieces: &[Job], best_path: Steps, best_length: usize, stride: usize) -> Vec<Job> {
    let mut jobs = Vec::new();
    for piece in pieces {
        if piece.start < best_path {
            let end = if piece.ends_after(&best_path) { Some(best_path) } else { piece.end };
            jobs.push(Job { length: piece.length.min(best_length), end, ..*piece });
        }
        if piece.ends_after(&best_path)
            && let Some(shorter) = best_length.checked_sub(stride)
        {
            let start = piece.start.max(best_path);
            jobs.push(Job { length: piece.length.min(shorter), start, ..*piece });
        }
    }
    jobs
}
