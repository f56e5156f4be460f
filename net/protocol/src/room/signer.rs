//! This player's dice for its next game, and the one draft that they may be signed into.
//!
//! Whoever held two charters with a player's signature could choose between them, or give each to a
//! different player. So one anchor signs one draft, and signing the next ends the last.

use cavalcade_core::protocol::Draft;
use cavalcade_core::{GameId, Hash, Identity};
use serde::{Deserialize, Serialize};

use crate::table::Secrets;
use crate::wire::{Agreement, DiceOffer, Purpose};

/// It is saved before anything in it is sent.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Signer {
    offered: Option<(DiceOffer, [u8; 32])>,
    signed: Option<SignedSeat>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct SignedSeat {
    pub agreement: Agreement,
    pub round: Option<Hash>,
    pub dice_secret: [u8; 32],
    /// False after a restart, when the game may have begun and its journal been lost.
    #[serde(skip)]
    pub is_fresh: bool,
}

impl Signer {
    pub fn offer(&self) -> Option<DiceOffer> {
        self.offered.map(|(offer, _)| offer)
    }

    pub fn purpose(&self) -> Option<Purpose> {
        self.offer().map(|offer| offer.purpose)
    }

    pub const fn signed(&self) -> Option<SignedSeat> {
        self.signed
    }

    pub fn agreement(&self) -> Option<Agreement> {
        self.signed.map(|signed| signed.agreement)
    }

    pub fn renew(&mut self, purpose: Purpose, identity: &Identity, secret: [u8; 32]) {
        let anchor = Secrets::new(identity.clone(), secret).chain.anchor();
        self.offered = Some((DiceOffer { purpose, anchor }, secret));
    }

    /// Whether the offered dice have been signed into another draft than this game's.
    pub fn is_spent_elsewhere(&self, game: GameId) -> bool {
        let (Some((_, secret)), Some(signed)) = (self.offered, self.signed) else {
            return false;
        };
        signed.dice_secret == secret && signed.agreement.game != game
    }

    /// Signs a draft that has the offered dice, and the round that deals it, unless they are spent.
    pub fn sign(&mut self, identity: &Identity, draft: &Draft, round: Option<Hash>) {
        let Some((offer, dice_secret)) = self.offered else {
            return;
        };
        let ours = (identity.key(), offer.anchor);
        let is_ours = (draft.signatories.iter()).any(|it| (it.key, it.anchor) == ours);
        if !is_ours || self.signed.is_some_and(|it| it.dice_secret == dice_secret) {
            return;
        }
        let agreement = Agreement {
            game: draft.id(),
            of_charter: draft.sign(identity),
            of_round: round.map(|round| identity.sign(round)),
        };
        self.signed = Some(SignedSeat {
            agreement,
            round,
            dice_secret,
            is_fresh: true,
        });
    }
}
