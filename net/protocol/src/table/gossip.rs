//! Getting every message to everybody: heartbeats, forwarding, and the repair of what was lost.

use std::cell::LazyCell;
use std::sync::Arc;
use std::time::Duration;

use cavalcade_core::protocol::{ByPlayer, Progress, Signed};
use cavalcade_core::{Player, PlayerKey, Players};

use super::Table;
use super::timers::SILENCE;
use crate::model::Output;
use crate::rate::{Allowance, Rate};
#[cfg(test)]
use crate::sabotage::{self, Sabotage};
use crate::wire::{Frame, Holdings, Message, Status};

/// How often one peer is sent what it lacks, which takes far more work than asking for it.
const REPAIRS: Rate = Rate {
    burst: 8,
    interval: Duration::from_millis(100),
};
/// How fast another player's statements for far-off views are forwarded. Any faster, and its flood
/// would use up what this player may send.
const FORWARDS: Rate = Rate {
    burst: 16,
    interval: Duration::from_millis(250),
};
const FORK_EVIDENCE: Rate = Rate {
    burst: 2,
    interval: Duration::from_secs(10),
};

/// A connected player or spectator.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct TablePeer {
    status: Option<Status>,
    /// How far this replica had come when that status arrived.
    reached_then: Progress,
    last_heard: Option<Duration>,
    repairs: Allowance,
    fork_evidence: Allowance,
    /// It has said that it is in a later game, and nothing of this one since.
    has_moved_on: bool,
}

impl Table {
    pub fn handle_connected(&mut self, peer: PlayerKey) {
        self.peers.entry(peer).or_default().status = None;
        self.send_status(peer);
    }

    pub fn handle_disconnected(&mut self, peer: PlayerKey) {
        self.peers.remove(&peer);
    }

    pub fn is_connected_to(&self, peer: PlayerKey) -> bool {
        self.peers.contains_key(&peer)
    }

    pub fn handle_message(&mut self, from: PlayerKey, message: Message) {
        let now = self.now;
        if self.hear(from).is_some()
            && !self.report.has_withdrawn()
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
        let sender = self.charter().player_with(from);
        if let Some(sender) = sender {
            self.hear_intent(sender, &status);
        }
        if status.stands_back {
            return;
        }
        let now = self.now;
        let reached = self.replica.current().progress();
        let theirs = status.holdings;
        let has_withdrawn = self.report.has_withdrawn();
        let Some(state) = self.hear(from) else {
            return;
        };
        if has_withdrawn {
            return;
        }
        // While a peer keeps up, the inputs that it lacks are most likely on their way. Nothing
        // else in its holdings counts, since a cheater can change that at will.
        let inputs = |it: Holdings| (it.reached, it.head, it.revealed);
        let previous = state.status.replace(status);
        let is_stuck = previous.is_none_or(|previous| inputs(previous.holdings) == inputs(theirs))
            || theirs.reached < state.reached_then
            || theirs.reached.view < reached.view;
        state.reached_then = reached;
        if state.repairs.spend(REPAIRS, 1, now) {
            let repairs = self.repairs_for(&theirs, is_stuck);
            self.send_all(from, repairs);
        }
        let Some(sender) = sender else {
            return;
        };
        for player in status.hears.iter() {
            self.note_alive(player);
        }
        self.hear_receipt(&theirs);
        self.players[sender].has_the_end = theirs.is_complete;
        if let Some(catch_up) = &mut self.catch_up {
            catch_up.hear(sender, status, now);
        }
    }

    pub fn handle_moved_on(&mut self, peer: PlayerKey) {
        if let Some(state) = self.peers.get_mut(&peer) {
            state.has_moved_on = true;
        }
    }

    pub(super) fn note_alive(&mut self, player: Player) {
        self.players[player].last_alive = self.now;
        self.unheard = self.unheard - player;
    }

    fn hear(&mut self, peer: PlayerKey) -> Option<&mut TablePeer> {
        if let Some(player) = self.charter().player_with(peer) {
            self.note_alive(player);
        }
        let state = self.peers.get_mut(&peer)?;
        state.last_heard = Some(self.now);
        state.has_moved_on = false;
        Some(state)
    }

    /// The other players of whom nothing has been heard lately, even at second hand.
    pub(super) fn silent(&self) -> Players {
        self.charter().players().filter(|player| {
            Some(player) != self.me() && self.players[player].last_alive + SILENCE < self.now
        })
    }

    /// The players heard lately over a connection of their own.
    pub fn heard(&self) -> Players {
        let is_lately = |at: Duration| at + SILENCE >= self.now;
        self.connected(|state| state.last_heard.is_some_and(is_lately))
    }

    /// Those who have no say in going on as a new game. A connection that only falters costs nobody that.
    pub(super) fn out_of_reach(&self) -> Players {
        let is_in_time = |at: Duration| at + self.preferences.patience >= self.now;
        let faltering =
            self.connected(|state| !state.has_moved_on && state.last_heard.is_some_and(is_in_time));
        self.silent() - faltering
    }

