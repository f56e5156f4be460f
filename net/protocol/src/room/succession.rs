//! Who hosts: the first of the members, in the order in which they came, who is here.
//!
//! When the host leaves or is lost, the next in line takes its lobby over, and gives it back when
//! the host returns. Of two hosts who meet, the one with the smaller following gives way. A host
//! only proposes, so none of this touches the score.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::time::Duration;

use cavalcade_core::PlayerKey;

use super::{Company, Exit, MAX_PEERS, Room};
use crate::model::{Event, LinkMaker, Refusal};
use crate::wire::{Lobby, Serial};

/// How long a host who cannot be heard is waited for.
const HOST_HELD: Duration = Duration::from_secs(15);
/// How long each in line gives the one before it.
const STEP: Duration = Duration::from_secs(3);
/// How long a host may take to hear that another has come forward, or to answer a newcomer.
const ANSWER_TIME: Duration = Duration::from_secs(3);

#[derive(Debug)]
pub(super) struct Succession {
    /// Since when the lobby has had this host.
    since: Duration,
    vacancy: Option<Vacancy>,
    /// A refusal, and when it stands unless another host has answered.
    refusal: Option<(Refusal, Duration)>,
    refusers: BTreeSet<PlayerKey>,
}

/// When the host was lost, by the node's clock and by the time listened.
#[derive(Clone, Copy, Debug)]
struct Vacancy {
    at: Duration,
    listened: Duration,
}

impl Succession {
    pub const fn since(since: Duration) -> Self {
        Self {
            since,
            vacancy: None,
            refusal: None,
            refusers: BTreeSet::new(),
        }
    }
}

impl Room {
    /// Whether a new or restarted host has had the time to hear who is there.
    pub(super) fn has_heard_members(&self) -> bool {
        self.succession.since + HOST_HELD <= self.now
    }

    /// The lobby's host, while it is heard and says that it hosts.
    pub(super) fn live_host(&self) -> Option<PlayerKey> {
        let host = self.lobby.host;
        let says_so = self.peers.host_of(host) == Some(host);
        (self.is_host() || (says_so && self.lobby.member(host).is_some())).then_some(host)
    }

    pub(super) fn host_lost_at(&self) -> Option<Duration> {
        self.succession.vacancy.map(|it| it.at)
    }

    /// Whether a person may choose to host. A program that hears nobody never does so by itself.
    pub(super) fn may_take_over(&self) -> bool {
        (self.host_lost_at()).is_some_and(|at| at + HOST_HELD <= self.now)
    }

    pub(super) fn advance_succession(&mut self) {
        if let Some(refusal) = self.standing_refusal() {
            self.exit = Some(Exit::Refused(refusal));
        } else if self.is_newcomer() || self.live_host().is_some() {
            self.succession.vacancy = None;
            self.peers.was_cut_off = false;
            if self.is_due_back() {
                self.take_over();
            }
        } else {
            self.succession.vacancy.get_or_insert(Vacancy {
                at: self.now,
                listened: self.peers.listened(),
            });
            // While most of the others still hear the host, the fault is with one connection.
            let is_lost_to_most = self.following(Some(self.lobby.host)) < self.following(None);
            let has_left = self.lobby.member(self.lobby.host).is_none();
            let is_alone = self.peers.is_cut_off();
            // Just after a reload, those who are earlier in line have not been heard yet.
            let has_listened = !self.peers.listened().is_zero();
            if (is_lost_to_most || (has_left && !is_alone))
                && has_listened
                && self.vacant_for() >= self.turn_of(self.key)
            {
                self.take_over();
            }
        }
    }

    /// No refusal is final while another host answers.
    fn standing_refusal(&self) -> Option<Refusal> {
        let (refusal, at) = self.succession.refusal?;
        let mut hosts = (self.peers.all_heard()).filter(|(key, it)| it.host == Some(*key));
        let have_all_refused = match self.host_of_link_maker() {
            Some(host) => self.succession.refusers.contains(&host),
            None => hosts.all(|(key, _)| self.succession.refusers.contains(&key)),
        };
        (at <= self.now && have_all_refused).then_some(refusal)
    }

