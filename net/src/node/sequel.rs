//! A next game among the same people. It needs no lobby: each works out the same charter.

use std::time::Duration;

use cavalcade_core::protocol::{ByPlayer, Draft};
use cavalcade_core::{
    Charter, Holder, Level, Log, Origin, PROTOCOL_VERSION, Player, Players, Seat, Signatory,
};

use crate::model::Sequel;
use crate::table::Secrets;
use crate::wire::Wish;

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

    /// Signs the next charter for this company if all of it wishes the same, and gives the charter
    /// once all of it has signed.
    pub fn advance(&mut self, me: Player, company: Players, log: &Log) -> Option<Charter> {
        let draft = self.draft(self.all[me]?.sequel, company, log)?;
        self.all[me].as_mut()?.agreement = Some(draft.sign(&self.secrets.as_ref()?.identity));
        let signatures = company.iter().map(|player| self.all[player]?.agreement);
        Charter::try_from((draft, signatures.collect::<Option<_>>()?)).ok()
    }

    fn draft(&self, sequel: Sequel, company: Players, log: &Log) -> Option<Draft> {
        let charter = log.charter();
        let signatory = |player| {
            let wish = self.all[player].filter(|wish| wish.sequel == sequel)?;
            Some(Signatory {
                anchor: wish.anchor,
                ..charter.signatory(player)?.clone()
            })
        };
        let signatories = company.iter().map(signatory).collect::<Option<_>>()?;
        let reseat = |seat: &Seat| {
            let mut seat = seat.clone();
            if let Holder::Person(old, name) = seat.holder {
                let new = company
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
            version: PROTOCOL_VERSION,
            terms,
            seats: charter.seats().iter().map(reseat).collect(),
            signatories,
        })
    }
}
