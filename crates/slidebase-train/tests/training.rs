//! A few seconds of training.

use serde::{Serialize, de::DeserializeOwned};
use slidebase_core::{
    Grid, Metric, Size,
    quick::{
        Pass, count_moves,
        training::{Beam, Outcome, Subgoal, Tuning, Tunings, WeightSets, Weights},
    },
};
use slidebase_train::{
    puzzles::{Random, goal},
    tunings::{self, Tuner},
    weights::{self, Learner},
};

const METRICS: [Metric; 2] = [Metric::Stm, Metric::Mtm];
const BOARDS: usize = 40;

fn saved_and_restored<T: Serialize + DeserializeOwned>(state: &T) -> T {
    let config = bincode::config::standard();
    let bytes = bincode::serde::encode_to_vec(state, config).unwrap();
    bincode::serde::decode_from_slice(&bytes, config).unwrap().0
}

fn train_briefly(metric: Metric, puzzles: usize, seed: u64, stop_at: Option<usize>) -> Weights {
    let mut course = weights::Course::all(metric).remove(0);
    course.puzzles = puzzles;
    let mut learner = Learner::new(Weights::untrained(metric), seed);
    for done in 0..puzzles {
        if stop_at == Some(done) {
            learner = saved_and_restored(&learner);
        }
        learner.learn(&course, done);
    }
    learner.into_weights()
}

/// The tuning of a line, whose trials are the quickest.
fn tune_briefly(rounds: usize, seed: u64, stop_at: Option<usize>) -> Tunings {
    let mut course = tunings::Course::all(Metric::Mtm).pop().unwrap();
    course.rounds = rounds;
    let mut tuner = Tuner::new(Metric::Mtm, seed);
    for done in 0..rounds {
        if stop_at == Some(done) {
            tuner = saved_and_restored(&tuner);
        }
        tuner.learn(&course, WeightSets::built_in(Metric::Mtm), done);
    }
    tuner.tunings
}

/// The mean length of a narrow beam's paths on 5x5. One that stalls counts as a path by the textbook would.
fn mean_length(weights: &Weights) -> usize {
    const TEXTBOOK_STEPS: usize = 300;
    let goal = goal(Size::new(5, 5).unwrap(), 24);
    let beam =
        Beam { weights, tuning: &Tuning::NONE, width: 50, shorter_than: None, stop: &|| false };
    let mut random = Random::new(99);
    let mut total = 0;
    for _ in 0..BOARDS {
        let board = random.shuffle(&goal);
        let Outcome::Finished(steps) =
            beam.run(&Subgoal::whole_board(&board, &goal), &mut ()).unwrap()
        else {
            total +=
                if weights.metric == Metric::Mtm { TEXTBOOK_STEPS / 2 } else { TEXTBOOK_STEPS };
            continue;
        };
        assert_eq!(steps.iter().copied().try_fold(board, Grid::slide), Some(goal));
        total += count_moves(&steps, weights.metric);
    }
    total / BOARDS
}

/// The moves of a narrow beam's paths for some boards of a side, all told.
fn total_length(metric: Metric, tunings: &Tunings, side: usize, is_by_lines: bool) -> usize {
    let goal = goal(Size::new(side, side).unwrap(), side * side - 1);
    let pass = Pass { tunings, ..Pass::new(metric, 24, &|| false) };
    let solve = if is_by_lines { Pass::by_lines } else { Pass::run };
    let mut random = Random::new(99);
    let length = |_| {
        let steps = solve(&pass, &random.shuffle(&goal), &goal, None).unwrap().unwrap();
        count_moves(&steps, metric)
    };
    (0..BOARDS * 50 / (side * side)).map(length).sum()
}

#[test]
fn a_little_training_shortens_paths_and_the_carried_weights_are_better_still() {
    for metric in METRICS {
        let untrained = mean_length(&Weights::untrained(metric));
        let trained = mean_length(&train_briefly(metric, 200, 1, None));
        let carried = mean_length(WeightSets::built_in(metric).get(Size::new(5, 5).unwrap()));
        assert!(4 * trained < 3 * untrained, "{metric}: {untrained} became {trained}");
        assert!(carried < trained, "{metric}: {carried} against {trained}");
    }
}

#[test]
fn a_little_tuning_shortens_paths() {
    let length = |tunings: &Tunings| total_length(Metric::Mtm, tunings, 7, true);
    let untuned = length(&Tuner::new(Metric::Mtm, 1).tunings);
    let tuned = length(&tune_briefly(25, 1, None));
    assert!(tuned < untuned, "{untuned} became {tuned}");
}

#[test]
fn each_carried_tuning_of_a_large_board_or_a_line_shortens_paths() {
    for metric in METRICS {
        let untuned = Tuner::new(metric, 1).tunings;
        for (side, is_by_lines) in [(10, false), (16, false), (10, true)] {
            let [before, after] = [&untuned, Tunings::built_in(metric)]
                .map(|tunings| total_length(metric, tunings, side, is_by_lines));
            assert!(100 * after < 97 * before, "{metric}, side {side}: {before} became {after}");
        }
    }
}

#[test]
fn the_seed_alone_decides_what_is_learned_even_across_a_stop() {
    for metric in METRICS {
        let train = |seed, stop_at| train_briefly(metric, 10, seed, stop_at).to_bytes();
        assert!(train(1, None) == train(1, Some(5)));
        assert!(train(1, None) != train(2, None));
    }
    let tune = |seed, stop_at| tune_briefly(2, seed, stop_at).to_bytes();
    assert!(tune(1, None) == tune(1, Some(1)));
    assert!(tune(1, None) != tune(2, None));
}

#[test]
fn the_files_have_what_the_courses_learn() {
    let files = [
        (Metric::Stm, slidebase_tables::STM_WEIGHTS, slidebase_tables::STM_TUNINGS),
        (Metric::Mtm, slidebase_tables::MTM_WEIGHTS, slidebase_tables::MTM_TUNINGS),
    ];
    for (metric, weights_file, tunings_file) in files {
        let set =
            |side| WeightSets::built_in(metric).get(Size::new(side, side).unwrap()).to_bytes();
        let mut sets: Vec<_> = (4..=16).map(set).collect();
        sets.dedup();
        assert_eq!(sets.len(), weights::Course::all(metric).len());
        assert!(sets.concat() == weights_file);

        let tunings = Tunings::built_in(metric);
        assert_eq!(tunings.0.len(), tunings::Course::all(metric).len());
        assert!(tunings.to_bytes() == tunings_file);
    }
}
