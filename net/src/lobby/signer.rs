//! A guest's dice, and the one draft that they may be signed into.
//!
//! A host who held two charters with a guest's signature could choose between them, or give each
//! to a different guest. So one anchor signs one draft, and signing the next ends the last.

use std::time::Duration;

use cavalcade_core::protocol::{Draft, Signature};
use cavalcade_core::{Charter, GameId, Link};

use crate::table::Secrets;

/// How long a draft that replaces another must stand before it is signed. Each guest's new anchor
/// changes the draft, so guests who signed at once would make each other start again for ever.
const SETTLING_TIME: Duration = Duration::from_millis(1500);
/// An open lobby that is shown this long after a signature is no straggler from before it.
const STRAGGLING_TIME: Duration = Duration::from_secs(2);

#[derive(Debug)]
pub(crate) struct Signer {
    /// The dice that the host is offered.
    secrets: Secrets,
    /// The latest draft that was shown, and from when it may be signed.
    shown: Option<(GameId, Duration)>,
    signed: Option<SignedDraft>,
}

#[derive(Debug)]
struct SignedDraft {
    draft: GameId,
    secrets: Secrets,
    at: Duration,
}

pub(crate) enum SigningDecision {
    Sign(Signature),
    /// The dice have been signed into another draft.
    Renew,
    Wait,
}

impl Signer {
    pub const fn new(secrets: Secrets) -> Self {
        Self {
            secrets,
            shown: None,
            signed: None,
        }
    }

    pub fn anchor(&self) -> Link {
        self.secrets.chain.anchor()
    }

    pub fn renew(&mut self, secrets: Secrets) {
        self.secrets = secrets;
    }

    /// Offers the dice that were last signed for again, and says whether those are other ones.
    pub fn take_back_renewal(&mut self) -> bool {
        let earlier = self.signed.as_ref().filter(|_| self.spent().is_none());
        let earlier = earlier.map(|signed| signed.secrets.clone());
        earlier.map(|secrets| self.secrets = secrets).is_some()
    }

    pub fn has_signed_long_before(&self, now: Duration) -> bool {
        (self.spent()).is_some_and(|signed| signed.at + STRAGGLING_TIME <= now)
    }

    /// The dice for this game, if it is the one that was last signed.
    pub fn secrets_for(&self, charter: &Charter) -> Option<&Secrets> {
        let signed = self.signed.as_ref()?;
        (signed.draft == charter.id()).then_some(&signed.secrets)
    }

    /// Takes a draft that is sound, and is the one on the screen.
    pub fn consider(&mut self, draft: &Draft, now: Duration) -> SigningDecision {
        let id = draft.id();
        let ripe_at = match self.shown {
            Some((shown, ripe_at)) if shown == id => ripe_at,
            Some(_) => now + SETTLING_TIME,
            None => now,
        };
        self.shown = Some((id, ripe_at));
        let ours = (self.secrets.identity.key(), self.anchor());
        let is_ours = (draft.signatories.iter()).any(|it| (it.key, it.anchor) == ours);
        match self.spent() {
            _ if !is_ours => return SigningDecision::Wait,
            Some(signed) if signed.draft != id => return SigningDecision::Renew,
            Some(_) => {}
            None if now < ripe_at => return SigningDecision::Wait,
            None => {
                self.signed = Some(SignedDraft {
                    draft: id,
                    secrets: self.secrets.clone(),
                    at: now,
                });
            }
        }
        SigningDecision::Sign(draft.sign(&self.secrets.identity))
    }

    /// The signature that the offered dice were spent on.
    fn spent(&self) -> Option<&SignedDraft> {
        (self.signed.as_ref()).filter(|signed| signed.secrets.chain.anchor() == self.anchor())
    }
}
