//! Whatever is pasted into the Join box.

#![cfg_attr(fuzzing, no_main)]

use cavalcade_protocol::Invitation;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(invitation) = text.parse::<Invitation>() {
        assert_eq!(
            invitation.link().parse::<Invitation>().ok(),
            Some(invitation)
        );
    }
});

#[cfg(not(fuzzing))]
fn main() {}
