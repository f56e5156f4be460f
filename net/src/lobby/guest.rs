//! The lobby at somebody who has come to play or to watch.

use std::time::Duration;

use cavalcade_core::protocol::Draft;
use cavalcade_core::{Charter, Name, PlayerKey, Terms};

use super::succession::LobbySuccession;
use super::{ABSENCE_LIMIT, Effect, Signer, SigningDecision, WantedTable};
use crate::model::{Command, Refusal, Seating};
use crate::table::Secrets;
use crate::wire::{Frame, Knock, LobbyNews, RESEND};

/// How long new terms are on the screen before they may be signed.
const READING_TIME: Duration = Duration::from_secs(3);

#[derive(Debug)]
pub(crate) struct Guest {
    key: PlayerKey,
    /// The people at this screen.
    names: Vec<Name>,
    /// A spectator has none.
    signer: Option<Signer>,
    kind: GuestKind,
    knocked_at: Option<Duration>,
    /// What the host has shown.
    seating: Option<Seating>,
    news: LobbyNews,
    earlier_terms: Option<Terms>,
    /// When the terms last changed.
    changed_at: Option<Duration>,
    host_lost_at: Option<Duration>,
    /// Set in a room that goes on without its host.
    succession: Option<LobbySuccession>,
}

/// How a guest came to the lobby.
#[derive(Debug)]
pub(crate) enum GuestKind {
    /// By a code or a link. With no seat to be had, it goes away.
    Invited,
    /// By a quick match, which was for this.
    Matched(WantedTable),
    /// It belongs to the room, and with no seat to be had it watches.
    Regular,
    /// As a regular, from a game with these terms.
    FromGame(Terms),
}

impl Guest {
    /// With no dice, it has come to watch.
    pub fn new(key: PlayerKey, names: Vec<Name>, dice: Option<Secrets>, kind: GuestKind) -> Self {
        Self {
            key,
            names,
            signer: dice.map(Signer::new),
            kind,
            knocked_at: None,
            seating: None,
            news: LobbyNews::default(),
            earlier_terms: None,
            changed_at: None,
            host_lost_at: None,
            succession: None,
        }
    }

    /// If the host of this lobby has not shown it by then, its people take it over in turn.
    pub fn expecting(self, seating: Seating, room_name: Option<Name>, until: Duration) -> Self {
        Self {
            succession: Some(LobbySuccession::expecting(seating, until)),
            news: LobbyNews {
                room_name,
                ..LobbyNews::default()
            },
            ..self
        }
    }

    pub const fn seating(&self) -> Option<&Seating> {
        self.seating.as_ref()
    }

    pub const fn news(&self) -> &LobbyNews {
        &self.news
    }

    pub const fn earlier_terms(&self) -> Option<&Terms> {
        self.earlier_terms.as_ref()
    }

    pub const fn is_host_lost(&self) -> bool {
        self.host_lost_at.is_some()
    }

    /// The name under which this guest would play at a party, unless it has come to watch.
    pub fn player_name(&self) -> Option<&Name> {
        self.signer.as_ref().map(|_| &self.names[0])
    }

    /// Whether it has come by an invitation, and no lobby has answered.
    pub const fn is_knocking(&self) -> bool {
        self.seating.is_none() && matches!(self.kind, GuestKind::Invited)
    }

    pub fn knock(&self) -> Knock {
        match &self.signer {
            Some(signer) => Knock::Play(self.names.clone(), signer.anchor()),
            None => Knock::Watch(self.names[0].clone()),
        }
    }

    /// Somebody else is in a lobby of this room, so one who has just come need not open it.
    pub fn hear_of_lobby(&mut self, now: Duration) {
        if let (Some(succession), GuestKind::Regular) = (&mut self.succession, &self.kind) {
            succession.hear_of_host(now);
        }
    }

    /// Takes the new dice that [`Effect::RenewDice`] asked for.
    pub fn renew_dice(&mut self, secrets: Secrets) {
        match &mut self.signer {
            Some(signer) => signer.renew(secrets),
            None => self.signer = Some(Signer::new(secrets)),
        }
        self.knocked_at = None;
    }

    fn host(&self, now: Duration) -> Option<PlayerKey> {
        match (&self.succession, &self.kind) {
            (Some(succession), _) => succession.live_host(self.key, now),
            (None, GuestKind::Matched(wanted)) => Some(wanted.host),
            (None, _) => self.seating.as_ref().map(|seating| seating.host),
        }
    }

