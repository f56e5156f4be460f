//! Players who say that they are away, and whether the others wait for them.

use std::time::Duration;

use cavalcade_core::protocol::ByPlayer;
use cavalcade_core::{Player, PlayerKey, Players};

use super::Table;
use super::timers::SILENCE;
use crate::model::{Away, Event, Output};
use crate::rate::{Allowance, Rate};
use crate::wire::Notice;

/// How often one player's notices become events.
const EVENTS: Rate = Rate {
    burst: 4,
    interval: Duration::from_secs(10),
};
/// How long a player is told that another copy of its seat has stood back. For some of that time
/// the connection may still lead to that copy.
const TELL_COPY_FOR: Duration = Duration::from_secs(60);

#[derive(Debug, Default)]
pub(super) struct Presence {
    /// What the person at this screen has said and chosen.
    away: Option<Away>,
    waits_for: Players,
    plays_on_without: Players,
    /// The notice that went out last.
    sent: Notice,
    heard: ByPlayer<Heard>,
    is_copy_told: bool,
}

#[derive(Clone, Copy, Debug, Default)]
struct Heard {
    notice: Notice,
    at: Duration,
    events: Allowance,
    copy_stood_back_at: Option<Duration>,
}

impl Table {
    pub fn handle_notice(&mut self, from: PlayerKey, notice: Notice) {
        let Some(player) = self.charter().player_with(from) else {
            return;
        };
        let heard = &mut self.presence.heard[player];
        let is_news = heard.notice.away != notice.away;
        (heard.notice, heard.at) = (notice, self.now);
        if notice.stands_back {
            heard.copy_stood_back_at = Some(self.now);
        }
        if let Some(away) = notice.away.filter(|_| is_news)
            && heard.events.spend(EVENTS, 1, self.now)
        {
            self.tell_of(player.into(), |colour| Event::Away(colour, away));
        }
        if notice.your_copy_stood_back && !std::mem::replace(&mut self.presence.is_copy_told, true)
        {
            let stands_back = false;
            self.outputs
                .push(Output::Event(Event::OtherCopy { stands_back }));
        }
    }

    /// A notice holds while its sender is silent, but not while heartbeats come without it.
    pub(super) fn expire_notice(&mut self, player: Player) {
        let heard = &mut self.presence.heard[player];
        if heard.at + SILENCE < self.now {
            heard.notice = Notice::default();
        }
    }

    fn own_notice(&self) -> Notice {
        Notice {
            away: self.presence.away,
            waits_for: self.presence.waits_for | self.yet_to_arrive(),
            plays_on_without: self.presence.plays_on_without,
            stands_back: self.report.stands_back(),
            your_copy_stood_back: false,
        }
    }

    pub(super) fn has_new_notice(&self) -> bool {
        self.own_notice() != self.presence.sent
    }

    /// What goes before a heartbeat to this peer, if there is anything to say or to take back.
    pub(super) fn notice_for(&self, peer: PlayerKey) -> Option<Notice> {
        let player = self.charter().player_with(peer);
        let stood_back_at = player.and_then(|it| self.presence.heard[it].copy_stood_back_at);
        let notice = Notice {
            your_copy_stood_back: stood_back_at.is_some_and(|at| self.now < at + TELL_COPY_FOR),
            ..self.own_notice()
        };
        (notice != Notice::default() || self.has_new_notice()).then_some(notice)
    }

    pub(super) fn note_notice_sent(&mut self) {
        self.presence.sent = self.own_notice();
    }

    pub(super) const fn set_away(&mut self, away: Option<Away>) {
        self.presence.away = away;
    }

    pub(super) fn choose_to_wait(&mut self) {
        self.presence.waits_for = self.may_play_on_without();
        self.presence.plays_on_without = Players::NONE;
    }

    pub(super) fn choose_to_play_on(&mut self) {
        self.presence.plays_on_without = self.may_play_on_without();
        self.presence.waits_for = Players::NONE;
    }

    pub(super) fn observe_presence(&mut self) {
        let lacking = self.lacking();
        let presence = &mut self.presence;
        presence.waits_for = presence.waits_for & lacking;
        presence.plays_on_without = presence.plays_on_without & lacking;
        let is_unwanted = |me| self.played_on_without().contains(me);
        self.is_standing_in |= self.presence.away.is_some() && self.me().is_some_and(is_unwanted);
    }

    /// The members who have said that they are away, this one included.
    pub(super) fn away(&self) -> impl Iterator<Item = (Player, Away)> {
        self.log().members().iter().filter_map(|player| {
            let heard = self.presence.heard[player].notice.away;
            let is_me = Some(player) == self.me();
            Some((player, if is_me { self.presence.away? } else { heard? }))
        })
    }

    /// The others whose programs are silent, or have said so and closed.
    pub(super) fn gone(&self) -> Players {
        let away: Players = self.away().map(|(player, _)| player).collect();
        let unheard = self.unheard.filter(|_| !self.is_resuming());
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
        self.lacking().filter(|_| may_choose)
    }

    /// What the players at the table say now.
    fn notices(&self) -> impl Iterator<Item = (Player, Notice)> {
        let speakers = self.others(self.log().present()) - self.silent();
        (speakers.iter()).map(|player| (player, self.presence.heard[player].notice))
    }

    /// Those whom somebody does not want to wait for. That outweighs another's wish to wait.
    pub(super) fn played_on_without(&self) -> Players {
        let theirs = self.notices().map(|(_, notice)| notice.plays_on_without);
        theirs.fold(self.presence.plays_on_without, |all, more| all | more)
    }

    /// The others who ask the table to wait for a player who is indeed gone.
    pub(super) fn waiters(&self) -> Players {
        let is_gone =
            |wanted: Players| !((wanted & self.gone()) - self.played_on_without()).is_empty();
        let waiters = self
            .notices()
            .filter(|(_, notice)| is_gone(notice.waits_for));
        waiters.map(|(player, _)| player).collect()
    }

    /// Whether the person at this screen has chosen to wait.
    pub(super) const fn has_chosen_to_wait(&self) -> bool {
        !self.presence.waits_for.is_empty()
    }

    /// Those for whom the table waits beyond its patience.
    pub(super) fn waiting_for(&self) -> Players {
        let theirs = self.notices().map(|(_, notice)| notice.waits_for);
        let wanted = theirs.fold(self.own_notice().waits_for, |all, more| all | more);
        (wanted & self.lacking()) - self.played_on_without()
    }

    /// Whether nobody's input is due, since this player or the whole table is waiting.
    pub(super) fn is_holding_on(&self) -> bool {
        self.catch_up.is_some() || !(self.waiting_for() & self.gone()).is_empty()
    }
}
