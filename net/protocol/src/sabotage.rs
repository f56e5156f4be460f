//! Ways to break the protocol on purpose, to show that the checks can fail. The hooks that ask for
//! these exist in test builds only.

use std::cell::Cell;

use cavalcade_core::{Evening, Record};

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
    /// A presence is sent before the room is written.
    SendBeforeSaving,
    /// The score is not read back from the saved room.
    ForgetScore,
    /// No host gives way to another.
    NeverGiveWay,
    /// Somebody who is left out is not told why.
    HideLeftOut,
    /// A rematch does not wait for somebody who is away.
    RematchWithoutAwaited,
    /// Nobody is handed the lines that they missed.
    KeepMissedChat,
    /// A line looks sent as soon as it is written.
    ChatLooksSent,
    /// A refusal is not told.
    RefuseSilently,
    /// Any round that is signed counts.
    BelieveAnyRound,
    /// Of two records of one game, the longer is believed.
    BelieveLongerRecord,
    /// A game that was cut short does not count.
    DropUnfinishedGame,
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

/// Makes way for a record by forgetting a shorter one of its game.
pub(crate) fn forget_shorter(evening: &mut Evening, record: &Record) {
    if !is_active(Sabotage::BelieveLongerRecord) {
        return;
    }
    let (old, log) = (std::mem::take(evening), record.log());
    evening.set_heading(old.heading().clone());
    for round in old.rounds() {
        evening.add_round(round.clone());
    }
    for (held, _) in old.records() {
        if held.log().charter() != log.charter() || held.log().steps() >= log.steps() {
            evening.add_record(held);
        }
    }
}
