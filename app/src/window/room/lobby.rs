//! The screen on which people gather, for an evening or a party, before a game and between games.

use cavalcade_net::{Action, Command, RoomView, View};
use eframe::egui::{Key, Rect, Ui, vec2};

use super::handle::{RoomDialog, RoomHandle};
use super::invite::Invite;
use super::people::People;
use super::{layout, next_step, reactions, rounds, scores, seats, status};
use crate::platform;
use crate::window::app_state::{AppRequest, AppState, Destination};
use crate::window::art::Icon;
use crate::window::form::Form;
use crate::window::parts::house_rules;
use crate::window::text::{tr, words};
use crate::window::widgets::{self, Button, Tone, card, heading, note};

/// The height of the card for chat and voice, in a column that scrolls.
const TALK: f32 = 260.0;

pub struct Lobby<'a> {
    pub app: &'a mut AppState,
    pub handle: &'a mut RoomHandle,
    pub people: &'a mut People,
    pub view: &'a View,
    pub room: &'a RoomView,
}

impl Lobby<'_> {
    pub fn show(&mut self, ui: &mut Ui) {
        let back = widgets::titled_screen(ui, &self.title(), 1000.0, |ui| {
            let (side, main) = layout::columns(ui);
            if let Some(side) = side {
                self.side(ui, side);
            }
            let above = layout::foot(ui, main, |ui| self.foot(ui));
            widgets::scrolling_column(ui, "cards", above, |ui| self.cards(ui, side.is_none()));
        });
        // Escape also leaves the chat field, and must not close the room with it.
        if back && !ui.input(|input| input.key_pressed(Key::Escape)) {
            self.app.ask(AppRequest::Leave);
        }
    }

    fn is_host(&self) -> bool {
        self.view.host().is_some_and(|it| it.key == self.view.key)
    }

    fn title(&self) -> String {
        if let Some(name) = &self.room.name {
            return name.to_string();
        }
        let host = self.view.host().map(|it| it.names[0].as_str());
        match (host, self.room.format.is_party()) {
            (_, true) if self.is_host() => tr!("party-yours"),
            (_, false) if self.is_host() => tr!("lobby-yours"),
            (Some(name), true) => tr!("party-theirs", name = name),
            (Some(name), false) => tr!("lobby-theirs", name = name),
            (None, true) => tr!("party"),
            (None, false) => tr!("room"),
        }
    }

    fn side(&mut self, ui: &mut Ui, rect: Rect) {
        if Form::of(ui) == Form::Wide {
            widgets::column(ui, rect, |ui| {
                ui.spacing_mut().item_spacing.y = 12.0;
                self.invitation(ui);
                self.talk(ui);
            });
        } else {
            widgets::scrolling_column(ui, "talk", rect, |ui| {
                self.invitation(ui);
                ui.allocate_ui(vec2(ui.available_width(), TALK), |ui| self.talk(ui));
            });
        }
    }

    /// What waits for an answer stays in sight, however far the cards are scrolled.
    fn foot(&mut self, ui: &mut Ui) {
        seats::swaps(ui, self.handle, self.view, self.room);
        if self.view.offers(Action::WithdrawRematch) {
            let withdraw = [(tr!("withdraw"), Command::WithdrawRematch)];
            layout::news(ui, self.handle, tr!("rematch-mine"), withdraw);
        }
        let status = status::in_lobby(self.handle, self.room);
        ui.vertical_centered(|ui| widgets::announce(&note(ui, status)));
        if let Some(step) = next_step::in_lobby(self.app, self.handle, self.room) {
            step.show(ui, self.handle, Button::large);
        }
    }

    fn cards(&mut self, ui: &mut Ui, is_only_column: bool) {
        // A host who waits for people first needs the invitation, and anybody else the cards.
        let invites_first = self.is_host() && self.room.round == 0;
        self.news(ui);
        if is_only_column && invites_first {
            self.invitation(ui);
        }
        if self.room.format.is_party() && rounds::is_on(self.room) {
            card(ui, |ui| rounds::tables(ui, self.handle, self.room));
        }
        scores::card(ui, self.app, self.handle, self.people, self.room);
        card(ui, |ui| {
            self.game(ui);
            ui.separator();
            seats::show(ui, self.app, self.handle, self.people, self.room);
        });
        if is_only_column {
            ui.allocate_ui(vec2(ui.available_width(), TALK), |ui| self.talk(ui));
        }
        if is_only_column && !invites_first {
            self.invitation(ui);
        }
        if self.view.offers(Action::NameRoom)
            || self.room.name.is_some()
            || self.room.format.is_party()
        {
            card(ui, |ui| self.options(ui));
        }
    }

    fn news(&mut self, ui: &mut Ui) {
        if self.people.acquaintances.misses_link_maker() {
            widgets::banner(ui, Tone::Bad, &tr!("link-maker-missing"), |_| {});
        }
        if let Some(why) = status::left_out(self.view) {
            layout::news(ui, self.handle, why, []);
        }
        if let Some(earlier) = &self.room.earlier_terms {
            let changes = house_rules::changes(earlier, &self.room.seating.terms).join(" · ");
            if !changes.is_empty() {
                layout::news(ui, self.handle, tr!("lobby-changed", changes = changes), []);
            }
        }
    }

    fn invitation(&mut self, ui: &mut Ui) {
        if let Some(invite) = Invite::of(&self.handle.view(), self.app) {
            let have_come = self.view.people.len() > 1
                && (self.room.round > 0
                    || (!self.room.format.is_party() && self.room.seating.open_seats() == 0));
            card(ui, |ui| invite.show(ui, self.app, have_come));
        }
    }

    fn talk(&mut self, ui: &mut Ui) {
        widgets::snug_card(ui, |ui| {
            self.people.show_voice(ui, self.app);
            reactions::show(ui, self.handle);
            self.people.chat.show(ui, self.handle);
        });
    }

    /// The game, and what differs from its standard rules.
    fn game(&mut self, ui: &mut Ui) {
        let terms = &self.room.seating.terms;
        let name = words::game(terms.rules.setup().game);
        let title = |ui: &mut Ui| _ = ui.vertical(|ui| heading(ui, name));
        widgets::row_with_end(ui, 30.0, title, |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            if Button::symbol(Icon::HELP, tr!("how-to-play")).clicked(ui) {
                self.app.open(Destination::HowToPlay(terms.rules));
            }
            let change = Button::new(tr!("lobby-change")).small();
            if self.view.offers(Action::SetTerms) && change.clicked(ui) {
                self.handle.open(RoomDialog::Terms);
            }
        });
        ui.add_space(-6.0);
        house_rules::differences(ui, terms);
        match self.room.format.rounds() {
            Some(rounds) if self.room.format.is_party() => {
                note(ui, tr!("party-scoring", rounds = rounds));
            }
            _ => _ = rounds::progress(self.room).map(|progress| note(ui, progress)),
        }
    }

    /// What is done once in an evening, if at all.
    fn options(&mut self, ui: &mut Ui) {
        let (view, room) = (self.view, self.room);
        let button = |ui: &mut Ui, label, icon| Button::new(label).icon(icon).wide().clicked(ui);
        if view.offers(Action::NameRoom) {
            self.listing(ui);
            let label = match room.name {
                Some(_) => tr!("keep-rename"),
                None => tr!("keep-room"),
            };
            if button(ui, label, Icon::HOME) {
                self.handle.open(RoomDialog::NameRoom);
            }
        }
        if room.name.is_some() {
            note(ui, tr!("keep-done"));
            if button(ui, tr!("running-table"), Icon::CUP) {
                self.app.open(Destination::RoomHistory(room.id));
            }
        }
        let may_add = view.offers(Action::AddRound) && !room.is_over();
        if may_add && button(ui, tr!("add-round"), Icon::PLUS) {
            self.handle.send(Command::AddRound);
        }
        if view.offers(Action::NewScore) && button(ui, tr!("new-score"), Icon::AGAIN) {
            self.handle.open(RoomDialog::NewScore);
        }
        if !room.format.is_party() {
            return;
        }
        if button(ui, tr!("scoreboard"), Icon::SCREEN) {
            self.handle.open(RoomDialog::Television);
        }
        if view.offers(Action::Watch) && button(ui, tr!("be-television"), Icon::EYE) {
            self.handle.send(Command::Watch);
        }
    }

    /// A page cannot be on the list of the rooms of its network.
    fn listing(&mut self, ui: &mut Ui) {
        let mut is_listed = self.handle.is_listed(&self.app.settings);
        let name = tr!("lobby-listed");
        let about = tr!("open-rooms-about");
        if !platform::IS_PAGE && widgets::switch_row(ui, &mut is_listed, &name, &about) {
            self.handle.listed = Some(is_listed);
        }
    }
}
