//! Runs `table_loader` under libFuzzer.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| slidebase_fuzz::table_loader(data));
