//! A record, as it is and with its checksum mended.

#![cfg_attr(fuzzing, no_main)]

use cavalcade_core::Record;
use cavalcade_core::protocol::Label;

/// The magic bytes and the format version.
const HEADER: usize = 18;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut bytes = bytes.to_vec();
    drop(Record::from_bytes(&bytes));
    if let Some((body, checksum)) = bytes
        .get_mut(HEADER..)
        .and_then(<[u8]>::split_last_chunk_mut)
    {
        *checksum = *Label::Record.hash_bytes(&[body]).as_bytes();
    }
    if let Ok(record) = Record::from_bytes(&bytes) {
        assert!(record.log().plies().len() <= record.log().rolls());
        assert_eq!(Record::from_bytes(&record.to_bytes()), Ok(record));
    }
});

#[cfg(not(fuzzing))]
fn main() {}
