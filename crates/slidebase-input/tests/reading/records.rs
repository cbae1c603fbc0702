//! Each record keeps its place, and each cell its column.

use crate::{A, B, all_read_as, check};

#[test]
fn a_note_never_moves_a_column() {
    for note in
        ["\"we’re done, mostly\"", "’tis", "好，行", "\"a;\"", "5\" tall", "«x»", "\"two\nlines\""]
    {
        let rows = format!("{note},123456780,813402765\nplain,123456780,123046758\n");
        check(&[(&format!("note,a,b\n{rows}"), "column=b", &[A, B]), (&rows, "column=3", &[A, B])]);
    }
    check(&[
        (
            "note,a,b\nso, so,123456780,813402765\nok,1230,123046758",
            "column=b",
            &["!header has 3", B],
        ),
        ("note,b\nok,813402765,,\r\n\r\nok,8134\r\n", "column=b", &[A, "!line 4"]),
        (
            "b,note\n1230,\"open\n813402765,x\n1230,\"shut\"",
            "column=b",
            &["!quoted cell", A, "1 2/3 0"],
        ),
        (
            "b,note\n1230,\"open\n813402765,x\n123046758,\"a b\"",
            "column=b",
            &["!quoted cell", A, B],
        ),
        ("note,b\r\n\"open,1230\r\nx,813402765\r\n", "column=b", &["!line 2", A]),
        ("b,note\n813402765,\"Hard\" one\n123046758,\"a \"\"b\"\"\nc\"", "column=b", &[A, B]),
        ("#,b\n1,813402765\n2,123046758", "column=2 header", &[A, B]),
        ("# t0,t1,t2,t3,t4,t5,t6,t7,t8\n8,1,3,4,0,2,7,6,5", "header", &[A]),
        ("# made today\nid,b\n1,813402765", "column=2 header", &[A]),
        (" 9  8 1 3 4 0 2 7 6 5\r10  1 2 3 0 4 6 7 5 8\r", "column=2-10", &[A, B]),
        ("id   b\n1    813402765", "column=b", &[A]),
        (
            "31 8 1 3 4 0 2 7 6 5\n32 1 2 3 0 4 6 7 5 8",
            "",
            &["!columns besides", "!columns besides"],
        ),
    ]);
}

#[test]
fn an_item_that_is_no_board_keeps_its_place() {
    for item in
        ["[]", "\" \"", "\"\"", "null", "true", "7", "{}", "{\"a\": [1]}", "\"see (a\"", "[1,2]"]
    {
        for (a, b) in
            [("\"813402765\"", "123046758"), ("[8,1,3,4,0,2,7,6,5]", "[[1,2,3],[0,4,6],[7,5,8]]")]
        {
            check(&[
                (&format!("[{a}, {item}, {b}, {item}]"), "", &[A, "!line", B, "!line"]),
                (&format!("[{a},\n{item},\n{item},\n{b}]"), "", &[A, "!line 2", "!line", B]),
            ]);
        }
    }
    check(&[("[[], [1,2], [8,1,3,4,0,2,7,6,5]]", "", &["!line", "!line", A])]);
}

#[test]
fn a_row_over_the_limit_is_one_error() {
    let long = "r ".repeat(9 << 20);
    let sheet = format!("b,note\n813402765,\"{long}\"\n123046758,");
    let objects =
        format!("{{\"board\":\"1230\",\"note\":\"{long}\"}}\n{{\"board\":\"123046758\"}}");
    check(&[
        (&sheet, "column=b", &["!line 2: this row is over the limit of 16 MiB", B]),
        (&objects, "", &["!line 1: this row is over the limit of 16 MiB", B]),
    ]);
    let valid = format!("b,note\n813402765,x{}\n123046758,", "é".repeat(300_000));
    let lines = format!("813402765\r\n{}\r\n123046758\r\n1", "1 ".repeat(100_000));
    check(&[
        (&valid, "column=b", &[A, B]),
        (&lines, "", &[A, "!line 2: this line is over", B, "!line 4"]),
    ]);
}

#[test]
fn too_many_titles_end_the_input() {
    let text = "Some words\n".repeat(40) + "813402765";
    let mut expected = vec!["title"; 16];
    expected.push("!limit for titles");
    check(&[
        (&text, "", &expected),
        (&text, "column=b", &expected),
        (&text, "column=1", &expected),
    ]);
}

#[test]
fn the_one_cell_that_is_no_tile_is_the_blank() {
    all_read_as(
        A,
        &[
            "8134b2765",
            "813 4B2 765",
            "8 1 3 4 ? 2 7 6 5",
            "8,1,3,4,□,2,7,6,5",
            "08 01 03/04 __ 02/07 06 05",
            "8 1 3 4 Empty 2 7 6 5",
            "hacdzbgfe",
            "8 1 3\n4   2\n7 6 5",
            "813\n4 2\n765",
            "╔═══════╗\n║ 8 1 3 ║\n║ 4   2 ║\n║ 7 6 5 ║\n╚═══════╝",
        ],
    );
    check(&[
        ("1 2 3 4 5 6 7 8 9 10 11 12 13 14 b 15", "", &["1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15"]),
        ("    1  2\n 3  4  5\n 6  7  8\n 9 10 11", "", &["0 1 2/3 4 5/6 7 8/9 10 11"]),
        ("1 2 3\n4 5 6\n7 8", "", &["blank after row 3", "1 2 3/4 5 6/7 8 0"]),
        ("1 2 3\n 4 5\n6 7 8", "", &["!row 2 has 2"]),
        ("123\n678\n45", "", &["!row 3 has 2"]),
        ("1 2 3/4 5/6 7 8", "", &["!row 2 has 2"]),
        ("8 1 3 4 ? 2 7 6 0", "", &["!'?'"]),
        ("2 - 4 9 6 1 5 3 7 8", "", &["!give the size"]),
        ("2 - 4 9 6 1 5 3 7 8", "2x5", &["2 0 4 9 6/1 5 3 7 8"]),
    ]);
}

#[test]
fn a_message_names_the_cause_in_the_users_terms() {
    check(&[
        ("12345680", "3x3", &["!tile 7 is missing"]),
        ("1 2 3 4 5 6 7 8 9 10 11 13 14 15 0", "", &["!tile 12 is missing"]),
        ("1 2 3 4 5 6 7 8 9 10 11 12 13 14 0", "", &["!add tile 15"]),
        ("2 8 3 1 0 4 7 6 5 5", "", &["!10 cells, and tile 5 is repeated"]),
        ("2 _ 3/1 _ 4", "", &["!second blank"]),
        ("3,3,8746=1032", "", &["!wall"]),
        ("8746=1032", "", &["!wall"]),
        ("1 2 3\n4 = 5\n7 0 6", "", &["!wall"]),
        ("4 8 2    1 2 3\n1 6 3    8 0 4\n7 0 5    7 6 5", "", &["!side by side"]),
        ("3 1 3 6 2 0 8 5 4 7 1 2 3 4 5 6 7 8 0", "", &["!a start and then a goal"]),
        ("U L2 D R", "", &["!list of moves"]),
        ("rrdluldr", "", &["!list of moves"]),
        ("[0, 1, 2, 3, null, 4, 5, 6, 7]", "", &["!tiles start at 1"]),
    ]);
}
