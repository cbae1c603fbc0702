//! Damaged and dishonest tables.

use std::{fs, io::Write};

use slidebase::{Board, Error, Metric, Options, Solver, Table, TableDir, TableError};

use crate::{
    board, every_board,
    format::{GOLDEN, HEADER, payload_length, seal},
    solvable, solver, standard, table_bytes, table_file, try_solver,
};

fn golden(wanted: &str) -> &'static [u8] {
    let (_, bytes) = GOLDEN.into_iter().find(|&(name, _)| name == wanted).unwrap();
    bytes
}

/// Why these bytes do not open as a table.
fn fault(bytes: &[u8]) -> TableError {
    match Options::new().open_bytes(bytes.to_vec()) {
        Err(Error::Damaged { fault, .. }) => fault,
        other => panic!("expected damage, got {other:?}"),
    }
}

#[test]
fn every_flipped_bit_and_every_cut_is_refused() {
    let bytes = table_bytes(&Options::new(), board("ABCDE*"));
    for bit in 0..8 * bytes.len() {
        let mut flipped = bytes.clone();
        flipped[bit / 8] ^= 1 << (bit % 8);
        assert!(Table::from_bytes(&flipped).is_err(), "bit {bit}");
    }
    for length in 0..bytes.len() {
        assert!(matches!(fault(&bytes[..length]), TableError::Length { .. }), "length {length}");
    }
    assert!(matches!(fault(&[&bytes[..], &[0]].concat()), TableError::Length { .. }));
    assert_eq!(fault(b"1 2 3/4 5 0\n"), TableError::NotATable);
}

#[test]
fn a_newer_version_is_named() {
    let mut bytes = golden("full").to_vec();
    bytes[8] = 9;
    assert!(matches!(fault(&bytes), TableError::Version { found: 9, .. }));
}

#[test]
fn a_large_table_is_checked_only_where_it_is_read() {
    let goal = standard("2x5");
    let mut bytes = table_bytes(&Options::new(), goal);
    let sound = Options::new().open_bytes(bytes.clone()).unwrap();
    bytes[HEADER + 900_000] ^= 4;
    let damaged = Options::new().open_bytes(bytes.clone()).unwrap();
    let boards: Vec<_> = solvable(goal, 1).take(5000).collect();
    let mut refused = 0;
    for &board in &boards {
        match damaged.solve(board) {
            Ok(path) => assert_eq!(path, sound.solve(board).unwrap()),
            Err(Error::Damaged { fault: TableError::Checksum { block: 219, .. }, .. }) => {
                refused += 1
            }
            Err(other) => panic!("{other}"),
        }
    }
    assert!((1..1000).contains(&refused), "{refused}");
    assert!(damaged.distances(&boards).is_err());
    assert!(damaged.solutions(&boards).is_err());
    assert!(table_file(bytes).verify().is_err());
}

/// A table whose checksums are right, whatever has been done to its entries.
fn resealed(mut bytes: Vec<u8>) -> Vec<u8> {
    seal(&mut bytes);
    bytes
}

fn open(bytes: Vec<u8>) -> Solver {
    Options::new().threads(1).open_bytes(bytes).unwrap()
}

#[test]
fn verify_rejects_every_lie_and_queries_stay_in_bounds() {
    let mut random = fastrand::Rng::with_seed(1);
    for (name, honest) in GOLDEN {
        let length = payload_length(honest);
        for trial in 0..120 {
            let mut bytes = honest.to_vec();
            let payload = &mut bytes[HEADER..][..length];
            match trial {
                0 => payload.fill(0),
                1 => payload.fill(0xff),
                2..10 => random.fill(payload),
                _ => payload[random.usize(..length)] ^= 1 << random.u8(..8),
            }
            let bytes = resealed(bytes);
            let proof = table_file(bytes.clone()).verify();
            let is_disproved =
                matches!(proof, Err(Error::Damaged { fault: TableError::Entries, .. }));
            assert!(is_disproved, "{name}, trial {trial}");
            assert_paths_reach_the_goal(&open(bytes));
        }
    }
}

