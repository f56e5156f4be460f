//! Who is to play: the four colours of a table, and everybody who has none.

use cavalcade_core::{Colour, Level};
use cavalcade_net::{Action, Command, Occupant, Part, RoomView, Seating, View};
use eframe::egui::{Ui, Vec2};

use super::handle::{RoomDialog, RoomHandle};
use super::people::People;
use super::person_row::PersonRow;
use super::{layout, names};
use crate::window::app_state::AppState;
use crate::window::art::{Icon, emblem};
use crate::window::form;
use crate::window::text::{tr, words};
use crate::window::widgets::{self, Button};

pub fn show(
    ui: &mut Ui,
    app: &AppState,
    handle: &mut RoomHandle,
    people: &mut People,
    room: &RoomView,
) {
    let view = &handle.view().room;
    ui.spacing_mut().item_spacing.y = 6.0;
    if !room.format.is_party() {
        let own = if view.offers(Action::ChangeSeat) {
            room.seating.people().find(|it| it.1 == view.key)
        } else {
            None
        };
        let seats = Seats {
            seating: &room.seating,
            own: own.map(|it| it.0),
            level: app.settings.table.computer,
        };
        seats.show(ui, app, handle, people);
    }
    let mut members = Vec::from_iter(&view.people);
    members.sort_by_key(|it| it.part == Part::Watching);
    for member in members {
        for name in &member.names {
            if !room
                .seating
                .people()
                .any(|it| (it.1, it.2) == (member.key, name))
                || room.format.is_party()
            {
                PersonRow::unseated(member, name).show(ui, app, handle, people);
            }
        }
    }
    let has_space = (view.member(view.key))
        .is_some_and(|me| me.part != Part::Watching && me.names.len() < Colour::ALL.len());
    let add = Button::new(tr!("companion-add")).icon(Icon::PLUS).quiet();
    if has_space && view.offers(Action::SetCompanions) && add.small().wide().clicked(ui) {
        handle.open(RoomDialog::AddCompanion);
    }
    if view.people.len() > 1 {
        people.offer_details(ui);
    }
    if view.offers(Action::Readmit) {
        for (key, name) in &room.removed {
            let undo = [(tr!("removed-undo"), Command::Readmit(*key))];
            layout::news(ui, handle, tr!("removed", name = name.as_str()), undo);
        }
    }
}

/// The swaps that this screen has asked for, or is asked for.
pub fn swaps(ui: &mut Ui, handle: &mut RoomHandle, view: &View, room: &RoomView) {
    let holder = |colour| {
        let (_, key, name) = room.seating.people().find(|it| it.0 == colour)?;
        Some((key, names::label(view, key, name)))
    };
    for &(from, to) in &room.swaps {
        let (Some(asker), Some(asked)) = (holder(from), holder(to)) else {
            continue;
        };
        if asker.0 == view.key && view.offers(Action::WithdrawSwap) {
            let withdraw = [(tr!("withdraw"), Command::WithdrawSwap)];
            layout::news(ui, handle, tr!("swap-waiting", name = asked.1), withdraw);
        } else if asked.0 == view.key && view.offers(Action::DeclineSwap) {
            let text = tr!("swap-asked", name = asker.1, colour = words::colour(from));
            let answers = [
                (tr!("swap-decline"), Command::DeclineSwap),
                (tr!("swap-accept"), Command::ChangeSeat(to, from)),
            ];
            layout::news(ui, handle, text, answers);
        }
    }
}

struct Seats<'a> {
    seating: &'a Seating,
    /// The first colour at this screen, if it may be changed.
    own: Option<Colour>,
    level: Level,
}

impl Seats<'_> {
    fn occupant(&self, colour: Colour) -> Option<&Occupant> {
        let seat = self.seating.seats.iter().find(|it| it.colour == colour)?;
        Some(&seat.occupant)
    }

    fn show(&self, ui: &mut Ui, app: &AppState, handle: &mut RoomHandle, people: &mut People) {
        let view = &handle.view().room;
        let rules = self.seating.terms.rules;
        let mut colours = Colour::ALL;
        colours.sort_by_key(|&it| (self.occupant(it).is_none(), rules.side(it).next()));
        for colour in colours {
            if let Some(partner) = rules.partner(colour).filter(|&partner| partner > colour) {
                let colours = words::list([colour, partner].map(words::colour));
                widgets::caption(ui, tr!("lobby-pair", colours = colours));
            }
            match self.occupant(colour) {
                Some(Occupant::Person(key, name)) => {
                    if let Some(member) = view.member(*key) {
                        let (colour, swap_from) = (Some(colour), self.own);
                        PersonRow {
                            member,
                            name,
                            colour,
                            swap_from,
                        }
                        .show(ui, app, handle, people);
                    }
                }
                None if self.own.is_none() && !view.offers(Action::SetSeat) => {}
                free => self.free(ui, handle, colour, free),
            }
        }
    }

    /// A colour that is open, is the computer's, or is not in the game.
    fn free(
        &self,
        ui: &mut Ui,
        handle: &mut RoomHandle,
        colour: Colour,
        occupant: Option<&Occupant>,
    ) {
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
                let (_, rect) = ui.allocate_space(Vec2::splat(form::target(ui, 36.0)));
                emblem::paint_disc(ui.painter(), colour, rect.center(), 16.0);
            });
            widgets::name_over(ui, &name, &about);
        };
        widgets::row_with_end(ui, 40.0, who, |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            if handle.offers(Action::SetSeat) {
                self.offer_to_host(ui, handle, colour, occupant);
            }
            let take = tr!("lobby-take", colour = words::colour(colour));
            if let Some(own) = self.own
                && Button::symbol(Icon::SWAP, take).clicked(ui)
            {
                handle.send(Command::ChangeSeat(own, colour));
            }
        });
    }

    fn offer_to_host(
        &self,
        ui: &mut Ui,
        handle: &mut RoomHandle,
        seat: Colour,
        by: Option<&Occupant>,
    ) {
        let colour = words::colour(seat);
        let close = tr!("lobby-close-seat", colour = colour.as_str());
        if by.is_some() && Button::symbol(Icon::CLOSE, close).clicked(ui) {
            handle.send(Command::CloseSeat(seat));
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
            handle.send(Command::SetSeat(seat, next));
        }
    }
}
