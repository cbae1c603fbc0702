//! A large table waits until the work repays it, and changes no answer.

use std::path::Path;

use slidebase::{Metric, Options, Request, TableDir, Tablebase};

use crate::{shuffled, size};

const MOST_BYTES_FOR_ONE_BOARD: u64 = 40_000_000;

fn storing_in(directory: &Path, text: &str, metric: Metric) -> Tablebase {
    Request::new(Options::new().directory(directory))
        .size(size(text))
        .metric(metric)
        .open()
        .unwrap()
}

fn stored_bytes(directory: &Path) -> u64 {
    let tables = TableDir::new(directory).list().unwrap();
    tables.iter().map(|table| table.path().metadata().unwrap().len()).sum()
}

#[test]
fn one_ordinary_board_stores_no_large_table() {
    for (text, metric) in [("4x4", Metric::Stm), ("3x5", Metric::Stm), ("3x4", Metric::Mtm)] {
        let directory = tempfile::tempdir().unwrap();
        let tablebase = storing_in(directory.path(), text, metric);
        assert!(tablebase.solve(shuffled(&tablebase, 1)[0]).unwrap().is_some());
        assert!(stored_bytes(directory.path()) <= MOST_BYTES_FOR_ONE_BOARD, "{text} {metric}");
    }
}

#[test]
fn small_batches_add_up_to_the_full_table_which_gives_the_same_answers() {
    let directory = tempfile::tempdir().unwrap();
    let tablebase = storing_in(directory.path(), "3x4", Metric::Stm);
    let boards = shuffled(&tablebase, 10_000);
    let first_paths = tablebase.solutions(&boards).unwrap();
    assert!(stored_bytes(directory.path()) <= MOST_BYTES_FOR_ONE_BOARD);
    for _ in 0..80 {
        tablebase.distances(&boards).unwrap();
    }
    assert!(stored_bytes(directory.path()) > MOST_BYTES_FOR_ONE_BOARD);
    assert_eq!(tablebase.solutions(&boards).unwrap(), first_paths);
}
