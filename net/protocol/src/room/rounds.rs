//! The rounds of the evening: which of them count, when one is over, and when the score starts again.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use cavalcade_core::{DealtTable, Evening, GameId, Heading, PlayerKey, Record, Round};

use super::{Company, Room};
use crate::model::{Event, Output};
use crate::table::Table;
use crate::wire::{Activity, LatestRound, Presence};

/// After this many seconds with no game, the next one opens a new evening.
pub(super) const EVENING_GAP: u64 = 6 * 3600;
/// How long the last games of a round may be held up before it is closed with no click.
const STALLED_FOR: Duration = Duration::from_secs(120);
/// How long the players of a round that is being closed have to share their records.
const STOPPING_TIME: Duration = Duration::from_secs(10);
/// How long a member stays after the last round, for those who still lack a record.
const LINGER: Duration = Duration::from_secs(30);
/// The rounds that are taken on others' word. It leaves room for those still to be played.
const MAX_REPORTED_ROUNDS: usize = Evening::MAX_ROUNDS * 3 / 4;

/// How far the host has come with closing a round, on the clock of the time listened.
#[derive(Debug, Default)]
pub(super) struct Closing {
    /// Since when no unfinished game of the round has been moving.
    stalled_since: Option<Duration>,
    stopped_at: Option<Duration>,
}

impl Room {
    pub(super) fn latest_round(&self) -> Option<&Round> {
        self.evening.round(self.lobby.round?.id)
    }

    pub(super) fn set_latest_round(&mut self, round: LatestRound) {
        self.lobby.round = Some(round);
        self.lobby.deal = None;
        self.lobby.starts_with = None;
        self.closing = Closing::default();
    }

    /// Whether a round that a peer hands over is one of this evening's.
    pub(super) fn believes(&self, round: &Round, from: PlayerKey) -> bool {
        #[cfg(test)]
        if crate::sabotage::is_active(crate::sabotage::Sabotage::BelieveAnyRound) {
            return true;
        }
        let draft = round.draft();
        let own = self.evening.rounds().iter().filter(|it| it.seats(self.key));
        let own_opening = own.map(|it| it.draft().opened_at).min();
        if draft.room != self.setting.id
            || draft.opened_at < self.lobby.score_since
            // Not even the host can bring last week's games into an evening that has begun.
            || own_opening.is_some_and(|own| draft.opened_at.saturating_add(EVENING_GAP) < own)
        {
            return false;
        }
        if round.seats(self.key) && draft.opened_at != Round::UNDATED {
            return true;
        }
        let is_on_hosts_word = self.live_host() == Some(from)
            || self.lobby.round.is_some_and(|it| it.id == round.id());
        // A few who were cut off may have played on. Only somebody who was away can bring that.
        let is_from_other_side =
            self.is_host() && self.peers.get(from).is_some_and(|it| !it.has_caught_up);
        let is_of_most = (self.latest_round()).is_some_and(|it| round.seats_most_of(it.keys()));
        let is_of_several = round.sole_key().is_none();
        self.evening.rounds().len() < MAX_REPORTED_ROUNDS
            && (is_on_hosts_word || (is_of_several && (is_of_most || is_from_other_side)))
    }

    pub(super) fn add_round(&mut self, round: Round) -> bool {
        // Whoever left the room and comes back may be the only one who knows how a game ended.
        let games = round.tables().iter();
        let past = Vec::from_iter(games.filter_map(|it| self.past_game(it.game).cloned()));
        let is_new = self.evening.round(round.id()).is_none()
            && self.add_to_evening(|it| it.add_round(round));
        if is_new {
            past.iter().for_each(|record| self.count_record(record));
        }
        is_new
    }

    /// Counts a record that was made here.
    pub fn count_record(&mut self, record: &Record) {
        #[cfg(test)]
        if crate::sabotage::is_active(crate::sabotage::Sabotage::DropUnfinishedGame)
            && !record.log().is_decided()
        {
            return;
        }
        self.add_to_evening(|evening| evening.add_record(record));
        // The standings may have been waiting for it.
        self.has_news = true;
    }

