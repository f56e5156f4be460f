//! The dialogs of a lobby and of a party.

use cavalcade_core::{Name, PlayerKey};
use cavalcade_net::Command;
use eframe::egui::Ui;

use crate::window::app_state::AppState;
use crate::window::text::tr;
use crate::window::widgets::{self, Answer, Button, note};

pub enum Question {
    Remove(PlayerKey, String),
    CloseRound,
    Rename(NameField),
    NameRoom(NameField),
}

pub struct NameField {
    text: String,
    has_opened: bool,
}

impl Question {
    pub fn rename(name: &Name) -> Self {
        Self::Rename(NameField::new(Some(name)))
    }

    pub fn name_room(name: Option<&Name>) -> Self {
        Self::NameRoom(NameField::new(name))
    }

    /// Tells whether it is settled. What was agreed to is added to `commands`.
    pub fn show(
        &mut self,
        ui: &Ui,
        app: &mut AppState,
        me: PlayerKey,
        commands: &mut Vec<Command>,
    ) -> bool {
        let answer = match self {
            Self::Remove(key, name) => {
                let (title, yes) = (tr!("remove-title", name = name.as_str()), tr!("remove-yes"));
                widgets::confirm(ui, &title, tr!("remove-about"), yes)
                    .map(|()| Command::Remove(*key))
            }
            Self::CloseRound => {
                let (title, about) = (tr!("party-close-title"), tr!("party-close-about"));
                widgets::confirm(ui, &title, about, tr!("party-close"))
                    .map(|()| Command::CloseRound)
            }
            Self::Rename(field) => {
                let about = tr!("rename-about", fingerprint = me.fingerprint());
                field
                    .show(ui, &tr!("rename"), &tr!("your-name"), about)
                    .map(|name| {
                        app.settings.name = name.to_string();
                        Command::Rename(name)
                    })
            }
            Self::NameRoom(field) => {
                let (title, hint) = (tr!("keep-room"), tr!("keep-name"));
                field
                    .show(ui, &title, &hint, tr!("keep-about"))
                    .map(Command::NameRoom)
            }
        };
        answer.settle(|command| commands.push(command))
    }
}

impl NameField {
    fn new(name: Option<&Name>) -> Self {
        Self {
            text: name.map(Name::to_string).unwrap_or_default(),
            has_opened: false,
        }
    }

    fn show(&mut self, ui: &Ui, title: &str, hint: &str, about: String) -> Answer<Name> {
        let mut answer = Answer::Pending;
        let dismissed = widgets::dialog(ui, title, |ui| {
            let field = widgets::text_field(ui, &mut self.text, hint, Name::MAX_CHARS);
            widgets::focus_on_opening(ui, field, &mut self.has_opened);
            note(ui, about);
            let name: Option<Name> = widgets::plain_text(&self.text);
            ui.columns_const(|[left, right]| {
                if Button::new(tr!("cancel")).wide().clicked(left) {
                    answer = Answer::No;
                }
                let done = Button::new(tr!("done")).primary().enabled(name.is_some());
                let is_done = done.wide().clicked(right) || field.entered;
                if let Some(name) = name.filter(|_| is_done) {
                    answer = Answer::Yes(name);
                }
            });
        });
        if dismissed { Answer::No } else { answer }
    }
}
