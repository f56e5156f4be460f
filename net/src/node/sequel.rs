//! A next game among the same people. It needs no lobby: each works out the same charter.

use std::time::Duration;

use cavalcade_core::protocol::{ByPlayer, Draft};
use cavalcade_core::{
    Charter, GameId, Holder, Level, Log, Origin, Player, PlayerKey, Players, Seat, Signatory,
};

use super::Node;
use crate::model::{Prompt, Sequel};
use crate::table::{Secrets, Table};
use crate::wire::{Frame, Wish};

#[derive(Debug, Default)]
pub(super) struct Wishes {
    /// This player's secrets for the next game.
    pub secrets: Option<Secrets>,
    pub all: ByPlayer<Option<Wish>>,
    /// When this player's was last sent.
    pub sent_at: Option<Duration>,
}

impl Wishes {
    pub fn make(&mut self, me: Player, sequel: Sequel, secrets: Secrets) {
        self.all[me] = Some(Wish {
            sequel,
            anchor: secrets.chain.anchor(),
            agreement: None,
        });
        self.secrets = Some(secrets);
    }

    /// Forgets the wishes for another kind of game.
    pub fn keep_only(&mut self, sequel: Sequel, me: Player) {
        for player in Player::ALL {
            self.all[player].take_if(|wish| wish.sequel != sequel);
        }
        if self.all[me].is_none() {
            (self.secrets, self.sent_at) = (None, None);
        }
    }

    pub fn kinds(&self) -> Vec<(Player, Sequel)> {
        self.all
            .filled()
            .map(|(player, wish)| (player, wish.sequel))
            .collect()
    }

    /// Signs the next charter for these players if they all wish the same, and gives the charter
    /// once they have all signed.
    pub fn advance(&mut self, me: Player, players: Players, log: &Log) -> Option<Charter> {
        let draft = self.draft(self.all[me]?.sequel, players, log)?;
        self.all[me].as_mut()?.agreement = Some(draft.sign(&self.secrets.as_ref()?.identity));
        let signatures = players.iter().map(|player| self.all[player]?.agreement);
        Charter::try_from((draft, signatures.collect::<Option<_>>()?)).ok()
    }

    fn draft(&self, sequel: Sequel, players: Players, log: &Log) -> Option<Draft> {
        let charter = log.charter();
        let signatory = |player| {
            let wish = self.all[player].filter(|wish| wish.sequel == sequel)?;
            Some(Signatory {
                anchor: wish.anchor,
                ..charter.signatory(player)?.clone()
            })
        };
        let signatories = players.iter().map(signatory).collect::<Option<_>>()?;
        let reseat = |seat: &Seat| {
            let mut seat = seat.clone();
            if let Holder::Person(old, name) = seat.holder {
                let new = players
                    .iter()
                    .zip(Player::ALL)
                    .find(|&(player, _)| player == old);
                let stand_in = Holder::Computer(Level::STAND_IN);
                seat.holder = new.map_or(stand_in, |(_, new)| Holder::Person(new, name));
            }
            seat
        };
        let mut terms = charter.terms().clone();
        terms.origin = (sequel == Sequel::GoOn).then(|| Origin::at(log));
        Some(Draft {
            version: Draft::VERSION,
            terms,
            seats: charter.seats().iter().map(reseat).collect(),
            signatories,
        })
    }
}

impl Node {
    /// The kind of next game that may be asked for now. At a party only what is dealt is played.
    fn possible_sequel(&self) -> Option<Sequel> {
        let table = self.table().filter(|_| self.party.is_none())?;
        match table.prompt() {
            Prompt::Finished { .. } => Some(Sequel::Rematch),
            _ => (!table.held_up_by().is_empty()).then_some(Sequel::GoOn),
        }
    }

    pub(super) fn wish_for(&mut self, sequel: Sequel) {
        let me = self.table().and_then(Table::me);
        if let Some(me) = me.filter(|&me| self.wishes.all[me].is_none())
            && self.possible_sequel() == Some(sequel)
        {
            self.wishes.make(me, sequel, self.profile.fresh_secrets());
        }
    }

    pub(super) fn has_signed_rematch(&self) -> bool {
        let own = (self.table().and_then(Table::me)).and_then(|me| self.wishes.all[me]);
        own.is_some_and(|wish| wish.agreement.is_some())
    }

    pub(super) fn hear_wish(&mut self, from: PlayerKey, game: GameId, wish: Wish) {
        let Some(table) = &self.table else {
            return;
        };
        let charter = table.charter().clone();
        let Some(player) = charter.player_with(from) else {
            return;
        };
        if game != charter.id() {
            // It has missed the start of this game.
            return self.send(from, &Frame::Charter(charter));
        }
        let deaf = table.deaf_to(player);
        self.wishes.all[player] = Some(wish);
        if !deaf.is_empty() && self.allow_extra_frame(from) {
            for signatory in deaf.iter().filter_map(|deaf| charter.signatory(deaf)) {
                self.send(signatory.key, &Frame::WishOf(game, player, wish));
            }
        }
    }

    pub(super) fn hear_forwarded_wish(
        &mut self,
        from: PlayerKey,
        game: GameId,
        player: Player,
        wish: Wish,
    ) {
        let Some(table) = self.table().filter(|it| it.charter().id() == game) else {
            return;
        };
        let unheard = table.charter().players() - table.heard();
        let is_news = unheard.contains(player) && table.me() != Some(player);
        if is_news && table.charter().player_with(from).is_some() {
            self.wishes.all[player] = Some(wish);
        }
    }

    pub(super) fn advance_wishes(&mut self) {
        let Some(table) = &self.table else {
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
        let has_lobby_changed = (self.lobby.as_ref()).is_some_and(|it| it.news().has_changed);
        let next = (possible.filter(|_| !has_lobby_changed)).and_then(|_| {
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
