//! The random changes that trials make to a tuning.

use std::array::from_fn;

use slidebase_core::quick::training::{
    CELL_KNOBS, GAP_KNOB, HOME_KNOBS, KNOBS, Knobs, LINE_KNOBS, OFFSET_KNOBS, Tuning, WINDOW_KNOBS,
};

use super::{Course, in_metric};
use crate::puzzles::Random;

// How much each knob is changed, in single-tile moves. Each is meant to change a path about as much as any other.
const WINDOW_NOISE: f32 = 0.08;
const GAP_NOISE: f32 = 0.2;
const LINE_NOISE: [f32; 3] = [0.35, 0.2, 0.3];
const OFFSET_NOISE: [f32; 6] = [0.08, 0.08, 0.04, 0.1, 0.15, 0.08];
const PULL_NOISE: [f32; 9] = [0.05, 0.12, 0.09, 0.1, 0.08, 0.07, 0.09, 0.09, 0.11];

/// Most of a knob's noise is the same at every mean distance, since most of what pays does so all along.
const SHARED_PART: f32 = 0.75;
const OWN_PART: f32 = 0.65;

pub fn draw(course: &Course, random: &mut Random) -> Tuning {
    let sizes = sizes(course);
    let shared: Knobs = from_fn(|_| SHARED_PART * random.sign());
    Tuning(from_fn(|_| from_fn(|knob| sizes[knob] * (shared[knob] + OWN_PART * random.sign()))))
}

fn sizes(course: &Course) -> Knobs {
    let mut sizes = [0.0; KNOBS];
    if course.is_of_a_line() {
        sizes[GAP_KNOB] = GAP_NOISE;
        sizes[LINE_KNOBS].copy_from_slice(&LINE_NOISE);
    }
    sizes[OFFSET_KNOBS].copy_from_slice(&OFFSET_NOISE);
    sizes[HOME_KNOBS].copy_from_slice(&PULL_NOISE);
    sizes[CELL_KNOBS].copy_from_slice(&PULL_NOISE);
    sizes = sizes.map(|steps| in_metric(steps, course.metric));
    // These are shares, and not moves.
    sizes[WINDOW_KNOBS].fill(WINDOW_NOISE);
    sizes
}