    /// Whether this peer is the host, or could be since there is none.
    fn may_be_host(&self, peer: PlayerKey, now: Duration) -> bool {
        self.host(now).is_none_or(|host| host == peer)
    }

    fn has_shown(&self, peer: PlayerKey) -> bool {
        (self.seating.as_ref()).is_some_and(|seating| seating.host == peer)
    }

    pub fn handle_disconnected(&mut self, peer: PlayerKey, now: Duration) {
        if self.has_shown(peer) || self.host(now) == Some(peer) {
            self.host_lost_at = Some(now);
        }
    }

    pub fn handle_command(&mut self, command: &Command) -> Vec<Effect> {
        let is_open = |seating: &&Seating| !seating.starting;
        let Some(host) = self.seating.as_ref().filter(is_open).map(|it| it.host) else {
            return Vec::new();
        };
        match command {
            &Command::ChangeSeat(from, to) => {
                let request = Frame::ChangeSeat(from, to);
                return vec![Effect::Send(host, request)];
            }
            Command::Rename(name) => (self.names[0], self.knocked_at) = (name.clone(), None),
            Command::Sit if self.signer.is_none() => {
                if matches!(self.kind, GuestKind::Invited) {
                    self.kind = GuestKind::Regular;
                }
                return vec![Effect::RenewDice];
            }
            Command::Watch => self.watch(),
            _ => {}
        }
        Vec::new()
    }

    fn watch(&mut self) {
        if self.signer.take().is_some() {
            self.knocked_at = None;
        }
    }

    pub fn handle_frame(&mut self, from: PlayerKey, frame: Frame, now: Duration) -> Vec<Effect> {
        if let (Frame::Farewell, Some(succession)) = (&frame, &mut self.succession) {
            succession.handle_farewell(from, now);
            self.handle_disconnected(from, now);
            return Vec::new();
        }
        match frame {
            Frame::Charter(charter) => return Vec::from_iter(self.begin(charter, from, now)),
            // The game began with the dice that were signed for, before the new ones were heard of.
            Frame::Refusal(Refusal::AlreadySeated)
                if self.signer.as_mut().is_some_and(Signer::take_back_renewal) => {}
            _ if !self.may_be_host(from, now) => {}
            Frame::Refusal(refusal) => return Vec::from_iter(self.handle_refusal(from, refusal)),
            Frame::Lobby(seating, news)
                if seating.host == from && seating.check().is_ok() && news.is_sound() =>
            {
                let effects = self.handle_seating(seating, now);
                self.handle_news(news, now);
                return effects;
            }
            _ if !self.has_shown(from) => {}
            Frame::Farewell => return vec![Effect::Refused(Refusal::HostLeft)],
            Frame::Draft(draft) => return self.handle_draft(&draft, now),
            _ => {}
        }
        Vec::new()
    }

    fn handle_refusal(&mut self, from: PlayerKey, refusal: Refusal) -> Option<Effect> {
        match (refusal, &self.kind) {
            (_, GuestKind::Invited | GuestKind::Matched(_)) => {
                return Some(Effect::Refused(refusal));
            }
            (Refusal::Full | Refusal::Started, _) => self.watch(),
            // It comes from somebody who has yet to see the game end.
            (Refusal::AlreadySeated, GuestKind::FromGame(_)) => {}
            (Refusal::AlreadySeated, _) => return Some(Effect::Refused(refusal)),
            _ => return self.has_shown(from).then_some(Effect::Refused(refusal)),
        }
        None
    }

    fn begin(&self, charter: Charter, from: PlayerKey, now: Duration) -> Option<Effect> {
        let has_signed = |key| charter.player_with(key).is_some();
        // One member's game of its own must not lead the spectators out of the lobby.
        let is_of_lobby = self.may_be_host(from, now)
            || self.host(now).is_some_and(has_signed)
            || (self.seating()).is_some_and(|it| it.people().all(|(key, _)| has_signed(key)));
        let secrets = match &self.signer {
            Some(signer) => Some(signer.secrets_for(&charter)?.clone()),
            None if has_signed(self.key) && self.succession.is_some() => return None,
            None => (is_of_lobby && has_signed(from)).then_some(None)?,
        };
        Some(Effect::Begin(charter, secrets))
    }

