use std::time::Duration;

use cavalcade_core::protocol::Draft;
use cavalcade_core::{Charter, PlayerKey};

use super::{Effect, RECONNECT};
use crate::model::{Refusal, Seating};
use crate::table::Secrets;
use crate::wire::{Frame, Knock, RESEND};

/// The lobby at somebody who has come to play or to watch.
#[derive(Debug)]
pub(crate) struct Guest {
    /// A spectator has none.
    secrets: Option<Secrets>,
    knock: Knock,
    knocked: Option<Duration>,
    /// What the host has shown.
    seating: Option<Seating>,
    host_lost_at: Option<Duration>,
}

impl Guest {
    pub const fn new(secrets: Option<Secrets>, knock: Knock) -> Self {
        Self {
            secrets,
            knock,
            knocked: None,
            seating: None,
            host_lost_at: None,
        }
    }

    pub const fn seating(&self) -> Option<&Seating> {
        self.seating.as_ref()
    }

    pub const fn secrets(&self) -> Option<&Secrets> {
        self.secrets.as_ref()
    }

    pub const fn knock(&self) -> &Knock {
        &self.knock
    }

    /// Whether this peer is the host, or could be since none has answered yet.
    fn may_be_host(&self, peer: PlayerKey) -> bool {
        self.seating
            .as_ref()
            .is_none_or(|seating| seating.host == peer)
    }

    pub fn handle_disconnected(&mut self, peer: PlayerKey, now: Duration) {
        if self
            .seating
            .as_ref()
            .is_some_and(|seating| seating.host == peer)
        {
            self.host_lost_at = Some(now);
        }
    }

    pub fn handle_frame(&mut self, from: PlayerKey, frame: Frame) -> Option<Effect> {
        match frame {
            Frame::Charter(charter) => self
                .is_ours(&charter, from)
                .then_some(Effect::Begin(charter)),
            _ if !self.may_be_host(from) => None,
            Frame::Farewell if self.seating.is_some() => Some(Effect::Refused(Refusal::HostLeft)),
            Frame::Refusal(refusal) => Some(Effect::Refused(refusal)),
            Frame::Seating(seating) if seating.host == from && seating.check().is_ok() => {
                if self
                    .seating
                    .as_ref()
                    .is_some_and(|shown| shown.terms != seating.terms)
                {
                    return Some(Effect::Refused(Refusal::RulesChanged));
                }
                self.seating = Some(seating);
                self.host_lost_at = None;
                None
            }
            Frame::Draft(draft) => self.sign(&draft),
            _ => None,
        }
    }

    fn is_ours(&self, charter: &Charter, from: PlayerKey) -> bool {
        match &self.secrets {
            Some(secrets) => secrets.have_signed(charter),
            None => charter.player_with(from).is_some(),
        }
    }

    /// Signs only the very terms and seats that are on the screen.
    fn sign(&self, draft: &Draft) -> Option<Effect> {
        let (secrets, seating) = (self.secrets.as_ref()?, self.seating.as_ref()?);
        if draft.terms != seating.terms {
            return Some(Effect::Refused(Refusal::RulesChanged));
        }
        let key = secrets.identity.key();
        let anchor_of = |theirs| match draft.signatories.iter().find(|signer| signer.key == theirs)
        {
            _ if theirs == key => Some(secrets.chain.anchor()),
            signatory => Some(signatory?.anchor),
        };
        // Other seats may only mean that this draft overtook its seating; both are sent again.
        let is_shown = seating.name_of(key).is_some() && seating.draft(anchor_of)? == *draft;
        let agreement = || Frame::Agreement(draft.sign(&secrets.identity));
        (is_shown && draft.check().is_ok()).then(|| Effect::Send(seating.host, agreement()))
    }

    pub fn advance(&mut self, now: Duration) -> Vec<Effect> {
        if self.host_lost_at.is_some_and(|at| at + RECONNECT <= now) {
            return vec![Effect::Refused(Refusal::HostLeft)];
        }
        if self.knocked.is_some_and(|at| now < at + RESEND) {
            return Vec::new();
        }
        self.knocked = Some(now);
        vec![Effect::Broadcast(Frame::Knock(self.knock.clone()))]
    }

    pub fn next_deadline(&self) -> Option<Duration> {
        let resend = self.knocked.map_or(Duration::ZERO, |at| at + RESEND);
        self.host_lost_at
            .map(|at| at + RECONNECT)
            .into_iter()
            .chain([resend])
            .min()
    }
}
