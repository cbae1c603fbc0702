//! The C export's limits. `cargo xtask test-bindings` compiles and runs it.

use slidebase::export::c_header;

use crate::standard;

#[test]
fn the_header_fits_a_contest_and_refuses_what_it_cannot_be() {
    let mut source = Vec::new();
    c_header(standard("3x3"), "eight", &mut source).unwrap();
    assert!(source.len() < 40_000 && source.is_ascii());
    for (size, name) in [("2x5", "ten"), ("2x2", "a b"), ("2x2", "8"), ("2x2", ""), ("2x2", "*/x")]
    {
        assert!(c_header(standard(size), name, Vec::new()).is_err());
    }
}
