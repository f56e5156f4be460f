//! How the host lets people in, and gives them seats. Everybody with the code is let in, and whoever
//! finds no seat watches until one is free.

use std::collections::BTreeMap;
use std::time::Duration;

use cavalcade_core::{Colour, Name, PlayerKey, Round};

use super::{Company, Room};
use crate::model::{Format, Occupant, Output, Refusal};
use crate::table::Table;
use crate::wire::{Entry, Frame, Lobby, Wishes};

/// After this long away, a member's place goes to somebody who finds no other.
const PLACE_HELD: Duration = Duration::from_secs(15);
/// After this long away, a member with no place is taken off the list.
const LISTED_FOR: Duration = Duration::from_secs(120);

/// Since when each member has been away, on the clock of the time listened.
pub(super) type Absences = BTreeMap<PlayerKey, Duration>;

impl Entry {
    pub(super) const fn new(key: PlayerKey, wishes: Wishes) -> Self {
        Self {
            key,
            wishes,
            is_here: true,
            has_place: false,
        }
    }
}

impl Room {
    pub(super) fn admit(&mut self) {
        self.list_self();
        let heard = self.peers.all_heard();
        for (key, presence) in Vec::from_iter(heard.map(|(key, it)| (key, it.clone()))) {
            let is_guest = presence.host == Some(self.key) || presence.holds.lobby.is_none();
            if is_guest || self.lobby.member(key).is_some() {
                self.list(key, presence.wishes);
            }
        }
        self.note_absences();
        if self.lobby.deal.is_some() {
            return;
        }
        match self.lobby.format {
            Format::Table(_) => {
                self.give_seats();
                self.grant_swaps();
            }
            Format::Party(_) => self.give_places(),
        }
    }

    pub(super) fn list_self(&mut self) {
        self.list(self.key, self.wishes.clone());
    }

    fn list(&mut self, key: PlayerKey, wishes: Wishes) {
        let members = &mut self.lobby.members;
        if let Some(member) = members.iter_mut().find(|it| it.key == key) {
            member.wishes = wishes;
            return;
        }
        if members.len() == Lobby::MAX_MEMBERS {
            let spare = |it: &Entry| !it.has_place && (!it.is_here || key == self.key);
            match members.iter().rposition(spare) {
                Some(index) => drop(members.remove(index)),
                None => {
                    if self.peers.allow_answer(key) {
                        self.send(key, &Frame::Refusal(Refusal::Crowded));
                    }
                    return;
                }
            }
        }
        members.push(Entry::new(key, wishes));
    }

    fn note_absences(&mut self) {
        let mut away_since = BTreeMap::new();
        for member in &mut self.lobby.members {
            let key = member.key;
            member.is_here = key == self.key || self.peers.heard(key).is_some();
            if !member.is_here {
                let since = self.absences.get(&key).copied();
                away_since.insert(key, since.unwrap_or(self.peers.listened()));
            }
        }
        self.absences = away_since;
        // The first stays, to be the host again when it is back.
        let later = self.lobby.members.iter().skip(1);
        let gone = later.filter(|it| !it.has_place && self.away_for(it.key) >= LISTED_FOR);
        for key in Vec::from_iter(gone.map(|it| it.key)) {
            self.lobby.drop_member(key);
        }
    }

    pub(super) fn away_for(&self, key: PlayerKey) -> Duration {
        let since = self.absences.get(&key);
        since.map_or(Duration::ZERO, |&since| self.peers.listened() - since)
    }

    /// Those whose places may go to others, the longest away first. Nobody loses one in mid-game.
    fn spare_members(&self) -> Vec<&Entry> {
        let mut members = Vec::from_iter(self.lobby.placed().filter(|member| {
            self.away_for(member.key) >= PLACE_HELD && self.open_game_of(member.key).is_none()
        }));
        members.sort_by_key(|member| self.absences.get(&member.key));
        members
    }

    /// The people of a screen who want a seat. Among strangers, one screen is one seat.
    fn players_of(&self, member: &Entry) -> Vec<Name> {
        let most = match self.setting.company {
            _ if !member.wishes.plays => 0,
            Company::Strangers(_) => 1,
            Company::Friends | Company::Alone => Colour::ALL.len(),
        };
        member.wishes.names.iter().take(most).cloned().collect()
    }

    fn give_seats(&mut self) {
        let mut waiting = Vec::new();
        for member in self.lobby.members.clone() {
            let (key, names) = (member.key, self.players_of(&member));
            let seating = &mut self.lobby.seating;
            let is_unseated = |name: &&Name| seating.colour_of(key, name).is_none();
            let unseated: Vec<Name> = names.iter().filter(is_unseated).cloned().collect();
            let mut unseated = unseated.into_iter().map(|name| Occupant::Person(key, name));
            // A seat whose name has gone passes to a new name at that screen, as after a renaming.
            for seat in &mut seating.seats {
                if matches!(&seat.occupant, Occupant::Person(theirs, name) if *theirs == key && !names.contains(name))
                {
                    seat.occupant = unseated.next().unwrap_or(Occupant::Open);
                }
            }
            if member.is_here {
                waiting.extend(unseated);
            }
        }
        for person in waiting {
            if let Some(colour) = self.free_a_seat() {
                self.lobby.seating.put(colour, Some(person));
            }
            self.note_seats();
        }
        self.note_seats();
    }

