//! Getting every message to everybody: heartbeats, forwarding, and the repair of what was lost.

use std::cell::LazyCell;
use std::sync::Arc;
use std::time::Duration;

use cavalcade_core::protocol::{ByPlayer, Progress, Signed};
use cavalcade_core::{Hash, Player, PlayerKey, Players};
use serde::{Deserialize, Serialize};

use super::{Message, Table};
use crate::model::Output;
use crate::rate::{Allowance, Rate};
use crate::wire::Frame;

/// How often one peer is sent what it lacks, which takes far more work than asking for it.
const REPAIRS: Rate = Rate {
    burst: 8,
    interval: Duration::from_millis(100),
};
/// How fast another player's halts and acceptances are forwarded. Any faster, and its flood would
/// use up what this player may send.
const FORWARDS: Rate = Rate {
    burst: 16,
    interval: Duration::from_millis(250),
};
const FORK_EVIDENCE: Rate = Rate {
    burst: 2,
    interval: Duration::from_secs(10),
};

/// A heartbeat. It is not signed, since it only decides what is sent to its sender.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Status {
    holdings: Holdings,
    /// The players that the sender hears directly. What the others say is forwarded to it.
    hears: Players,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Holdings {
    reached: Progress,
    head: Hash,
    revealed: Players,
    is_complete: bool,
    /// The view of each player's latest halt and acceptance, or 0.
    halts: ByPlayer<u32>,
    accepts: ByPlayer<u32>,
    voters: Players,
    accused: Players,
}

/// A connected player or spectator.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Contact {
    status: Option<Status>,
    last_heard: Option<Duration>,
    repairs: Allowance,
    fork_evidence: Allowance,
    /// It has said that it is in a later game, and nothing of this one since.
    has_moved_on: bool,
}

impl Table {
    pub fn handle_connected(&mut self, peer: PlayerKey) {
        self.contacts.entry(peer).or_default().status = None;
        self.send_status(peer);
    }

    pub fn handle_disconnected(&mut self, peer: PlayerKey) {
        self.contacts.remove(&peer);
    }

    pub fn handle_message(&mut self, from: PlayerKey, message: Message) {
        let now = self.now;
        if self.hear(from).is_some()
            && self.replica.receive(message).is_err()
            && self
                .hear(from)
                .is_some_and(|it| it.fork_evidence.spend(FORK_EVIDENCE, 1, now))
        {
            let evidence: Vec<Message> = self.replica.fork_evidence().collect();
            self.send_all(from, evidence);
        }
    }

    pub fn handle_status(&mut self, from: PlayerKey, status: Status) {
        let (now, view) = (self.now, self.replica.current().view());
        let Some(contact) = self.hear(from) else {
            return;
        };
        // While a peer makes progress, what it lacks is most likely on its way.
        let previous = contact.status.replace(status);
        let is_stuck = previous.is_none_or(|previous| previous.holdings == status.holdings);
        if (is_stuck || status.holdings.reached.view < view)
            && contact.repairs.spend(REPAIRS, 1, now)
        {
            let repairs = self.repairs_for(&status.holdings);
            self.send_all(from, repairs);
        }
        if self.charter().player_with(from).is_some() {
            for player in status.hears.iter() {
                self.conduct[player].last_alive = now;
            }
        }
    }

    pub fn handle_moved_on(&mut self, peer: PlayerKey) {
        if let Some(contact) = self.contacts.get_mut(&peer) {
            contact.has_moved_on = true;
        }
    }

    /// What to tell a player who comes back to this game once it has been left for another.
    pub fn parting_word(&self) -> Frame {
        let (game, current) = (self.charter().id(), self.replica.current());
        if self.is_over() {
            Frame::Table(game, Message::Transcript(Arc::new(current.transcript())))
        } else {
            Frame::MovedOn(game)
        }
    }

    fn hear(&mut self, peer: PlayerKey) -> Option<&mut Contact> {
        if let Some(player) = self.charter().player_with(peer) {
            self.conduct[player].last_alive = self.now;
        }
        let contact = self.contacts.get_mut(&peer)?;
        (contact.last_heard, contact.has_moved_on) = (Some(self.now), false);
        Some(contact)
    }

    /// The other players of whom nothing has been heard lately, even at second hand.
    pub(super) fn silent(&self) -> Players {
        self.charter().players().filter(|player| {
            Some(player) != self.me() && self.conduct[player].last_alive + self.silence() < self.now
        })
    }

    /// The players heard lately over a connection of their own.
    pub fn heard(&self) -> Players {
        let is_lately = |at: Duration| at + self.silence() >= self.now;
        self.connected(|contact| contact.last_heard.is_some_and(is_lately))
    }

    /// The members who have a say in a next game. A connection that only falters costs nobody that.
    pub fn company(&self) -> Players {
        let is_in_time = |at: Duration| at + self.preferences.patience >= self.now;
        let faltering = self.connected(|contact| {
            !contact.has_moved_on && contact.last_heard.is_some_and(is_in_time)
        });
        self.log().members() - (self.silent() - faltering)
    }

    pub(super) fn moved_on(&self) -> Players {
        self.connected(|contact| contact.has_moved_on)
    }

    /// The players who have said that they do not hear this other one.
    pub fn deaf_to(&self, speaker: Player) -> Players {
        let is_deaf = |status: Status| !status.hears.contains(speaker);
        self.connected(|contact| contact.status.is_some_and(is_deaf)) - speaker
    }

