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
        assert_eq!(found, expected.trim_end(), "{command}\n{}", outcome.err);
    }
}
