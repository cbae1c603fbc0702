//! Damaged and dishonest tables.

use std::{fs, io::Write};

use slidebase::{Error, Options, Scrambles, Table, TableDir, TableError};

use crate::{
    board, every_board,
    format::{GOLDEN, HEADER, payload_length, seal},
    standard, table_bytes,
};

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
    let mut bytes = GOLDEN[0].1.to_vec();
    bytes[8] = 9;
    assert!(matches!(fault(&bytes), TableError::Version { found: 9, .. }));
}

#[test]
fn a_large_table_is_checked_only_where_it_is_read() {
    let goal = standard("2x5");
    let mut bytes = table_bytes(&Options::new(), goal);
    let sound = Options::new().open_bytes(bytes.clone()).unwrap();
    bytes[HEADER + 900_000] ^= 4;
    let damaged = Options::new().open_bytes(bytes).unwrap();
    let boards: Vec<_> = Scrambles::solvable(goal, 1).take(5000).map(Result::unwrap).collect();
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
    assert!(
        damaged.distances(&boards).is_err()
            && damaged.solutions(&boards).is_err()
            && damaged.verify().is_err()
    );
}

#[test]
fn verify_rejects_every_lie_and_queries_stay_in_bounds() {
    let mut random = fastrand::Rng::with_seed(1);
    for (name, honest) in GOLDEN {
        for trial in 0..120 {
            let (mut bytes, length) = (honest.to_vec(), payload_length(honest));
            match trial {
                0 => bytes[HEADER..][..length].fill(0),
                1 => bytes[HEADER..][..length].fill(0xff),
                2..10 => random.fill(&mut bytes[HEADER..][..length]),
                _ => bytes[HEADER + random.usize(..length)] ^= 1 << random.u8(..8),
            }
            seal(&mut bytes);
            let solver = Options::new().threads(1).open_bytes(bytes).unwrap();
            assert!(
                matches!(solver.verify(), Err(Error::Damaged { fault: TableError::Entries, .. })),
                "{name}, trial {trial}"
            );

            let boards: Vec<_> = every_board(solver.goal().size()).step_by(1009).collect();
            let batch = solver.solutions(&boards).unwrap_or_default();
            for (at, &board) in boards.iter().enumerate() {
                let all = solver.all_paths(board).unwrap_or_default();
                for path in all
                    .into_iter()
                    .chain(solver.solve(board).unwrap_or(None))
                    .chain(batch.get(at).copied().flatten())
                {
                    assert_eq!(
                        path.steps().try_fold(board, slidebase::Board::slide),
                        Some(solver.goal())
                    );
                }
            }
        }
    }
}

#[test]
fn verify_rejects_wrong_counts() {
    for (_, honest) in &GOLDEN[..3] {
        let mut bytes = honest.to_vec();
        (bytes[76], bytes[80]) = (bytes[76] + 1, bytes[80] - 1);
        seal(&mut bytes);
        assert!(Options::new().open_bytes(bytes).unwrap().verify().is_err());
    }
}

#[test]
fn a_bad_xz_stream_is_refused() {
    let packed = |parts: &[&[u8]]| {
        let mut encoder = xz2::write::XzEncoder::new(Vec::new(), 0);
        parts.iter().for_each(|part| encoder.write_all(part).unwrap());
        encoder.finish().unwrap()
    };
    let sound = packed(&[GOLDEN[2].1]);
    assert!(Options::new().open_bytes(sound.clone()).is_ok());
    assert_eq!(fault(&sound[..sound.len() - 1]), TableError::Compression);
    assert_eq!(fault(&[&sound[..], b"junk"].concat()), TableError::Compression);
    assert_eq!(fault(&packed(&[GOLDEN[2].1, &vec![0; 20 << 20]])), TableError::Compression);
    assert_eq!(fault(&packed(&[&vec![0; 1 << 20]])), TableError::NotATable);
}

#[test]
fn the_library_reports_a_misnamed_table_and_rebuilds_when_asked() {
    let directory = tempfile::tempdir().unwrap();
    let options = Options::new().directory(directory.path());
    let (corner, centre) =
        (options.open(board("12345678x")).unwrap(), options.open(board("123804765")).unwrap());
    fs::rename(centre.file().unwrap(), corner.file().unwrap()).unwrap();
    assert!(matches!(
        options.open(corner.goal()),
        Err(Error::Damaged { fault: TableError::Misnamed, .. })
    ));
    options.rebuild(corner.goal()).unwrap();
    assert_eq!(
        options.open(corner.goal()).unwrap().distance(board("724506831")).unwrap(),
        Some(20)
    );
}

#[test]
fn rebuilding_or_removing_a_table_leaves_an_open_solver_working() {
    let directory = tempfile::tempdir().unwrap();
    let (options, goal) = (Options::new().directory(directory.path()), standard("2x5"));
    let solver = options.open(goal).unwrap();
    options.rebuild(goal).unwrap();
    let stored = TableDir::new(directory.path()).list().unwrap();
    assert_eq!(stored.len(), 1);
    stored.into_iter().for_each(|table| table.remove().unwrap());
    solver.verify().unwrap();
}

/// A 3x3 batch has vector code of its own.
#[test]
fn a_3x3_batch_refuses_the_lies_that_a_single_walk_does() {
    let (goal, mut random) = (standard("3x3"), fastrand::Rng::with_seed(1));
    let mut bytes = table_bytes(&Options::new(), goal);
    let length = payload_length(&bytes);
    for _ in 0..5000 {
        bytes[HEADER + random.usize(..length)] = random.u8(..);
    }
    seal(&mut bytes);
    let solver = Options::new().open_bytes(bytes).unwrap();
    let mut refused = 0;
    for board in Scrambles::solvable(goal, 1).take(20_000).map(Result::unwrap) {
        let in_batch = solver.solutions(&[board]).ok().map(|paths| paths[0]);
        assert_eq!(in_batch, solver.solve(board).ok(), "{board}");
        refused += usize::from(in_batch.is_none());
    }
    assert!((1..20_000).contains(&refused), "{refused}");
}
