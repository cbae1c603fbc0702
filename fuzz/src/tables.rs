use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use slidebase::{
    Effort, Error, Goal, Grid, Options, Request, Solution, TableFile, Tablebase, Wanted,
};
use slidebase_core::format::{BLOCK_BYTES, Header, Version, block_checksum, header_checksum};

use crate::assert_printable;

macro_rules! golden {
    ($name:literal) => {
        include_bytes!(concat!("../../crates/slidebase/tests/golden/", $name))
    };
}

const HONEST: [&[u8]; 7] = [
    golden!("v1-full.slide"),
    golden!("v1-mtm.slide"),
    golden!("v1-compact.slide"),
    golden!("v1-patterns.slide"),
    golden!("v1-compact.slide.xz"),
    golden!("v2-patterns.slide"),
    golden!("v2-classes.slide"),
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
        if let Err(error) = query(bytes, choice.into()) {
            assert_printable(&error);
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

/// Asks every question of a table, for its own goal and for the standard one.
fn query(bytes: Vec<u8>, seed: u64) -> Result<(), Error> {
    let options = Options::new().in_memory().threads(1);
    let table = TableFile::from_bytes(bytes, &options)?;
    let own = Request::new(options.clone()).table(table.clone()).open()?;
    let boards: Vec<_> = own.shuffles(Wanted::Solvable, seed)?.take(4).collect::<Result<_, _>>()?;
    ask_everything(&own, &boards, seed);
    let standard = own.for_goal(Goal::STANDARD);
    let standard_board = standard.shuffles(Wanted::Solvable, seed)?.next().transpose()?;
    ask_everything(&standard, standard_board.as_slice(), seed);

    // Verifying costs more than all the rest, so most runs go without.
    if seed.is_multiple_of(4) && table.verify().is_ok() {
        let goal = own.goal_text(boards[0].size())?.parse::<Goal>()?;
        let truth =
            Request::new(options).goal(goal).size(own.size()).metric(own.metric()).open()?;
        assert_eq!(own.distances(&boards).unwrap(), truth.distances(&boards).unwrap());
    }
    Ok(())
}

/// Any answer may be an error. A path reaches the goal, and no solvable board is called unsolvable.
fn ask_everything(tablebase: &Tablebase, boards: &[Grid], seed: u64) {
    // A dishonest bound can make a search as long as a blind one, which is the caller's to stop.
    let polls = AtomicU32::new(0);
    let bounded = tablebase.stop_when(move || polls.fetch_add(1, Relaxed) > 200);
    let assert_solves = |board: Grid, path: Option<Solution>| {
        let path = path.expect("the board is solvable");
        let end = path.moves().try_fold(board, Grid::slide).expect("the moves are legal");
        assert!(tablebase.is_solved(end).unwrap() && path.at_least() <= path.len());
    };
    for (&board, path) in boards.iter().zip(bounded.solutions(boards).unwrap_or_default()) {
        assert_solves(board, path);
    }
    for &board in boards {
        for path in bounded.all_solutions(board).unwrap_or_default() {
            assert_solves(board, Some(path));
        }
        if let Ok(path) = bounded.solve(board) {
            assert_solves(board, path);
        }
        assert!(!matches!(bounded.distance(board), Ok(None)));
        assert!(!matches!(bounded.bound(board), Ok(None)));
        assert!(!matches!(bounded.hint(board), Ok(None)));
    }
    if let Ok(path) = bounded.quick(Effort::new(2).unwrap()).solve(boards[0]) {
        assert_solves(boards[0], path);
    }
    let shuffles = bounded.shuffles(Wanted::Distance(3..=9), seed);
    let drawn = shuffles.into_iter().flatten().take(1).flatten();
    let hardest = bounded.census().map_or(Vec::new(), |census| census.hardest);
    assert!(drawn.chain(hardest).all(|board| tablebase.is_solvable(board).unwrap()));
}
