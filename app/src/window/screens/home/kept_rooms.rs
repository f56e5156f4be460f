//! The rooms that the player's groups have kept.

use cavalcade_net::Plan;
use eframe::egui::Ui;

use super::saved_games::ROW;
use crate::settings::KeptRoom;
use crate::window::app_state::{AppRequest, AppState};
use crate::window::art::Icon;
use crate::window::text::{tr, words};
use crate::window::theme::Palette;
use crate::window::widgets::{self, Button};

#[derive(Default)]
pub struct KeptRooms {
    /// The one that the player is asked about forgetting.
    to_forget: Option<KeptRoom>,
}

impl KeptRooms {
    pub fn show(&mut self, ui: &mut Ui, app: &mut AppState) -> Option<Plan> {
        let mut chosen = None;
        for room in app.settings.rooms.clone() {
            let name = room.name.as_str();
            let game = words::game(room.rules.setup().game);
            let who = |ui: &mut Ui| {
                widgets::icon(ui, Icon::HOME, 30.0, Palette::of(ui).accent);
                widgets::name_over(ui, name, &game);
            };
            widgets::row_with_end(ui, ROW, who, |ui| {
                let forget = Button::symbol(Icon::CLOSE, tr!("kept-forget", name = name));
                if forget.small().clicked(ui) {
                    self.to_forget = Some(room.clone());
                }
                if Button::new(tr!("kept-enter")).primary().small().clicked(ui) {
                    chosen = Some(room.plan(app.name()));
                }
            });
        }
        self.to_forget.take_if(|room| {
            let title = tr!("kept-forget", name = room.name.as_str());
            let about = tr!("kept-forget-about", code = room.code.to_string());
            widgets::confirm(ui, &title, about, tr!("kept-forget-yes"))
                .settle(|()| app.ask(AppRequest::ForgetRoom(room.code)))
        });
        chosen
    }
}
