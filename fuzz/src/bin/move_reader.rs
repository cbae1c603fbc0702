//! Runs `move_reader` under libFuzzer.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| slidebase_fuzz::move_reader(data));
