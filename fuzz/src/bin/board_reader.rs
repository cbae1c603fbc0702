//! Runs `board_reader` under libFuzzer.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| slidebase_fuzz::board_reader(data));
