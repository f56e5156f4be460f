//! The dialog that asks the name of somebody who came by a link, and has never seen Home.

use cavalcade_core::Name;
use cavalcade_net::Plan;
use eframe::egui::{OpenUrl, Ui};

use crate::platform;
use crate::window::art::Icon;
use crate::window::form;
use crate::window::text::tr;
use crate::window::widgets::{self, Button, note};

pub struct Introduction {
    plan: Plan,
    has_opened: bool,
}

impl Introduction {
    pub fn new(plan: Plan) -> Self {
        Self {
            plan,
            has_opened: false,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, name: &mut String) -> Option<Plan> {
        note(ui, tr!("join-name-about"));
        let field = widgets::text_field(ui, name, &tr!("your-name"), Name::MAX_CHARS);
        widgets::leads_dialog(ui, field, &mut self.has_opened);
        let button = Button::new(tr!("join-play")).icon(Icon::PLAY).primary();
        let is_done = button.large().wide().clicked(ui) || field.entered;
        let may_have_program = platform::IS_PAGE && !form::is_compact(ui) && !form::is_touched(ui);
        if let Plan::Join(invitation, _) = &self.plan
            && may_have_program
            && Button::new(tr!("join-in-program")).wide().clicked(ui)
        {
            ui.open_url(OpenUrl::same_tab(invitation.link()));
        }
        is_done.then(|| self.plan.clone())
    }
}
