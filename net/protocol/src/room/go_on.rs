//! A new game from the position of one that is held up. It needs no host, who may be the obstacle:
//! those who are left each work out the same draft, and sign it as they would a deal.

use cavalcade_core::{Charter, GameId, PlayerKey, Players};

use super::Room;
use super::signer::Signer;
use crate::table::Table;
use crate::wire::{DiceOffer, Purpose};

impl Room {
    pub(super) fn advance_go_on(&mut self, table: Option<&Table>) {
        let Some(Purpose::GoOn { game, attempt }) = self.signer.purpose() else {
            return;
        };
        let Some(table) = table.filter(|it| it.charter().id() == game && it.may_be_held_up())
        else {
            self.signer = Signer::default();
            return;
        };
        let keys = table.charter().signatories().map(|(_, it)| it.key);
        let attempts = keys.filter_map(|key| Some(self.going_on(key, game)?.0));
        let latest = attempts.fold(attempt, u32::max);
        if latest > attempt {
            self.ask_to_go_on(game, latest);
        }
        let anchor_of = |key| {
            let (attempt, offer) = self.going_on(key, game)?;
            (attempt == latest).then_some(offer.anchor)
        };
        let Some(draft) = table.draft_going_on(anchor_of) else {
            return;
        };
        let id = draft.id();
        if self.signer.is_spent_elsewhere(id) {
            return self.ask_to_go_on(game, latest.saturating_add(1));
        }
        self.signer.sign(&self.profile.identity, &draft, None);
        let signatures = draft.signatories.iter().map(|signatory| {
            let agreement = self.presence_of(signatory.key)?.agreement?;
            (agreement.game == id).then_some(agreement.of_charter)
        });
        if let Some(signatures) = signatures.collect()
            && let Ok(charter) = Charter::try_from((draft, signatures))
        {
            self.keep_charter(charter);
        }
    }

    pub(super) fn ask_to_go_on(&mut self, game: GameId, attempt: u32) {
        self.renew_dice(Purpose::GoOn { game, attempt });
    }

    /// A member's attempt to go on from this game, with its dice.
    pub(super) fn going_on(&self, key: PlayerKey, from: GameId) -> Option<(u32, DiceOffer)> {
        let offer = if key == self.key {
            self.signer.offer()?
        } else {
            self.peers.latest(key)?.offer?
        };
        match offer.purpose {
            Purpose::GoOn { game, attempt } if game == from => Some((attempt, offer)),
            _ => None,
        }
    }

    /// The players of a game who have asked to go on from it.
    pub fn players_going_on(&self, charter: &Charter) -> Players {
        let signatories = charter.signatories();
        let askers = signatories.filter(|(_, it)| self.going_on(it.key, charter.id()).is_some());
        askers.map(|(player, _)| player).collect()
    }
}
