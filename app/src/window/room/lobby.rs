//! The screen on which people gather.

use cavalcade_core::Level;
use cavalcade_net::{Command, LobbySeat, Occupant, Seating};
use eframe::egui::{Key, Rect, ScrollArea, Ui, vec2};

use super::{Room, people};
use crate::window::art::Icon;
use crate::window::form::Form;
use crate::window::screens::{Page, house_rules};
use crate::window::shell::{Request, Shell};
use crate::window::text::{tr, words};
use crate::window::widgets::{self, Button, card, heading, note};

/// The height of the card for chat and voice, in a column that scrolls.
const TALK: f32 = 220.0;

pub fn show(ui: &mut Ui, shell: &mut Shell, room: &mut Room, seating: &Seating) {
    let title = match room.is_me(seating.host) {
        true => tr!("lobby-yours"),
        false => tr!("lobby-theirs", name = seating.host_name.as_str()),
    };
    let back = widgets::page(ui, &title, 1000.0, |ui| {
        let whole = ui.available_rect_before_wrap();
        match Form::of(ui) {
            Form::Wide => side_by_side(ui, whole, shell, room, seating),
            Form::Tall => stacked(ui, whole, shell, room, seating),
            Form::Short => short(ui, whole, shell, room, seating),
        }
    });
    // Escape also leaves the chat field, and must not close the room with it.
    if back && !ui.input(|input| input.key_pressed(Key::Escape)) {
        shell.ask(Request::Leave);
    }
}

fn side_by_side(ui: &mut Ui, whole: Rect, shell: &mut Shell, room: &mut Room, seating: &Seating) {
    let whole = whole.with_max_y((whole.bottom() - 16.0).min(whole.top() + 560.0));
    let (left, right) = whole.split_left_right_at_fraction(0.52);
    widgets::column(ui, left.with_max_x(left.right() - 16.0), |ui| {
        ui.spacing_mut().item_spacing.y = 12.0;
        invitation(ui, shell, room);
        talk(ui, shell, room);
    });
    let above = start_below(ui, right, shell, room, seating);
    widgets::column(ui, above, |ui| {
        let area = ScrollArea::vertical().id_salt("seats").auto_shrink(false);
        card(ui, |ui| area.show(ui, |ui| table(ui, shell, room, seating)));
    });
}

/// A host first needs the invitation, and a guest to see who is there.
fn stacked(ui: &mut Ui, whole: Rect, shell: &mut Shell, room: &mut Room, seating: &Seating) {
    let above = start_below(ui, whole, shell, room, seating);
    let is_host = room.is_me(seating.host);
    widgets::scrolling_column(ui, "lobby", above, |ui| {
        if is_host {
            invitation(ui, shell, room);
        }
        card(ui, |ui| table(ui, shell, room, seating));
        ui.allocate_ui(vec2(ui.available_width(), TALK), |ui| talk(ui, shell, room));
        if !is_host {
            invitation(ui, shell, room);
        }
    });
}

fn short(ui: &mut Ui, whole: Rect, shell: &mut Shell, room: &mut Room, seating: &Seating) {
    let (left, right) = whole.split_left_right_at_fraction(0.5);
    widgets::scrolling_column(ui, "talk", left.with_max_x(left.right() - 12.0), |ui| {
        invitation(ui, shell, room);
        ui.allocate_ui(vec2(ui.available_width(), TALK), |ui| talk(ui, shell, room));
    });
    let above = start_below(ui, right, shell, room, seating);
    widgets::scrolling_column(ui, "seats", above, |ui| {
        card(ui, |ui| table(ui, shell, room, seating))
    });
}

fn invitation(ui: &mut Ui, shell: &Shell, room: &Room) {
    if let Some(invite) = room.invite(shell) {
        card(ui, |ui| invite.show(ui));
    }
}

fn talk(ui: &mut Ui, shell: &mut Shell, room: &mut Room) {
    widgets::snug_card(ui, |ui| {
        room.show_voice(ui, shell);
        room.show_chat(ui);
    });
}

fn table(ui: &mut Ui, shell: &mut Shell, room: &mut Room, seating: &Seating) {
    rules(ui, shell, seating);
    ui.separator();
    seats(ui, room, seating, shell.settings.table.computer);
}