    /// Anybody with the code can say that they host. So until its first game, a guest who came by a
    /// link believes the host whom its maker follows.
    fn host_of_link_maker(&self) -> Option<PlayerKey> {
        let Some(LinkMaker::Met(maker)) = self.link_maker else {
            return None;
        };
        if self.is_host() || self.evening.rounds().iter().any(|it| it.seats(self.key)) {
            return None;
        }
        self.peers.latest(maker)?.host
    }

    /// Whether this member came before all who are here, the host too, and has caught up with them.
    fn is_due_back(&self) -> bool {
        let first = self.lobby.members.iter().find(|it| it.is_here);
        let host = self.peers.heard(self.lobby.host);
        first.is_some_and(|it| it.key == self.key)
            && self.lobby.deal.is_none()
            && host.is_some_and(|it| {
                let own = self.holds();
                (it.holds.lobby, it.holds.evening) == (own.lobby, own.evening)
            })
    }

    fn vacant_for(&self) -> Duration {
        let since = self.succession.vacancy.map(|it| it.listened);
        since.map_or(Duration::ZERO, |since| self.peers.listened() - since)
    }

    fn host_held(&self) -> Duration {
        let host = self.lobby.host;
        if self.lobby.member(host).is_none() {
            Duration::ZERO
        } else if self.peers.heard(host).is_some() {
            // It has given way to another, who will be heard from.
            ANSWER_TIME
        } else {
            HOST_HELD
        }
    }

    /// How long after the host was lost a member may take over, given who came before it and is here.
    fn turn_of(&self, member: PlayerKey) -> Duration {
        let keys = self.lobby.members.iter().map(|it| it.key);
        let earlier = keys.take_while(|&key| key != member);
        let earlier = earlier.filter(|&key| key == self.key || self.peers.latest(key).is_some());
        self.host_held() + STEP * earlier.count() as u32
    }

    /// How many are heard to follow this host, or to have none. Nobody's word for others counts.
    fn following(&self, host: Option<PlayerKey>) -> usize {
        let others = self.peers.all_heard().filter(|(_, it)| it.host == host);
        others.count() + usize::from(self.live_host() == host)
    }

    pub(super) fn take_over(&mut self) {
        self.lobby.host = self.key;
        self.lobby.handovers = self.lobby.handovers.saturating_add(1);
        self.lobby.deal = None;
        self.list_self();
        self.absences.clear();
        self.dealing = Default::default();
        self.closing = Default::default();
        self.succession = Succession::since(self.now);
    }

    pub(super) fn hear_lobby(&mut self, from: PlayerKey, lobby: Lobby) {
        let says_so = self.peers.host_of(from) == Some(from);
        if !says_so || lobby.host != from || lobby.member(from).is_none() || !lobby.is_sound() {
            return;
        }
        let is_same_host = !self.is_newcomer() && from == self.lobby.host;
        let is_reopened = lobby.opened_at > self.lobby.opened_at && lobby.handovers == 0;
        let revives_score = self.revives_score(&lobby);
        if is_same_host && (is_reopened || (revives_score && self.is_held_by(from, &lobby))) {
            // It has lost the room or goes back on its word, so the next in line has more of it.
            return self.lobby.drop_member(from);
        }
        if revives_score || !(is_same_host || self.should_follow(&lobby)) {
            return;
        }
        if let Company::Strangers(sought) = &self.setting.company
            && !sought.allows(&lobby)
        {
            return self.leave(Exit::Refused(Refusal::RulesChanged));
        }
        if self.is_newcomer() {
            self.rounds_told = lobby.dealt().saturating_sub(1);
        } else if lobby.seating.terms != self.lobby.seating.terms {
            self.earlier_terms = Some((self.lobby.seating.terms.clone(), self.now));
        }
        if !is_same_host {
            self.succession = Succession::since(self.now);
        }
        self.set_aside_before = self.set_aside_before.min(lobby.score_since);
        self.lobby = lobby;
    }

