//! Prints `slidebase_c.h`, from the library's source and `cbindgen.toml`.

use std::{error::Error, path::Path};

/// The calls that change their first argument. Rust takes it by shared reference, so that threads can
/// share it, and cbindgen would call that `const`.
const CHANGING_CALLS: [&str; 5] =
    ["sb_cancel_trigger", "sb_game_play", "sb_game_play_cell", "sb_game_think", "sb_game_undo"];

fn main() -> Result<(), Box<dyn Error>> {
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = cbindgen::Config::from_file(here.join("cbindgen.toml"))?;
    let builder = cbindgen::Builder::new().with_config(config).with_src(here.join("../src/lib.rs"));
    let mut bytes = Vec::new();
    builder.generate()?.write(&mut bytes);

    let mut header = String::from_utf8(bytes)?;
    for call in CHANGING_CALLS {
        header = header.replace(&format!("{call}(const "), &format!("{call}("));
    }
    print!("{header}");
    Ok(())
}