/// Wrong entries may give an error or a long path, but never a path that ends elsewhere.
fn assert_paths_reach_the_goal(solver: &Solver) {
    let boards: Vec<_> = every_board(solver.goal().size()).step_by(1009).collect();
    let batch = solver.solutions(&boards).unwrap_or_default();
    for (index, &board) in boards.iter().enumerate() {
        let mut paths: Vec<_> = solver.tablebase().all_solutions(board).unwrap_or_default();
        paths.extend(solver.solve(board).unwrap_or(None).map(Into::into));
        paths.extend(batch.get(index).copied().flatten().map(Into::into));
        for path in paths {
            assert_eq!(path.steps().try_fold(board, Board::slide), Some(solver.goal()));
        }
    }
}

#[test]
fn a_bad_xz_stream_is_refused() {
    let packed = |parts: &[&[u8]]| {
        let mut encoder = xz2::write::XzEncoder::new(Vec::new(), 0);
        encoder.write_all(&parts.concat()).unwrap();
        encoder.finish().unwrap()
    };
    let sound = packed(&[golden("compact")]);
    assert!(Options::new().open_bytes(sound.clone()).is_ok());
    assert_eq!(fault(&sound[..sound.len() - 1]), TableError::Compression);
    assert_eq!(fault(&[&sound[..], b"junk"].concat()), TableError::Compression);
    assert_eq!(fault(&packed(&[golden("compact"), &vec![0; 20 << 20]])), TableError::Compression);
    assert_eq!(fault(&packed(&[&vec![0; 1 << 20]])), TableError::NotATable);
}

#[test]
fn a_misnamed_table_is_mended_or_reported() {
    let directory = tempfile::tempdir().unwrap();
    let options = Options::new().directory(directory.path());
    let corner = board("1 2 3 4/5 6 7 0");
    let [corner_file, edge_file] = [corner, board("1 2 3 4/5 6 0 7")].map(|goal| {
        solver(options.clone(), goal).tablebase().rebuild().unwrap().remove(0).unwrap()
    });
    fs::rename(edge_file, corner_file).unwrap();
    assert!(matches!(
        try_solver(Metric::Stm, options.clone().build_missing(false), corner),
        Err(Error::Damaged { fault: TableError::Misnamed, .. })
    ));
    assert_eq!(solver(options, corner).distance(board("1 2 3 4/0 5 6 7")).unwrap(), Some(3));
}

#[test]
fn rebuilding_or_removing_a_table_leaves_an_open_solver_working() {
    let directory = tempfile::tempdir().unwrap();
    let options = Options::new().directory(directory.path());
    let goal = standard("2x5");
    let open = solver(options.clone(), goal);
    let rebuilt = options.rebuild(goal).unwrap();
    let mut stored = TableDir::new(directory.path()).list().unwrap();
    assert_eq!(stored.len(), 1);
    stored.remove(0).remove().unwrap();
    let boards: Vec<_> = solvable(goal, 1).take(5000).collect();
    assert_eq!(open.solutions(&boards).unwrap(), rebuilt.solutions(&boards).unwrap());
}

/// A 3x3 batch has vector code of its own.
#[test]
fn a_3x3_batch_refuses_the_lies_that_a_single_walk_does() {
    let goal = standard("3x3");
    let mut random = fastrand::Rng::with_seed(1);
    let mut bytes = table_bytes(&Options::new(), goal);
    let length = payload_length(&bytes);
    for _ in 0..5000 {
        bytes[HEADER + random.usize(..length)] = random.u8(..);
    }
    let solver = open(resealed(bytes));
    let mut refused = 0;
    for board in solvable(goal, 1).take(20_000) {
        let in_batch = solver.solutions(&[board]).ok().map(|paths| paths[0]);
        assert_eq!(in_batch, solver.solve(board).ok(), "{board}");
        refused += usize::from(in_batch.is_none());
    }
    assert!((1..20_000).contains(&refused), "{refused}");
}
