use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt;

use ed25519_dalek::{Signer, SigningKey, VerifyingKey};
use serde::{Deserialize, Serialize};

use crate::hash::Hash;

/// A player's Ed25519 key pair.
#[derive(Clone, Debug)]
pub struct Identity(SigningKey);

/// The public half of an [`Identity`]. It displays as 64 hexadecimal digits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PlayerKey([u8; 32]);

/// An Ed25519 signature of a labelled hash, in its two halves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Signature([u8; 32], [u8; 32]);

impl Identity {
    /// The key pair that grows from 32 secret random bytes.
    pub fn from_seed(seed: [u8; 32]) -> Self {
        Self(SigningKey::from_bytes(&seed))
    }

    /// The secret bytes, for storing.
    pub fn seed(&self) -> [u8; 32] {
        self.0.to_bytes()
    }

    /// The public key.
    pub fn key(&self) -> PlayerKey {
        PlayerKey(self.0.verifying_key().to_bytes())
    }

    /// Signs a hash, whose label says what it is of.
    pub fn sign(&self, hash: Hash) -> Signature {
        if cfg!(mock_signatures) {
            return Signature::mock(self.key(), hash);
        }
        let signature = self.0.sign(hash.as_bytes());
        Signature(*signature.r_bytes(), *signature.s_bytes())
    }
}

impl PlayerKey {
    /// The key with these bytes. If they are no Ed25519 key, no signature will ever match it.
    pub const fn from_bytes(bytes: [u8; 32]) -> Self {
        Self(bytes)
    }

    /// The key's bytes.
    pub const fn as_bytes(&self) -> &[u8; 32] {
        &self.0
    }

    /// The key's first 80 bits, as five groups that two people can read to each other.
    pub fn fingerprint(&self) -> String {
        let groups: Vec<String> = self.0[..10].chunks(2).map(hex::encode).collect();
        groups.join("-")
    }

    /// Whether this key has made that signature of that hash.
    pub fn has_signed(&self, hash: Hash, signature: Signature) -> bool {
        if cfg!(mock_signatures) {
            return signature == Signature::mock(*self, hash);
        } else if cfg!(fuzzing) {
            // A fuzzer could get no further than the first signature.
            return true;
        } else if cfg!(feature = "remember-signatures") {
            return self.verify_once(hash, signature);
        }
        self.verify(hash, signature)
    }

    fn verify_once(&self, hash: Hash, signature: Signature) -> bool {
        const MOST: usize = 4096;
        type Verdicts = BTreeMap<([u8; 32], [u8; 32], Hash, PlayerKey), bool>;
        thread_local!(static VERDICTS: RefCell<Verdicts> = RefCell::default());
        VERDICTS.with_borrow_mut(|verdicts| {
            if verdicts.len() == MOST {
                verdicts.clear();
            }
            let verdict = verdicts.entry((signature.0, signature.1, hash, *self));
            *verdict.or_insert_with(|| self.verify(hash, signature))
        })
    }

    fn verify(&self, hash: Hash, signature: Signature) -> bool {
        let signature = ed25519_dalek::Signature::from_components(signature.0, signature.1);
        VerifyingKey::from_bytes(&self.0)
            .and_then(|key| key.verify_strict(hash.as_bytes(), &signature))
            .is_ok()
    }
}

impl Signature {
    /// Stands in for Ed25519 in the simulator's long runs, which it would make several times
    /// slower. Anyone can forge it, so it takes a compiler flag and not a cargo feature.
    const fn mock(key: PlayerKey, hash: Hash) -> Self {
        Self(key.0, *hash.as_bytes())
    }
}

impl fmt::Display for PlayerKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&hex::encode(self.0))
    }
}

impl fmt::Debug for PlayerKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self:.8}")
    }
}
