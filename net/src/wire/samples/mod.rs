//! The bytes of every released message, as the release that brought it made them.
//!
//! A sample is a line that says what it means, in JSON, and then a line of hexadecimal, where
//! `11*32` is that byte 32 times. Renaming a field changes the first line. The second never changes.

use cavalcade_core::protocol::{decode, encode};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::Frame;

/// Checks that each sample decodes to what it says, and is encoded back to the same bytes.
pub(crate) fn check<T: Serialize + DeserializeOwned>(samples: &str) {
    for sample in samples.trim().split("\n\n") {
        let (meaning, digits) = sample.split_once('\n').unwrap();
        let bytes: Vec<u8> = digits.split(' ').flat_map(expand).collect();
        let message: T = decode(&bytes).unwrap_or_else(|error| panic!("{meaning}: {error}"));
        let found = abridge(serde_json::to_value(&message).unwrap());
        assert_eq!(found, serde_json::from_str::<Value>(meaning).unwrap());
        assert_eq!(encode(&message), bytes, "{meaning}");
    }
}

fn expand(digits: &str) -> Vec<u8> {
    match digits.strip_suffix("*32") {
        Some(byte) => hex::decode(byte).unwrap().repeat(32),
        None => hex::decode(digits).unwrap(),
    }
}

/// Writes each key, hash and half of a signature as one string.
fn abridge(value: Value) -> Value {
    match (serde_json::from_value::<[u8; 32]>(value.clone()), value) {
        (Ok(bytes), _) if bytes == [bytes[0]; 32] => format!("{:02x}*32", bytes[0]).into(),
        (Ok(bytes), _) => hex::encode(bytes).into(),
        (_, Value::Array(items)) => items.into_iter().map(abridge).collect(),
        (_, Value::Object(fields)) => (fields.into_iter())
            .map(|(name, field)| (name, abridge(field)))
            .collect(),
        (_, other) => other,
    }
}

#[test]
fn frames_keep_their_bytes() {
    check::<Frame>(include_str!("frames.txt"));
}

#[test]
#[should_panic(expected = "left == right")]
fn a_sample_tells_when_two_kinds_have_changed_places() {
    check::<Frame>("{\"Refusal\":\"Full\"}\n0101");
}
