//! SHA-256, with a label for each kind of thing hashed.

use std::fmt;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::encoding::encode;

/// A SHA-256 hash. It displays as 64 hexadecimal digits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Hash(pub(crate) [u8; 32]);

/// What a hash is of, so that no hash of one kind can pass for another.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "`text` is the table")]
pub enum Label {
    Charter,
    Secret,
    Link,
    Seed,
    Step,
    Statement,
    Evidence,
    Record,
    Journal,
    Summary,
    Round,
    Room,
    Chat,
    File,
    NetworkKey,
}

impl Label {
    const fn text(self) -> &'static str {
        match self {
            Self::Charter => "cavalcade charter",
            Self::Secret => "cavalcade secret",
            Self::Link => "cavalcade link",
            Self::Seed => "cavalcade seed",
            Self::Step => "cavalcade step",
            Self::Statement => "cavalcade statement",
            Self::Evidence => "cavalcade evidence",
            Self::Record => "cavalcade record",
            Self::Journal => "cavalcade journal",
            Self::Summary => "cavalcade summary",
            Self::Round => "cavalcade round",
            Self::Room => "cavalcade room",
            Self::Chat => "cavalcade chat",
            Self::File => "cavalcade file",
            Self::NetworkKey => "cavalcade network key",
        }
    }

    /// The hash of this label, a zero byte, and the parts one after another.
    pub fn hash_bytes(self, parts: &[&[u8]]) -> Hash {
        let mut hasher = Sha256::new_with_prefix(self.text());
        hasher.update([0]);
        for part in parts {
            hasher.update(part);
        }
        Hash(hasher.finalize().into())
    }

    /// The hash of this label, a zero byte, and the value's canonical bytes.
    pub fn hash(self, value: &impl Serialize) -> Hash {
        self.hash_bytes(&[&encode(value)])
    }
}

impl Hash {
    /// The hash's bytes.
    pub const fn as_bytes(&self) -> &[u8; 32] {
        &self.0
    }
}

impl fmt::Display for Hash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&hex::encode(self.0))
    }
}

impl fmt::Debug for Hash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self:.8}")
    }
}
