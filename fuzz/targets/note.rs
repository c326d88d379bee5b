#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| ekd::fuzzing::note(bytes));