/// Shows how the game starts at the foot of `rect`, and returns the rest of it.
fn start_below(ui: &mut Ui, rect: Rect, shell: &Shell, room: &mut Room, seating: &Seating) -> Rect {
    let height = match (Form::of(ui), room.is_me(seating.host)) {
        (Form::Wide, _) => 84.0,
        (_, true) => 92.0,
        (_, false) => 50.0,
    };
    let (above, below) = rect.split_top_bottom_at_y(rect.bottom() - height);
    widgets::column(ui, below.with_min_y(below.top() + 10.0), |ui| {
        start(ui, room, seating, shell.settings.table.computer)
    });
    above
}

fn rules(ui: &mut Ui, shell: &mut Shell, seating: &Seating) {
    let rules = seating.terms.rules;
    let name = |ui: &mut Ui| _ = ui.vertical(|ui| heading(ui, words::game(rules.setup().game)));
    if widgets::row_with_end(ui, 30.0, name, |ui| {
        Button::symbol(Icon::HELP, tr!("how-to-play")).clicked(ui)
    }) {
        shell.open(Page::HowToPlay(rules));
    }
    ui.add_space(-6.0);
    house_rules::differences(ui, &seating.terms);
}

fn seats(ui: &mut Ui, room: &mut Room, seating: &Seating, level: Level) {
    let is_host = room.is_me(seating.host) && !seating.starting;
    ui.spacing_mut().item_spacing.y = 6.0;
    let (rules, mut seats) = (seating.terms.rules, Vec::from_iter(&seating.seats));
    seats.sort_by_key(|seat| rules.side(seat.colour).next());
    for &LobbySeat {
        colour,
        ref occupant,
    } in seats
    {
        if let Some(partner) = rules.partner(colour).filter(|&partner| partner > colour) {
            let colours = words::list([colour, partner].map(words::colour));
            widgets::caption(ui, tr!("lobby-pair", colours = colours));
        }
        let (name, about, offer, next) = match occupant {
            Occupant::Person(key, name) => {
                people::person(ui, room, *key, Some(colour), name.as_str(), is_host);
                continue;
            }
            Occupant::Open => {
                let offer = Button::symbol(
                    Icon::COMPUTER,
                    tr!("lobby-give-seat", colour = words::colour(colour)),
                );
                (
                    tr!("lobby-open"),
                    tr!("lobby-open-about"),
                    offer,
                    Some(level),
                )
            }
            Occupant::Computer(level) => {
                let offer = Button::symbol(
                    Icon::PERSON,
                    tr!("lobby-open-seat", colour = words::colour(colour)),
                );
                (
                    words::computer(colour),
                    tr!("seat-computer", level = words::level(*level)),
                    offer,
                    None,
                )
            }
        };
        let who = |ui: &mut Ui| widgets::identity(ui, Some(colour), &name, &about);
        if widgets::row_with_end(ui, 40.0, who, |ui| is_host && offer.clicked(ui)) {
            room.send(Command::SetSeat(colour, next));
        }
    }
    if seating.has_seatless_host() {
        let name = seating.host_name.as_str();
        people::person(ui, room, seating.host, None, name, false);
        note(ui, tr!("lobby-seatless", name = name));
    }
    people::spectators(ui, room, is_host);
}

fn start(ui: &mut Ui, room: &mut Room, seating: &Seating, level: Level) {
    let is_host = room.is_me(seating.host);
    let view = room.view();
    let people = view.room.stage.people().into_iter();
    let lost = people.filter(|(_, key, _)| view.room.lost.contains(key));
    let lost = words::list(lost.map(|(.., name)| name.to_string()));
    let status = match seating.open_seats() {
        _ if view.room.lost.contains(&seating.host) => {
            tr!("lobby-lost", names = seating.host_name.as_str())
        }
        _ if !lost.is_empty() => tr!("lobby-lost", names = lost),
        _ if seating.starting => tr!("lobby-starting"),
        _ if !is_host => tr!("lobby-waiting", name = seating.host_name.as_str()),
        0 => tr!("lobby-full"),
        open => tr!("lobby-computer-fills", open = open),
    };
    ui.vertical_centered(|ui| widgets::announce(&note(ui, status)));
    let button = Button::new(tr!("lobby-start"))
        .icon(Icon::PLAY)
        .primary()
        .large()
        .wide();
    if is_host && button.enabled(!seating.starting).clicked(ui) {
        room.send(Command::Start(level));
    }
}
