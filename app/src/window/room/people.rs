//! Who is in a room, and how each is connected.

use std::mem::discriminant;

use cavalcade_core::{Colour, Name, PlayerKey};
use cavalcade_net::{Command, Occupant, Route, Stage, TableView, View};
use eframe::egui::{Context, Frame, Margin, RichText, Ui};

use super::questions::Question;
use super::{Room, layout, party};
use crate::window::app_state::AppState;
use crate::window::art::Icon;
use crate::window::screen_reader;
use crate::window::text::{tr, words};
use crate::window::theme::{self, Palette};
use crate::window::widgets::{self, Button, name_tag};

/// What somebody is called on the screen, which tells them from a namesake.
pub(super) fn label(view: &View, key: PlayerKey, name: &Name) -> String {
    words::person(key, name, everybody(view))
}

pub(super) fn present_name(view: &View, key: PlayerKey) -> Option<&Name> {
    let mut people = everybody(view).into_iter();
    people.find_map(|(theirs, name)| (theirs == key).then_some(name))
}

/// The [`label`] of somebody who is in the room.
pub(super) fn name_of(view: &View, key: PlayerKey) -> Option<String> {
    Some(label(view, key, present_name(view, key)?))
}

/// A person's row, and what is known of them. `offers` adds buttons at its end.
pub(super) fn person(
    ui: &mut Ui,
    room: &mut Room,
    key: PlayerKey,
    colour: Option<Colour>,
    name: &str,
    offers: impl FnOnce(&mut Ui, &mut Room),
) {
    let (about, party) = (connection(room, key), room.view.room.party.as_ref());
    let is_to_be_dealt = party.is_some_and(|it| it.programme.name_of(key).is_some());
    let who = |ui: &mut Ui| {
        if colour.is_none() && is_to_be_dealt {
            widgets::icon(ui, Icon::PERSON, 30.0, Palette::of(ui).accent);
            widgets::name_over(ui, name, &about);
        } else {
            name_tag(ui, colour, name, &about);
        }
    };
    widgets::row_with_end(ui, 40.0, who, |ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        offers(ui, room);
        if !room.is_me(key) {
            offer_muting(ui, room, key, name);
        }
    });
    facts(ui, room, key);
    if let Some(warning) = trust(room, key) {
        widgets::note(ui, warning);
    }
}

/// What a key says of its owner.
fn facts(ui: &mut Ui, room: &Room, key: PlayerKey) {
    let (view, known, palette) = (&room.view.room, &room.acquaintances, Palette::of(ui));
    let Some(name) = present_name(view, key) else {
        return;
    };
    let is_namesake = !room.is_me(key) && known.is_namesake(key, name);
    let mut facts = Vec::new();
    if known.is_link_maker(key) {
        facts.push((tr!("link-maker"), palette.good));
    }
    if let Some(friend) = known.friend(key) {
        facts.push((friend.summary(), palette.soft_ink));
        if friend.name != *name {
            facts.push((
                tr!("friend-renamed", name = friend.name.as_str()),
                palette.soft_ink,
            ));
        }
    } else if is_namesake && room.view.page_servers.contains_key(&key) {
        facts.push((tr!("friend-namesake-page"), palette.soft_ink));
    } else if is_namesake {
        facts.push((tr!("friend-namesake"), palette.bad));
    }
    let is_in_doubt = is_namesake || label(view, key, name) != name.as_str();
    if is_in_doubt || matches!(view.stage, Stage::Table(_)) {
        facts.push((
            tr!("fingerprint", fingerprint = key.fingerprint()),
            palette.soft_ink,
        ));
    }
    for (fact, ink) in facts {
        ui.add_space(-ui.spacing().item_spacing.y);
        let text = RichText::new(fact).font(theme::body(12.5)).color(ink);
        let under_name = Margin {
            left: 38,
            ..Margin::ZERO
        };
        Frame::new()
            .inner_margin(under_name)
            .show(ui, |ui| ui.label(text));
    }
}

fn offer_muting(ui: &mut Ui, room: &mut Room, key: PlayerKey, name: &str) {
    let muted = &mut room.chat.muted;
    let button = match muted.contains(&key) {
        true => Button::symbol(Icon::NO_CHAT, tr!("chat-unmute", name = name)),
        false => Button::symbol(Icon::CHAT, tr!("chat-mute", name = name)),
    };
    if button.clicked(ui) && !muted.remove(&key) {
        muted.insert(key);
    }
}

pub(super) fn offer_removal(ui: &mut Ui, room: &mut Room, key: PlayerKey, name: &str) {
    if Button::symbol(Icon::CLOSE, tr!("remove", name = name)).clicked(ui) {
        room.ask(Question::Remove(key, name.to_owned()));
    }
}

pub(super) fn offer_renaming(ui: &mut Ui, room: &mut Room, name: &Name) {
    if Button::symbol(Icon::PENCIL, tr!("rename")).clicked(ui) {
        room.ask(Question::rename(name));
    }
}

pub(super) fn offer_watching(ui: &mut Ui, room: &mut Room) {
    if Button::symbol(Icon::EYE, tr!("lobby-watch")).clicked(ui) {
        room.send(Command::Watch);
    }
}