    /// Counts a peer's record. If it tells more of a game that was played here, it is kept too.
    pub(super) fn take_record(&mut self, record: &Record) -> bool {
        #[cfg(test)]
        crate::sabotage::forget_shorter(Arc::make_mut(&mut self.evening), record);
        let charter = record.log().charter();
        let is_news = self.add_to_evening(|evening| evening.add_record(record));
        let is_playing = self.activity.played() == Some(charter.id());
        if is_news && !is_playing && charter.player_with(self.key).is_some() {
            let best = self.evening.record(charter.id()).cloned();
            self.outputs.extend(best.map(Output::Record));
        }
        is_news
    }

    fn add_to_evening(&mut self, add: impl FnOnce(&mut Evening) -> bool) -> bool {
        let is_news = add(Arc::make_mut(&mut self.evening));
        if is_news {
            self.played_at = self.date().as_secs();
            self.sharing.index_evening(&self.evening);
            self.has_news = true;
        }
        is_news
    }

    /// Makes the evening that of the lobby.
    pub(super) fn follow_score(&mut self) {
        if self.is_newcomer() {
            return;
        }
        let since = self.lobby.score_since;
        #[cfg(test)]
        let since = since
            * u64::from(!crate::sabotage::is_active(
                crate::sabotage::Sabotage::BelieveAnyRound,
            ));
        // One program's games against the computer matter only while it is the one that plays.
        let sole_key = self.latest_round().map(Round::sole_key);
        let rounds = self.evening.rounds();
        let is_dated = |round: &Round| round.draft().opened_at != Round::UNDATED;
        let has_undated = !rounds.iter().all(is_dated);
        let dated = rounds.iter().filter(|it| has_undated && is_dated(it));
        let signed = BTreeSet::from_iter(dated.flat_map(Round::tables).map(|it| it.game));
        let is_kept = |round: &Round| {
            // What was rebuilt from a journal gives way to the round itself.
            if !is_dated(round) && round.tables().iter().any(|it| signed.contains(&it.game)) {
                return false;
            }
            let key = round.sole_key();
            round.draft().opened_at >= since
                && (key.is_none() || sole_key.is_none_or(|it| it == key))
        };
        let openings = rounds.iter().map(|round| round.draft().opened_at);
        if let Some(last) = openings.filter(|&it| it < since).max() {
            self.set_aside_before = self.set_aside_before.max(last + 1);
            self.written.evening_file = None;
            self.rounds_told = 0;
            self.played_at = self.date().as_secs();
        }
        if !rounds.iter().all(is_kept) {
            Arc::make_mut(&mut self.evening).retain_rounds(is_kept);
            self.sharing.index_evening(&self.evening);
        }
        // No host can take back a round that this player has signed with others.
        let rounds = self.evening.rounds().iter();
        let own = rounds.filter(|it| it.seats(self.key) && it.sole_key().is_none());
        let own = own.filter(|it| self.is_binding(it));
        let heading = Heading {
            name: self.lobby.name.clone(),
            is_party: self.is_party(),
            dealt: own.map(Round::number).fold(self.lobby.dealt(), u32::max),
            closed: self.lobby.closed(),
        };
        if heading != *self.evening.heading() {
            Arc::make_mut(&mut self.evening).set_heading(heading);
        }
    }

    /// Whether the room no longer waits for this game.
    pub fn is_over(&self, game: GameId) -> bool {
        let round = self.evening.round_of(game);
        self.evening.is_decided(game) || round.is_some_and(|it| it.number() <= self.lobby.closed())
    }

    /// Whether this game must end as it stands. Where no rounds are planned, nobody waits for a
    /// game, and it can be finished days later.
    pub fn is_stopped(&self, game: GameId) -> bool {
        let (Some(round), Some(latest)) = (self.evening.round_of(game), self.lobby.round) else {
            return false;
        };
        let last_stopped = self
            .lobby
            .closed()
            .max(latest.number * u32::from(latest.is_stopped));
        self.lobby.format.rounds().is_some() && round.number() <= last_stopped
    }

    pub(super) fn open_tables(&self) -> impl Iterator<Item = &DealtTable> {
        (self.evening.tables(self.lobby.dealt())).filter(|table| !self.is_over(table.game))
    }

