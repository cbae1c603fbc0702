//! Links the shared library so that it loads on other people's machines.

use std::env;

const NAME: &str = "libslidebase_c";
/// Newer Android devices have pages of this size, and load no library that is laid out for smaller ones.
const ANDROID_PAGE_BYTES: usize = 16 << 10;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let target_has = |key: &str, value: &str| {
        let values = env::var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default();
        values.split(',').any(|found| found == value)
    };
    // A program records the library's own name or, if it has none, the path where it was linked.
    if target_has("VENDOR", "apple") {
        link_with(&format!("-install_name,@rpath/{NAME}.dylib"));
    } else if target_has("FAMILY", "unix") && !target_has("FAMILY", "wasm") {
        link_with(&format!("-soname,{NAME}.so"));
    }
    if target_has("OS", "android") {
        link_with(&format!("-z,max-page-size={ANDROID_PAGE_BYTES}"));
    }
}

fn link_with(flag: &str) {
    println!("cargo::rustc-cdylib-link-arg=-Wl,{flag}");
}
