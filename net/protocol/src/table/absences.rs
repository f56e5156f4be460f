//! Players who say that they are away, and whether the others wait for them.

use std::time::Duration;

use cavalcade_core::protocol::ByPlayer;
use cavalcade_core::{Player, Players};

use super::Table;
use crate::model::{Away, Event, Output};
use crate::rate::{Allowance, Rate};
use crate::wire::{Intent, Status};

/// How often one player's absences become events.
const EVENTS: Rate = Rate {
    burst: 4,
    interval: Duration::from_secs(10),
};
/// How long a player is told that another copy of its seat has stood back. For some of that time
/// the connection may still lead to that copy.
const TELL_COPY_FOR: Duration = Duration::from_secs(60);

#[derive(Debug, Default)]
pub(super) struct Absences {
    /// What the person at this screen has said and chosen.
    own: Intent,
    /// What went out in the last heartbeat.
    sent: Intent,
    heard: ByPlayer<Heard>,
    is_copy_told: bool,
}

#[derive(Clone, Copy, Debug, Default)]
struct Heard {
    intent: Intent,
    events: Allowance,
    copy_stood_back_at: Option<Duration>,
}

impl Table {
    pub(super) fn hear_intent(&mut self, player: Player, status: &Status) {
        let heard = &mut self.absences.heard[player];
        if status.stands_back {
            heard.copy_stood_back_at = Some(self.now);
            return;
        }
        let earlier = std::mem::replace(&mut heard.intent, status.intent);
        if let Some(away) = status.intent.away
            && earlier.away != Some(away)
            && heard.events.spend(EVENTS, 1, self.now)
        {
            self.tell_of(player.into(), |colour| Event::Away(colour, away));
        }
        if status.your_copy_stood_back && !self.absences.is_copy_told {
            self.absences.is_copy_told = true;
            let event = Event::OtherCopy { stands_back: false };
            self.outputs.push(Output::Event(event));
        }
    }

    pub(super) fn own_intent(&self) -> Intent {
        Intent {
            waits_for: self.absences.own.waits_for | self.yet_to_arrive(),
            ..self.absences.own
        }
    }

    pub(super) fn has_new_intent(&self) -> bool {
        self.own_intent() != self.absences.sent
    }

    pub(super) fn note_intent_sent(&mut self) {
        self.absences.sent = self.own_intent();
    }

    /// Whether another copy of this player's seat has lately said that it stands back.
    pub(super) fn has_copy_stood_back(&self, player: Player) -> bool {
        let stood_back_at = self.absences.heard[player].copy_stood_back_at;
        stood_back_at.is_some_and(|at| self.now < at + TELL_COPY_FOR)
    }

    pub(super) const fn set_away(&mut self, away: Option<Away>) {
        self.absences.own.away = away;
    }

    pub(super) fn choose_to_wait(&mut self) {
        self.absences.own.waits_for = self.may_play_on_without();
        self.absences.own.plays_on_without = Players::NONE;
    }

    pub(super) fn choose_to_play_on(&mut self) {
        self.absences.own.plays_on_without = self.may_play_on_without();
        self.absences.own.waits_for = Players::NONE;
    }

    pub(super) fn observe_absences(&mut self) {
        let lacking = self.lacking();
        let absences = &mut self.absences;
        absences.own.waits_for = absences.own.waits_for & lacking;
        absences.own.plays_on_without = absences.own.plays_on_without & lacking;
        let is_unwanted = |me| self.played_on_without().contains(me);
        self.is_standing_in |=
            self.absences.own.away.is_some() && self.me().is_some_and(is_unwanted);
    }

    /// The members who have said that they are away, this one included.
    pub(super) fn away(&self) -> impl Iterator<Item = (Player, Away)> {
        self.log().members().iter().filter_map(|player| {
            let heard = self.absences.heard[player].intent.away;
            let is_me = Some(player) == self.me();
            Some((
                player,
                if is_me {
                    self.absences.own.away?
                } else {
                    heard?
                },
            ))
        })
    }

    /// The others whose programs are silent, or have said so and closed.
    pub(super) fn gone(&self) -> Players {
        let away: Players = self.away().map(|(player, _)| player).collect();
        let unheard = if self.is_resuming() {
            Players::NONE
        } else {
            self.unheard
        };
        self.silent() | unheard | (self.others(away) - self.connected(|_| true))
    }

    /// The others present in the log who are not at their screens.
    fn lacking(&self) -> Players {
        let away: Players = self.away().map(|(player, _)| player).collect();
        (self.others(away) | self.gone() | self.yet_to_arrive()) & self.log().present()
    }

    /// Those for whom this player may choose between waiting and playing on.
    pub(super) fn may_play_on_without(&self) -> Players {
        let (present, gone) = (self.log().present(), self.gone());
        let has_quorum = (present - gone).is_quorum_of(self.log().members());
        let may_choose = self.member().is_some() && self.is_present() && has_quorum;
        if may_choose {
            self.lacking()
        } else {
            Players::NONE
        }
    }

    /// What the players at the table say now.
    fn intents(&self) -> impl Iterator<Item = (Player, Intent)> {
        let speakers = self.others(self.log().present()) - self.silent();
        (speakers.iter()).map(|player| (player, self.absences.heard[player].intent))
    }

    /// Those whom somebody does not want to wait for. That outweighs another's wish to wait.
    pub(super) fn played_on_without(&self) -> Players {
        let theirs = self.intents().map(|(_, intent)| intent.plays_on_without);
        theirs.fold(self.absences.own.plays_on_without, |all, more| all | more)
    }

    /// The others who ask the table to wait for a player who is indeed gone.
    pub(super) fn waiters(&self) -> Players {
        let is_gone =
            |wanted: Players| !((wanted & self.gone()) - self.played_on_without()).is_empty();
        let waiters = self
            .intents()
            .filter(|(_, intent)| is_gone(intent.waits_for));
        waiters.map(|(player, _)| player).collect()
    }

    /// Whether the person at this screen has chosen to wait.
    pub(super) const fn has_chosen_to_wait(&self) -> bool {
        !self.absences.own.waits_for.is_empty()
    }

    /// Those for whom the table waits beyond its patience.
    pub(super) fn waiting_for(&self) -> Players {
        let theirs = self.intents().map(|(_, intent)| intent.waits_for);
        let wanted = theirs.fold(self.own_intent().waits_for, |all, more| all | more);
        (wanted & self.lacking()) - self.played_on_without()
    }

    /// Whether nobody's input is due, since this player or the whole table is waiting.
    pub(super) fn is_holding_on(&self) -> bool {
        self.catch_up.is_some() || !(self.waiting_for() & self.gone()).is_empty()
    }
}
