//! A person's row: how they are connected, what is known of them, and what can be done about them.

use cavalcade_core::{Colour, Name, Person};
use cavalcade_net::{Action, Command, Member, Part, Route, SessionView, Stage, View};
use eframe::egui::{Color32, Frame, Margin, RichText, Sense, Ui, Vec2, WidgetInfo, WidgetType};

use super::handle::{RoomDialog, RoomHandle};
use super::people::People;
use super::{faces, names};
use crate::settings::Face;
use crate::window::app_state::AppState;
use crate::window::art::{Icon, face};
use crate::window::form;
use crate::window::text::tr;
use crate::window::theme::{self, Palette};
use crate::window::widgets::{self, Button};

pub struct PersonRow<'a> {
    pub member: &'a Member,
    pub name: &'a Name,
    /// Their seat, if they have one.
    pub colour: Option<Colour>,
    /// The colour from which this screen could swap with them.
    pub swap_from: Option<Colour>,
}

impl<'a> PersonRow<'a> {
    pub fn unseated(member: &'a Member, name: &'a Name) -> Self {
        Self {
            member,
            name,
            colour: None,
            swap_from: None,
        }
    }

    /// Whether this is the first person at their screen, whose row speaks for it.
    fn is_owner(&self) -> bool {
        self.member.names.first() == Some(self.name)
    }

