//! A beam search: a breadth-first search that keeps only the best boards of each layer.

use super::{
    frontier::{Candidate, Frontier},
    halt::Halt,
    layer::Layer,
    scorer::Scorer,
    scoring::Scoring,
    subgoal::{Aim, Subgoal},
    tuning::Tuning,
    weights::Weights,
};
use crate::Direction;

/// A beam has stalled after this many layers with no better board. One that gets out of a dead end needs fewer.
const PATIENCE: usize = 40;
/// The layers that a beam goes on after it could have finished a line. A few more moves often leave the other
/// tiles much better placed.
const LINE_OVERTIME: usize = 8;

/// How a beam ended.
pub enum Outcome {
    /// These steps end the subgoal.
    Finished(Vec<Direction>),
    /// It stopped getting better. These steps lead to the best board that it met.
    Stalled(Vec<Direction>),
    /// None of its boards can end the subgoal in few enough moves.
    TooLong,
}

/// Watches a beam at work.
pub trait Observer {
    /// It has kept these boards, which are `depth` moves from its first.
    fn layer(&mut self, scorer: &Scorer<'_>, layer: &Layer, depth: usize);
}

/// Watches nothing.
impl Observer for () {
    fn layer(&mut self, _: &Scorer<'_>, _: &Layer, _: usize) {}
}

/// The settings of a beam.
pub struct Beam<'a> {
    /// They order its boards, and say what the metric is.
    pub weights: &'a Weights,
    /// What is added to those.
    pub tuning: &'a Tuning,
    /// The boards that it keeps in each layer.
    pub width: usize,
    /// Only paths of fewer moves than this are wanted.
    pub shorter_than: Option<usize>,
    /// Asked at each layer; `true` ends the search.
    pub stop: &'a dyn Fn() -> bool,
}

impl Beam<'_> {
    /// Searches a subgoal that is not done yet. The steps are those of the board that the subgoal was made from.
    pub fn run(&self, subgoal: &Subgoal, observer: &mut dyn Observer) -> Result<Outcome, Halt> {
        let scorer = Scorer::new(self.weights, self.tuning, subgoal, self.width)?;
        let (state, summary) = scorer.start(subgoal);
        let frontier = Frontier::new(scorer, &state, summary, self.width)?;
        let overtime = match subgoal.aim {
            Aim::WholeBoard => 0,
            Aim::Line => LINE_OVERTIME,
        };
        let limits = Limits { overtime, shorter_than: self.shorter_than, stop: self.stop };
        let mut outcome =
            limits.search(frontier, |scorer, layer, depth| observer.layer(scorer, layer, depth))?;
        if let Outcome::Finished(steps) | Outcome::Stalled(steps) = &mut outcome {
            for step in steps {
                *step = subgoal.step_on_board(*step);
            }
        }
        Ok(outcome)
    }
}

/// When a beam ends.
pub(super) struct Limits<'a> {
    /// The layers that it goes on after it could have finished.
    pub overtime: usize,
    pub shorter_than: Option<usize>,
    pub stop: &'a dyn Fn() -> bool,
}

impl Limits<'_> {
    /// Searches on from a first board that does not end the subgoal. `observe` sees each layer and its depth.
    pub fn search<S: Scoring>(
        &self,
        mut frontier: Frontier<S>,
        mut observe: impl FnMut(&S, &Layer, usize),
    ) -> Result<Outcome, Halt> {
        let mut best = Candidate::start();
        let mut ending: Option<Candidate> = None;
        for depth in 1.. {
            if (self.stop)() {
                return Err(Halt::Stopped);
            }
            frontier.expand(depth);
            if let Some(limit) = self.shorter_than {
                frontier.prune(limit.saturating_sub(depth));
            }
            if let Some(found) = frontier.best_ending(depth)
                && ending.is_none_or(|known| found.cost() < known.cost())
            {
                ending = Some(found);
            }
            if ending.is_some_and(|known| depth >= known.depth + self.overtime) {
                break;
            }
            let Some(leader) = frontier.advance(depth)? else {
                if ending.is_none() && self.shorter_than.is_some() {
                    return Ok(Outcome::TooLong);
                }
                break;
            };
            observe(frontier.scorer(), frontier.layer(), depth);
            if frontier.rescore(leader) {
                // The scores of two legs cannot be compared.
                best = leader;
                best.summary.score = i32::MAX;
            } else if leader.summary.score < best.summary.score {
                best = leader;
            } else if depth >= best.depth + PATIENCE {
                break;
            }
        }
        Ok(match ending {
            Some(ending) => Outcome::Finished(frontier.steps_to(ending)),
            None => Outcome::Stalled(frontier.steps_to(best)),
        })
    }
}
