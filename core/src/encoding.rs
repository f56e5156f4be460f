//! The one encoding of everything that is hashed, signed, sent or stored.

use bincode::config::{Config, standard};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// The most bytes that [`decode`] takes. A record of the longest possible game is a tenth of it.
pub const MAX_ENCODED: usize = 1 << 20;

/// The ending of a message about something that only a later release can know. Serde hands an
/// error up as text alone, so this is how [`decode`] tells such a cause from damage.
pub(crate) const NEEDS_UPDATE: &str = ", which this Cavalcade does not know: update it";

/// Why bytes are not the encoding of a value.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DecodeError {
    /// There are more bytes than any value needs.
    #[error("{0} bytes are more than the limit of {MAX_ENCODED}")]
    TooLarge(usize),
    /// The bytes do not spell a value of the expected kind.
    #[error("{0}")]
    Malformed(String),
    /// The bytes spell a value, but not in the one way in which it is written.
    #[error("the bytes are not in the canonical form")]
    NotCanonical,
    /// The bytes name a game, a house rule or a protocol version that needs a newer Cavalcade.
    #[error("{0}")]
    Newer(String),
}

fn config() -> impl Config {
    // bincode counts what integers take in memory, which is up to eight times their encoding.
    standard().with_limit::<{ 8 * MAX_ENCODED }>()
}

/// The canonical bytes of a value.
pub fn encode<T: Serialize + ?Sized>(value: &T) -> Vec<u8> {
    bincode::serde::encode_to_vec(value, config()).expect("our types have sized sequences")
}

/// The value whose canonical bytes these are. Trailing bytes and over-long integers are refused.
pub fn decode<T: Serialize + DeserializeOwned>(bytes: &[u8]) -> Result<T, DecodeError> {
    if bytes.len() > MAX_ENCODED {
        return Err(DecodeError::TooLarge(bytes.len()));
    }
    let refusal = |error| match error {
        bincode::error::DecodeError::OtherString(cause) if cause.ends_with(NEEDS_UPDATE) => {
            DecodeError::Newer(cause)
        }
        other => DecodeError::Malformed(other.to_string()),
    };
    let (value, _) = bincode::serde::decode_from_slice(bytes, config()).map_err(refusal)?;
    if encode(&value) == bytes {
        Ok(value)
    } else {
        Err(DecodeError::NotCanonical)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_canonical_bytes_decode() {
        assert_eq!(decode::<u32>(&[7]), Ok(7));
        assert_eq!(decode::<u32>(&[7, 0]), Err(DecodeError::NotCanonical));
        assert_eq!(decode::<u32>(&[251, 7, 0]), Err(DecodeError::NotCanonical));
    }

    #[test]
    fn a_huge_length_is_refused_without_allocating_it() {
        let claim = encode(&(u64::MAX / 2));
        assert!(decode::<String>(&claim).is_err());
        assert!(decode::<Vec<u64>>(&claim).is_err());
        let too_many = vec![0; MAX_ENCODED + 1];
        assert_eq!(
            decode::<u8>(&too_many),
            Err(DecodeError::TooLarge(MAX_ENCODED + 1))
        );
    }
}
