//! Makes the table that the program carries.

use std::{env, error::Error, path::Path};

fn main() -> Result<(), Box<dyn Error>> {
    let file = Path::new(&env::var("OUT_DIR")?).join("snail.slide");
    slidebase::Options::new().compact(true).build_file("123804765".parse()?, file)?;
    println!("cargo::rerun-if-changed=build.rs");
    Ok(())
}
