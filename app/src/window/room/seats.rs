//! The four colours of a lobby, who has each, and what can be done about it.

use cavalcade_core::{Colour, Level, Name, PlayerKey};
use cavalcade_net::{Command, Occupant, Seating};
use eframe::egui::Ui;

use super::{Room, layout, people};
use crate::window::app_state::AppState;
use crate::window::art::Icon;
use crate::window::text::{tr, words};
use crate::window::widgets::{self, Button};

/// The first colour that is played at this screen.
pub fn own_colour(room: &Room, seating: &Seating) -> Option<Colour> {
    let is_own = |it: &Occupant| matches!(it, Occupant::Person(key, _) if room.is_me(*key));
    let seat = seating.seats.iter().find(|seat| is_own(&seat.occupant))?;
    Some(seat.colour)
}

/// Strangers get the game that they asked for.
pub fn is_open_to_change(room: &Room, seating: &Seating) -> bool {
    !seating.starting && !room.view.among_strangers
}

fn occupant(seating: &Seating, colour: Colour) -> Option<&Occupant> {
    let seat = seating.seats.iter().find(|seat| seat.colour == colour)?;
    Some(&seat.occupant)
}

struct Seats<'a> {
    seating: &'a Seating,
    own: Option<Colour>,
    may_change: bool,
    /// Whether this player is the host, and may change things.
    is_in_charge: bool,
    level: Level,
}

pub fn show(ui: &mut Ui, app: &AppState, room: &mut Room, seating: &Seating) {
    let may_change = is_open_to_change(room, seating);
    let seats = Seats {
        seating,
        own: own_colour(room, seating),
        may_change,
        is_in_charge: may_change && room.is_me(seating.host),
        level: app.settings.table.computer,
    };
    ui.spacing_mut().item_spacing.y = 6.0;
    seats.swaps(ui, room);
    let (rules, mut colours) = (seating.terms.rules, Colour::ALL);
    colours.sort_by_key(|&it| (occupant(seating, it).is_none(), rules.side(it).next()));
    for colour in colours {
        if let Some(partner) = rules.partner(colour).filter(|&partner| partner > colour) {
            let colours = words::list([colour, partner].map(words::colour));
            widgets::caption(ui, tr!("lobby-pair", colours = colours));
        }
        match occupant(seating, colour) {
            Some(Occupant::Person(key, name)) => seats.taken(ui, room, colour, *key, name),
            None if !may_change => {}
            free => seats.free(ui, room, colour, free),
        }
    }
    seats.unseated(ui, app, room);
    people::spectators(ui, room, seats.is_in_charge);
    people::removed(ui, room);
}

