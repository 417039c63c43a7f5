//! No bytes make a reader panic.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(reading) = xiangqi_records::read(bytes) {
        assert!(!reading.records.is_empty());
    }
});