    pub(super) fn missed_the_end(&self) -> Players {
        let is_complete = self.replica.current().is_complete();
        (self.others(self.log().members()))
            .filter(|it| is_complete && !self.players[it].has_the_end)
    }

    pub(super) fn moved_on(&self) -> Players {
        self.connected(|state| state.has_moved_on)
    }

    /// The connected players who pass a test.
    pub(super) fn connected(&self, keep: impl Fn(&TablePeer) -> bool) -> Players {
        let kept = self.peers.iter().filter(|(_, state)| keep(state));
        kept.filter_map(|(&key, _)| self.charter().player_with(key))
            .collect()
    }

    /// Whether every peer, and every other player present, has said that it needs no more.
    pub(super) fn is_last_word_heard(&self) -> bool {
        let ours = self.holdings();
        // A player whose farewell ends the game stays for the others' signatures of that end.
        let is_ending =
            self.replica.has_left() && self.replica.record().outcome().ended_by.is_some();
        let has_it = |state: &TablePeer| {
            state
                .status
                .is_some_and(|Status { holdings, .. }| match self.me() {
                    Some(me) if self.replica.has_left() => {
                        holdings.halts[me] >= ours.halts[me] && (ours.is_complete || !is_ending)
                    }
                    _ => holdings.is_complete,
                })
        };
        let is_reached = |player| {
            let key = self
                .charter()
                .signatory(player)
                .map(|signatory| signatory.key);
            Some(player) == self.me() || key.is_some_and(|key| self.peers.contains_key(&key))
        };
        let all_reached = self.log().present().iter().all(is_reached);
        self.peers.values().all(has_it) && (all_reached || self.replica.has_left())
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
    fn repairs_for(&self, theirs: &Holdings, is_stuck: bool) -> Vec<Message> {
        if theirs.is_complete {
            return Vec::new();
        }
        let (replica, ours) = (&self.replica, self.holdings());
        let lacks_inputs =
            ours.head != theirs.head || !(ours.revealed - theirs.revealed).is_empty();
        let is_behind = ours.is_complete
            || ours.reached > theirs.reached
            || (ours.reached == theirs.reached && lacks_inputs);
        let transcript = (is_behind && is_stuck).then(|| Arc::new(replica.current().transcript()));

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
        for peer in self.peers.keys().copied().collect::<Vec<_>>() {
            self.send_status(peer);
        }
        self.note_intent_sent();
    }

    pub(super) fn send_status(&mut self, peer: PlayerKey) {
        let game = self.charter().id();
        let player = self.charter().player_with(peer);
        let status = Status {
            holdings: self.holdings(),
            hears: self.heard(),
            intent: self.own_intent(),
            stands_back: self.report.stands_back(),
            your_copy_stood_back: player.is_some_and(|it| self.has_copy_stood_back(it)),
        };
        let has_the_end = player.is_some_and(|it| self.players[it].has_the_end);
        let frame = if status.stands_back {
            Frame::Status(game, status)
        } else if (self.has_left_finished_game && has_the_end) || self.report.has_ended_game() {
            Frame::MovedOn(game)
        } else if self.report.has_withdrawn() {
            return;
        } else {
            Frame::Status(game, status)
        };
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

    /// No flood of a player's keeps back what it says about the view change at hand. Each of its
    /// halts and acceptances is for a higher view than the last, so there are few of those.
    fn may_forward(&mut self, message: &Message) -> bool {
        let Some(signed) = message.signed() else {
            return true;
        };
        let state = &mut self.players[signed.signer];
        #[cfg(test)]
        if sabotage::is_active(Sabotage::BlameThinking) {
            return state.other_forwards.spend(FORWARDS, 1, self.now);
        }
        let next = self.replica.next_view();
        let allowance = match message {
            Message::Halt(_) => &mut state.halt_forwards,
            _ => &mut state.other_forwards,
        };
        (next.saturating_sub(2)..=next).contains(&signed.view)
            || allowance.spend(FORWARDS, 1, self.now)
    }

    /// Sends news to each peer that will not have it from its author. What decides a view goes
    /// to all, since an author who tells only some could keep the others from agreeing.
    pub(super) fn spread(&mut self, message: Message) -> Vec<Output> {
        let is_input =
            matches!(&message, Message::Statement(signed) if signed.progress().is_some());
        let author = message.author().filter(|&author| Some(author) != self.me());
        let is_passed_on = self.me().is_some() && !self.report.has_withdrawn();
        if !is_passed_on || !(is_input || author.is_none() || self.may_forward(&message)) {
            return Vec::new();
        }
        let has_it = |peer: PlayerKey, state: &TablePeer| {
            author.is_some_and(|author| {
                let hears_author = state
                    .status
                    .is_some_and(|status| status.hears.contains(author));
                (is_input && hears_author) || self.charter().player_with(peer) == Some(author)
            })
        };
        let frame = LazyCell::new(|| Frame::Table(self.charter().id(), message).to_bytes());
        let lacking = self
            .peers
            .iter()
            .filter(|&(&peer, state)| !has_it(peer, state));
        lacking
            .map(|(&peer, _)| Output::Send(peer, frame.clone()))
            .collect()
    }
}
