//! Whoever reveals last knows the die first, and could stay away from a bad one. So the screen is
//! shown it only once another player holds that reveal, when it is too late to take back.

use cavalcade_core::protocol::Progress;
use cavalcade_core::{Log, Mover, Player, Players};

use super::Table;
use crate::wire::Holdings;

#[derive(Debug, Default)]
pub(super) struct Receipts {
    /// The last point for which another player has said that it holds this player's reveal.
    received: Option<Progress>,
    /// The last point for which this player has said so to the closer.
    sent: Option<Progress>,
}

impl Table {
    /// The log before the last toss, while the reveal that made it may be known only here.
    pub(super) fn before_hidden_toss(&self) -> Option<&Log> {
        let (closer, at) = self.closing_reveal()?;
        let current = self.replica.current();
        let before = &current.base().log;
        let is_hidden = Some(closer) == self.me()
            && at == current.base().progress()
            && self.receipts.received != Some(at)
            // A reveal for the next roll shows that its signer has this one.
            && self.others(current.revealed()).is_empty()
            && !self.others(before.present()).is_empty()
            && self.member().is_some()
            && self.report.confirmed().is_none();
        is_hidden.then_some(before)
    }

    /// The log as the screen may see it.
    pub(super) fn shown_log(&self) -> &Log {
        self.before_hidden_toss().unwrap_or(self.log())
    }

    /// Those whose input or receipt this player is waiting for.
    pub(super) fn awaited(&self) -> Players {
        let current = self.replica.current();
        let is_to_move = current.mover() == self.me().map(Mover::Person);
        if is_to_move && self.before_hidden_toss().is_some() {
            self.others(self.log().present())
        } else {
            current.awaited()
        }
    }

    /// Takes another player's heartbeat as a receipt, if it shows the last reveal made here.
    pub(super) fn hear_receipt(&mut self, theirs: &Holdings) {
        let (Some(me), at) = (self.me(), self.replica.current().base().progress()) else {
            return;
        };
        let is_further = theirs.reached.view == at.view && theirs.reached.steps > at.steps;
        if is_further || (theirs.reached == at && theirs.revealed.contains(me)) {
            self.receipts.received = Some(at);
        }
    }

    /// Sends the closer a heartbeat as soon as its reveal has come.
    pub(super) fn send_receipt(&mut self) {
        let Some((closer, at)) = self.closing_reveal() else {
            return;
        };
        if self.receipts.sent.replace(at) == Some(at) || self.me().is_none_or(|me| me == closer) {
            return;
        }
        let key = self.charter().signatory(closer).map(|it| it.key);
        if let Some(key) = key.filter(|&key| self.is_connected_to(key)) {
            self.send_status(key);
        }
    }

    /// Who made the latest reveal that closes a roll, and at which point.
    fn closing_reveal(&self) -> Option<(Player, Progress)> {
        let current = self.replica.current();
        if let Some(closer) = self.log().closer()
            && current.revealed().contains(closer)
            && Some(closer) != self.me()
        {
            return Some((closer, current.progress()));
        }
        let base = current.base();
        if !base.is_settled() || base.log == *self.log() {
            return None;
        }
        Some((base.log.closer()?, base.progress()))
    }
}