    fn handle_seating(&mut self, seating: Seating, now: Duration) -> Vec<Effect> {
        let shown = match (&self.seating, &self.kind) {
            _ if seating.terms.origin.is_some() => return withdraw(seating.host, Refusal::MidGame),
            (_, GuestKind::Matched(wanted)) if !wanted.allows(&seating) => {
                return withdraw(seating.host, Refusal::RulesChanged);
            }
            (Some(shown), _) => Some(&shown.terms),
            (None, GuestKind::FromGame(terms)) => Some(terms),
            (None, _) => None,
        };
        if let Some(earlier) = shown.filter(|&terms| *terms != seating.terms) {
            (self.earlier_terms, self.changed_at) = (Some(earlier.clone()), Some(now));
        }
        if let Some(succession) = &mut self.succession {
            *succession = LobbySuccession::following(seating.clone(), now);
        }
        let is_given_up = |signer: &Signer| !seating.starting && signer.has_signed_long_before(now);
        let renewal = self.signer.as_ref().is_some_and(is_given_up);
        (self.seating, self.host_lost_at) = (Some(seating), None);
        Vec::from_iter(renewal.then_some(Effect::RenewDice))
    }

    fn handle_news(&mut self, mut news: LobbyNews, now: Duration) {
        if news.claim.is_some() && !matches!(self.kind, GuestKind::Matched(_)) {
            self.succession = (self.seating.clone()).map(|it| LobbySuccession::following(it, now));
        }
        news.room_name = news.room_name.or(self.news.room_name.take());
        self.news = news;
    }

    /// Signs only the very terms and seats that are on the screen.
    fn handle_draft(&mut self, draft: &Draft, now: Duration) -> Vec<Effect> {
        let (Some(signer), Some(seating)) = (&mut self.signer, &self.seating) else {
            return Vec::new();
        };
        if draft.terms != seating.terms && seating.starting && self.earlier_terms.is_none() {
            return withdraw(seating.host, Refusal::RulesChanged);
        }
        // Other seats may only mean that this draft overtook its seating; both are sent again.
        let is_shown = seating.matches(draft)
            // Until it starts, the result of the last game may be in front of it.
            && (seating.starting || !matches!(self.kind, GuestKind::FromGame(_)))
            && self.changed_at.is_none_or(|at| at + READING_TIME <= now);
        if !is_shown || draft.check().is_err() {
            return Vec::new();
        }
        match signer.consider(draft, now) {
            SigningDecision::Sign(signature) => vec![Effect::Agree(seating.host, signature)],
            SigningDecision::Renew => vec![Effect::RenewDice],
            SigningDecision::Wait => Vec::new(),
        }
    }

    pub fn advance(&mut self, now: Duration) -> Vec<Effect> {
        let seats = self.signer.as_ref().map_or(&[][..], |_| &self.names);
        if let Some(succession) = &mut self.succession
            && let Some((seating, claim)) =
                succession.take_over((self.key, &self.names[0]), seats, now)
        {
            let news = LobbyNews {
                room_name: self.news.room_name.clone(),
                claim: Some(claim),
                ..LobbyNews::default()
            };
            return vec![Effect::TakeOver(Box::new(seating), news)];
        }
        if self.gives_up_at().is_some_and(|at| at <= now) {
            return vec![Effect::Refused(Refusal::HostLeft)];
        }
        if self.knocked_at.is_some_and(|at| now < at + RESEND) {
            return Vec::new();
        }
        self.knocked_at = Some(now);
        vec![Effect::Broadcast(Frame::Knock(self.knock()))]
    }

    fn gives_up_at(&self) -> Option<Duration> {
        let lost_at = self.host_lost_at.filter(|_| self.succession.is_none());
        lost_at.map(|at| at + ABSENCE_LIMIT)
    }

    pub fn next_deadline(&self) -> Option<Duration> {
        let resend = self.knocked_at.map_or(Duration::ZERO, |at| at + RESEND);
        let takes_over = (self.succession.as_ref()).map(|it| it.takes_over_at(self.key));
        [Some(resend), self.gives_up_at(), takes_over]
            .into_iter()
            .flatten()
            .min()
    }
}

/// A guest who cannot play gives its seat back.
fn withdraw(host: PlayerKey, why: Refusal) -> Vec<Effect> {
    vec![Effect::Send(host, Frame::Farewell), Effect::Refused(why)]
}