    fn note_seats(&mut self) {
        let seated = self.lobby.seating.keys();
        for member in &mut self.lobby.members {
            member.has_place = seated.contains(&member.key);
        }
    }

    /// Whether the table makes room for whoever comes. The first game is as the host has laid it.
    pub(super) fn seats_latecomers(&self) -> bool {
        self.lobby.round.is_some() && self.setting.company == Company::Friends
    }

    fn free_a_seat(&mut self) -> Option<Colour> {
        let seating = &self.lobby.seating;
        let find = |is_it: fn(Option<&Occupant>) -> bool| {
            (Colour::ALL.into_iter()).find(|&colour| is_it(seating.occupant(colour)))
        };
        if let Some(open) = find(|it| it == Some(&Occupant::Open)) {
            return Some(open);
        }
        let computers = find(|it| matches!(it, Some(Occupant::Computer(_))));
        if self.seats_latecomers() && computers.is_some() {
            return computers;
        }
        if let Some(key) = self.spare_members().first().map(|it| it.key) {
            let colour = seating.people().find(|it| it.1 == key).map(|it| it.0);
            self.lobby.seating.vacate(key);
            return colour;
        }
        if self.seats_latecomers() {
            return find(|it| it.is_none());
        }
        None
    }

    /// A person takes a free colour at once, and another's if that one asks for the same swap.
    fn grant_swaps(&mut self) {
        for (from, to) in self.swaps() {
            let seating = &self.lobby.seating;
            let key_at = |colour| seating.person_at(colour).map(|(key, _)| key);
            let swaps = self.swaps();
            let is_free = key_at(to).is_none() || key_at(to) == key_at(from);
            if swaps.contains(&(from, to)) && (is_free || swaps.contains(&(to, from))) {
                // A move that would leave no game to play stays a request.
                let _ = self.change_seating(|seating| seating.swap(from, to));
            }
        }
    }

    /// Each colour whose person wants another, with that one.
    pub(super) fn swaps(&self) -> Vec<(Colour, Colour)> {
        let swap = |member: &Entry| {
            let (name, to) = member.wishes.swap.as_ref()?;
            let from = self.lobby.seating.colour_of(member.key, name)?;
            (from != *to).then_some((from, *to))
        };
        if self.setting.company.is_strangers() {
            return Vec::new();
        }
        self.lobby.members.iter().filter_map(swap).collect()
    }

    /// How many more people a party has places for.
    pub(super) fn free_places(&self) -> usize {
        let people = self.lobby.placed().map(|it| it.wishes.names.len());
        Round::MAX_PEOPLE.saturating_sub(people.sum())
    }

    /// Whoever has a place keeps it, and the others get theirs in the order in which they came.
    fn give_places(&mut self) {
        let mut people = 0;
        for member in &mut self.lobby.members {
            let size = member.wishes.names.len();
            member.has_place &= member.wishes.plays && people + size <= Round::MAX_PEOPLE;
            people += size * usize::from(member.has_place);
        }
        for member in self.lobby.members.clone() {
            if member.has_place || !member.is_here || !member.wishes.plays {
                continue;
            }
            let mut free = self.free_places();
            let mut displaced = Vec::new();
            for spare in self.spare_members() {
                if free < member.wishes.names.len() {
                    free += spare.wishes.names.len();
                    displaced.push(spare.key);
                }
            }
            if free >= member.wishes.names.len() {
                for each in &mut self.lobby.members {
                    each.has_place &= !displaced.contains(&each.key);
                    each.has_place |= each.key == member.key;
                }
            }
        }
    }

    /// Hangs up on those whom the host has put out, but on nobody in the middle of a shared game.
    pub(super) fn turn_away_removed(&mut self, table: Option<&Table>) {
        let game = if self.has_live_game() { table } else { None };
        for key in self.peers.keys() {
            if !self.lobby.is_removed(key) {
                continue;
            }
            if self.is_host() && self.peers.allow_answer(key) {
                self.send(key, &Frame::Refusal(Refusal::Removed));
            }
            if let Some(peer) = self.peers.get_mut(key) {
                peer.presence = None;
            }
            if game.is_none_or(|it| it.charter().player_with(key).is_none()) {
                self.outputs.push(Output::Disconnect(key));
                self.peers.disconnect(key);
            }
        }
    }
}
