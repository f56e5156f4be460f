//! The questions of a room, and the two screens that take its place.

use cavalcade_core::Name;
use cavalcade_net::{Action, Command, RoomView, View};
use eframe::egui::{Context, Ui, ViewportCommand};

use super::handle::{RoomDialog, RoomHandle};
use super::names::names_of;
use super::people::People;
use super::television::Television;
use super::terms::TermsEditor;
use crate::window::app_state::AppState;
use crate::window::parts::face_choice;
use crate::window::text::tr;
use crate::window::widgets::{self, Answer, Button, note};

pub struct OpenDialog {
    kind: RoomDialog,
    typed: String,
    has_focused: bool,
    terms: Option<TermsEditor>,
    television: Television,
    was_full_screen: bool,
}

impl OpenDialog {
    pub fn new(ctx: &Context, app: &AppState, handle: &mut RoomHandle, kind: RoomDialog) -> Self {
        let view = &handle.view().room;
        let own = view.member(view.key).map_or(&[][..], |me| &me.names);
        let typed = match kind {
            RoomDialog::Rename => own.first().map(Name::to_string),
            RoomDialog::NameRoom => {
                (view.room.as_ref()).and_then(|it| Some(it.name.as_ref()?.to_string()))
            }
            RoomDialog::AddCompanion => {
                let mut remembered = app.settings.table.companions.iter();
                let is_absent = |name: &&String| own.iter().all(|it| it.as_str() != *name);
                remembered.find(is_absent).cloned()
            }
            _ => None,
        };
        let was_full_screen = ctx.input(|input| input.viewport().fullscreen) == Some(true);
        if let RoomDialog::Television = kind {
            ctx.send_viewport_cmd(ViewportCommand::Fullscreen(true));
            handle.send(Command::FollowAll(true));
        }
        Self {
            kind,
            typed: typed.unwrap_or_default(),
            has_focused: false,
            terms: None,
            television: Television::default(),
            was_full_screen,
        }
    }

    pub fn close(self, ctx: &Context, handle: &mut RoomHandle) {
        if let RoomDialog::Television = self.kind {
            ctx.send_viewport_cmd(ViewportCommand::Fullscreen(self.was_full_screen));
            handle.send(Command::FollowAll(false));
        }
        ctx.request_repaint();
    }

    pub fn fills_screen(&self) -> bool {
        matches!(self.kind, RoomDialog::Terms | RoomDialog::Television)
    }

    /// Whether the next round is to be dealt with no click, since nobody is at a television.
    pub fn deals_by_itself(&self) -> bool {
        self.television.is_ready_for_next_round()
    }

    /// Whether what it asks is still on offer. Somebody who was awaited may have come back.
    pub fn is_current(&self, view: &View) -> bool {
        match self.kind {
            RoomDialog::Rename => view.offers(Action::Rename),
            RoomDialog::AddCompanion => view.offers(Action::SetCompanions),
            RoomDialog::NameRoom => view.offers(Action::NameRoom),
            RoomDialog::Remove(key) => view.offers(Action::Remove) && view.member(key).is_some(),
            RoomDialog::StartWithoutAwaited => view.offers(Action::StartWithoutAwaited),
            RoomDialog::CloseRound => view.offers(Action::CloseRound),
            RoomDialog::NewScore => view.offers(Action::NewScore),
            RoomDialog::Terms => view.offers(Action::SetTerms),
            RoomDialog::Face(_) | RoomDialog::Television => view.room.is_some(),
        }
    }

