//! The two keys that a room code is stretched into, and the proof of knowing one of them.

use argon2::{Algorithm, Argon2, Params, Version};
use cavalcade_core::protocol::Label;
use cavalcade_core::{Hash, PlayerKey};
use hmac::{Hmac, KeyInit, Mac};
use sha2::{Digest, Sha256};

use super::RoomCode;

const SALT: &[u8] = b"cavalcade room code";
const MEMORY_KIB: u32 = 19 * 1024;
const PASSES: u32 = 2;
/// A multihash's header for SHA-256. Other DHT servers refuse a key that is no multihash.
const MULTIHASH_HEADER: [u8; 2] = [0x12, 32];

/// A room's public lookup key and its admission secret, which never travels.
#[derive(Clone)]
pub struct RoomKeys {
    lookup: [u8; 32],
    secret: [u8; 32],
}

impl RoomCode {
    /// The key under which a page seals what it stores for this room. It is as slow to work out as
    /// each guess at the code is.
    pub fn storage_key(self) -> Hash {
        Label::File.hash_bytes(&[&RoomKeys::stretch(self).secret])
    }
}

impl RoomKeys {
    /// Takes some tens of milliseconds, which is what each guess costs someone without the code.
    pub fn stretch(code: RoomCode) -> Self {
        let params = Params::new(MEMORY_KIB, PASSES, 1, None).expect("the costs are in range");
        let mut keys = [[0; 32]; 2];
        Argon2::new(Algorithm::Argon2id, Version::V0x13, params)
            .hash_password_into(code.to_string().as_bytes(), SALT, keys.as_flattened_mut())
            .expect("the lengths are in range");
        let [lookup, secret] = keys;
        Self { lookup, secret }
    }

    /// The keys of a place that is open to everyone who wants this same thing.
    pub fn public(topic: &[u8]) -> Self {
        let hash = |label| {
            Sha256::new_with_prefix(label)
                .chain_update(topic)
                .finalize()
        };
        Self {
            lookup: hash("cavalcade quick match lookup").into(),
            secret: hash("cavalcade quick match admission").into(),
        }
    }

    /// What rounds and chat are signed for. It may be shown to anybody: guessing the code from it
    /// is as slow as from the lookup key.
    pub fn room_id(&self) -> Hash {
        Label::Room.hash_bytes(&[&self.secret])
    }

    /// The key under which the room is announced in the DHT.
    pub fn lookup_key(&self) -> Vec<u8> {
        [&MULTIHASH_HEADER[..], &self.lookup].concat()
    }

    /// A lookup key for one period of time, so that those who came long ago are not found.
    pub fn lookup_key_during(&self, period: u64) -> Vec<u8> {
        let hash = Sha256::new_with_prefix(self.lookup).chain_update(period.to_be_bytes());
        [&MULTIHASH_HEADER[..], &hash.finalize()].concat()
    }

    /// Shows `verifier` that `prover` knows the code. The transport has authenticated both, so
    /// nobody else can use the proof, and it cannot be sent back.
    pub fn proof(&self, prover: PlayerKey, verifier: PlayerKey) -> [u8; 32] {
        self.mac(prover, verifier).finalize().into_bytes().into()
    }

    /// Checks a proof, in constant time.
    pub fn accepts(&self, prover: PlayerKey, verifier: PlayerKey, proof: &[u8]) -> bool {
        self.mac(prover, verifier).verify_slice(proof).is_ok()
    }

    fn mac(&self, prover: PlayerKey, verifier: PlayerKey) -> Hmac<Sha256> {
        Hmac::<Sha256>::new_from_slice(&self.secret)
            .expect("HMAC takes a key of any length")
            .chain_update(b"cavalcade admission")
            .chain_update(prover.as_bytes())
            .chain_update(verifier.as_bytes())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keys(code: &str) -> RoomKeys {
        RoomKeys::stretch(code.parse().unwrap())
    }

    #[test]
    fn a_proof_holds_only_for_its_room_and_its_two_peers() {
        let [an, zoe, eve] = [1, 2, 3].map(|byte| PlayerKey::from_bytes([byte; 32]));
        let room = keys("7KQ2M-X9D4T");
        let proof = room.proof(an, zoe);
        assert!(room.accepts(an, zoe, &proof));
        assert!(!room.accepts(zoe, an, &proof));
        assert!(!room.accepts(eve, zoe, &proof));
        assert!(!room.accepts(an, eve, &proof));
        assert!(!keys("7KQ2M-X9D4V").accepts(an, zoe, &proof));
    }

    /// Versions that disagree on these could not even tell each other to update. The values come
    /// from the reference implementation of Argon2.
    #[test]
    fn the_keys_of_a_code_never_change() {
        let room = keys("7kq2m x9d4t");
        assert_eq!(
            hex::encode(room.lookup_key()),
            "12208f61a65fae427aeda3562815e5d8f0d45fc9c0049f3f36c64f3c14d92f901d24"
        );
        let [an, zoe] = [1, 2].map(|byte| PlayerKey::from_bytes([byte; 32]));
        assert_eq!(
            hex::encode(room.proof(an, zoe)),
            "5aa3993bb7d56fd2e15ba106064271ec569d5728df8efcd189d8aa329e99dc98"
        );
    }

    /// The values come from Python's `hashlib` and `hmac`.
    #[test]
    fn the_keys_of_a_quick_match_never_change() {
        let room = RoomKeys::public(b"topic");
        assert_eq!(
            hex::encode(room.lookup_key()),
            "1220419a5b21afa49763d01d8719b8d019355732f21000c993cff32ab72b12d76454"
        );
        let [an, zoe] = [1, 2].map(|byte| PlayerKey::from_bytes([byte; 32]));
        assert_eq!(
            hex::encode(room.proof(an, zoe)),
            "c6b36bcb6e79c9e8ff83b53d3d49bab0abedc2e27cd552ab23b83b3a0b4a1bcf"
        );
    }
}
