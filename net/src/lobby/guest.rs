//! The lobby at somebody who has come to play or to watch.

use std::time::Duration;

use cavalcade_core::protocol::Draft;
use cavalcade_core::{Charter, Name, PlayerKey};

use super::signer::{Decision, Signer};
use super::{ABSENCE_LIMIT, Effect, Sought};
use crate::model::{Refusal, Seating};
use crate::table::Secrets;
use crate::wire::{Frame, Knock, RESEND};

#[derive(Debug)]
pub(crate) struct Guest {
    /// The people at this screen.
    names: Vec<Name>,
    /// A spectator has none.
    signer: Option<Signer>,
    /// What a quick match was for. Among friends the host chooses.
    sought: Option<Sought>,
    knocked_at: Option<Duration>,
    /// What the host has shown.
    seating: Option<Seating>,
    host_lost_at: Option<Duration>,
}

impl Guest {
    pub fn spectator(name: Name) -> Self {
        Self {
            names: vec![name],
            signer: None,
            sought: None,
            knocked_at: None,
            seating: None,
            host_lost_at: None,
        }
    }

    pub fn player(names: Vec<Name>, secrets: Secrets, sought: Option<Sought>) -> Self {
        Self {
            names,
            signer: Some(Signer::new(secrets)),
            sought,
            knocked_at: None,
            seating: None,
            host_lost_at: None,
        }
    }

    pub const fn seating(&self) -> Option<&Seating> {
        self.seating.as_ref()
    }

    pub fn lost_host(&self) -> Option<PlayerKey> {
        self.host_lost_at.and(self.host())
    }

    pub fn knock(&self) -> Knock {
        match &self.signer {
            Some(signer) => Knock::Play(self.names.clone(), signer.anchor()),
            None => Knock::Watch(self.names[0].clone()),
        }
    }

    /// Takes the new dice that [`Effect::RenewDice`] asked for.
    pub fn renew_dice(&mut self, secrets: Secrets) {
        if let Some(signer) = &mut self.signer {
            signer.renew(secrets);
            self.knocked_at = None;
        }
    }

    /// Whether this peer is the host, or could be since none has answered yet.
    fn may_be_host(&self, peer: PlayerKey) -> bool {
        self.host().is_none_or(|host| host == peer)
    }

    fn host(&self) -> Option<PlayerKey> {
        let shown = self.seating.as_ref().map(|seating| seating.host);
        shown.or(self.sought.as_ref().map(|sought| sought.host))
    }

    pub fn handle_disconnected(&mut self, peer: PlayerKey, now: Duration) {
        if self.host() == Some(peer) {
            self.host_lost_at = Some(now);
        }
    }

    /// A peer has sent a frame with a house rule that this program does not know.
    pub fn handle_unknown_rule(&self, from: PlayerKey) -> Vec<Effect> {
        match self.may_be_host(from) {
            true => withdraw(from, Refusal::NewerVersion),
            false => Vec::new(),
        }
    }

    pub fn handle_frame(&mut self, from: PlayerKey, frame: Frame, now: Duration) -> Vec<Effect> {
        match frame {
            Frame::Charter(charter) => Vec::from_iter(self.begin(charter, from)),
            // The game began with the dice that were signed for, before the new ones were heard of.
            Frame::Refusal(Refusal::AlreadySeated)
                if self.signer.as_mut().is_some_and(Signer::take_back_renewal) =>
            {
                Vec::new()
            }
            _ if !self.may_be_host(from) => Vec::new(),
            Frame::Farewell if self.seating.is_some() => vec![Effect::Refused(Refusal::HostLeft)],
            Frame::Refusal(refusal) => vec![Effect::Refused(refusal)],
            Frame::Seating(seating) if seating.host == from && seating.check().is_ok() => {
                self.handle_seating(seating, now)
            }
            Frame::Draft(draft) => self.handle_draft(&draft, now),
            _ => Vec::new(),
        }
    }

    fn begin(&self, charter: Charter, from: PlayerKey) -> Option<Effect> {
        let secrets = match &self.signer {
            Some(signer) => Some(signer.secrets_for(&charter)?.clone()),
            None => charter.player_with(from).map(|_| None)?,
        };
        Some(Effect::Begin(charter, secrets))
    }

    fn handle_seating(&mut self, seating: Seating, now: Duration) -> Vec<Effect> {
        let has_other_rules = (self.seating.as_ref()).is_some_and(|it| it.terms != seating.terms);
        if seating.terms.origin.is_some() {
            return withdraw(seating.host, Refusal::MidGame);
        } else if has_other_rules || self.sought.as_ref().is_some_and(|it| !it.allows(&seating)) {
            return withdraw(seating.host, Refusal::RulesChanged);
        }
        let is_given_up = |signer: &Signer| !seating.starting && signer.has_signed_long_before(now);
        let renewal = self.signer.as_ref().is_some_and(is_given_up);
        (self.seating, self.host_lost_at) = (Some(seating), None);
        Vec::from_iter(renewal.then_some(Effect::RenewDice))
    }

    /// Signs only the very terms and seats that are on the screen.
    fn handle_draft(&mut self, draft: &Draft, now: Duration) -> Vec<Effect> {
        let (Some(signer), Some(seating)) = (&mut self.signer, &self.seating) else {
            return Vec::new();
        };
        if draft.terms != seating.terms {
            return withdraw(seating.host, Refusal::RulesChanged);
        }
        let anchor_of = |key| Some(draft.signatories.iter().find(|it| it.key == key)?.anchor);
        // Other seats may only mean that this draft overtook its seating; both are sent again.
        if seating.draft(anchor_of).as_ref() != Some(draft) || draft.check().is_err() {
            return Vec::new();
        }
        match signer.consider(draft, now) {
            Decision::Sign(signature) => {
                vec![Effect::Send(seating.host, Frame::Agreement(signature))]
            }
            Decision::Renew => vec![Effect::RenewDice],
            Decision::Wait => Vec::new(),
        }
    }

    pub fn advance(&mut self, now: Duration) -> Vec<Effect> {
        if (self.host_lost_at).is_some_and(|at| at + ABSENCE_LIMIT <= now) {
            return vec![Effect::Refused(Refusal::HostLeft)];
        }
        if self.knocked_at.is_some_and(|at| now < at + RESEND) {
            return Vec::new();
        }
        self.knocked_at = Some(now);
        vec![Effect::Broadcast(Frame::Knock(self.knock()))]
    }

    pub fn next_deadline(&self) -> Option<Duration> {
        let resend = self.knocked_at.map_or(Duration::ZERO, |at| at + RESEND);
        let gives_up = self.host_lost_at.map(|at| at + ABSENCE_LIMIT);
        gives_up.into_iter().chain([resend]).min()
    }
}

/// A guest who cannot play gives its seat back.
fn withdraw(host: PlayerKey, why: Refusal) -> Vec<Effect> {
    vec![Effect::Send(host, Frame::Farewell), Effect::Refused(why)]
}