    pub fn show(&self, ui: &mut Ui, app: &AppState, handle: &mut RoomHandle, people: &mut People) {
        let view = handle.view();
        let key = self.member.key;
        let palette = Palette::of(ui);
        let label = names::label(&view.room, key, self.name);
        let face = people.faces.of(key, self.name);
        let about = self.about(&view, people.shows_details);
        let own_seat = if key == view.room.key {
            faces::own_seat(app, self.member, self.name)
        } else {
            None
        };
        let mut is_face_clicked = false;
        let who = |ui: &mut Ui| {
            is_face_clicked = self.picture(ui, face, own_seat.is_some());
            if about.is_empty() {
                widgets::name(ui, &label);
            } else {
                widgets::name_over(ui, &label, &about);
            }
        };
        widgets::row_with_end(ui, 40.0, who, |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            if key == view.room.key {
                self.own_buttons(ui, handle);
            } else {
                self.others_buttons(ui, handle, people, &label);
            }
        });
        if is_face_clicked && let Some(seat) = own_seat {
            handle.open(RoomDialog::Face(seat));
        }
        for (fact, ink) in self.facts(&view, people, palette) {
            ui.add_space(-ui.spacing().item_spacing.y);
            let text = RichText::new(fact).font(theme::body(12.5)).color(ink);
            let under_name = Margin {
                left: form::target(ui, 36.0) as i8 + 8,
                ..Margin::ZERO
            };
            let frame = Frame::new().inner_margin(under_name);
            frame.show(ui, |ui| ui.label(text));
        }
        if self.is_owner()
            && (people.shows_details || (key == view.room.key && is_yet_to_play(&view.room)))
            && let Some(warning) = people.page_servers.trust(&view, key)
        {
            widgets::note(ui, warning);
        }
    }

    /// Tells whether it was clicked, which it can be if it `is_own`.
    fn picture(&self, ui: &mut Ui, face: Face, is_own: bool) -> bool {
        let sense = if is_own {
            Sense::click()
        } else {
            Sense::hover()
        };
        let (rect, response) = ui.allocate_exact_size(Vec2::splat(form::target(ui, 36.0)), sense);
        let mut painter = ui.painter().clone();
        let centre = rect.center();
        painter.multiply_opacity(if self.member.is_here { 1.0 } else { 0.4 });
        match self.colour {
            Some(colour) => face::paint_seated(&painter, Some(face), colour, centre, 18.0),
            None => face::paint(&painter, face, centre, 17.0),
        }
        if !is_own {
            return false;
        }
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, tr!("pick-face")));
        widgets::show_hover_and_focus(ui, &response, 18.0);
        response.on_hover_text(tr!("pick-face")).clicked()
    }

    fn own_buttons(&self, ui: &mut Ui, handle: &mut RoomHandle) {
        if handle.is_playing() {
            return;
        }
        if !self.is_owner() {
            let remove = Button::symbol(Icon::CLOSE, tr!("remove", name = self.name.as_str()));
            if handle.offers(Action::SetCompanions) && remove.clicked(ui) {
                let others = self.member.names[1..].iter().filter(|&it| it != self.name);
                handle.send(Command::SetCompanions(others.cloned().collect()));
            }
            return;
        }
        let watch = Button::symbol(Icon::EYE, tr!("lobby-watch"));
        if handle.offers(Action::Watch) && watch.clicked(ui) {
            handle.send(Command::Watch);
        }
        let sit = Button::symbol(Icon::PLAY, tr!("lobby-sit"));
        if handle.offers(Action::Sit) && sit.clicked(ui) {
            handle.send(Command::Sit);
        }
        if handle.offers(Action::Rename) && Button::symbol(Icon::PENCIL, tr!("rename")).clicked(ui)
        {
            handle.open(RoomDialog::Rename);
        }
    }

    fn others_buttons(
        &self,
        ui: &mut Ui,
        handle: &mut RoomHandle,
        people: &mut People,
        name: &str,
    ) {
        let key = self.member.key;
        let is_at_board = self.colour.is_some() && handle.view().room.stage != Stage::Lobby;
        let may_remove = self.is_owner() && !is_at_board && handle.offers(Action::Remove);
        if may_remove && Button::symbol(Icon::CLOSE, tr!("remove", name = name)).clicked(ui) {
            handle.open(RoomDialog::Remove(key));
        }
        if let (Some(own), Some(theirs)) = (self.swap_from, self.colour)
            && Button::symbol(Icon::SWAP, tr!("swap-with", name = name)).clicked(ui)
        {
            handle.send(Command::ChangeSeat(own, theirs));
        }
        let muted = &mut people.chat.muted;
        let mute = if muted.contains(&key) {
            Button::symbol(Icon::NO_CHAT, tr!("chat-unmute", name = name))
        } else {
            Button::symbol(Icon::CHAT, tr!("chat-mute", name = name))
        };
        if self.is_owner() && mute.clicked(ui) && !muted.remove(&key) {
            muted.insert(key);
        }
    }

    /// Their part in the room, and their connection if it is asked for or lost.
    fn about(&self, view: &SessionView, in_detail: bool) -> String {
        let member = self.member;
        let is_party = (view.room.room.as_ref()).is_some_and(|it| it.format.is_party());
        let mut parts = Vec::new();
        if member.is_host && self.is_owner() {
            parts.push(tr!("part-host"));
        }
        match member.part {
            Part::Watching => parts.push(tr!("part-watching")),
            Part::Waiting => parts.push(tr!("part-waiting")),
            Part::Seated
                if self.colour.is_none() && !is_party && view.room.stage == Stage::Lobby =>
            {
                parts.push(tr!("part-waiting"));
            }
            Part::Seated if member.is_ready => parts.push(tr!("part-ready")),
            Part::Seated | Part::Playing(_) => {}
        }
        if in_detail || member.key == view.room.key || !member.is_here {
            parts.push(connection(view, member));
        }
        parts.join(" · ")
    }

    /// What a key says of its owner.
    fn facts(
        &self,
        view: &SessionView,
        people: &People,
        palette: &Palette,
    ) -> Vec<(String, Color32)> {
        let key = self.member.key;
        let name = self.name;
        let known = &people.acquaintances;
        let companion = (!self.is_owner()).then(|| name.clone());
        let person = Person { key, companion };
        let is_namesake = key != view.room.key && known.is_namesake(&person, name);
        let mut facts = Vec::new();
        if self.is_owner() && known.is_link_maker(key) {
            facts.push((tr!("link-maker"), palette.good));
        }
        if let Some(friend) = known.friend(&person) {
            facts.push((friend.summary(), palette.soft_ink));
            if friend.name != *name {
                let earlier = tr!("friend-renamed", name = friend.name.as_str());
                facts.push((earlier, palette.soft_ink));
            }
        } else if is_namesake && view.page_servers.contains_key(&key) {
            facts.push((tr!("friend-namesake-page"), palette.soft_ink));
        } else if is_namesake {
            facts.push((tr!("friend-namesake"), palette.bad));
        }
        let is_in_doubt = is_namesake || names::label(&view.room, key, name) != name.as_str();
        if is_in_doubt || (self.is_owner() && people.shows_details) {
            let fingerprint = tr!("fingerprint", fingerprint = key.fingerprint());
            facts.push((fingerprint, palette.soft_ink));
        }
        facts
    }
}

/// A guest is told whose page this is before their first game, when they can still choose another.
fn is_yet_to_play(view: &View) -> bool {
    let mut scores = view.room.iter().flat_map(|room| room.evening.scores());
    view.stage == Stage::Lobby && scores.all(|it| it.person.key != view.key)
}

fn connection(view: &SessionView, member: &Member) -> String {
    if member.key == view.room.key {
        return tr!("connection-here");
    }
    if !member.is_here {
        return tr!("connection-lost");
    }
    let Some(status) = view.peers.get(&member.key) else {
        return tr!("connection-none");
    };
    let route = match status.route {
        Route::Direct => tr!("connection-direct"),
        Route::Relayed => tr!("connection-relayed"),
    };
    let Some(trip) = status.round_trip else {
        return route;
    };
    let milliseconds = trip.as_millis().max(1);
    tr!(
        "connection-trip",
        route = route,
        milliseconds = milliseconds
    )
}
