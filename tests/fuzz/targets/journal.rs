//! A journal, as it is and with its checksums mended, and then the game that it resumes.

#![cfg_attr(fuzzing, no_main)]

use std::time::Duration;

use cavalcade_core::protocol::Label;
use cavalcade_core::{Name, Record};
use cavalcade_protocol::{Journal, Node, Preferences, Profile};

/// The magic bytes and the format version.
const HEADER: usize = 19;

fn mend_checksums(mut entries: &mut [u8]) -> Option<()> {
    loop {
        let (header, rest) = entries.split_first_chunk_mut::<8>()?;
        let length = u32::from_be_bytes(*header.first_chunk()?);
        let (entry, rest) = rest.split_at_mut_checked(length as usize)?;
        let (checksum, rest) = rest.split_first_chunk_mut::<8>()?;
        *checksum = *Label::Journal
            .hash_bytes(&[entry])
            .as_bytes()
            .first_chunk()?;
        entries = rest.get_mut(1..)?;
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut mended = bytes.to_vec();
    mended.get_mut(HEADER..).and_then(mend_checksums);
    if mended != bytes {
        drop(Journal::read(bytes));
    }
    if let Ok(journal) = Journal::read(&mended) {
        assert!(Record::from_bytes(&journal.record().to_bytes()).is_ok());
        let (identity, name) = (
            journal.identity().clone(),
            Name::new("An").expect("a plain name"),
        );
        let profile = Profile::new(
            identity,
            name,
            Preferences::default(),
            || [0; 32],
            |now| now,
        );
        Node::resume(profile, journal, Duration::ZERO).handle_time(Duration::from_secs(60));
    }
});

#[cfg(not(fuzzing))]
fn main() {}
