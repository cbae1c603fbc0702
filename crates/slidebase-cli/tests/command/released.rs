//! Commands print what each release printed, and end as they did.

use crate::Sandbox;

#[test]
fn the_transcript_of_version_0_1_still_holds() {
    let sandbox = Sandbox::new();
    let exchanges: Vec<_> = include_str!("../released/0.1.txt").split("\n$ ").skip(1).collect();
    assert_eq!(exchanges.len(), 75);
    for exchange in exchanges {
        let (command, expected) = exchange.split_once('\n').unwrap();
        let outcome = sandbox.shell(command);
        let found = format!("{}[exit {}]", outcome.out, outcome.code.unwrap());
        assert_eq!(
            without_new_keys(&found, expected),
            expected.trim_end(),
            "{command}\n{}",
            outcome.err
        );
    }
}

/// A JSON object may gain keys, after those that it had.
fn without_new_keys(found: &str, expected: &str) -> String {
    let mut released = expected.lines();
    let lines = found.split('\n').map(|line| {
        let has_grown = |old: &&str| {
            old.strip_suffix('}').is_some_and(|keys| line.starts_with(&format!("{keys},\"")))
        };
        released.next().filter(has_grown).unwrap_or(line)
    });
    lines.collect::<Vec<_>>().join("\n")
}