/// A page holds its player's key and dice, and is the code of whoever served it.
fn trust(room: &Room, key: PlayerKey) -> Option<String> {
    let server = *room.view.page_servers.get(&key)?;
    let host =
        (room.page_servers.name(server)).map_or_else(|| tr!("trust-somebody"), str::to_owned);
    Some(match room.is_me(key) {
        true => tr!("trust-mine", host = host),
        false => tr!("trust-theirs", host = host),
    })
}

fn connection(room: &Room, key: PlayerKey) -> String {
    if room.is_me(key) {
        return tr!("connection-here");
    }
    if room.view.room.lost.contains(&key) {
        return tr!("connection-lost");
    }
    let Some(status) = room.view.peers.get(&key) else {
        return tr!("connection-none");
    };
    let route = match status.route {
        Route::Direct => tr!("connection-direct"),
        Route::Relayed => tr!("connection-relayed"),
    };
    match status.round_trip {
        Some(trip) => tr!(
            "connection-trip",
            route = route,
            milliseconds = trip.as_millis().max(1)
        ),
        None => route,
    }
}

pub(super) fn spectator(
    ui: &mut Ui,
    room: &mut Room,
    key: PlayerKey,
    name: &Name,
    offers: impl FnOnce(&mut Ui, &mut Room),
) {
    let name = tr!("chat-spectator", name = label(&room.view.room, key, name));
    person(ui, room, key, None, &name, offers);
}

pub(super) fn self_as_spectator(ui: &mut Ui, app: &AppState, room: &mut Room) {
    let (key, name) = (room.view.room.key, app.name());
    spectator(ui, room, key, &name, |ui, room| {
        offer_renaming(ui, room, &name)
    });
}

pub(super) fn spectators(ui: &mut Ui, room: &mut Room, may_remove: bool) {
    for &(key, ref name) in &room.view().room.spectators {
        spectator(ui, room, key, name, |ui, room| {
            if may_remove {
                let name = label(&room.view.room, key, name);
                offer_removal(ui, room, key, &name);
            }
        });
    }
}

/// Those whom this player has put out, each with the way to undo it.
pub(super) fn removed(ui: &mut Ui, room: &mut Room) {
    for (key, name) in &room.view().room.removed {
        let text = tr!("removed", name = name.as_str());
        if layout::news(ui, text, Some(tr!("removed-undo"))) {
            room.send(Command::Readmit(*key));
        }
    }
}

pub fn at_table(ui: &mut Ui, app: &AppState, room: &mut Room, table: &TableView) {
    let charter = table.log.charter();
    ui.spacing_mut().item_spacing.y = 4.0;
    for seat in charter.seats() {
        if let Some(signatory) = charter.signatory_of(seat.colour) {
            person(
                ui,
                room,
                signatory.key,
                Some(seat.colour),
                &words::seat(charter, seat.colour),
                |_, _| {},
            );
        }
    }
    for (player, signatory) in charter.signatories() {
        let name = words::player(charter, player);
        if (charter.seatless() & table.log.members()).contains(player) {
            person(ui, room, signatory.key, None, &name, |_, _| {});
            widgets::note(ui, tr!("seatless", name = name.as_str()));
        }
        if let Some(drops) = words::drops(&table.log, player) {
            widgets::note(ui, drops);
        }
        let object = Button::new(tr!("object")).small().wide();
        if table.objectable.contains(player) && object.clicked(ui) {
            room.send(Command::Object(player));
        }
    }
    spectators(ui, room, false);
    if let Some(party) = &room.view().room.party {
        party::beside_table(ui, room, party);
    }
    if let Some(invite) = room.invite(app) {
        ui.separator();
        invite.show_for_spectators(ui);
    }
}

/// Everybody in a room, seated or not.
pub(super) fn everybody(view: &View) -> Vec<(PlayerKey, &Name)> {
    let mut people = Vec::new();
    if let Some(seating) = view.seating() {
        people.push((seating.host, &seating.host_name));
        for seat in &seating.seats {
            if let Occupant::Person(key, name) = &seat.occupant
                && *key != seating.host
            {
                people.push((*key, name));
            }
        }
    } else if let Some(table) = view.stage.table() {
        let signatories = table.log.charter().signatories();
        people.extend(signatories.map(|(_, it)| (it.key, &it.name)));
    }
    for (key, name) in view.party.iter().flat_map(|party| &party.programme.people) {
        if people.iter().all(|person| person.0 != *key) {
            people.push((*key, name));
        }
    }
    people.extend(view.spectators.iter().map(|(key, name)| (*key, name)));
    people
}

/// Tells a screen reader who has come or gone. A game's log tells of its own players.
pub fn say_arrivals(ctx: &Context, before: &View, now: &View) {
    if discriminant(&before.stage) != discriminant(&now.stage) {
        return;
    }
    for name in only_in(now, before) {
        screen_reader::say(ctx, tr!("told-arrived", name = name.as_str()));
    }
    for name in only_in(before, now) {
        screen_reader::say(ctx, tr!("told-gone", name = name.as_str()));
    }
}

/// The others who are in one view and not in the other. A new name does not make a new person.
fn only_in<'a>(view: &'a View, other: &View) -> Vec<&'a Name> {
    let (people, others) = (everybody(view).into_iter(), everybody(other));
    let is_missing = |key| key != view.key && others.iter().all(|it| it.0 != key);
    people
        .filter_map(|(key, name)| is_missing(key).then_some(name))
        .collect()
}
