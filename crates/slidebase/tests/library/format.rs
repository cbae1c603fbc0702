//! Files of every format version stay readable, and are what `docs/format.md` says they are.

use slidebase::{Board, Metric, Options, Table};

use crate::{
    board, every_board, patterns::pattern_bytes, reference::Reference, table_bytes, table_bytes_in,
    table_file,
};

/// These files must never be regenerated. A new version adds its own.
pub const GOLDEN: [(&str, &[u8]); 4] = [
    ("full", include_bytes!("../golden/v1-full.slide")),
    ("mtm", include_bytes!("../golden/v1-mtm.slide")),
    ("compact", include_bytes!("../golden/v1-compact.slide")),
    ("patterns", GOLDEN_PATTERNS),
];
const GOLDEN_PATTERNS: &[u8] = include_bytes!("../golden/v1-patterns.slide");
const GOLDEN_2: &[u8] = include_bytes!("../golden/v2-patterns.slide");
const GOAL: &str = "3 0 7 1/5 2 6 4";
pub const HEADER: usize = 460;

#[test]
fn golden_files_open_verify_and_answer() {
    let packed: &[u8] = include_bytes!("../golden/v1-compact.slide.xz");
    for (name, bytes) in GOLDEN.into_iter().chain([("xz", packed), ("v2", GOLDEN_2)]) {
        let solver = Options::new().open_bytes(bytes.to_vec()).unwrap();
        let table = table_file(bytes.to_vec());
        table.verify().unwrap();
        let version = if name == "v2" { 2 } else { 1 };
        let metric = if name == "mtm" { Metric::Mtm } else { Metric::Stm };
        assert_eq!(solver.goal(), board(GOAL));
        assert_eq!(table.contents().version(), version);
        let reference = Reference::new(board(GOAL), metric);
        for board in every_board(solver.goal().size()).step_by(7) {
            assert_eq!(
                solver.distance(board).unwrap(),
                reference.distance(board),
                "{name}: {board}"
            );
        }
    }
}

#[test]
fn the_generator_still_writes_the_golden_bytes() {
    let built = [
        table_bytes(&Options::new(), board(GOAL)),
        table_bytes_in(Metric::Mtm, &Options::new(), board(GOAL)),
        table_bytes(&Options::new().compact(true), board(GOAL)),
        pattern_bytes(board(GOAL), "11 11 22 22"),
    ];
    for ((name, golden), built) in GOLDEN.into_iter().zip(built) {
        assert!(golden == built, "{name}");
    }
    assert!(pattern_bytes(board(GOAL), "11 11 22 22, 11 22 33 33, 12 12 12 12") == GOLDEN_2);
}

#[test]
fn borrowed_bytes_need_no_alignment() {
    let shifted = [&[0][..], GOLDEN_PATTERNS].concat();
    assert_eq!(
        Table::from_bytes(&shifted[1..]).unwrap().distance(board("0 3 7 1/5 2 6 4")).unwrap(),
        Some(1)
    );
}

/// Sets every checksum as the specification says.
pub fn seal(file: &mut [u8]) {
    let seed = crc32fast::hash(&file[..456]);
    file[456..HEADER].copy_from_slice(&seed.to_le_bytes());
    let length = payload_length(file);
    let (payload, checksums) = file[HEADER..].split_at_mut(length);
    for ((number, block), checksum) in (0..).zip(payload.chunks(4096)).zip(checksums.chunks_mut(4))
    {
        let mut hasher = crc32fast::Hasher::new_with_initial(seed ^ number);
        hasher.update(block);
        checksum.copy_from_slice(&hasher.finalize().to_le_bytes());
    }
}

pub fn payload_length(file: &[u8]) -> usize {
    u64::from_le_bytes(file[64..72].try_into().unwrap()) as usize
}

#[test]
fn a_reader_written_from_the_specification_agrees() {
    let goal = board("12345678x");
    let file = table_bytes(&Options::new(), goal);
    assert_eq!(file[..16], *b"\x89SLIDE\r\n\x01\0\0\0\x03\x03\0\0");
    assert_eq!(file[16..36], [1, 2, 3, 4, 5, 6, 7, 8, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 3]);
    assert_eq!(payload_length(&file), 181_440);
    assert_eq!(file[72..80], [1, 0, 0, 0, 2, 0, 0, 0]);
    let mut resealed = file.clone();
    seal(&mut resealed);
    assert!(resealed == file);

    let reference = Reference::new(goal, Metric::Stm);
    let entry_of = |board: Board| {
        let tiles: Vec<_> = board.tiles().filter(|&tile| tile != 0).map(usize::from).collect();
        let smaller_after =
            |at: usize| tiles[at..].iter().filter(|&&later| later < tiles[at]).count();
        let index: usize =
            (0..8).map(|at| smaller_after(at) * (1..tiles[at]).product::<usize>()).sum();
        file[HEADER + board.blank() * 20_160 + index / 2]
    };
    for board in
        every_board(goal.size()).step_by(13).filter(|&board| board.can_reach(goal) && board != goal)
    {
        let entry = entry_of(board);
        let colour = board.blank() as u32 % 2;
        assert_eq!(Some(u32::from(entry >> 2) * 2 + colour), reference.distance(board));
        assert_eq!(["d", "l", "r", "u"][usize::from(entry & 3)], reference.hints(board)[0]);
    }
}

/// The manual promises this to programs without `std`.
#[test]
fn a_search_fits_the_stated_stack() {
    let search = || Table::from_bytes(GOLDEN_PATTERNS).unwrap().distance(board("0 3 7 1/5 2 6 4"));
    let thread = std::thread::Builder::new().stack_size(256 << 10).spawn(search).unwrap();
    assert_eq!(thread.join().unwrap(), Ok(Some(1)));
}
