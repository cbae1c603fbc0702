//! Turns the options that every front end offers for a scramble into a stream of boards.

use std::ops::RangeInclusive;

use super::shuffles::{Shuffles, Wanted};
use crate::{Effort, Error, Tablebase, refusal::Refusal};

/// What a user asked of a scramble.
#[derive(Clone, Debug, Default)]
pub struct ShuffleRequest {
    /// The same seed gives the same boards.
    pub seed: u64,
    /// How far from the goal the boards must be.
    pub distance: Option<RangeInclusive<u32>>,
    /// Whether the boards must be unable to reach the goal.
    pub unsolvable: bool,
    /// With an effort, `distance` is judged by the bounds of a quick path and not by a proof.
    pub effort: Option<Effort>,
    /// How many boards there must be, if none may come twice.
    pub distinct: Option<u64>,
}

impl ShuffleRequest {
    /// The stream of boards for a tablebase's goal.
    pub fn open(self, tablebase: &Tablebase) -> Result<Shuffles, Error> {
        let shuffles = match (self.distance, self.effort) {
            (Some(_), _) if self.unsolvable => Err(Refusal::UnsolvableAtDistance.into()),
            (Some(distance), Some(effort)) => tablebase.quick(effort).shuffles(distance, self.seed),
            (Some(distance), None) => tablebase.shuffles(Wanted::Distance(distance), self.seed),
            (None, _) if self.unsolvable => tablebase.shuffles(Wanted::Unsolvable, self.seed),
            (None, _) => tablebase.shuffles(Wanted::Solvable, self.seed),
        }?;
        match self.distinct {
            Some(count) => shuffles.distinct(count),
            None => Ok(shuffles),
        }
    }
}
