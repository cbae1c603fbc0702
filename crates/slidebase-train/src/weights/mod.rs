//! Learns a set of weights, from a few moves at a time.
//!
//! Each set has a [`Course`]: so many random puzzles of the sizes that it serves, each solved with a narrow beam.
//! The `lessons` of a beam compare the scores of a few boards of a layer with a `look_ahead` of a few moves, and
//! the `model` moves the weights towards that.

mod course;
mod lessons;
mod look_ahead;
mod model;

use serde::{Deserialize, Serialize};
use slidebase_core::{
    Size,
    quick::{
        count_moves,
        training::{Beam, Outcome, Subgoal, Tuning, Weights},
    },
};

pub use self::course::Course;
use self::{
    lessons::{Ending, Lessons},
    model::Model,
};
use crate::puzzles::{Puzzle, Random};

/// The size of the weights' first steps. It falls to 0 by the end of a course, so that they settle.
const FIRST_RATE: f32 = 0.1;

/// A set of weights, part of the way through its course.
#[derive(Serialize, Deserialize)]
pub struct Learner {
    model: Model,
    random: Random,
    lessons: Lessons,
}

impl Learner {
    /// One that has yet to solve a puzzle.
    pub fn new(start: Weights, seed: u64) -> Self {
        let lessons = Lessons::new(Random::new(!seed));
        Self { model: Model::new(start), random: Random::new(seed), lessons }
    }

    /// Learns from the next puzzle of a course, of which so many are done.
    pub fn learn(&mut self, course: &Course, done: usize) {
        let Self { model, random, lessons } = self;
        let size = course.sizes.draw(random);
        let puzzle = random.puzzle(size);
        if let Some(ending) = solve(&puzzle, model.weights(), lessons)
            && (ending != Ending::Stalled || course.is_sequel)
        {
            let rate = FIRST_RATE * (1.0 - done as f32 / course.puzzles as f32);
            lessons.teach(ending, |nudges| model.learn(nudges, rate));
            model.update_weights();
        }
    }

    /// What it has learned.
    pub fn into_weights(self) -> Weights {
        let mut weights = self.model.into_weights();
        drop_lowest_bits(&mut weights);
        weights
    }
}

/// Runs a beam for its lessons. A puzzle that is solved already has none.
fn solve(puzzle: &Puzzle, weights: &Weights, lessons: &mut Lessons) -> Option<Ending> {
    if puzzle.board == puzzle.goal {
        return None;
    }
    lessons.clear();
    let width = beam_width(puzzle.goal.size());
    let beam = Beam { weights, tuning: &Tuning::NONE, width, shorter_than: None, stop: &|| false };
    match beam.run(&Subgoal::whole_board(&puzzle.board, &puzzle.goal), lessons).ok()? {
        Outcome::Finished(steps) => {
            Some(Ending::Solved { moves: count_moves(&steps, weights.metric) })
        }
        Outcome::Stalled(_) | Outcome::TooLong => Some(Ending::Stalled),
    }
}

/// Makes every weight even. A sixteenth of a move is fine enough, and the file compresses better.
fn drop_lowest_bits(weights: &mut Weights) {
    for feature in 0..Weights::FEATURES {
        weights.set(feature, weights.get(feature) / 2 * 2);
    }
}

/// A narrower beam would often stall on a board of this size, and a wider one teaches little more.
fn beam_width(size: Size) -> usize {
    48 + size.cells() / 2
}
