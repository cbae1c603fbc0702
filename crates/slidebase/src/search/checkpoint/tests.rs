//! What runs pass to each other through a directory. It spares work, so no answer shows it.

use slidebase_core::puzzle::Puzzle;

use super::*;
use crate::{Direction, Metric};

fn open<'a>(root: &Path, share: Option<&str>, options: &'a Options) -> Checkpoint<'a> {
    let puzzle = Puzzle::of_board("1230".parse().unwrap(), Metric::Stm);
    let problem = Problem { board: "1203".parse().unwrap(), puzzle };
    Checkpoint::open(root, problem, share.map(|share| share.parse().unwrap()), options).unwrap()
}

/// A path for that board, of one step and so many ways there and back.
fn path(detours: usize) -> Steps {
    let detours = [Direction::Up, Direction::Down].repeat(detours);
    detours.into_iter().chain([Direction::Right]).collect()
}

#[test]
fn running_shares_come_to_the_best_of_their_paths() {
    let root = tempfile::tempdir().unwrap();
    let options = Options::new();
    let [mut one, mut other] = ["1/2", "2/2"].map(|share| open(root.path(), Some(share), &options));
    one.record_path(path(1));
    other.record_path(path(2));
    assert_eq!(other.best_path(), Some(path(1)));
    other.record_path(path(0));
    one.exchange_paths();
    assert_eq!(one.best_path(), Some(path(0)));
}

#[test]
fn an_answer_reaches_later_runs_and_shares() {
    let root = tempfile::tempdir().unwrap();
    let options = Options::new();
    let mut first = open(root.path(), None, &options);
    first.record_answer(path(0));
    first.save().unwrap();
    for share in [None, Some("1/2")] {
        assert_eq!(open(root.path(), share, &options).answer(), Some(path(0)));
    }
}

#[test]
fn a_save_is_due_one_interval_after_the_start_and_after_each_save() {
    let root = tempfile::tempdir().unwrap();
    let options = Options::new();
    let start = Instant::now();
    let mut checkpoint = open(root.path(), None, &options);
    assert!(checkpoint.next_save >= start + SAVE_INTERVAL);
    checkpoint.next_save = start;
    assert!(checkpoint.is_save_due());
    checkpoint.save().unwrap();
    assert!(checkpoint.next_save >= start + SAVE_INTERVAL);
}