    /// The players whose contact passes a test.
    fn connected(&self, keep: impl Fn(&Contact) -> bool) -> Players {
        let kept = self.contacts.iter().filter(|(_, contact)| keep(contact));
        kept.filter_map(|(&key, _)| self.charter().player_with(key))
            .collect()
    }

    /// Whether every contact, and every other player present, has said that it needs no more.
    pub(super) fn is_last_word_heard(&self) -> bool {
        let ours = self.holdings();
        let has_it = |contact: &Contact| {
            contact
                .status
                .is_some_and(|Status { holdings, .. }| match self.me() {
                    Some(me) if self.replica.has_left() => holdings.halts[me] >= ours.halts[me],
                    _ => holdings.is_complete,
                })
        };
        let is_reached = |player| {
            let key = self
                .charter()
                .signatory(player)
                .map(|signatory| signatory.key);
            Some(player) == self.me() || key.is_some_and(|key| self.contacts.contains_key(&key))
        };
        let all_reached = self.log().present().iter().all(is_reached);
        self.contacts.values().all(has_it) && (all_reached || self.replica.has_left())
    }

    fn holdings(&self) -> Holdings {
        let current = self.replica.current();
        let mut halts = ByPlayer::default();
        for halt in self.replica.halts() {
            halts[halt.signer()] = halt.view();
        }
        let mut accepts = ByPlayer::default();
        for accept in self.replica.accepts() {
            accepts[accept.signer] = accept.view;
        }
        Holdings {
            reached: current.progress(),
            head: self.log().mark().head,
            revealed: current.revealed(),
            is_complete: current.is_complete(),
            halts,
            accepts,
            voters: self.replica.votes().map(|vote| vote.signer).collect(),
            accused: self.replica.accused(),
        }
    }

    /// What is held here that a peer lacks.
    fn repairs_for(&self, theirs: &Holdings) -> Vec<Message> {
        if theirs.is_complete {
            return Vec::new();
        }
        let (replica, ours) = (&self.replica, self.holdings());
        let lacks_inputs =
            ours.head != theirs.head || !(ours.revealed - theirs.revealed).is_empty();
        let is_behind = ours.is_complete
            || ours.reached > theirs.reached
            || (ours.reached == theirs.reached && lacks_inputs);
        let transcript = is_behind.then(|| Arc::new(replica.current().transcript()));

        let is_new = |signed: &Signed, held: &ByPlayer<u32>| {
            signed.view > held[signed.signer] && !theirs.accused.contains(signed.signer)
        };
        let halts = replica.halts().map(|halt| &halt.message);
        let halts = halts.filter(|halt| is_new(&halt.signed, &theirs.halts));
        let accepts = replica
            .accepts()
            .filter(|accept| accept.view > ours.reached.view && is_new(accept, &theirs.accepts));
        let votes = replica
            .votes()
            .filter(|vote| !theirs.voters.contains(vote.signer));
        let proofs = replica
            .proofs()
            .filter(|proof| !theirs.accused.contains(proof.culprit()));
        (transcript.into_iter().map(Message::Transcript))
            .chain(proofs.cloned().map(Message::Proof))
            .chain(halts.cloned().map(Message::Halt))
            .chain(accepts.chain(votes).cloned().map(Message::Statement))
            .collect()
    }

    pub(super) fn send_heartbeats(&mut self) {
        self.last_heartbeat = self.now;
        for peer in self.contacts.keys().copied().collect::<Vec<_>>() {
            self.send_status(peer);
        }
    }

    fn send_status(&mut self, peer: PlayerKey) {
        let status = Status {
            holdings: self.holdings(),
            hears: self.heard(),
        };
        let frame = Frame::Status(self.charter().id(), status);
        self.outputs.push(Output::Send(peer, frame.to_bytes()));
    }

    fn send_all(&mut self, peer: PlayerKey, messages: Vec<Message>) {
        let game = self.charter().id();
        let frames = messages
            .into_iter()
            .map(|message| Frame::Table(game, message));
        self.outputs
            .extend(frames.map(|frame| Output::Send(peer, frame.to_bytes())));
    }

    /// Sends news to each contact that will not have it from its author. What decides a view goes
    /// to all, since an author who tells only some could keep the others from agreeing.
    pub(super) fn spread(&mut self, message: Message) -> Vec<Output> {
        let is_input =
            matches!(&message, Message::Statement(signed) if signed.progress().is_some());
        let author = message.author().filter(|&author| Some(author) != self.me());
        let may_forward =
            |author| is_input || self.conduct[author].forwards.spend(FORWARDS, 1, self.now);
        if self.replica.me().is_none() || !author.is_none_or(may_forward) {
            return Vec::new();
        }
        let has_it = |peer: PlayerKey, contact: &Contact| {
            author.is_some_and(|author| {
                let hears_author = contact
                    .status
                    .is_some_and(|status| status.hears.contains(author));
                (is_input && hears_author) || self.charter().player_with(peer) == Some(author)
            })
        };
        let frame = LazyCell::new(|| Frame::Table(self.charter().id(), message).to_bytes());
        let lacking = self
            .contacts
            .iter()
            .filter(|&(&peer, contact)| !has_it(peer, contact));
        lacking
            .map(|(&peer, _)| Output::Send(peer, frame.clone()))
            .collect()
    }
}
