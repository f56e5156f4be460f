//! The rooms, games and quick matches of this network, each a click away.

use cavalcade_core::Terms;
use cavalcade_net::{Listing, Neighbour, Offer, Plan};
use eframe::egui::Ui;

use super::house_rules;
use crate::window::art::Icon;
use crate::window::text::{tr, words};
use crate::window::theme::Palette;
use crate::window::widgets::{self, Button, note};

const ROW: f32 = 42.0;

/// Gives the way to this neighbour, if it is clicked.
pub fn row(ui: &mut Ui, neighbour: &Neighbour) -> Option<Plan> {
    let Listing { name, rules, offer } = &neighbour.listing;
    let name = name.as_str();
    let game = words::game(rules.setup().game);
    let title = match offer {
        Offer::Lobby { .. } | Offer::Game { .. } => tr!("lobby-theirs", name = name),
        Offer::Party { .. } => tr!("party-theirs", name = name),
        Offer::QuickMatch { .. } => name.to_owned(),
    };
    let about = match *offer {
        Offer::Lobby { free_seats: 0, .. } | Offer::Party { free_seats: 0, .. } => {
            tr!("nearby-full", game = game)
        }
        Offer::Lobby { free_seats, .. } | Offer::Party { free_seats, .. } => {
            tr!("open-room", game = game, free = free_seats)
        }
        Offer::Game { .. } => tr!("nearby-playing", game = game),
        Offer::QuickMatch { players: None } => tr!("nearby-seeks", game = game),
        Offer::QuickMatch { players: Some(it) } => tr!("nearby-players", game = game, players = it),
    };
    let (icon, button) = if neighbour.has_seat() {
        (Icon::PEOPLE, Button::new(tr!("open-room-join")).primary())
    } else {
        (Icon::EYE, Button::new(tr!("party-watch")))
    };
    let who = |ui: &mut Ui| {
        widgets::icon(ui, icon, 30.0, Palette::of(ui).soft_ink);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            widgets::name(ui, &title);
            note(ui, about);
            // A quick match has no lobby in which to read its rules.
            if matches!(offer, Offer::QuickMatch { .. }) && *rules != rules.setup().game.rules() {
                house_rules::differences(ui, &Terms::new(*rules));
            }
        });
    };
    let is_clicked = widgets::row_with_end(ui, ROW, who, |ui| button.small().clicked(ui));
    is_clicked.then(|| neighbour.plan())
}
