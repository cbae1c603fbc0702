//! A search for a distance follows near misses, runs beams and skips rounds, and still gives the table's answer.

use slidebase::{Metric, Request, TableFile, Wanted};

use crate::{
    alike::class_table, in_memory, patterns::pattern_bytes, shuffled, standard, table_file,
    tablebase_in,
};

fn assert_distances_are_right(table: TableFile, metric: Metric, far: Wanted) {
    let complete = tablebase_in(metric, "2x5");
    let searching = Request::new(in_memory()).table(table).open().unwrap();
    let mut boards = shuffled(&complete, 150);
    boards.extend(complete.shuffles(far, 1).unwrap().take(10).map(Result::unwrap));
    boards.extend(complete.shuffles(Wanted::Distance(1..=6), 1).unwrap().take(30).flatten());
    assert_eq!(searching.distances(&boards).unwrap(), complete.distances(&boards).unwrap());
}

#[test]
fn weak_patterns_give_each_distance_with_one_view_or_two_or_more() {
    for splits in [
        "12 33 12 31 22",
        "11 11 12 22 22",
        "11 11 12 22 22, 12 12 12 12 12",
        "12 34 12 34 44, 12 43 21 34 11, 11 22 33 44 44",
    ] {
        let table = table_file(pattern_bytes(standard("2x5"), splits));
        assert_distances_are_right(table, Metric::Stm, Wanted::Distance(50..=55));
    }
}

#[test]
fn merged_classes_give_each_distance_in_multi_tile_moves() {
    let table = class_table("2x5", "1 2 3 4 5/6 7 8 9 0", "112331223x", Metric::Mtm);
    assert_distances_are_right(table, Metric::Mtm, Wanted::Distance(32..=36));
}
