//! A bounded memory of what each player has signed, to catch one who tells two stories.

use std::collections::VecDeque;
use std::mem::discriminant;

use cavalcade_core::Player;
use cavalcade_core::protocol::{ByPlayer, Claim, Signed};

/// Statements remembered whatever they say.
const RECENT: usize = 12;
/// Halts, acceptances and furthest inputs remembered: those of about 24 views.
const FURTHEST: usize = 96;

#[derive(Clone, Debug, Default)]
pub(crate) struct SeenStatements(ByPlayer<Memory>);

#[derive(Clone, Debug, Default)]
struct Memory {
    recent: VecDeque<Signed>,
    /// For each view, the furthest statement of each kind. They convict a player who has played
    /// on with both sides of a split, however long it lasted.
    furthest: Vec<Signed>,
}

impl SeenStatements {
    /// What is remembered of one player.
    pub fn recall(&self, player: Player) -> impl Iterator<Item = &Signed> {
        let memory = &self.0[player];
        memory.recent.iter().rev().chain(&memory.furthest)
    }

    pub fn furthest(&self) -> impl Iterator<Item = &Signed> {
        Player::ALL
            .into_iter()
            .flat_map(|player| &self.0[player].furthest)
    }

    /// Remembers a genuine statement. Room is made by forgetting views far from the `current` one.
    pub fn remember(&mut self, signed: &Signed, current: u32) {
        let Memory { recent, furthest } = &mut self.0[signed.signer];
        if recent.len() == RECENT {
            recent.pop_front();
        }
        recent.push_back(signed.clone());
        if matches!(signed.claim, Claim::Vote(..) | Claim::WalkedOut(..)) {
            return;
        }

        let slot = |signed: &Signed| (signed.view, discriminant(&signed.claim));
        match furthest.iter_mut().find(|old| slot(old) == slot(signed)) {
            Some(old) if old.progress() < signed.progress() => *old = signed.clone(),
            Some(_) => {}
            None => furthest.push(signed.clone()),
        }
        if furthest.len() > FURTHEST {
            furthest.sort_by_key(|signed| signed.view.abs_diff(current));
            furthest.pop();
        }
    }
}
