//! Trims the shared libraries that each run must load, since loading is most of a one-board run.

use std::{env, path::Path, process::Command};

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(lean_start)");
    let target = env::var("TARGET").unwrap_or_default();
    if !target.ends_with("-linux-gnu") || env::var("HOST") != Ok(target) {
        return;
    }
    println!("cargo::rustc-cfg=lean_start");
    // With the unwinder linked in, the linker drops libgcc_s.
    let found = Command::new("cc").arg("-print-file-name=libgcc_eh.a").output();
    let path = found
        .map(|found| String::from_utf8_lossy(&found.stdout).trim().to_owned())
        .unwrap_or_default();
    if Path::new(&path).is_absolute() {
        println!("cargo::rustc-link-arg-bins=-Wl,--whole-archive,{path},--no-whole-archive");
    }
}
