//! The C export's limits. `cargo xtask test-bindings` compiles and runs it.

use slidebase::export::c_header;

use crate::{in_memory, tablebase};

#[test]
fn the_header_fits_a_contest_and_refuses_what_it_cannot_be() {
    let mut source = Vec::new();
    c_header(&tablebase(in_memory(), "3x3"), "eight", &mut source).unwrap();
    assert!(source.len() < 40_000);
    assert!(source.is_ascii());

    let refusal = |size: &str, name: &str| {
        c_header(&tablebase(in_memory(), size), name, Vec::new()).unwrap_err().to_string()
    };
    assert!(refusal("2x5", "ten").contains("limited to 9 cells"));
    for name in ["a b", "8", "", "*/x"] {
        assert!(refusal("2x2", name).contains("must start with a letter"), "{name:?}");
    }
}
