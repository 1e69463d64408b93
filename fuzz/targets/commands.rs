#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| sissa::fuzzing::commands(text));