impl Seats<'_> {
    fn taken(&self, ui: &mut Ui, room: &mut Room, colour: Colour, key: PlayerKey, name: &Name) {
        let label = people::label(&room.view.room, key, name);
        people::person(ui, room, key, Some(colour), &label, |ui, room| {
            if !self.may_change {
                return;
            }
            if self.own == Some(colour) {
                people::offer_watching(ui, room);
                return people::offer_renaming(ui, room, name);
            }
            if self.is_in_charge {
                people::offer_removal(ui, room, key, &label);
            }
            let swap = Button::symbol(Icon::SWAP, tr!("swap-with", name = label.as_str()));
            if let Some(own) = self.own
                && swap.clicked(ui)
            {
                room.send(Command::ChangeSeat(own, colour));
            }
        });
    }

    /// A colour that is open, is the computer's, or is not in the game.
    fn free(&self, ui: &mut Ui, room: &mut Room, colour: Colour, occupant: Option<&Occupant>) {
        let (name, about) = match occupant {
            Some(&Occupant::Computer(level)) => (
                words::computer(colour),
                tr!("seat-computer", level = words::level(level)),
            ),
            Some(_) => (tr!("lobby-open"), tr!("lobby-open-about")),
            None => (words::colour(colour), tr!("lobby-unused")),
        };
        let who = |ui: &mut Ui| {
            ui.scope(|ui| {
                ui.multiply_opacity(if occupant.is_some() { 1.0 } else { 0.3 });
                widgets::emblem(ui, colour, 30.0);
            });
            widgets::name_over(ui, &name, &about);
        };
        widgets::row_with_end(ui, 40.0, who, |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            if self.is_in_charge {
                self.offer_to_host(ui, room, colour, occupant);
            }
            let Some(own) = self.own.filter(|_| self.may_change) else {
                return;
            };
            let take = Button::symbol(
                Icon::SWAP,
                tr!("lobby-take", colour = words::colour(colour)),
            );
            let is_possible = occupant.is_some() || self.has_game_with(Some(colour), own);
            if take.enabled(is_possible).clicked(ui) {
                room.send(Command::ChangeSeat(own, colour));
            }
        });
    }

    fn offer_to_host(&self, ui: &mut Ui, room: &mut Room, seat: Colour, by: Option<&Occupant>) {
        let colour = words::colour(seat);
        let close = Button::symbol(
            Icon::CLOSE,
            tr!("lobby-close-seat", colour = colour.as_str()),
        );
        if by.is_some() && close.enabled(self.has_game_with(None, seat)).clicked(ui) {
            room.send(Command::CloseSeat(seat));
        }
        let (icon, label, next) = match by {
            Some(Occupant::Open) => {
                let label = tr!("lobby-give-seat", colour = colour);
                (Icon::COMPUTER, label, Some(self.level))
            }
            Some(_) => (Icon::PERSON, tr!("lobby-open-seat", colour = colour), None),
            None => (Icon::PLUS, tr!("lobby-add-seat", colour = colour), None),
        };
        if Button::symbol(icon, label).clicked(ui) {
            room.send(Command::SetSeat(seat, next));
        }
    }

    /// Whether the terms still make a game once one colour has come in and another has gone.
    fn has_game_with(&self, added: Option<Colour>, removed: Colour) -> bool {
        let plays = |&it: &Colour| {
            it != removed && (Some(it) == added || occupant(self.seating, it).is_some())
        };
        let colours = Vec::from_iter(Colour::ALL.into_iter().filter(plays));
        self.seating.terms.opening(&colours).is_ok()
    }

    /// The swaps that this player has asked for, or is asked for.
    fn swaps(&self, ui: &mut Ui, room: &mut Room) {
        let view = room.view();
        let holder = |colour| match occupant(self.seating, colour)? {
            Occupant::Person(key, name) => Some((*key, people::label(&view.room, *key, name))),
            _ => None,
        };
        for &(from, to) in view.room.lobby.iter().flat_map(|lobby| &lobby.swaps) {
            let Some(((asker, asker_name), (asked, asked_name))) = holder(from).zip(holder(to))
            else {
                continue;
            };
            if room.is_me(asker) {
                layout::news(ui, tr!("swap-waiting", name = asked_name), None);
            } else if room.is_me(asked) {
                let text = tr!(
                    "swap-asked",
                    name = asker_name,
                    colour = words::colour(from)
                );
                if layout::news(ui, text, Some(tr!("swap-accept"))) {
                    room.send(Command::ChangeSeat(to, from));
                }
            }
        }
    }

    /// The host and this player, if they have no seat. The view lists neither as a spectator.
    fn unseated(&self, ui: &mut Ui, app: &AppState, room: &mut Room) {
        let seating = self.seating;
        if seating.has_seatless_host() {
            let name = &seating.host_name;
            people::spectator(ui, room, seating.host, name, |ui, room| {
                let sit = Button::symbol(Icon::PLAY, tr!("join-play"));
                if self.is_in_charge {
                    if sit.enabled(seating.open_seats() > 0).clicked(ui) {
                        room.send(Command::Sit);
                    }
                    people::offer_renaming(ui, room, name);
                }
            });
        }
        if self.own.is_none() && !room.is_me(seating.host) {
            people::self_as_spectator(ui, app, room);
        }
    }
}
