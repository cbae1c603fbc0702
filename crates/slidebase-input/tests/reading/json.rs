//! JSON objects, one after another or in a list.

use crate::{A, B, check};

const FIRST: &str = r#"{"board": "813402765"}"#;
const LAST: &str = r#"{"board": [[1,2,3],[null,4,6],[7,5,8]]}"#;

#[test]
fn objects_are_read_however_they_are_laid_out() {
    check(&[
        (&format!("{FIRST}\n\n{LAST}"), "", &[A, B]),
        (&format!("# made today\n{FIRST}\n// the hard one\n{LAST}"), "", &[A, B]),
        (&format!("{FIRST}{LAST}"), "", &[A, B]),
        (&format!("```json\n[{FIRST},\n {LAST}]\n```\n"), "", &[A, B]),
        (
            "[\n {\n  \"T\": 813402765\n },\n null,\n {\"t\": \"123046758\"}\n]",
            "column=t",
            &[A, "!no keys", B],
        ),
        (r#"{"board": [8,1,3,4,NaN,2,7,6,5], "low": -Infinity, "note": "NaN"}"#, "", &[A]),
        (r#"{"813402765", "123046758"}"#, "", &[A, B]),
    ]);
}

#[test]
fn a_bad_row_is_one_error() {
    let bad_rows = [
        r#"{"board": oops}"#,
        r#"{"board": "8134"#,
        r#"{"board": "813402765", "answer": "#,
        r#"{"board": "813402765","#,
        r#"{"board": [8, 1"#,
        r#"{"board": [8 1 3 4 0 2 7 6 5]}"#,
        r#"{"board": "813402765", "answer": "r"} "r"}"#,
        "Traceback (most recent call last):",
        "1 2 3",
    ];
    for bad in bad_rows {
        check(&[
            (&format!("{FIRST}\n{bad}\n{LAST}"), "", &[A, "!line 2", B]),
            (
                &format!("{FIRST}\r\n{bad}\r\n{bad}\r\n{LAST}\r\n{bad}"),
                "",
                &[A, "!line 2", "!line 3", B, "!line 5"],
            ),
            (&format!("[\n  {FIRST},\n  {bad},\n  {LAST}\n]"), "", &[A, "!line 3", B]),
        ]);
    }
}

#[test]
fn a_path_reaches_a_nested_key() {
    check(&[
        (r#"{"task": {"grid": "813402765"}}"#, "column=task.grid", &[A]),
        (r#"{"tasks": [{"grid": "813402765"}]}"#, "column=tasks.0.grid", &[A]),
        (r#"{"a": {"b": "1230"}, "a.b": "123046758"}"#, "column=a.b", &[B]),
        (
            r#"{"a": {"b": "813402765", "goal": "123046758"}}"#,
            "column=a.b",
            &[&format!("{A} to {B}")],
        ),
        (r#"{"id": 1, "task": {}}"#, "", &[r#"!no key "board"; it has "id", "task""#]),
    ]);
}
