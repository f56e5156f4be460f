//! How a node gets from one stage to the next.

use std::time::Duration;

use cavalcade_core::{Charter, PlayerKey};

use super::{Node, State, Wishes};
use crate::lobby::Effect;
use crate::model::{Prompt, Sequel};
use crate::table::{Replica, Secrets, Table};
use crate::wire::{Frame, Knock, RESEND};

impl Node {
    /// Does all that is due in the current stage, and in any that it leads to.
    pub(super) fn advance(&mut self) {
        let removed = self
            .seating()
            .into_iter()
            .flat_map(|seating| &seating.removed);
        let newly = removed.filter(|key| self.peers.contains_key(key));
        for peer in newly.copied().collect::<Vec<PlayerKey>>() {
            self.turn_away(peer);
        }
        if let Some(seating) = self.seating() {
            self.removed = seating.removed.iter().copied().collect();
        }
        let effects = match &mut self.state {
            State::Hosting(host) => host.advance(self.now),
            State::Visiting(guest) => guest.advance(self.now),
            _ => Vec::new(),
        };
        self.apply(effects);
        self.advance_table();
        self.advance_wishes();
        self.knock_again();
    }

    /// A player sends nothing to a spectator whose knock it has missed.
    fn knock_again(&mut self) {
        let State::Playing(table) = &self.state else {
            return;
        };
        if table.me().is_some() || !self.is_resend_due(self.knocked_at) {
            return;
        }
        let unheard = table
            .charter()
            .signatories()
            .filter(|&(it, _)| !table.heard().contains(it));
        let unheard: Vec<PlayerKey> = unheard.map(|(_, signatory)| signatory.key).collect();
        self.knocked_at = Some(self.now);
        for peer in unheard {
            if self.peers.contains_key(&peer) {
                self.send(peer, &Frame::Knock(Knock::Watch(self.profile.name.clone())));
            }
        }
    }

    fn advance_table(&mut self) {
        if let State::Playing(table) = &mut self.state {
            self.outputs.extend(table.advance());
        }
    }

    pub(super) fn apply(&mut self, effects: impl IntoIterator<Item = Effect>) {
        for effect in effects {
            match effect {
                Effect::Send(peer, frame) => self.send(peer, &frame),
                Effect::Announce(frame) => self.announce(&frame),
                Effect::Broadcast(frame) => {
                    for peer in self.peers.keys().copied().collect::<Vec<_>>() {
                        self.send(peer, &frame);
                    }
                }
                Effect::Refused(refusal) => self.state = State::Refused(refusal),
                Effect::Begin(charter, secrets) => self.begin(charter, secrets),
                Effect::RenewDice => {
                    if let State::Visiting(guest) = &mut self.state {
                        guest.renew_dice(self.profile.fresh_secrets());
                    }
                }
            }
        }
    }

    /// Sits down at a table. The journal is written before anybody hears of the charter from here.
    pub(super) fn begin(&mut self, charter: Charter, secrets: Option<Secrets>) {
        let left_behind = match &mut self.state {
            State::Playing(old) => {
                self.past_games
                    .insert(old.charter().id(), old.parting_word());
                old.leave_behind()
            }
            _ => Vec::new(),
        };
        self.removed
            .retain(|&key| charter.player_with(key).is_none());
        let is_player = secrets.is_some();
        let replica = Replica::new(charter.clone(), secrets);
        let mut table = Table::new(
            replica,
            self.profile.preferences,
            self.note.clone(),
            self.now,
        );
        table.set_among_strangers(self.is_among_strangers);
        self.state = State::Playing(Box::new(table));
        (self.wishes, self.knocked_at) = (Wishes::default(), None);
        self.advance_table();
        self.outputs.extend(left_behind);
        if is_player {
            self.announce(&Frame::Charter(charter));
        }
        for peer in self.peers.keys().copied().collect::<Vec<_>>() {
            self.greet(peer);
        }
        self.advance_table();
    }

    /// The kind of next game that may be asked for now.
    fn possible_sequel(&self) -> Option<Sequel> {
        match &self.state {
            State::Playing(table) => match table.prompt() {
                Prompt::Finished { .. } => Some(Sequel::Rematch),
                _ => (!table.held_up_by().is_empty()).then_some(Sequel::GoOn),
            },
            _ => None,
        }
    }

    pub(super) fn wish_for(&mut self, sequel: Sequel) {
        if let State::Playing(table) = &self.state
            && let Some(me) = table.me().filter(|&me| self.wishes.all[me].is_none())
            && self.possible_sequel() == Some(sequel)
        {
            self.wishes.make(me, sequel, self.profile.fresh_secrets());
        }
    }

    fn is_resend_due(&self, sent_at: Option<Duration>) -> bool {
        sent_at.is_none_or(|at| at + RESEND <= self.now)
    }

    fn advance_wishes(&mut self) {
        let State::Playing(table) = &self.state else {
            return;
        };
        let Some(me) = table.me().filter(|_| !self.wishes.all.holders().is_empty()) else {
            return;
        };
        // A paused game that goes on after all, or ends, ends every wish to start afresh.
        let possible = self.possible_sequel();
        if table.is_over() {
            self.wishes.keep_only(Sequel::Rematch, me);
        } else if possible.is_none() && table.prompt() != Prompt::Regrouping {
            self.wishes = Wishes::default();
        }
        let (game, before) = (table.charter().id(), self.wishes.all[me]);
        let next = possible.and_then(|_| {
            self.wishes
                .advance(me, table.next_players() | me, table.log())
        });
        let Some(wish) = self.wishes.all[me] else {
            return;
        };
        if Some(wish) != before || self.is_resend_due(self.wishes.sent_at) {
            self.wishes.sent_at = Some(self.now);
            self.announce(&Frame::Wish(game, wish));
        }
        if let Some(charter) = next {
            self.begin(charter, self.wishes.secrets.clone());
        }
    }
}
