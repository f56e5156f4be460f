//! What the host and its guests may change while the lobby is open.

use cavalcade_core::{Colour, Name, PlayerKey, Terms};

use super::Host;
use crate::model::{Command, Occupant, Seating};

impl Host {
    /// Carries out the host's own command, if it is a change. One that would leave no game to
    /// play is ignored.
    pub(super) fn change(&mut self, command: &Command) {
        let key = self.seating.host;
        match command {
            &Command::SetSeat(colour, level) => {
                let occupant = level.map_or(Occupant::Open, Occupant::Computer);
                self.set_free_seat(colour, Some(occupant));
            }
            &Command::CloseSeat(colour) => self.set_free_seat(colour, None),
            &Command::ChangeSeat(from, to) => self.swap(from, to),
            Command::SetTerms(terms) if terms.origin.is_none() => self.set_terms(terms),
            Command::Rename(name) => self.rename_host(name),
            Command::NameRoom(name) => self.news.room_name = Some(name.clone()),
            Command::Sit if self.seating.has_seatless_host() => {
                let name = self.seating.host_name.clone();
                self.try_change(|seating| seating.seat(key, [name]));
            }
            Command::Watch => {
                self.try_change(|seating| seating.vacate(key, &Occupant::Open));
            }
            _ => {}
        }
    }

    fn try_change(&mut self, change: impl FnOnce(&mut Seating)) -> bool {
        let mut seating = self.seating.clone();
        change(&mut seating);
        let is_sound = seating.check().is_ok();
        if is_sound && seating != self.seating {
            self.seating = seating;
            self.news.swaps.clear();
            self.announce();
        }
        is_sound
    }

    fn set_free_seat(&mut self, colour: Colour, occupant: Option<Occupant>) {
        if self.seating.key_at(colour).is_none() {
            self.try_change(|seating| seating.put(colour, occupant));
        }
    }

    /// After a game the computer only keeps a seat until a person wants it.
    pub(super) fn take_seats_from_computer(&mut self, wanted: usize) {
        let missing = wanted.saturating_sub(self.seating.open_seats());
        let held = self.seating.computer_colours();
        if let Some(colours) = held.get(..missing).filter(|_| self.news.claim.is_some()) {
            self.try_change(|seating| {
                for &colour in colours {
                    seating.put(colour, Some(Occupant::Open));
                }
            });
        }
    }

    /// Terms that need more seats get them, open.
    fn set_terms(&mut self, terms: &Terms) {
        let _is_set = self.try_change(|seating| seating.terms = terms.clone())
            || self.try_change(|seating| {
                seating.terms = terms.clone();
                for colour in Colour::ALL {
                    let occupant = seating.occupant(colour).cloned();
                    seating.put(colour, occupant.or(Some(Occupant::Open)));
                }
            });
    }

    fn rename_host(&mut self, name: &Name) {
        let (key, old) = (self.seating.host, self.seating.host_name.clone());
        let mut names: Vec<Name> = self.seating.names_of(key).cloned().collect();
        let own = names.iter().position(|it| *it == old).unwrap_or(0);
        if let Some(own) = names.get_mut(own) {
            *own = name.clone();
        }
        self.try_change(|seating| {
            seating.host_name = name.clone();
            seating.rename(key, names);
        });
    }

    pub(super) fn rename_guest(&mut self, key: PlayerKey, names: Vec<Name>) {
        self.try_change(|seating| seating.rename(key, names));
    }

    /// A guest takes a free colour at once, and another's if that one asks for the same swap.
    pub fn handle_seat_request(&mut self, key: PlayerKey, from: Colour, to: Colour) {
        if self.signing.is_some() || self.seating.key_at(from) != Some(key) {
            return;
        }
        let is_free = self.seating.key_at(to).is_none_or(|holder| holder == key);
        if is_free || self.news.swaps.contains(&(to, from)) {
            self.swap(from, to);
        } else {
            self.news.swaps.retain(|swap| swap.0 != from);
            self.news.swaps.push((from, to));
            self.announce();
        }
    }

    fn swap(&mut self, one: Colour, other: Colour) {
        self.try_change(|seating| {
            let [first, second] = [one, other].map(|it| seating.occupant(it).cloned());
            seating.put(one, second);
            seating.put(other, first);
        });
    }
}
