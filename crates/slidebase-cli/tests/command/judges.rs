//! Contest formats.

use crate::Sandbox;

#[test]
fn each_format_is_answered_exactly() {
    let sandbox = Sandbox::new();
    let grids =
        "2\n1 2 3 4\n5 6 7 8\n9 10 0 11\n13 14 15 12\n\n2 1 3 4 5 6 7 8 9 10 11 12 13 14 15 0";
    let cases = [
        ("reach2x3", "2\r\nABC*DE\r\nBACDE*\r\n", "1\n0\n"),
        ("pairs", "2 876543210 876543021\n123456780 213456780", "2\nImpossible\n"),
        ("p1379", "123084765\n123456780", "1\n-1\n"),
        ("hdu1043", "1 2 3\n4 5 6\nx 7 8  2 1 3 4 5 6 7 8 x", "rr\nunsolvable\n"),
        (
            "hdu3567",
            "3\n8765X4321 8X6574321\nX12345678 X12345678\nX12345678 X21345678",
            "Case 1: 1\nu\nCase 2: 0\n\nCase 3: -1\n\n",
        ),
        ("uva10181 --compact", grids, "RD\nThis puzzle is not solvable.\n"),
    ];
    for (format, input, output) in cases {
        sandbox.pipe(&format!("judge {format} --quiet"), input).prints(output).says_nothing();
    }
}

#[test]
fn bad_input_names_its_cause_after_the_good_cases() {
    let sandbox = Sandbox::new();
    let cases = [
        ("reach2x3", "999999999999\nABCDE*", "1\n", "999999999999 cases, but there are 1"),
        ("reach2x3", "1\nABCDE*\nABCDE*", "1\n", "there are more"),
        ("reach2x3", "ABCDE*", "", "number of cases"),
        ("pairs", "1\n123456780", "", "middle of case 1"),
        ("p1379", "123804765\n12380476\n123804765", "0\n", "line 2: found 8 cells"),
        ("hdu1043", "1 2 3 4 5 6 7 7 x", "", "tile 7 is repeated"),
    ];
    for (format, input, output, message) in cases {
        sandbox.pipe(&format!("judge {format}"), input).ends(2, output).says(message);
    }
}
