//! The verifier accepts sound tables of every layout, and rejects lies that have right checksums.
//!
//! This is a program of its own, so that it is quick to rebuild for mutation testing.

use std::sync::{Arc, Mutex};

use slidebase::{Error, Event, Goal, Metric, Options, Request, TableError, TableFile};
use slidebase_core::format::{BLOCK_BYTES, Header, Section};

const FULL: &[u8] = include_bytes!("golden/v1-full.slide");
const MTM: &[u8] = include_bytes!("golden/v1-mtm.slide");
const COMPACT: &[u8] = include_bytes!("golden/v1-compact.slide");
const PATTERNS_1: &[u8] = include_bytes!("golden/v1-patterns.slide");
const PATTERNS_2: &[u8] = include_bytes!("golden/v2-patterns.slide");
const CLASSES: &[u8] = include_bytes!("golden/v2-classes.slide");
const GOLDEN: [&[u8]; 6] = [FULL, MTM, COMPACT, PATTERNS_1, PATTERNS_2, CLASSES];

/// Where the counts of boards at each distance start, at four bytes each: see `docs/format.md`.
const COUNTS_IN_VERSION_1: usize = 72;
const COUNTS_OF_CLASSES: usize = 67;

fn build(options: Options, goal: &str) -> Vec<u8> {
    build_in(Metric::Stm, options, goal)
}

fn build_in(metric: Metric, options: Options, goal: &str) -> Vec<u8> {
    let request = Request::new(options).metric(metric).goal(goal.parse::<Goal>().unwrap());
    let tablebase = request.open().unwrap();
    let mut table = Vec::new();
    tablebase.build_into(&mut table).unwrap();
    table
}

fn verify(table: &[u8], options: Options) -> Result<(), Error> {
    TableFile::from_bytes(table.to_vec(), &options.threads(1)).unwrap().verify()
}

/// Whether the verifier rejects a table once `edit` has changed it and its checksums are right again.
fn is_disproved(table: &[u8], edit: impl FnOnce(&mut [u8])) -> bool {
    let payload_range = Header::decode(table).unwrap().payload();
    let mut table = table.to_vec();
    edit(&mut table);

    let (header, rest) = table.split_at_mut(payload_range.start);
    let (fields, header_checksum) = header.split_last_chunk_mut().unwrap();
    let seed = crc32fast::hash(fields);
    *header_checksum = seed.to_le_bytes();
    let (payload, checksums) = rest.split_at_mut(payload_range.len());
    for (number, block) in payload.chunks(BLOCK_BYTES).enumerate() {
        let mut hasher = crc32fast::Hasher::new_with_initial(seed ^ number as u32);
        hasher.update(block);
        checksums[4 * number..][..4].copy_from_slice(&hasher.finalize().to_le_bytes());
    }
    matches!(verify(&table, Options::new()), Err(Error::Damaged { fault: TableError::Entries, .. }))
}

/// Flips each bit of one byte of the payload in turn.
#[track_caller]
fn assert_every_flip_is_disproved(table: &[u8], byte: usize) {
    let place = Header::decode(table).unwrap().payload().start + byte;
    for bit in 0..8 {
        assert!(is_disproved(table, |file| file[place] ^= 1 << bit), "byte {byte}, bit {bit}");
    }
}

fn sections(table: &[u8]) -> Vec<Section> {
    Header::decode(table).unwrap().sections().collect()
}

#[track_caller]
fn assert_is_proved_with_rising_progress(table: &[u8]) {
    let shares = Arc::new(Mutex::new(Vec::new()));
    let heard = shares.clone();
    let options = Options::new().on_event(move |event| {
        if let Event::Progress { done, .. } = event {
            heard.lock().unwrap().push(done);
        }
    });
    verify(table, options).unwrap();
    let shares = shares.lock().unwrap();
    assert!(shares.is_sorted_by(|earlier, later| earlier < later), "{shares:?}");
    assert_eq!(shares.last(), Some(&1.0));
}

#[test]
fn a_sound_table_is_proved_unless_the_caller_stops() {
    for table in GOLDEN {
        assert_is_proved_with_rising_progress(table);
        assert!(matches!(verify(table, Options::new().stop_when(|| true)), Err(Error::Stopped)));
    }
}

#[test]
fn a_table_that_takes_several_tasks_is_proved() {
    assert_is_proved_with_rising_progress(&build(Options::new(), "123/456/780"));
    assert_is_proved_with_rising_progress(&build(Options::new().compact(true), "12345/67809"));
    assert_is_proved_with_rising_progress(&build(Options::new(), "1 1 2/2 3 3/4 5 0"));
}

#[test]
fn classes_are_proved_in_both_metrics_wherever_the_blank_may_end() {
    for metric in [Metric::Stm, Metric::Mtm] {
        for goal in ["1 1 2/1 2 0", "1 0 2/1 2 2", "1 2 3/? ? ?", "? ? ?/1 2 3"] {
            assert_is_proved_with_rising_progress(&build_in(metric, Options::new(), goal));
        }
    }
}

#[test]
fn every_wrong_bit_of_a_small_table_is_found() {
    // The 12 entries of a compact 2x2 table leave four bits unused, which must be 0.
    let tables = [
        build(Options::new(), "12/30"),
        build_in(Metric::Mtm, Options::new(), "123/450"),
        build(Options::new().compact(true), "12/30"),
        build(Options::new().compact(true), "123/405"),
        build(Options::new(), "1 1 2/1 2 0"),
    ];
    for table in tables {
        for byte in 0..Header::decode(&table).unwrap().payload_bytes() {
            assert_every_flip_is_disproved(&table, byte);
        }
    }
}

#[test]
fn wrong_counts_are_found() {
    for (table, counts) in [
        (FULL, COUNTS_IN_VERSION_1),
        (MTM, COUNTS_IN_VERSION_1),
        (COMPACT, COUNTS_IN_VERSION_1),
        (CLASSES, COUNTS_OF_CLASSES),
    ] {
        // One board moves from distance 2 to distance 1, so the total stays right.
        let miscount = |file: &mut [u8]| {
            file[counts + 4] += 1;
            file[counts + 8] -= 1;
        };
        assert!(is_disproved(table, miscount));
    }
}

#[test]
fn a_wrong_bit_in_any_pattern_is_found() {
    for table in [PATTERNS_1, PATTERNS_2] {
        for section in sections(table) {
            assert_every_flip_is_disproved(table, section.bits.start);
            assert_every_flip_is_disproved(table, section.bits.end - 1);
        }
    }
}

#[test]
fn a_wrong_directory_is_found() {
    for section in sections(PATTERNS_1) {
        for byte in section.records.end - 8..section.records.end {
            assert_every_flip_is_disproved(PATTERNS_1, byte);
        }
    }
    let payload = Header::decode(PATTERNS_2).unwrap().payload();
    for section in sections(PATTERNS_2) {
        // A record starts with its first region, and ends with the high byte of its map's place.
        assert_every_flip_is_disproved(PATTERNS_2, section.records.start);
        assert_every_flip_is_disproved(PATTERNS_2, section.records.end - 1);
        let clear_maps = |file: &mut [u8]| file[payload.clone()][section.maps].fill(0);
        assert!(is_disproved(PATTERNS_2, clear_maps));
    }
}
