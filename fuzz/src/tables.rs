use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use slidebase::{Board, Effort, Options, Scrambles, Solver, Tablebase};
use slidebase_core::format::{BLOCK_BYTES, Header, Version, block_checksum, header_checksum};

use crate::assert_printable;

macro_rules! golden {
    ($name:literal) => {
        include_bytes!(concat!("../../crates/slidebase/tests/golden/", $name))
    };
}

const HONEST: [&[u8]; 6] = [
    golden!("v1-full.slide"),
    golden!("v1-mtm.slide"),
    golden!("v1-compact.slide"),
    golden!("v1-patterns.slide"),
    golden!("v1-compact.slide.xz"),
    golden!("v2-patterns.slide"),
];

/// A table that loads gives errors or paths that reach the goal, and one that verifies gives the truth.
///
/// The first byte picks a sound table. The rest are edits of four bytes: a place, a length and a value.
/// The checksums are then repaired, so that the edits get past them.
pub fn table_loader(data: &[u8]) {
    let Some((&choice, edits)) = data.split_first() else { return };
    let mut file = HONEST[usize::from(choice) % HONEST.len()].to_vec();
    for &[low, high, length, value] in edits.as_chunks().0 {
        let at = usize::from(u16::from_le_bytes([low, high])) % file.len();
        // Most edits are of one byte, and the rest of a run of up to 2 KiB.
        let run = 1 << (length % 32).saturating_sub(20);
        let end = file.len().min(at + run);
        file[at..end].fill(value);
    }
    if file.starts_with(b"\x89") {
        repair(&mut file);
    }
    for bytes in [data.to_vec(), file] {
        match Options::new().threads(1).open_bytes(bytes) {
            Ok(solver) => query(&solver, choice.into()),
            Err(error) => assert_printable(&error),
        }
    }
}

fn repair(file: &mut Vec<u8>) {
    let start = if file.get(8) == Some(&2) { Version::Two } else { Version::One }.header_bytes();
    let Some(head) = file.get_mut(..start) else { return };
    let seed = header_checksum(head);
    head[start - 4..].copy_from_slice(&seed.to_le_bytes());
    let Some(header) = Header::decode(file).ok().filter(|header| header.file_bytes() < 1 << 20)
    else {
        return;
    };
    file.resize(start + header.payload_bytes(), 0);
    let blocks = file[start..].chunks(BLOCK_BYTES).enumerate();
    let checksums: Vec<_> =
        blocks.flat_map(|(block, bytes)| block_checksum(seed, block, bytes)).collect();
    file.extend(checksums);
}

fn query(solver: &Solver, seed: u64) {
    // A dishonest bound can make a search as long as a blind one, which is the caller's to stop.
    let polls = AtomicU32::new(0);
    let bounded = solver.stop_when(move || polls.fetch_add(1, Relaxed) > 200);
    let boards: Vec<_> =
        Scrambles::solvable(solver.goal(), seed).take(4).map(Result::unwrap).collect();
    let assert_solves = |board, path: slidebase::Path| {
        assert_eq!(path.moves().try_fold(board, Board::slide), Some(solver.goal()))
    };
    for (&board, path) in boards.iter().zip(bounded.solutions(&boards).unwrap_or_default()) {
        assert_solves(board, path.expect("the board is solvable"));
    }
    for &board in &boards {
        let paths = bounded.all_paths(board).unwrap_or_default();
        paths
            .into_iter()
            .chain(bounded.solve(board).unwrap_or(None))
            .for_each(|path| assert_solves(board, path));
        assert!(
            !matches!(bounded.distance(board), Ok(None))
                && !matches!(bounded.hint(board), Ok(None))
        );
    }
    let quick = Tablebase::from(&bounded).quick(Effort::new(2).unwrap());
    if let Ok(path) = quick.solve(boards[0]) {
        assert_eq!(path.unwrap().moves().try_fold(boards[0], Board::slide), Some(solver.goal()));
    }
    let drawn =
        Scrambles::at_distance(&bounded, 3..=9, seed).into_iter().flatten().take(1).flatten();
    assert!(
        drawn
            .chain(bounded.hardest().unwrap_or_default())
            .all(|board| board.can_reach(solver.goal()))
    );

    // Verifying costs more than all the rest, so most runs go without.
    if seed.is_multiple_of(4) && solver.verify().is_ok() {
        let truth = Options::new()
            .in_memory()
            .threads(1)
            .metric(solver.info().metric())
            .open(solver.goal())
            .unwrap();
        assert_eq!(solver.solutions(&boards).unwrap(), truth.solutions(&boards).unwrap());
    }
}
