//! What a lobby and a party share: the invitation, the chat, and a foot that says what comes next.

use eframe::egui::{Frame, Key, Label, Rect, RichText, Ui, vec2};

use super::Room;
use crate::platform;
use crate::window::app_state::{AppRequest, AppState};
use crate::window::form::Form;
use crate::window::text::tr;
use crate::window::theme::{self, Palette};
use crate::window::widgets::{self, Button, Tone, card, note};

/// The height of the card for chat and voice, in a column that scrolls.
const TALK: f32 = 220.0;

pub struct RoomLayout {
    pub title: String,
    /// A host who waits for people first needs the invitation, and anybody else the cards.
    pub leads_with_invitation: bool,
    pub status: String,
    /// The one thing to do next.
    pub button: Option<Button>,
}

impl RoomLayout {
    /// Tells whether the button was clicked.
    pub fn show(
        self,
        ui: &mut Ui,
        app: &mut AppState,
        room: &mut Room,
        cards: impl FnOnce(&mut Ui, &mut AppState, &mut Room),
    ) -> bool {
        let (title, mut is_clicked) = (self.title.clone(), false);
        let back = widgets::titled_screen(ui, &title, 1000.0, |ui| {
            let (form, invites_first) = (Form::of(ui), self.leads_with_invitation);
            let own = beside(ui, app, room);
            let height = match (form, self.button.is_some()) {
                (Form::Wide, true) => 84.0,
                (_, true) => 92.0,
                (_, false) => 50.0,
            };
            let (above, below) = own.split_top_bottom_at_y(own.bottom() - height);
            let foot = below.with_min_y(below.top() + 10.0);
            is_clicked = widgets::column(ui, foot, |ui| self.foot(ui));
            widgets::scrolling_column(ui, "cards", above, |ui| {
                let is_stacked = form == Form::Tall;
                if room.acquaintances.misses_link_maker() {
                    widgets::banner(ui, Tone::Bad, &tr!("link-maker-missing"), |_| {});
                }
                if is_stacked && invites_first {
                    invitation(ui, app, room);
                }
                cards(ui, app, room);
                if is_stacked {
                    short_talk(ui, app, room);
                }
                if is_stacked && !invites_first {
                    invitation(ui, app, room);
                }
            });
        });
        // Escape also leaves the chat field, and must not close the room with it.
        if back && !ui.input(|input| input.key_pressed(Key::Escape)) {
            app.ask(AppRequest::Leave);
        }
        is_clicked
    }

    fn foot(self, ui: &mut Ui) -> bool {
        ui.vertical_centered(|ui| widgets::announce(&note(ui, self.status)));
        (self.button).is_some_and(|button| button.large().wide().clicked(ui))
    }
}

/// Shows the invitation and the chat on the left if there is room, and returns what is left.
fn beside(ui: &mut Ui, app: &mut AppState, room: &mut Room) -> Rect {
    let whole = ui.available_rect_before_wrap();
    match Form::of(ui) {
        Form::Tall => whole,
        Form::Wide => {
            let whole = whole.with_max_y((whole.bottom() - 16.0).min(whole.top() + 720.0));
            let (left, right) = whole.split_left_right_at_fraction(0.52);
            widgets::column(ui, left.with_max_x(left.right() - 16.0), |ui| {
                ui.spacing_mut().item_spacing.y = 12.0;
                invitation(ui, app, room);
                talk(ui, app, room);
            });
            right
        }
        Form::Short => {
            let (left, right) = whole.split_left_right_at_fraction(0.5);
            widgets::scrolling_column(ui, "talk", left.with_max_x(left.right() - 12.0), |ui| {
                invitation(ui, app, room);
                short_talk(ui, app, room);
            });
            right
        }
    }
}

fn invitation(ui: &mut Ui, app: &mut AppState, room: &Room) {
    if let Some(invite) = room.invite(app) {
        card(ui, |ui| invite.show(ui, app));
    }
}

fn talk(ui: &mut Ui, app: &mut AppState, room: &mut Room) {
    widgets::snug_card(ui, |ui| {
        room.show_voice(ui, app);
        room.show_chat(ui);
    });
}

fn short_talk(ui: &mut Ui, app: &mut AppState, room: &mut Room) {
    ui.allocate_ui(vec2(ui.available_width(), TALK), |ui| talk(ui, app, room));
}

/// A host's switch for the list of rooms on its network. A page cannot be on that list.
pub fn listing(ui: &mut Ui, app: &AppState, room: &mut Room) {
    let mut is_listed = room.is_listed(app);
    let (name, about) = (tr!("lobby-listed"), tr!("open-rooms-about"));
    if !platform::IS_PAGE && widgets::switch_row(ui, &mut is_listed, &name, &about, true) {
        room.listed = Some(is_listed);
    }
}

/// News inside a card. Tells whether its button, if it has one, was clicked.
pub fn news(ui: &mut Ui, text: String, button: Option<String>) -> bool {
    let frame = Frame::new().fill(Palette::of(ui).highlight);
    let sentence = |ui: &mut Ui| {
        let text = RichText::new(text).font(theme::body(13.5));
        widgets::announce(&ui.add(Label::new(text).wrap()));
    };
    let height = if button.is_some() { 30.0 } else { 18.0 };
    let end = |ui: &mut Ui| button.is_some_and(|label| Button::new(label).small().clicked(ui));
    let row = |ui: &mut Ui| widgets::row_with_end(ui, height, sentence, end);
    frame.corner_radius(10).inner_margin(8).show(ui, row).inner
}