    /// Tells whether it is settled.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        app: &mut AppState,
        handle: &mut RoomHandle,
        people: &People,
    ) -> bool {
        let session = handle.view();
        let (view, Some(room)) = (&session.room, &session.room.room) else {
            return true;
        };
        let answer = match self.kind {
            RoomDialog::Television => return self.television.show(ui, app, handle, people, room),
            RoomDialog::Face(seat) => return pick_face(ui, app, seat),
            RoomDialog::Terms => self.terms(ui, app, room),
            RoomDialog::Rename => {
                let about = tr!("rename-about", fingerprint = view.key.fingerprint());
                let name = self.name(ui, tr!("rename"), tr!("your-name"), about);
                name.map(|name| {
                    app.settings.name = name.to_string();
                    Command::Rename(name)
                })
            }
            RoomDialog::AddCompanion => {
                let title = tr!("companion-add");
                let about = tr!("companion-about");
                let name = self.name(ui, title, tr!("join-companion"), about);
                let own = view.member(view.key).map_or(&[][..], |me| &me.names[1..]);
                name.map(|name| Command::SetCompanions([own, &[name]].concat()))
            }
            RoomDialog::NameRoom => {
                let name = self.name(ui, tr!("keep-room"), tr!("keep-name"), tr!("keep-about"));
                name.map(Command::NameRoom)
            }
            RoomDialog::Remove(key) => {
                let title = tr!("remove-title", name = names_of(view, &[key]));
                let answer = widgets::confirm(ui, &title, tr!("remove-about"), tr!("remove-yes"));
                answer.map(|()| Command::Remove(key))
            }
            RoomDialog::StartWithoutAwaited => {
                let level = app.settings.table.computer;
                start_without(ui, view, room).map(|()| Command::StartWithoutAwaited(level))
            }
            RoomDialog::CloseRound => {
                let title = tr!("party-close-title");
                let about = tr!("party-close-about");
                let answer = widgets::confirm(ui, &title, about, tr!("party-close"));
                answer.map(|()| Command::CloseRound)
            }
            RoomDialog::NewScore => {
                let title = tr!("new-score-title");
                let about = tr!("new-score-about");
                let answer = widgets::confirm(ui, &title, about, tr!("new-score-yes"));
                answer.map(|()| Command::NewScore)
            }
        };
        answer.settle(|command| handle.send(command))
    }

    fn terms(&mut self, ui: &mut Ui, app: &AppState, room: &RoomView) -> Answer<Command> {
        let seating = &room.seating;
        let editor = (self.terms).get_or_insert_with(|| TermsEditor::new(app, seating));
        match editor.show(ui, seating) {
            None => Answer::Pending,
            Some(terms) if terms == seating.terms => Answer::No,
            Some(terms) => Answer::Yes(Command::SetTerms(Box::new(terms))),
        }
    }

    fn name(&mut self, ui: &Ui, title: String, hint: String, about: String) -> Answer<Name> {
        let mut answer = Answer::Pending;
        let dismissed = widgets::dialog(ui, &title, |ui| {
            let field = widgets::text_field(ui, &mut self.typed, &hint, Name::MAX_CHARS);
            widgets::focus_on_opening(ui, field, &mut self.has_focused);
            note(ui, about);
            let name: Option<Name> = widgets::plain_text(&self.typed);
            ui.columns_const(|[left, right]| {
                if Button::new(tr!("cancel")).wide().clicked(left) {
                    answer = Answer::No;
                }
                let done = Button::new(tr!("done")).primary().enabled(name.is_some());
                if (done.wide().clicked(right) || field.entered)
                    && let Some(name) = name
                {
                    answer = Answer::Yes(name);
                }
            });
        });
        if dismissed { Answer::No } else { answer }
    }
}

/// Tells whether that is settled.
fn pick_face(ui: &Ui, app: &mut AppState, seat: usize) -> bool {
    let mut picked = None;
    let dismissed = widgets::dialog(ui, &tr!("pick-face"), |ui| {
        picked = face_choice::show(ui, app.picked_face(seat))
    });
    if let Some(face) = picked {
        app.choose_face(seat, face);
    }
    dismissed || picked.is_some()
}

fn start_without(ui: &Ui, view: &View, room: &RoomView) -> Answer {
    let names = names_of(view, &room.awaited);
    let about = if room.format.is_party() {
        tr!("start-without-party", names = names)
    } else {
        tr!("start-without-table", names = names)
    };
    let (yes, no) = (tr!("start-without-yes"), tr!("paused-wait"));
    widgets::confirm_or(ui, &tr!("start-without-title"), about, yes, no)
}
