//! What History adds up: each person's totals and friends, and each kept room's running table.

use cavalcade_core::{Hash, Person};
use eframe::egui::Ui;

use super::filter::Filter;
use super::listing::{Listing, RunningTable};
use crate::window::app_state::AppState;
use crate::window::art::Icon;
use crate::window::parts::standings;
use crate::window::past_games::{Friend, PastGames};
use crate::window::text::{tr, words};
use crate::window::theme::Palette;
use crate::window::widgets::{self, Button, caption, card, heading, note, strong};

/// How many lines a list has until the player asks for more, and how many more then come.
const FEW: usize = 3;
const MORE: usize = 20;

/// How many more lines than a few the player has asked for, in each list.
#[derive(Default)]
pub struct Totals {
    people: usize,
    friends: usize,
    rooms: usize,
}

impl Totals {
    /// A person, a friend or a room can be chosen, to see only their games.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        app: &mut AppState,
        listing: &Listing,
        filter: &mut Filter,
    ) {
        if let Some(table) = (listing.rooms.iter()).find(|it| Some(it.room) == filter.room) {
            return card(ui, |ui| running_table(ui, app, table, &mut filter.room));
        }
        // What was chosen may have gone with a deleted game.
        filter.room = None;
        let people = &listing.people;
        let chosen = people.iter().find(|it| it.companion == filter.companion);
        if chosen.is_none() {
            filter.companion = None;
        }
        let friends = chosen.map_or(&[][..], |it| &it.friends);
        (filter.friend).take_if(|person| friends.iter().all(|it| it.person != *person));
        if people.is_empty() && listing.rooms.is_empty() {
            return;
        }
        card(ui, |ui| {
            ui.spacing_mut().item_spacing = [16.0, 4.0].into();
            if people.iter().any(|it| it.companion.is_some()) {
                ui.scope(|ui| self.people(ui, people, filter));
                ui.separator();
            }
            let mut half = |ui: &mut Ui, part| {
                ui.spacing_mut().item_spacing.x = 8.0;
                if part == 1 {
                    return self.head_to_head(ui, friends, &mut filter.friend);
                }
                if let Some(past) = chosen {
                    win_counts(ui, past);
                }
                if !listing.rooms.is_empty() && filter.companion.is_none() {
                    self.rooms(ui, &listing.rooms, &mut filter.room);
                }
            };
            if friends.is_empty() {
                half(ui, 0);
            } else {
                widgets::pair(ui, half);
            }
        });
    }

    fn people(&mut self, ui: &mut Ui, people: &[PastGames], filter: &mut Filter) {
        ui.spacing_mut().item_spacing.x = 4.0;
        list_title(ui, tr!("totals-people"));
        ui.horizontal_wrapped(|ui| {
            some_of(ui, people, &mut self.people, |ui, past| {
                let is_chosen = past.companion == filter.companion;
                let button = Button::new(past.name.as_str()).small();
                let button = if is_chosen {
                    button.icon(Icon::CHECK).primary()
                } else {
                    button
                };
                if button.clicked(ui) {
                    filter.companion = if is_chosen {
                        None
                    } else {
                        past.companion.clone()
                    };
                    filter.friend = None;
                }
            });
        });
    }

    fn head_to_head(&mut self, ui: &mut Ui, friends: &[Friend], chosen: &mut Option<Person>) {
        list_title(ui, tr!("totals-head-to-head"));
        some_of(ui, friends, &mut self.friends, |ui, friend| {
            let others = friends.iter().map(|it| (it.person.key, &it.name));
            let name = words::person(friend.person.key, &friend.name, others);
            let is_chosen = chosen.as_ref() == Some(&friend.person);
            let button = if is_chosen {
                all_games()
            } else {
                Button::symbol(Icon::LIST, tr!("totals-games-with", name = name.as_str()))
            };
            if line(ui, Icon::PERSON, &name, &friend.summary(), button) {
                *chosen = (!is_chosen).then(|| friend.person.clone());
            }
        });
    }

    fn rooms(&mut self, ui: &mut Ui, rooms: &[RunningTable], chosen: &mut Option<Hash>) {
        ui.add_space(4.0);
        list_title(ui, tr!("totals-rooms"));
        some_of(ui, rooms, &mut self.rooms, |ui, table| {
            let name = table.name.as_str();
            let about = tr!("totals-evenings", evenings = table.evenings);
            let button = Button::symbol(Icon::CUP, tr!("totals-table-of", name = name));
            if line(ui, Icon::HOME, name, &about, button) {
                *chosen = Some(table.room);
            }
        });
    }
}

fn running_table(ui: &mut Ui, app: &mut AppState, table: &RunningTable, chosen: &mut Option<Hash>) {
    ui.spacing_mut().item_spacing.y = 4.0;
    let title = |ui: &mut Ui| _ = ui.vertical(|ui| heading(ui, table.name.as_str()));
    let evenings = tr!("totals-evenings", evenings = table.evenings);
    let about = format!("{} · {evenings}", tr!("running-table"));
    widgets::row_with_end(ui, 36.0, title, |ui| {
        if all_games().clicked(ui) {
            *chosen = None;
        }
        let name = table.name.as_str();
        standings::share(ui, app, name, &about, &table.scores, table.by);
    });
    list_title(ui, about);
    standings::table(ui, &table.scores, table.by, usize::MAX);
    note(ui, standings::rule(table.by));
}

fn win_counts(ui: &mut Ui, past: &PastGames) {
    for (kind, count) in [
        (tr!("totals-others"), past.with_others),
        (tr!("totals-computer"), past.against_computer),
        (tr!("same-screen"), past.at_shared_screen),
    ] {
        if count.games > 0 {
            let won = tr!("totals-won", wins = count.wins, games = count.games);
            widgets::row_with_end(ui, 22.0, |ui| _ = ui.label(kind), |ui| strong(ui, won));
        }
    }
}

fn list_title(ui: &mut Ui, text: String) {
    ui.add_space(2.0);
    caption(ui, text);
    ui.add_space(5.0);
}

fn all_games() -> Button {
    Button::new(tr!("totals-all-games")).small()
}

/// The first few and `extra` more, with a button for the next.
fn some_of<T>(ui: &mut Ui, all: &[T], extra: &mut usize, mut show: impl FnMut(&mut Ui, &T)) {
    for item in all.iter().take(FEW + *extra) {
        show(ui, item);
    }
    let more = Button::new(tr!("totals-more")).quiet().small();
    if all.len() > FEW + *extra && more.clicked(ui) {
        *extra += MORE;
    }
}

/// Tells whether its button was clicked.
fn line(ui: &mut Ui, icon: Icon, name: &str, about: &str, button: Button) -> bool {
    let who = |ui: &mut Ui| {
        widgets::icon(ui, icon, 30.0, Palette::of(ui).soft_ink);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            widgets::name(ui, name);
            note(ui, about);
        });
    };
    widgets::row_with_end(ui, 40.0, who, |ui| button.clicked(ui))
}
