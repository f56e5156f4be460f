//! The dialog that asks the name of somebody who is about to meet others, and has none.

use cavalcade_core::Name;
use cavalcade_net::{Plan, Role, SeatPlan};
use eframe::egui::{OpenUrl, Ui};

use super::install;
use crate::platform;
use crate::window::app_state::AppState;
use crate::window::art::Icon;
use crate::window::form;
use crate::window::parts::face_choice;
use crate::window::text::tr;
use crate::window::widgets::{self, Button, note};

pub struct NameDialog {
    plan: Plan,
    has_opened: bool,
}

impl NameDialog {
    pub fn new(plan: Plan) -> Self {
        Self {
            plan,
            has_opened: false,
        }
    }

    pub fn title(&self) -> String {
        match self.plan {
            Plan::Join(..) => tr!("join-title"),
            _ => tr!("introduce-title"),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, app: &mut AppState) -> Option<Plan> {
        let (about, label) = match self.plan {
            Plan::Join(_, Role::Watch) => (tr!("introduce-about"), tr!("join-watch")),
            Plan::Join(..) => (tr!("join-name-about"), tr!("join-play")),
            _ => (tr!("introduce-about"), tr!("continue")),
        };
        install::warn_of_web_view(ui, app);
        note(ui, about);
        let field = widgets::text_field(
            ui,
            &mut app.settings.name,
            &tr!("your-name"),
            Name::MAX_CHARS,
        );
        widgets::focus_on_opening(ui, field, &mut self.has_opened);
        if let Some(face) = face_choice::show(ui, app.picked_face(0)) {
            app.choose_face(0, face);
        }
        let button = Button::new(label).icon(Icon::PLAY).primary();
        let mut is_done = button.large().wide().clicked(ui) || field.entered;
        // A television that follows a link has no other way to say what it is.
        if let Plan::Join(_, role @ Role::Play(_)) = &mut self.plan
            && Button::new(tr!("join-watch"))
                .icon(Icon::EYE)
                .wide()
                .clicked(ui)
        {
            *role = Role::Watch;
            is_done = true;
        }
        let may_have_program = platform::IS_PAGE && !form::is_compact(ui) && !form::is_touched(ui);
        if let Plan::Join(invitation, _) = &self.plan
            && may_have_program
            && Button::new(tr!("join-in-program")).wide().clicked(ui)
        {
            ui.open_url(OpenUrl::same_tab(invitation.link()));
        }
        is_done.then(|| self.plan_for(&mut app.settings.name))
    }

    /// Somebody who gives no name keeps the standard one, and is not asked again.
    fn plan_for(&self, typed: &mut String) -> Plan {
        let [before, name] = ["", typed].map(|it| widgets::name_or(it, &tr!("unnamed")));
        *typed = name.to_string();
        let mut plan = self.plan.clone();
        let before = SeatPlan::Here(before);
        if let Plan::Host(room) | Plan::Reopen(_, _, room) = &mut plan
            && let Some(own) = room.seats.iter_mut().find(|seat| seat.1 == before)
        {
            own.1 = SeatPlan::Here(name);
        }
        plan
    }
}
