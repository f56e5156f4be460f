//! Ways to break the protocol on purpose, to show that the checks can fail. The hooks that call
//! these exist in test builds only.

use std::cell::Cell;

use cavalcade_core::protocol::Change;

use crate::output::Output;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sabotage {
    /// A new view drops the last move, although it may be settled somewhere.
    ForgetLastMove,
    /// A new view does not skip the links that are already public.
    ReuseLinks,
    /// What is signed is sent before it is written.
    SendBeforeWrite,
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

pub(crate) fn forgets_last_move() -> bool {
    is_active(Sabotage::ForgetLastMove)
}

pub(crate) fn spoil_change(change: Change) -> Change {
    let floor = if is_active(Sabotage::ReuseLinks) {
        0
    } else {
        change.floor
    };
    Change { floor, ..change }
}

pub(crate) fn spoil_outputs(outputs: &mut [Output]) {
    if is_active(Sabotage::SendBeforeWrite) {
        outputs.sort_by_key(|output| matches!(output, Output::Journal(..)));
    }
}
