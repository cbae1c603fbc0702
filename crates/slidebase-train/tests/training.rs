//! A few seconds of training.

use slidebase_core::{
    Grid, Metric, Size,
    quick::{
        count_moves,
        training::{Beam, Outcome, Subgoal, Weights},
    },
};
use slidebase_train::{
    Course,
    puzzles::{Random, goal},
    train,
};

const BOARDS: usize = 40;

fn train_briefly(metric: Metric, puzzles: usize, seed: u64) -> Weights {
    let mut course = Course::all(metric).remove(0);
    course.puzzles = puzzles;
    train(&course, Weights::untrained(metric), seed, || {})
}

/// The mean length of a narrow beam's paths on 5x5. One that stalls counts as a path by the textbook would.
fn mean_length(weights: &Weights, metric: Metric) -> usize {
    const TEXTBOOK_STEPS: usize = 300;
    let goal = goal(Size::new(5, 5).unwrap(), 24);
    let beam = Beam { weights, width: 50, shorter_than: None, stop: &|| false };
    let mut random = Random::new(99);
    let mut total = 0;
    for _ in 0..BOARDS {
        let board = random.shuffle(&goal);
        let Outcome::Finished(steps) =
            beam.run(&Subgoal::whole_board(&board, &goal), &mut ()).unwrap()
        else {
            total += if metric == Metric::Mtm { TEXTBOOK_STEPS / 2 } else { TEXTBOOK_STEPS };
            continue;
        };
        assert_eq!(steps.iter().copied().try_fold(board, Grid::slide), Some(goal));
        total += count_moves(&steps, metric);
    }
    total / BOARDS
}

#[test]
fn a_little_training_shortens_paths_and_the_carried_weights_are_better_still() {
    for metric in [Metric::Stm, Metric::Mtm] {
        let untrained = mean_length(&Weights::untrained(metric), metric);
        let trained = mean_length(&train_briefly(metric, 200, 1), metric);
        let carried = mean_length(Weights::built_in(metric, Size::new(5, 5).unwrap()), metric);
        assert!(4 * trained < 3 * untrained, "{metric}: {untrained} became {trained}");
        assert!(carried < trained, "{metric}: {carried} against {trained}");
    }
}

#[test]
fn the_seed_alone_decides_the_weights() {
    let learn = |seed| train_briefly(Metric::Stm, 10, seed).to_bytes();
    assert!(learn(1) == learn(1));
    assert!(learn(1) != learn(2));
}

#[test]
fn each_file_has_a_set_for_each_course() {
    let files = [
        (Metric::Stm, slidebase_tables::STM_WEIGHTS),
        (Metric::Mtm, slidebase_tables::MTM_WEIGHTS),
    ];
    for (metric, file) in files {
        let mut sets: Vec<_> = (4..=16)
            .map(|side| Weights::built_in(metric, Size::new(side, side).unwrap()).to_bytes())
            .collect();
        sets.dedup();
        assert_eq!(sets.len(), Course::all(metric).len());
        assert!(sets.concat() == file);
    }
}
