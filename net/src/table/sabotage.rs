//! Ways to break the protocol on purpose, to show that the checks can fail. The hooks that call
//! these exist in test builds only.

use std::cell::Cell;

use cavalcade_core::Player;
use cavalcade_core::protocol::{Claim, Share, Statement};

use super::{Lockstep, Secrets};
use crate::model::Output;
use crate::wire::Message;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sabotage {
    /// The link for the next roll goes out while the move is still being chosen.
    RevealBeforeMove,
    /// What is signed is sent before it is written.
    SendBeforeWrite,
    /// A new view drops the last move, although it may be settled somewhere.
    ForgetLastMove,
    /// A player who halts after thinking for long is overdue, and junk keeps a halt from being
    /// forwarded.
    BlameThinking,
    /// A checkpoint may change the roster within a view, and no guard comes before a signature.
    TrustAnyCheckpoint,
    /// The turn timer runs while the roller waits for a link.
    TimeTheWait,
}

thread_local! {
    static ACTIVE: Cell<Option<Sabotage>> = const { Cell::new(None) };
}

/// Breaks the protocol on this thread.
pub(crate) fn commit(sabotage: Sabotage) {
    ACTIVE.set(Some(sabotage));
}

pub(crate) fn is_active(sabotage: Sabotage) -> bool {
    ACTIVE.get() == Some(sabotage)
}

pub(crate) fn spoil_news(me: Option<&(Player, Secrets)>, now: &Lockstep, news: &mut Vec<Message>) {
    let log = now.log();
    if let Some(&(signer, ref secrets)) = me
        && ACTIVE.get() == Some(Sabotage::RevealBeforeMove)
        && log.mover().is_some()
    {
        let number = log.roll_number() + 1;
        let share = secrets
            .chain
            .link(number)
            .map(|link| Share { number, link });
        let (view, claim) = (now.view(), Claim::Reveal(log.mark(), share));
        let early = Statement {
            signer,
            view,
            claim,
        };
        news.push(Message::Statement(
            early.sign(log.charter().id(), &secrets.identity),
        ));
    }
}

pub(crate) fn spoil_outputs(outputs: &mut [Output]) {
    if ACTIVE.get() == Some(Sabotage::SendBeforeWrite) {
        outputs.sort_by_key(|output| matches!(output, Output::Journal(..)));
    }
}
