//! The search for a distance, where any shortest path will do.
//!
//! A path of L moves leaves only one round to do: that for a shorter one. So it looks for a path early, among
//! each round's near misses, and with beams once rounds grow dear.

use slidebase_core::{quick::count_moves, search::Steps};

use super::{Cut, TieredSearch};
use crate::{
    Direction, Effort, Error, Solution,
    planner::EarlyBeams,
    search::{BestPath, explore::Paths, job::Job, proof::Proof},
};

impl TieredSearch<'_> {
    pub(super) fn any_shortest_path(&mut self, beams: EarlyBeams) -> Result<Solution, Cut> {
        let mut proof = self.first_round(Paths::FirstOrLonger)?;
        let mut spent = None;
        loop {
            let length = proof.at_least();
            self.raise_bound(length);
            let last_round = self.work.rounds.last().map_or(0, |round| round.nodes);
            let effort = beams.effort_after(last_round, self.puzzle);
            if let Some(effort) = effort.filter(|_| effort > spent) {
                self.run_one_beam(effort).map_err(|error| self.cut_by(error))?;
                spent = Some(effort);
            }
            let within_reach = length + (beams.most_skipped + 1) * self.puzzle.stride();
            if let Some(best) = self.best_path.as_ref().filter(|best| best.len() <= within_reach) {
                return self.beat_while_possible(best.steps().collect());
            }
            // If this round has no path, its near misses may have led to one of the next.
            if let Some(path) = self.finish_round(&mut proof)?.or(self.known_path) {
                return Ok(self.solution(path.iter())?);
            }
        }
    }

    fn run_one_beam(&mut self, effort: Effort) -> Result<(), Error> {
        let stop = self.stop();
        match &mut self.best_path {
            Some(best) => best.run_beam(effort, Some(best.len()), &stop)?,
            none => *none = Some(BestPath::of_one_beam(self.puzzle, &self.start, effort, &stop)?),
        }
        Ok(())
    }

    /// Looks for ever shorter paths than this one, until there is none. Each round goes on from where the
    /// last met its path, since all before that in the alphabet is done.
    fn beat_while_possible(&mut self, mut best: Vec<Direction>) -> Result<Solution, Cut> {
        let mut start = Steps::EMPTY;
        loop {
            let moves = count_moves(&best, self.puzzle.metric());
            if moves <= self.at_least {
                break;
            }
            let length = moves - self.puzzle.stride();
            let rest = vec![Job { length, start, end: None }];
            let mut proof = Proof::of_jobs(self.puzzle, self.start, length, rest);
            proof.skip(self.mirrored.clone());
            let Some(path) = self.finish_round(&mut proof)? else { break };
            self.known_path = Some(path);
            best = path.iter().collect();
            start = path;
        }
        Ok(self.solution(best)?)
    }
}
