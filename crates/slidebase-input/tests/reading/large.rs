//! The same rules, above 16 cells.

use crate::{check, read};

#[test]
fn every_size_reads_as_rows_as_grids_and_as_code() {
    let mut random = fastrand::Rng::with_seed(1);
    for (rows, columns) in
        [(5, 5), (3, 6), (2, 9), (9, 9), (10, 10), (2, 16), (16, 3), (12, 13), (16, 16)]
    {
        let mut tiles: Vec<_> = (0..rows * columns).map(|tile: usize| tile.to_string()).collect();
        random.shuffle(&mut tiles);
        let spelt = |in_row, between| {
            tiles.chunks(columns).map(|row| row.join(in_row)).collect::<Vec<_>>().join(between)
        };
        let board = spelt(" ", "/");
        let grid = spelt("\t", "\n");
        let size = format!("{rows}x{columns}");
        check(&[
            (&board, "", &[&board]),
            (&format!("{grid}\n{grid}\n\n{grid}"), "", &[&board, &board, &board]),
            (&format!("{grid}\n{grid}"), &size, &[&board, &board]),
            (&format!("[[{}]]", spelt(", ", "],\n [")), "", &[&board]),
            (&tiles.join(","), &size, &[&board]),
        ]);
        assert_eq!(read(tiles.join(" "), "") == [board], rows == columns);
    }
}

#[test]
fn a_line_that_is_a_small_board_stays_one_unless_the_size_says_otherwise() {
    let rows: Vec<_> = (0..9)
        .map(|row| {
            (1..=9).map(|at| ((9 * row + at) % 81).to_string()).collect::<Vec<_>>().join(" ")
        })
        .collect();
    let found = read(rows.join("\n"), "");
    assert!(found[0] == "1 2 3/4 5 6/7 8 0" && found[1].contains("give the size"), "{found:?}");
    assert_eq!(read(rows.join("\n"), "9x9"), [rows.join("/")]);
}

#[test]
fn limits_are_named() {
    let count =
        |cells: usize| (0..cells).map(|tile| tile.to_string()).collect::<Vec<_>>().join(" ");
    check(&[
        (&count(289), "", &["!limit of 256"]),
        (&count(18), "", &["!give the size"]),
        (&format!("17\n{}", count(17)), "", &["!limit of 16 rows"]),
    ]);
}

#[test]
fn a_text_of_one_board_may_have_a_top_row_that_is_a_board() {
    for (rows, columns) in [(2, 9), (9, 9), (3, 16), (16, 16)] {
        let cells = rows * columns;
        let tiles: Vec<_> = (1..=cells).map(|tile: usize| (tile % cells).to_string()).collect();
        let lines: Vec<_> = tiles.chunks(columns).map(|row| row.join(" ")).collect();
        for text in [lines.join("\n"), format!("[[{}]]", lines.join("], ["))] {
            assert_eq!(text.parse::<slidebase::Grid>().unwrap().to_string(), lines.join("/"));
        }
    }
}
