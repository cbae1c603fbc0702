//! Learns the tunings from the lengths of whole paths, by an evolution strategy.
//!
//! A *trial* solves one shuffled board twice: with some `noise` added to every knob, and with the same noise taken
//! away. The knobs then move towards whichever gave the shorter path. Chance decides most of one trial, but it
//! cancels out over the thousands of a [`Course`].

mod course;
mod noise;

use std::iter::repeat_with;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use slidebase_core::{
    Metric, Size,
    quick::{
        Pass, count_moves, steps_a_move,
        training::{GAP_KNOB, LINE_KNOBS, Tuning, Tunings, WeightSets},
    },
};

pub use self::course::Course;
use crate::puzzles::Random;

/// The trials that are run side by side, from the same knobs. The result depends on this, and not on the cores.
const TRIALS_A_ROUND: usize = 8;
/// A trial in which one path is more than this share longer counts as no more. It has met a rare stall.
const MOST_GAIN: f32 = 0.1;
/// Where the knobs of a line start, in single-tile moves. With none, its beam would hardly ever finish.
const FIRST_LINE_KNOB: f32 = 1.25;

/// A metric's tunings, part of the way through their courses.
#[derive(Serialize, Deserialize)]
pub struct Tuner {
    /// What it has learned.
    pub tunings: Tunings,
    random: Random,
}

impl Tuner {
    /// One that has yet to run a trial.
    pub fn new(metric: Metric, seed: u64) -> Self {
        let mut tunings = Tunings::default();
        for knobs in &mut tunings.0[Tunings::OF_A_LINE].0 {
            knobs[GAP_KNOB] = in_metric(FIRST_LINE_KNOB, metric);
            knobs[LINE_KNOBS].fill(in_metric(FIRST_LINE_KNOB, metric));
        }
        Self { tunings, random: Random::new(seed) }
    }

    /// Learns from the next round of a course, of which so many are done.
    pub fn learn(&mut self, course: &Course, weights: &WeightSets<'_>, done: usize) {
        if let Some(earlier) = course.follows.filter(|_| done == 0) {
            let earlier = self.tunings.0[earlier];
            add(&mut self.tunings.0[course.place], &earlier, 1.0);
        }
        // Trials of one size take about equally long, so no core waits.
        let size = course.sizes.draw(&mut self.random);
        let trials: Vec<_> = repeat_with(|| self.random.branch()).take(TRIALS_A_ROUND).collect();
        let run = |random| self.run_trial(course, weights, size, random);
        let outcomes: Vec<_> = trials.into_par_iter().map(run).collect();
        // The steps fall to 0 by the end of a course, so that the knobs settle.
        let rate = course.first_rate * (1.0 - done as f32 / course.rounds as f32);
        for (noise, gain) in outcomes {
            add(&mut self.tunings.0[course.place], &noise, rate * gain);
        }
    }

    /// Some noise, and the share by which adding it gives a shorter path than taking it away.
    fn run_trial(
        &self,
        course: &Course,
        weights: &WeightSets<'_>,
        size: Size,
        mut random: Random,
    ) -> (Tuning, f32) {
        let goal = random.goal(size);
        let board = random.shuffle(&goal);
        let noise = noise::draw(course, &mut random);
        let [with, against] = [1.0, -1.0].map(|sign| {
            let mut tunings = self.tunings.clone();
            add(&mut tunings.0[course.place], &noise, sign);
            let pass = Pass { weights, tunings: &tunings, width: course.width, stop: &|| false };
            let solve = if course.is_of_a_line() { Pass::by_lines } else { Pass::run };
            let path = solve(&pass, &board, &goal, None).expect("nothing stops it");
            count_moves(&path.expect("its length has no limit"), course.metric) as f32
        });
        let gain = 2.0 * (against - with) / (against + with);
        (noise, gain.clamp(-MOST_GAIN, MOST_GAIN))
    }
}

fn add(tuning: &mut Tuning, change: &Tuning, times: f32) {
    for (knob, change) in tuning.0.as_flattened_mut().iter_mut().zip(change.0.as_flattened()) {
        *knob += times * change;
    }
}

/// Some single-tile moves as moves of a metric.
fn in_metric(steps: f32, metric: Metric) -> f32 {
    steps / f32::from(steps_a_move(metric))
}
