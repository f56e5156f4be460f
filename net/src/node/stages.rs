//! How a node gets from one stage to the next.

use cavalcade_core::{Charter, PlayerKey};

use super::{Node, Wishes};
use crate::lobby::{Effect, Host, Lobby};
use crate::model::{Output, Refusal};
use crate::table::{Replica, Secrets, Table};
use crate::wire::Frame;

impl Node {
    /// Does all that is due in the current stage, and in any that it leads to.
    pub(super) fn advance(&mut self) {
        self.disconnect_removed();
        self.advance_table();
        self.advance_between_games();
        self.advance_lobby();
        self.advance_party();
        self.advance_ledger();
        self.advance_wishes();
        self.knock_again();
    }

    fn advance_lobby(&mut self) {
        let effects = self.lobby.as_mut().map(|lobby| lobby.advance(self.now));
        self.apply(effects.into_iter().flatten());
    }

    fn advance_table(&mut self) {
        let outputs = self.table.as_mut().map(|table| table.advance());
        for output in outputs.into_iter().flatten() {
            let record = match &output {
                Output::Record(record) => Some(record.clone()),
                _ => None,
            };
            self.outputs.push_back(output);
            if let Some(record) = record {
                self.count_record(&record);
            }
        }
    }

    pub(super) fn apply(&mut self, effects: impl IntoIterator<Item = Effect>) {
        for effect in effects {
            match effect {
                Effect::Send(peer, frame) => self.send(peer, &frame),
                Effect::Announce(frame) => self.announce(&frame),
                Effect::Broadcast(frame) => self.broadcast(&frame),
                Effect::Agree(host, signature) => {
                    // It ends any rematch that was signed, or a host could choose between them.
                    self.wishes = Wishes::default();
                    self.send(host, &Frame::Agreement(signature));
                }
                Effect::Tell(event) => self.outputs.push_back(Output::Event(event)),
                Effect::Refused(refusal) => self.be_refused(refusal),
                Effect::Begin(charter, secrets) => self.begin(charter, secrets),
                Effect::RenewDice => match (&mut self.lobby, &mut self.party) {
                    (Some(Lobby::Visiting(guest)), _) => {
                        guest.renew_dice(self.profile.fresh_secrets());
                    }
                    (_, Some(party)) => party.renew_dice(self.profile.fresh_secrets()),
                    _ => {}
                },
                Effect::TakeOver(seating, news) => {
                    let dice = self.profile.fresh_secrets();
                    let host = Host::take_over(dice, *seating, news, self.now);
                    self.lobby = Some(Lobby::Hosting(Box::new(host)));
                }
            }
        }
    }

    /// Nobody's word takes a player from its own game, or from the result of it.
    fn be_refused(&mut self, refusal: Refusal) {
        (self.lobby, self.party, self.watched) = (None, None, None);
        (self.refusal, self.is_lasting) = (Some(refusal), false);
        self.is_back_in_lobby |= self.signatory_name(self.key).is_none();
    }

    /// Sits down at a table. The journal is written before anybody hears of the charter from here.
    pub(super) fn begin(&mut self, charter: Charter, secrets: Option<Secrets>) {
        let left_behind = self.leave_table();
        let (is_player, game) = (secrets.is_some(), charter.id());
        let is_signatory = |key| charter.player_with(key).is_some();
        self.removed.retain(|&key| !is_signatory(key));
        self.disconnected.retain(|&key, _| is_signatory(key));
        for (_, peer) in self.peers.iter_mut().filter(|it| is_signatory(*it.0)) {
            peer.spectator = None;
        }
        if let Some(party) = self.party.as_mut().filter(|_| is_player) {
            party.take_seat_in(game);
            self.watched = None;
        }
        self.ledger.admit([game]);
        self.is_resumed = false;
        let replica = Replica::new(charter.clone(), secrets);
        let preferences = self.profile.preferences;
        let mut table = Table::new(replica, preferences, self.note.clone(), self.now);
        table.set_among_strangers(self.is_among_strangers);
        self.last_host = self.seating().map(|it| it.host).or(self.last_host);
        (self.lobby, self.table) = (None, Some(Box::new(table)));
        (self.wishes, self.knocked_at) = (Wishes::default(), None);
        (self.is_back_in_lobby, self.refusal) = (false, None);
        self.advance_table();
        self.outputs.extend(left_behind);
        if is_player {
            self.announce(&Frame::Charter(charter));
        }
        for peer in self.peers.keys().copied().collect::<Vec<PlayerKey>>() {
            self.greet(peer);
        }
        self.advance_table();
    }

    fn leave_table(&mut self) -> Vec<Output> {
        let Some(mut table) = self.table.take() else {
            return Vec::new();
        };
        // At a party, a spectator may turn to another table while this one plays on.
        if table.me().is_some() || self.party.is_none() {
            self.past_games
                .add(table.charter().id(), table.parting_word());
        }
        table.leave_behind()
    }
}
