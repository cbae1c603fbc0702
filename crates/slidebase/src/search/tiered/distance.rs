//! The search for a distance, where any shortest path will do.
//!
//! A path of L moves leaves only one round to do: that for a shorter one. So it looks for a path early, by
//! letting each round gamble on the next, and by beams once rounds grow dear. Then it *descends* from that
//! path. If a round finds a shorter one, the next goes on from there, since all before it in the alphabet is done.

use slidebase_core::{puzzle::raw, quick::beam_width, search::Steps};

use super::{Cut, TieredSearch};
use crate::{
    Effort, Error, Solution,
    planner::Descent,
    search::{
        BestPath,
        explore::Paths,
        job::Job,
        proof::{Proof, Status},
    },
};

/// A round gambles on the paths that keep within it until this many eighths of its length are left. With fewer
/// it misses most of them, and with more it costs as much as the next round.
const EIGHTHS_GAMBLED_ON: usize = 5;

impl TieredSearch<'_> {
    pub(super) fn any_shortest_path(&mut self, policy: Descent) -> Result<Solution, Cut> {
        let mut proof = self.first_round(Paths::First)?;
        let mut spent = None;
        loop {
            let length = proof.at_least();
            self.raise_bound(length);
            let effort = self.effort_worth(policy);
            if let Some(effort) = effort.filter(|_| effort > spent) {
                self.run_one_beam(effort).map_err(|error| self.cut_by(error))?;
                spent = Some(effort);
            }
            let within_reach = length + (policy.most_skipped + 1) * self.puzzle.stride();
            if let Some(best) = self.best_path.as_ref().filter(|best| best.len() <= within_reach) {
                return self.descend(best.solution(), Steps::EMPTY);
            }
            proof.gamble_within(length * EIGHTHS_GAMBLED_ON / 8);
            if let Some(path) = self.finish_round(&mut proof)? {
                return self.descend(self.solution(&path), path);
            }
        }
    }

    /// The highest effort whose beam the last round makes worth while.
    fn effort_worth(&self, policy: Descent) -> Option<Effort> {
        let last_round = self.work.rounds.last()?.nodes;
        let efforts = (Effort::LEAST.get()..=Effort::MOST.get()).flat_map(Effort::new);
        let width =
            |&effort: &Effort| beam_width(effort, self.start.size(), self.puzzle.metric()) as u64;
        efforts.take_while(|effort| width(effort) * policy.nodes_for_its_width <= last_round).last()
    }

    fn run_one_beam(&mut self, effort: Effort) -> Result<(), Error> {
        let Self { tables, deadline, .. } = *self;
        let stop = || tables.options.is_stopped() || deadline.has_passed(tables.options);
        match &mut self.best_path {
            Some(best) => best.run_beam(effort, Some(best.len()), &stop),
            none => {
                *none = Some(BestPath::of_one_beam(self.puzzle, &self.start, effort, &stop)?);
                Ok(())
            }
        }
    }

    /// Looks for ever shorter paths than this one, until there is none. None lies before `start`.
    fn descend(&mut self, mut best: Solution, mut start: Steps) -> Result<Solution, Cut> {
        while best.len() > self.at_least {
            let length = best.len() - self.puzzle.stride();
            let rest = vec![Job { length, start, end: None }];
            let mut proof = Proof::of_jobs(self.puzzle, self.start, length, rest);
            let Some(path) = self.finish_round(&mut proof)? else { break };
            best = self.solution(&path);
            start = path;
        }
        self.check_against_bound(best.len())?;
        Ok(raw::solution(best.steps().collect(), self.puzzle.metric(), best.len()))
    }

    /// The first path of a proof's round, if it has any.
    fn finish_round(&mut self, proof: &mut Proof) -> Result<Option<Steps>, Cut> {
        proof.skip(&self.mirrored);
        loop {
            match self.advance(proof, &|| false)? {
                Status::Unfinished => {}
                Status::Refuted => return Ok(None),
                Status::Found => {
                    let path = proof.paths()[0];
                    self.check_against_bound(path.moves(self.puzzle.metric()).count())?;
                    self.known_path = Some(path);
                    return Ok(Some(path));
                }
            }
        }
    }
}