    /// Whether a lobby counts games that were set aside here, on the word of fewer than half. More
    /// may have been cut off when the new score began, and the two sides need one score.
    fn revives_score(&self, lobby: &Lobby) -> bool {
        let heard = || self.peers.all_heard().map(|(key, _)| key);
        let holders = heard().filter(|&key| self.is_held_by(key, lobby));
        lobby.score_since < self.set_aside_before && 2 * holders.count() < heard().count() + 1
    }

    fn is_held_by(&self, key: PlayerKey, lobby: &Lobby) -> bool {
        (self.peers.heard(key)).is_some_and(|it| it.holds.lobby == Some(lobby.digest()))
    }

    fn should_follow(&self, rival: &Lobby) -> bool {
        let theirs = self.following(Some(rival.host));
        let host = self.lobby.host;
        if let Some(believed) = self.host_of_link_maker() {
            rival.host == believed
        } else if self.is_newcomer() {
            match &self.setting.company {
                Company::Strangers(sought) => Some(rival.host) == sought.leader,
                // The link's maker may be a little further away than this host.
                Company::Friends | Company::Alone => {
                    self.link_maker.is_none() || self.peers.listened() >= ANSWER_TIME
                }
            }
        } else if self.is_host() {
            self.gives_way_to(rival, theirs)
        } else if self.succession.refusal.is_some() || self.peers.host_of(host) == Some(rival.host)
        {
            true
        } else if self.live_host().is_some() {
            let latest = self.peers.connected().flat_map(|(_, it)| &it.presence);
            theirs > latest.filter(|it| it.host == Some(host)).count() + 1
        } else {
            // The first in line may be a little ahead of this clock.
            let is_in_turn =
                self.peers.was_cut_off || self.vacant_for() + STEP >= self.turn_of(rival.host);
            theirs > self.following(None) || (is_in_turn && self.lobby.member(rival.host).is_some())
        }
    }

    /// Both hosts work this out from the same facts, so that just one of them does.
    fn gives_way_to(&self, rival: &Lobby, following: usize) -> bool {
        #[cfg(test)]
        if crate::sabotage::is_active(crate::sabotage::Sabotage::NeverGiveWay) {
            return false;
        }
        let own = &self.lobby;
        let takes_back = |new: &Lobby, old: &Lobby| {
            own.precedes(new.host, old.host)
                && new.opened_at == old.opened_at
                && new.handovers > old.handovers
        };
        if takes_back(own, rival) && self.now < self.succession.since + ANSWER_TIME {
            return false;
        }
        let claim =
            |it: &Lobby, following| (following, Reverse(it.opened_at), it.handovers, it.host);
        takes_back(rival, own)
            || claim(rival, following) > claim(own, self.following(Some(self.key)))
    }

    /// Only a host's refusal counts. A newcomer cannot tell who that is, so it waits for another.
    pub(super) fn hear_refusal(&mut self, from: PlayerKey, refusal: Refusal) {
        let since = if self.is_newcomer() {
            self.now
        } else if from == self.lobby.host {
            self.succession.since
        } else {
            return;
        };
        if self.succession.refusers.len() < MAX_PEERS {
            self.succession.refusers.insert(from);
        }
        (self.succession.refusal).get_or_insert((refusal, since + ANSWER_TIME));
    }

    pub(super) fn hear_farewell(&mut self, from: PlayerKey, serial: Serial) {
        if let Some(peer) = self.peers.get_mut(from) {
            peer.take_serial(serial);
            peer.presence = None;
        }
        if self.lobby.member(from).is_none() {
            return;
        }
        self.lobby.drop_member(from);
        if from == self.lobby.host {
            self.lobby.deal = None;
            self.tell(Event::HostLeft);
        }
    }
}