    /// A member's game in the latest round, unless it is over.
    pub(super) fn open_game_of(&self, key: PlayerKey) -> Option<GameId> {
        let table = self.open_tables().find(|table| table.keys.contains(&key))?;
        Some(table.game)
    }

    fn is_round_decided(&self, number: u32) -> bool {
        let mut tables = self.evening.tables(number).peekable();
        tables.peek().is_some() && tables.all(|table| self.evening.is_decided(table.game))
    }

    /// The host's word alone makes no round over, so this waits for the rounds themselves.
    pub(super) fn rounds_over(&self) -> u32 {
        if self.is_round_decided(self.lobby.dealt()) {
            return self.lobby.dealt();
        }
        let held = self.evening.rounds().last().map_or(0, Round::number);
        self.lobby.closed().min(held)
    }

    /// A host cannot go on from a round that it lacks. A later one may still come.
    fn go_back_to_held_round(&mut self) {
        if self.latest_round().map_or(0, Round::number) != self.lobby.dealt() {
            let mut rounds = self.evening.rounds().iter();
            self.lobby.round = rounds
                .rfind(|it| it.number() <= self.lobby.dealt())
                .map(LatestRound::of);
        }
    }

    /// Whether this member may want more of the evening. With nobody at the screen, and no rounds
    /// planned, it came for one game.
    pub fn may_go_on_later(&self) -> bool {
        let is_open_evening = !self.has_planned_rounds()
            && self.lobby.round.is_some()
            && self.setting.company == Company::Friends
            && !self.profile.preferences.is_unattended;
        self.is_in_room() && (self.has_rounds_left() || is_open_evening)
    }

    /// Whether a set number of rounds was planned, and the last is not over.
    pub(super) fn has_rounds_left(&self) -> bool {
        (self.lobby.format.rounds()).is_some_and(|rounds| self.rounds_over() < rounds)
    }

    /// The host's part.
    pub(super) fn advance_rounds(&mut self) {
        self.open_evening_if_due();
        self.go_back_to_held_round();
        self.go_on_from_latest_round();
        self.close_round_if_due();
    }

    fn open_evening_if_due(&mut self) {
        let date = self.date().as_secs();
        let earliest = date.saturating_sub(EVENING_GAP);
        if self.lobby.deal.is_some() || self.games_played().next().is_some() {
            return;
        }
        if self.lobby.round.is_none() && self.evening.rounds().is_empty() {
            // It moves by the hour, so that an idle lobby does not keep changing.
            self.lobby.score_since = self.lobby.score_since.max(earliest - earliest % 3600);
        } else if self.played_at < earliest && !self.has_rounds_left() {
            self.start_score(earliest);
            let away = self.lobby.members.iter().filter(|it| !it.is_here);
            for key in Vec::from_iter(away.map(|it| it.key)) {
                self.lobby.drop_member(key);
            }
        }
    }

    /// Leaves behind every round so far, and all those of evenings that were opened before `since`.
    pub(super) fn start_score(&mut self, since: u64) {
        let openings = self.evening.rounds().iter().map(|it| it.draft().opened_at);
        let after_all = openings.max().map_or(0, |last| last.saturating_add(1));
        self.lobby.score_since = self.lobby.score_since.max(since).max(after_all);
        self.lobby.round = None;
        self.lobby.deal = None;
        self.follow_score();
    }

    /// Whether the room goes on from this round. A party's rounds are counted, so there a few who
    /// played on alone do not use them up.
    fn is_binding(&self, round: &Round) -> bool {
        let players = self.lobby.placed().filter(|it| it.is_here);
        (round.sole_key().is_none() && !self.is_party())
            || round.seats(self.lobby.host)
            || round.seats_most_of(players.map(|it| it.key))
            || (self.latest_round()).is_none_or(|it| round.seats_most_of(it.keys()))
    }

    /// Takes up a later round that another host has dealt.
    fn go_on_from_latest_round(&mut self) {
        let rounds = self.evening.rounds().iter();
        let later = rounds.filter(|it| it.number() > self.lobby.dealt());
        let binding = later.filter(|it| self.is_binding(it));
        if let Some(round) = binding.min_by_key(|it| Reverse(it.number())) {
            self.set_latest_round(LatestRound::of(round));
        }
    }

