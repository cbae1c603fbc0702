//! Learns the weights that order the beams of quick paths, from nothing but those beams.
//!
//! Each set of weights has a [`Course`]: so many random `puzzles` of the sizes that it serves, each solved with
//! a narrow beam. The `lessons` of a beam compare the scores of a few boards of a layer with a `look_ahead` of a
//! few moves, and the `model` moves the weights towards that.
//!
//! Nothing depends on a clock, on the number of cores or on the platform, so a seed always gives the same weights.

mod course;
mod lessons;
mod look_ahead;
mod model;
pub mod puzzles;

use slidebase_core::{
    Size,
    quick::{
        count_moves,
        training::{Beam, Outcome, Stage, Weights},
    },
};

pub use self::course::Course;
use self::{lessons::Lessons, model::Model, puzzles::Random};

/// The size of the weights' first steps. It falls to 0 by the end of a course, so that they settle.
const FIRST_RATE: f32 = 0.1;

/// Learns one set of weights. `solved` is called after each puzzle.
pub fn train(course: &Course, seed: u64, mut solved: impl FnMut()) -> Weights {
    let mut model = Model::new(Weights::untrained(course.metric));
    let mut random = Random::new(seed);
    let mut lessons = Lessons::new(Random::new(!seed));
    for done in 0..course.puzzles {
        let size = course.draw_size(&mut random);
        let puzzle = random.puzzle(size);
        let width = beam_width(size);
        let beam = Beam { weights: model.weights(), width, shorter_than: None, stop: &|| false };
        lessons.clear();
        // Learning from beams that stall made the weights no better.
        if puzzle.board != puzzle.goal
            && let Ok(Outcome::Finished(steps)) =
                beam.run(&Stage::whole_board(&puzzle.board, &puzzle.goal), &mut lessons)
        {
            let rate = FIRST_RATE * (1.0 - done as f32 / course.puzzles as f32);
            lessons.teach(count_moves(&steps, course.metric), |nudges| model.learn(nudges, rate));
            model.update_weights();
        }
        solved();
    }
    let mut weights = model.into_weights();
    drop_lowest_bits(&mut weights);
    weights
}

/// Makes every weight even. That lengthens no path noticeably, and takes a fifth off the compressed file.
fn drop_lowest_bits(weights: &mut Weights) {
    for feature in 0..Weights::FEATURES {
        weights.set(feature, weights.get(feature) / 2 * 2);
    }
}

/// A narrower beam would often stall on a board of this size, and a wider one teaches little more.
fn beam_width(size: Size) -> usize {
    48 + size.cells() / 2
}
