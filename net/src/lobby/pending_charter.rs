//! A draft that is out for signing.

use std::collections::BTreeMap;
use std::time::Duration;

use cavalcade_core::protocol::{Draft, Signature};
use cavalcade_core::{Charter, PlayerKey};

/// How long a guest's program may take to sign before it loses its seat.
const SIGNING_TIME: Duration = Duration::from_secs(10);
/// How often one guest's new dice may make everybody sign again before it loses its seat.
pub(crate) const MAX_REDRAFTS: u32 = 8;

#[derive(Debug)]
pub(crate) struct PendingCharter {
    draft: Draft,
    signatures: BTreeMap<PlayerKey, Signature>,
    since: Duration,
}

impl PendingCharter {
    pub const fn new(draft: Draft, now: Duration) -> Self {
        Self {
            draft,
            signatures: BTreeMap::new(),
            since: now,
        }
    }

    pub const fn draft(&self) -> &Draft {
        &self.draft
    }

    pub fn add(&mut self, key: PlayerKey, signature: Signature) {
        if self.unsigned().any(|it| it == key) && self.draft.is_signed_by(key, signature) {
            self.signatures.insert(key, signature);
        }
    }

    pub fn unsigned(&self) -> impl Iterator<Item = PlayerKey> {
        let keys = self.draft.signatories.iter().map(|it| it.key);
        keys.filter(|key| !self.signatures.contains_key(key))
    }

    /// When those who have not signed are given up, if there are any.
    pub fn deadline(&self) -> Option<Duration> {
        self.unsigned().next().map(|_| self.since + SIGNING_TIME)
    }

    pub fn charter(&self) -> Option<Charter> {
        let keys = self.draft.signatories.iter().map(|it| it.key);
        let signatures = keys.map(|key| self.signatures.get(&key).copied());
        Charter::try_from((self.draft.clone(), signatures.collect::<Option<_>>()?)).ok()
    }
}