    fn close_round_if_due(&mut self) {
        let Some(mut round) = self.lobby.round else {
            return;
        };
        let tables: Vec<DealtTable> = self.open_tables().cloned().collect();
        if round.is_closed || tables.is_empty() {
            return;
        }
        let mut activities = Vec::new();
        for table in &tables {
            let theirs = table.keys.iter().filter_map(|&key| self.activity_of(key));
            activities.extend(theirs.filter(|it| it.played() == Some(table.game)));
        }
        let listened = self.peers.listened();
        if activities.iter().any(|it| it.is_running()) {
            self.closing.stalled_since = None;
        } else if *self.closing.stalled_since.get_or_insert(listened) + STALLED_FOR <= listened
            && self.lobby.format.rounds().is_some()
            // People who wait at their table for a friend are left to a host who can see them.
            && (activities.is_empty() || self.profile.preferences.is_unattended)
        {
            round.is_stopped = true;
        }
        if round.is_stopped {
            round.is_closed =
                *self.closing.stopped_at.get_or_insert(listened) + STOPPING_TIME <= listened;
        }
        round.is_closed |= tables
            .iter()
            .all(|it| self.is_given_up(it, round.is_stopped));
        self.lobby.round = Some(round);
    }

    /// Whether none of a game's players will play on, and they have shared what they have of it.
    fn is_given_up(&self, table: &DealtTable, is_stopped: bool) -> bool {
        let record = self.evening.record(table.game);
        let is_ended = is_stopped || record.is_some_and(|it| !it.outcome().walked_out.is_empty());
        let has_stopped = |it: Presence| {
            it.activity.played() != Some(table.game)
                && (is_stopped || it.agreement.is_none_or(|it| it.game != table.game))
                && it.holds.evening == self.sharing.evening_digest
        };
        table.keys.iter().all(|&key| {
            if self.is_here(key) {
                self.presence_of(key).is_some_and(has_stopped)
            } else {
                (is_ended && self.has_heard_members()) || self.lobby.member(key).is_none()
            }
        })
    }

    /// Tells each round's standings once, when every screen would tell the same.
    pub(super) fn tell_standings(&mut self, table: Option<&Table>) {
        let Some(rounds) = self.lobby.format.rounds() else {
            return;
        };
        let host = self.peers.heard(self.lobby.host);
        let has_all = host.is_none_or(|it| it.holds.evening == self.sharing.evening_digest);
        // A game's result is told before the standings, also to somebody who has resigned it.
        let untold = table.filter(|it| !it.has_told_result() && !it.stands_back());
        let shown = match self.activity {
            Activity::Plays { game, .. } | Activity::Watches(game) => Some(game),
            Activity::Free | Activity::Asks(_) => {
                (untold.map(|it| it.charter().id())).filter(|&it| self.evening.is_decided(it))
            }
        };
        let shown = shown.and_then(|game| self.evening.round_of(game));
        let shown = shown.map_or(u32::MAX, Round::number);
        for round in self.rounds_told + 1..=self.rounds_over().min(shown - 1) {
            if !has_all && !(1..=round).all(|it| self.is_round_decided(it)) {
                break;
            }
            self.rounds_told = round;
            let scores = self.evening.scores_after(round);
            self.tell(Event::Standings {
                round,
                rounds,
                scores,
            });
        }
        if self.rounds_told < rounds {
            self.over_since = None;
        } else {
            self.over_since.get_or_insert(self.now);
        }
    }

    /// Whether any planned rounds are over, and nobody needs a record or the lobby from here.
    pub fn is_done(&self) -> bool {
        if self.exit.is_some() || self.lobby.format.rounds().is_none() {
            return true;
        }
        let Some(since) = self.over_since else {
            return false;
        };
        let own = self.holds();
        let is_served = |key| match self.peers.latest(key) {
            Some(theirs) => {
                theirs.holds.evening == own.evening
                    && (theirs.holds.lobby == own.lobby || !self.is_host())
            }
            None => key == self.key || self.latest_round().is_none_or(|it| !it.seats(key)),
        };
        since + LINGER <= self.now || self.lobby.members.iter().all(|it| is_served(it.key))
    }
}
