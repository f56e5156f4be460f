//! The dialog that takes a code, a link or a whole pasted message.

use cavalcade_core::Name;
use cavalcade_net::{Invitation, InviteError, Role};
use eframe::egui::Ui;

use crate::platform;
use crate::window::art::Icon;
use crate::window::text::{errors, tr};
use crate::window::widgets::{self, Button, note};

/// Of four seats, the host and the player who joins have one each.
const MAX_COMPANIONS: usize = 2;

#[derive(Default)]
pub struct JoinDialog {
    text: String,
    /// The others who will play at this screen.
    companions: Vec<String>,
    error: Option<InviteError>,
    has_opened: bool,
}

impl JoinDialog {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        remembered: &mut Vec<String>,
    ) -> Option<(Invitation, Role)> {
        note(ui, tr!("join-about"));
        let field =
            widgets::code_field(ui, &mut self.text, &tr!("join-field"), Invitation::MAX_TEXT);
        widgets::focus_on_opening(ui, field, &mut self.has_opened);
        if field.changed {
            self.error = None;
        }
        if let Some(error) = &self.error {
            widgets::complaint(ui, errors::invite_error(error));
        }
        for companion in &mut self.companions {
            widgets::text_field(ui, companion, &tr!("join-companion"), Name::MAX_CHARS);
        }
        if self.companions.len() < MAX_COMPANIONS
            && Button::new(tr!("join-add-companion"))
                .icon(Icon::PEOPLE)
                .quiet()
                .small()
                .clicked(ui)
        {
            let name = remembered.get(self.companions.len());
            self.companions.push(name.cloned().unwrap_or_default());
        }
        let companions = || {
            self.companions
                .iter()
                .filter_map(|name| widgets::plain_text(name))
                .collect()
        };
        let role = ui.columns_const(|[watch, play]| {
            let watch = Button::new(tr!("join-watch"))
                .icon(Icon::EYE)
                .large()
                .wide()
                .clicked(watch);
            let play = Button::new(tr!("join-play"))
                .icon(Icon::PLAY)
                .primary()
                .large()
                .wide()
                .clicked(play);
            (play || field.entered)
                .then(|| Role::Play(companions()))
                .or(watch.then_some(Role::Watch))
        })?;
        match self.text.parse() {
            Ok(invitation) => {
                let replaced = self.companions.len().min(remembered.len());
                remembered.splice(..replaced, self.companions.clone());
                Some((invitation, role))
            }
            Err(error) => {
                self.error = Some(error);
                platform::focus_line(ui, field.id);
                None
            }
        }
    }
}
