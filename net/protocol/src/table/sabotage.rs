//! What a sabotaged table does to its messages.

use cavalcade_core::Player;
use cavalcade_core::protocol::{Claim, Share, Statement};

use super::{Lockstep, Secrets};
use crate::model::Output;
use crate::sabotage::{Sabotage, is_active};
use crate::wire::Message;

pub(crate) fn spoil_news(me: Option<&(Player, Secrets)>, now: &Lockstep, news: &mut Vec<Message>) {
    let log = now.log();
    if let Some(&(signer, ref secrets)) = me
        && is_active(Sabotage::RevealBeforeMove)
        && log.mover().is_some()
    {
        let number = log.roll_number() + 1;
        let share = secrets
            .chain
            .link(number)
            .map(|link| Share { number, link });
        let view = now.view();
        let claim = Claim::Reveal(log.mark(), share);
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
    if is_active(Sabotage::SendBeforeWrite) {
        outputs.sort_by_key(|output| matches!(output, Output::Journal(..)));
    }
}
