//! Watches a beam, and works out from its layers which way each weight should go. There are two aims.
//!
//! - **Order.** A board's *residual* is its backed-up score less its own. A beam only compares the boards of one
//!   layer, so the layer's mean residual is taken off, and what is learned is their order.
//! - **Pace.** That alone would let every score shrink to nothing. So the best score of a layer should also be as
//!   much above that of a later layer as there are moves between them.

use serde::{Deserialize, Serialize};
use slidebase_core::{
    Direction,
    quick::training::{Layer, MOVE, Observer, Scorer, Scoring, Summary},
};

use super::look_ahead::backed_up_score;
use crate::puzzles::Random;

/// One layer in this many is learned from. Neighbouring layers hold much the same boards.
const LAYERS_A_LESSON: usize = 2;
/// The boards of a layer that are compared with its best.
const OTHER_BOARDS: usize = 11;
/// Of a hundred of those, how many try a random step first. Otherwise a weight that is too high would keep its
/// boards out of the beam, and never be corrected.
const STRAY_PERCENT: usize = 50;
/// The pace is measured from one lesson to the one that is this many later.
const PACE_LESSONS: usize = 10;
/// An error of pace counts this much, and is clipped to `MOST_PACE_ERROR` moves. One path says little about it.
const PACE_SHARE: f32 = 0.08;
const MOST_PACE_ERROR: f32 = 6.0;

/// A wish that a feature's weight were higher by this many moves.
#[derive(Clone, Copy)]
pub struct Nudge {
    pub feature: u32,
    pub moves: f32,
}

/// How a beam ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Solved { moves: usize },
    Stalled,
}

/// What one layer teaches.
struct Lesson {
    depth: usize,
    /// The score of its best board, in moves.
    best_score: f32,
    best_features: Vec<u32>,
    /// What would put the layer in a better order.
    nudges: Vec<Nudge>,
}

/// A board of a layer, or one step from it.
struct Sample {
    features: Vec<u32>,
    /// In moves.
    residual: f32,
}

/// What the layers of one beam teach.
#[derive(Serialize, Deserialize)]
pub struct Lessons {
    random: Random,
    #[serde(skip)]
    lessons: Vec<Lesson>,
}

impl Lessons {
    pub fn new(random: Random) -> Self {
        Self { random, lessons: Vec::new() }
    }

    /// Forgets the last beam.
    pub fn clear(&mut self) {
        self.lessons.clear();
    }

    /// Gives the nudges of each layer in turn, now that the beam has ended.
    pub fn teach(&self, ending: Ending, mut learn: impl FnMut(&[Nudge])) {
        let pull = |error: f32| PACE_SHARE * error.clamp(-MOST_PACE_ERROR, MOST_PACE_ERROR);
        let mut nudges = Vec::new();
        for (number, lesson) in self.lessons.iter().enumerate() {
            nudges.clone_from(&lesson.nudges);
            if let Some(later) = self.lessons.get(number + PACE_LESSONS) {
                let moves = pull(
                    (later.depth - lesson.depth) as f32 + later.best_score - lesson.best_score,
                );
                for (&feature, &later_feature) in
                    lesson.best_features.iter().zip(&later.best_features)
                {
                    if feature != later_feature {
                        nudges.push(Nudge { feature, moves });
                        nudges.push(Nudge { feature: later_feature, moves: -moves });
                    }
                }
            } else if let Ending::Solved { moves: path_moves } = ending {
                // The later board is the goal, which scores 0.
                let moves = pull((path_moves - lesson.depth) as f32 - lesson.best_score);
                nudges.extend(lesson.best_features.iter().map(|&feature| Nudge { feature, moves }));
            }
            learn(&nudges);
        }
    }

    /// A random board of a layer, which may have strayed from it by a step.
    fn draw_sample(&mut self, scorer: &Scorer<'_>, layer: &Layer) -> Sample {
        let board = self.random.below(layer.summaries().len());
        let mut state = layer.state(board).to_vec();
        let mut summary = layer.summaries()[board];
        let step = Direction::ALL[self.random.below(4)];
        let is_new = step != layer.last_direction(board).opposite();
        if self.random.happens(STRAY_PERCENT) && is_new && scorer.can_step(summary, step) {
            let next = scorer.after(&state, summary, step);
            scorer.slide(&mut state, summary, step, 1);
            summary = next;
        }
        Sample::new(scorer, state, summary)
    }
}

impl Observer for Lessons {
    fn layer(&mut self, scorer: &Scorer<'_>, layer: &Layer, depth: usize) {
        if self.random.below(LAYERS_A_LESSON) != 0 {
            return;
        }
        let summaries = layer.summaries();
        let Some(leader) = (0..summaries.len()).min_by_key(|&board| summaries[board].score) else {
            return;
        };
        let best = Sample::new(scorer, layer.state(leader).to_vec(), summaries[leader]);
        let mut others = Vec::new();
        for _ in 0..OTHER_BOARDS {
            others.push(self.draw_sample(scorer, layer));
        }
        self.lessons.push(Lesson {
            depth,
            best_score: in_moves(summaries[leader].score),
            nudges: nudges_for_order(&best, &others),
            best_features: best.features,
        });
    }
}

impl Sample {
    fn new(scorer: &Scorer<'_>, mut state: Vec<u8>, summary: Summary) -> Self {
        Self {
            features: scorer.features(&state, summary),
            residual: in_moves(backed_up_score(scorer, &mut state, summary) - summary.score),
        }
    }
}

/// Nudges the features of each sample by its residual less the mean.
///
/// Those amounts add up to 0, so a feature that all the samples have gets nothing. It is enough to nudge where a
/// sample differs from the best board, and to take as much from the best board's feature in that place.
fn nudges_for_order(best: &Sample, others: &[Sample]) -> Vec<Nudge> {
    let total = best.residual + others.iter().map(|sample| sample.residual).sum::<f32>();
    let mean = total / (1 + others.len()) as f32;
    let mut nudges = Vec::with_capacity(best.features.len());
    let mut for_best = vec![0.0; best.features.len()];
    for sample in others {
        let moves = sample.residual - mean;
        for (place, &feature) in sample.features.iter().enumerate() {
            if feature != best.features[place] {
                nudges.push(Nudge { feature, moves });
                for_best[place] -= moves;
            }
        }
    }
    for (&feature, moves) in best.features.iter().zip(for_best) {
        if moves != 0.0 {
            nudges.push(Nudge { feature, moves });
        }
    }
    nudges
}

fn in_moves(score: i32) -> f32 {
    score as f32 / MOVE as f32
}
